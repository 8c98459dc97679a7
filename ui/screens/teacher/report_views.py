"""A report's three views: by pupil, by sign and by assignment."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tutor.classroom.gradebook import Gradebook
from tutor.classroom.report import BANDS, Report
from tutor.classroom.stories import need_of
from tutor.text import day_in_words, isolated, tr, trn
from ui.screens.teacher.heat_map import HeatMap
from ui.widgets.basics import Card, first_few
from ui.widgets.controls import Tile
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, Scrolled, column, holding, row
from ui.widgets.table import Table

Open = Callable[[str], None]
_UNTRIED_SHOWN = 40


@dataclass(frozen=True)
class Findings:
    """All that the views show. It is worked out in a job."""

    report: Report
    book: Gradebook
    pupils: list[str]
    """Those who most need the teacher first."""
    pupil_rows: list[list[str]]
    book_rows: list[list[str]]

    @classmethod
    def of(cls, report: Report, book: Gradebook) -> "Findings":
        needs = {name: need_of(name, report, book) for name in report.pupils}
        pupils = sorted(needs, key=lambda name: -needs[name].weight)
        rows = []
        for name in pupils:
            last, learnt = report.last_practised.get(name), sum(s.right > 0 for s in report.cells.of(name).values())
            rows.append([isolated(name), day_in_words(last) if last else "", str(learnt), needs[name].words])
        marks = []
        for pupil in book.pupils:
            cells = {own.id: f"{s.right}/{s.total} · {book.state_of(own, s)}" for own, s in book.of(pupil.name)}
            marks.append([isolated(pupil.name), *(cells.get(own.id, "") for own in book.assignments)])
        return cls(report, book, pupils, rows, marks)


def pupils_view(found: Findings, open_pupil: Open) -> QWidget:
    if not found.pupils:
        return _nothing(tr("No pupil's tries yet. Guests leave no record."))
    titles = tr("Pupil"), tr("Last practised"), tr("Learnt"), tr("Needs you for")
    table = Table(tr("Pupils"), titles, found.pupil_rows)
    table.opened.connect(lambda place, _: open_pupil(found.pupils[place]))
    legend = tr("Those who need you most come first. Click a pupil for their history and usual faults.")
    return Card(column((table, 1), Text(legend, "small"), gap=6, margin=14))


def signs_view(found: Findings, open_pupil: Open, open_sign: Open) -> QWidget:
    report = found.report
    untried = trn("Nobody has tried {count} sign", "Nobody has tried {count} signs", len(report.untried))
    lists = [Line(untried, "heading"), Text(first_few(report.untried, _UNTRIED_SHOWN), "muted")] * bool(report.untried)
    if not report.signs:
        return Card(
            column(Text(tr("No pupil's tries yet. Guests leave no record."), "lead"), *lists, STRETCH, margin=24)
        )
    legend = tr(
        "Each cell: right tries / all tries from memory. Red is under {low}%, and green is {high}% or more. "
        "Tries with help are in brackets, and “?” marks a claim. Not seen, and not counted: {unseen}.",
        low=BANDS[1],
        high=BANDS[2],
        unseen=report.total.unseen,
    )
    heat_map, pupils, signs = HeatMap(report), list(report.pupils), list(report.signs)
    heat_map.opened.connect(lambda y, x: open_sign(signs[x - 1]) if x else open_pupil(pupils[y]))
    hardest = [
        _entry(sign, tr("{right} of {count} right", right=score.right, count=score.tries), partial(open_sign, sign))
        for sign, score in report.hardest
    ]
    hints = [
        _entry(
            hint.text,
            tr("{count} \N{MULTIPLICATION SIGN}, most for “{word}”", count=hint.times, word=hint.sign),
            partial(open_sign, hint.sign),
        )
        for hint in report.hints
    ]
    side = column(
        *_titled(tr("Hardest signs"), hardest), *_titled(tr("Most common hints"), hints), *lists, STRETCH, gap=6
    )
    side.setContentsMargins(0, 0, 4, 0)
    scrolled = Scrolled(side)
    scrolled.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # So that the arrow keys scroll it.
    scrolled.setAccessibleName(tr("Hardest signs"))
    return holding(row((Card(column((heat_map, 1), Text(legend, "small"), gap=6, margin=14)), 7), (scrolled, 3)))


def gradebook_view(found: Findings, open_pupil: Open) -> QWidget:
    book = found.book
    if not book.assignments:
        return _nothing(tr("No assignment fits. Set one under Assignments."))
    table = Table(tr("Gradebook"), [tr("Pupil"), *(isolated(own.title) for own in book.assignments)], found.book_rows)
    table.opened.connect(lambda place, _: open_pupil(book.pupils[place].name))
    legend = tr("Each cell: signs right / signs set. A claim is not right until you settle it under Queries.")
    return Card(column((table, 1), Text(legend, "small"), gap=6, margin=14))


def _entry(title: str, about: str, action: Callable[[], None]) -> Tile:
    return Tile(f"{title}. {about}", action, column(Text(title), Text(about, "small"), gap=0, margin=8))


def _titled(title: str, entries: Sequence[QWidget]) -> list[QWidget]:
    return [Line(title, "heading"), *(entries or [Text(tr("None so far."), "muted")])]


def _nothing(words: str) -> QWidget:
    return Card(column(Text(words, "lead", centred=True), margin=24))
