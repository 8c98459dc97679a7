"""Reports as pages to print, which load nothing and run nothing."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tutor.classroom.gradebook import Gradebook
from tutor.classroom.report import BANDS, NOT_GRADES, Report, Score
from tutor.classroom.store import ClassStore
from tutor.classroom.stories import in_words, pupil_story
from tutor.files import ASSETS, write_file
from tutor.progress import Progress, counted
from tutor.text import tr, trn

_SIGNS_ACROSS = 10
"""The signs that fit a sheet on its side."""
_TEMPLATES = Environment(loader=FileSystemLoader(ASSETS), autoescape=True, trim_blocks=True, undefined=StrictUndefined)


def write_page(report: Report, path: Path, today: date) -> None:
    hardest = [
        (sign, [f"{score.percent}%", tr("{right} of {tries}", right=score.right, tries=score.tries)])
        for sign, score in report.hardest
    ]
    hints = [(hint.text, [hint.times, hint.sign]) for hint in report.hints]
    bands = zip(BANDS, (*(least - 1 for least in BANDS[1:]), 100), strict=True)
    page = _TEMPLATES.get_template("report.html").render(
        language=tr("en"),  # The translator gives their own language's code.
        title=tr("Class report"),
        summary=_summary(report, today),
        notice=tr(NOT_GRADES),
        lists=[
            (tr("Hardest signs"), [tr("Sign"), tr("Right"), tr("Tries right")], hardest),
            (tr("Most common hints"), [tr("Hint"), tr("Times"), tr("Most often for")], hints),
        ],
        none_so_far=tr("None so far."),
        map_heading=tr("Pupils and signs"),
        legend=tr(
            "Each cell gives right tries out of all tries from memory. “?” marks a claim that you have yet to settle."
        ),
        bands=[tr("{least} to {most}% right", least=least, most=most) for least, most in bands],
        sheets=_sheets(report),
        no_practice=tr("Nobody has practised yet."),
    )
    write_file(path, page.encode())


def write_pupil_pages(
    store: ClassStore, report: Report, book: Gradebook, pupils: Sequence[str], path: Path, progress: Progress
) -> None:
    """Each starts a new sheet, and names no other pupil."""
    page = _TEMPLATES.get_template("pupils.html").render(
        language=tr("en"),
        title=tr("Pupils"),
        period=_period(report, book.today),
        notice=tr(NOT_GRADES),
        pupils=[
            (name, in_words(report.pupils[name]), pupil_story(store, report, book, name))
            for name in counted(pupils, progress)
        ],
    )
    write_file(path, page.encode())


def _period(report: Report, today: date) -> str:
    if report.since:
        return tr("From {since} to {today}.", since=report.since, today=report.until or today)
    return tr("All practice up to {today}.", today=report.until or today)


def _summary(report: Report, today: date) -> Iterator[str]:
    total = report.total
    yield _period(report, today)
    yield trn("{count} pupil.", "{count} pupils.", len(report.pupils))
    yield f"{in_words(total)}." * bool(in_words(total))
    yield trn(
        "{count} try was not seen, and not counted.", "{count} tries were not seen, and not counted.", total.unseen
    )


def _sheets(report: Report) -> Iterator[tuple[list[str], list[tuple[str, list[Score | None]]]]]:
    """The heat map's titles and rows for each sheet. A row opens with the pupil's total."""
    signs = list(report.signs)
    scores = {pupil: list(map(report.cells.of(pupil).get, signs)) for pupil in report.pupils}
    for start in range(0, len(signs), _SIGNS_ACROSS):
        sheet = slice(start, start + _SIGNS_ACROSS)
        rows = [(pupil, [total, *scores[pupil][sheet]]) for pupil, total in report.pupils.items()]
        yield [tr("Pupil"), tr("All signs"), *signs[sheet]], rows
