"""The class report as one page to print, which loads nothing and runs nothing."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from html import escape
from pathlib import Path

from tutor.classroom.report import BANDS, NOT_GRADES, Report, Score
from tutor.files import ASSETS, replacing

_SIGNS_ACROSS = 10
"""As many as fit a sheet on its side."""


def write_page(report: Report, path: Path, today: date) -> None:
    total = report.total
    hardest = (
        [_name(sign), f"<td>{score.percent}%</td>", f"<td>{score.right} of {score.tries}</td>"]
        for sign, score in report.hardest
    )
    hints = ([_name(hint.text), f"<td>{hint.times}</td>", f"<td>{_text(hint.sign)}</td>"] for hint in report.hints)
    legend = " ".join(
        f'<span class="band{band}">{least} to {above - 1 if above < 100 else 100}% right</span>'
        for band, (least, above) in enumerate(zip(BANDS, (*BANDS[1:], 100), strict=True))
    )
    page = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>Class report</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>{(ASSETS / "report.css").read_text("utf-8")}</style></head><body>
<h1>Class report</h1>
<p>{f"From {report.since}" if report.since else "All practice up"} to {today}. Pupils: {len(report.pupils)}.
Tries: {total.tries}. Right: {total.right}, of which {total.overridden} by the pupil's own word.
Not seen, and not counted: {total.unseen}.</p>
<p class="notice">{NOT_GRADES}</p>
<div class="pair">
<section><h2>Hardest signs</h2>{_table(["Sign", "Right", "Tries right"], hardest)}</section>
<section><h2>Most common hints</h2>{_table(["Hint", "Times", "Most often for"], hints)}</section>
</div>
<h2 class="sheet">Pupils and signs</h2>
<p class="legend">Each cell gives right tries out of all tries. {legend}</p>
{"".join(_heat_maps(report)) or "<p>Nobody has practised yet.</p>"}
</body></html>
"""
    with replacing(path) as file:
        file.write(page.encode())


def _text(text: str) -> str:
    return f"<bdi>{escape(text)}</bdi>"


def _name(text: str) -> str:
    return f'<th scope="row">{_text(text)}</th>'


def _cell(score: Score | None) -> str:
    return f'<td class="band{score.band}">{score.right}/{score.tries}</td>' if score and score.tries else "<td></td>"


def _heat_maps(report: Report) -> Iterator[str]:
    signs = list(report.signs)
    heads = {pupil: _name(pupil) + _cell(total) for pupil, total in report.pupils.items()}
    cells = {pupil: list(map(_cell, map(report.cells.of(pupil).get, signs))) for pupil in heads}
    for start in range(0, len(signs), _SIGNS_ACROSS):
        sheet = slice(start, start + _SIGNS_ACROSS)
        rows = ([head, *cells[pupil][sheet]] for pupil, head in heads.items())
        yield _table(["Pupil", "All signs", *signs[sheet]], rows, "map")


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "list") -> str:
    body = "".join(f"<tr>{''.join(row)}</tr>\n" for row in rows)
    head = "".join(f'<th scope="col">{_text(title)}</th>' for title in titles)
    return f'<table class="{kind}"><thead><tr>{head}</tr></thead>\n{body}</table>\n' if body else "<p>None so far.</p>"
