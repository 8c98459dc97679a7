"""The class report for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple
from pathlib import Path

from tutor.classroom.report import NOT_GRADES, Report, Score
from tutor.files import write_file
from tutor.text import tr, without_isolates

# A spreadsheet that expects semicolons or tabs starts a cell after one, whatever the quotes say.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"\x00-\x1f\u200b-\u200f\ufeff]*[-+=@\uff0b\uff0d\uff1d\uff20])')


def write_csv(report: Report, path: Path) -> None:
    write_rows(_rows(report), path)


def write_rows(rows: Iterable[Sequence[object]], path: Path) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    write_file(path, text.getvalue().encode("utf-8-sig"))  # Without the mark, Excel misreads accents.


def _inert(cell: object) -> object:
    return _FORMULA.sub(r"\1'", without_isolates(cell)) if cell and isinstance(cell, str) else cell


def _rows(report: Report) -> Iterator[Sequence[object]]:
    """The rows, with only whole numbers: a spreadsheet would take 3/4 for a date, and decimal marks differ."""
    yield [tr(NOT_GRADES)]
    if report.since:
        yield [tr("Since {day}", day=report.since)]
    for title, figure in ((tr("Percent right"), "percent"), (tr("Tries"), "tries")):
        yield from ([], [title, *report.signs])
        for pupil in report.pupils:
            scores = map(report.cells.of(pupil).get, report.signs)
            yield [pupil, *(getattr(score, figure) if score and score.tries else "" for score in scores)]
    from_memory = tr("Percent right"), tr("Right"), tr("Tries")
    for title, totals in ((tr("Pupil"), report.pupils.items()), (tr("Hardest signs"), report.hardest)):
        yield from (
            [],
            [title, *from_memory, tr("Claims"), tr("Not seen"), tr("Right with help"), tr("Tries with help")],
        )
        yield from ([name, *_figures(score)] for name, score in totals)
    yield from ([], [tr("Most common hints"), tr("Times"), tr("Most often for")])
    yield from ([hint.text, hint.times, hint.sign] for hint in report.hints)


def _figures(score: Score) -> list[str | int]:
    return [score.percent if score.tries else "", *astuple(score)]
