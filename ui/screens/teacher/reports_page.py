"""How the class is doing, and the ways to take that elsewhere."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from datetime import timedelta
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from tutor.classroom.report import BANDS, NOT_GRADES, CommonHint, Report, class_report
from tutor.classroom.report_csv import write_csv
from tutor.classroom.report_page import write_page
from tutor.classroom.results_file import RESULTS_SUFFIX, merge_results, write_results
from tutor.classroom.store import ClassStore, Merged
from tutor.errors import FileError
from tutor.progress import Progress, Stages
from tutor.text import tr, trn
from ui.screens.teacher.heat_map import HeatMap
from ui.screens.teacher.joins import MergedPupils
from ui.screens.teacher.page import TeacherPage
from ui.services.state import State
from ui.widgets.basics import Card
from ui.widgets.controls import Button, Menu
from ui.widgets.dialogs import ask_to_open, ask_to_save
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, Scrolled, Slot, column, holding, row


class ReportsPage(TeacherPage):
    def __init__(self, state: State, store: ClassStore) -> None:
        super().__init__(state.jobs)
        self._state, self._store = state, store
        periods = {0: tr("All time"), 1: tr("Today"), 7: tr("Last 7 days"), 30: tr("Last 30 days")}
        self.period = Menu(tr("Period"), periods)
        self.period.setMinimumWidth(170)
        self.period.activated.connect(lambda: self._refresh())
        actions = row(
            self.period,
            Button(tr("Export CSV"), self._export_csv),
            Button(tr("Save a page to print"), self._export_page),
            gap=8,
        )
        self._body = Slot()
        merging = row(
            (Text(tr(NOT_GRADES), "muted"), 1),
            Button(tr("Save results for merging"), self._export_results, "quiet"),
            Button(tr("Merge other kiosks"), self._merge, "quiet"),
            gap=4,
        )
        self.lay_out(tr("Reports"), actions, column((self._body, 1), merging, gap=8))
        self.setFocusProxy(self.period)
        self._refresh()

    def _refresh(self) -> None:
        days, today = self.period.currentData(), self._state.now().date()
        period = (today - timedelta(days - 1), today) if days else ()
        count = partial(class_report, self._store, self._state.lexicon, *period)
        self._jobs.run(lambda _: count(), self._show, self.fail, tr("Counting the tries…"))

    def _show(self, report: Report) -> None:
        self.report = report
        if not report.signs:
            words = Text(tr("No pupil's tries yet. Guests leave no record."), "lead", centred=True)
            self._body.fill(Card(column(words, margin=24)))
            return
        legend = tr(
            "Each cell: right tries / all tries. Red is under {low}%, and green is {high}% or more. "
            "Right by the pupil's own word: {own}. Not seen, and not counted: {unseen}.",
            low=BANDS[1],
            high=BANDS[2],
            own=report.total.overridden,
            unseen=report.total.unseen,
        )
        self.heat_map = HeatMap(report)
        cells = Card(column((self.heat_map, 1), Text(legend, "small"), gap=6, margin=14))
        hardest = [
            column(
                Line(sign), Line(tr("{right} of {count} right", right=score.right, count=score.tries), "small"), gap=0
            )
            for sign, score in report.hardest
        ]
        hints = [_hint_entry(hint) for hint in report.hints]
        lists = column((_list(tr("Hardest signs"), hardest), 1), (_list(tr("Most common hints"), hints), 1))
        self._body.fill(holding(row((cells, 7), (lists, 3))))

    def _export_csv(self) -> None:
        self._export(tr("Export CSV"), "class-report.csv", lambda path, _: write_csv(self.report, path))

    def _export_page(self) -> None:
        self._export(
            tr("Save a page to print"),
            "class-report.html",
            lambda path, _: write_page(self.report, path, self._state.now().date()),
            tr("Open it in a browser to print it."),
        )

    def _export_results(self) -> None:
        name = f"kiosk-{self._state.now():%Y-%m-%d-%H%M}{RESULTS_SUFFIX}"
        advice = tr("On the other computer, choose “Merge other kiosks”.")
        self._export(tr("Save results for merging"), name, partial(write_results, self._store), advice)

    def _export(self, title: str, suggestion: str, write: Callable[[Path, Progress], None], advice: str = "") -> None:
        if path := ask_to_save(self, title, suggestion):
            message = tr("Exported to {file}.", file=str(path)) + f" {advice}"
            self.attempt_slow(tr("Saving…"), lambda stages: write(path, stages("")), lambda _: message)

    def _merge(self) -> None:
        paths = ask_to_open(self, tr("Merge other kiosks"), tr("Results") + f" (*{RESULTS_SUFFIX})")
        merges, refused = [], []

        def merge(stages: Stages) -> None:
            for path in paths:
                try:
                    merges.append((path.name, merge_results(self._store, path, stages(""))))
                except FileError as error:
                    refused.append(f"{path.name}: {error.cause}.")
                except CancelledError:
                    refused.append(tr("Cancelled at {file}.", file=path.name))
                    break

        def tell(_: None) -> None:
            self._refresh()
            self.say(" ".join([*refused, *_outcome([merged for _, merged in merges])]), failed=bool(refused))
            if joins := [(file, join) for file, merged in merges for join in merged.joined]:
                MergedPupils(self, self._store, joins).separated.connect(self._refresh)

        if paths:
            self._jobs.run(merge, tell, self.fail, tr("Merging…"))


def _outcome(merges: Sequence[Merged]) -> Iterator[str]:
    yield trn("{count} new try merged.", "{count} new tries merged.", sum(merged.new_attempts for merged in merges))
    if added := sum(len(merged.added) for merged in merges):
        yield trn("{count} new pupil.", "{count} new pupils.", added)
    if deleted := sum(merged.deleted for merged in merges):
        yield trn("{count} deleted pupil left out.", "{count} deleted pupils left out.", deleted)


def _hint_entry(hint: CommonHint) -> QLayout:
    times = tr("{count} \N{MULTIPLICATION SIGN}, most for “{word}”", count=hint.times, word=hint.sign)
    return column(Text(hint.text), Line(times, "small"), gap=0)


def _list(title: str, entries: Sequence[QLayout]) -> QWidget:
    lines = column(*(entries or [row(Text(tr("None so far."), "muted"))]), STRETCH, gap=6)
    lines.setContentsMargins(0, 0, 8, 0)
    scrolled = Scrolled(lines)
    scrolled.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # So that the arrow keys scroll it.
    scrolled.setAccessibleName(title)
    return Card(column(Line(title, "heading"), (scrolled, 1), gap=6, margin=16))
