"""Who needs the teacher, and with what, and the ways to take that elsewhere."""

from collections.abc import Sequence
from functools import partial

from tutor.classroom.coursework import read_assignments
from tutor.classroom.gradebook import gradebook
from tutor.classroom.gradebook_file import write_gradebook_csv, write_gradebook_xlsx
from tutor.classroom.report import NOT_GRADES, class_report
from tutor.classroom.report_csv import write_csv
from tutor.classroom.report_page import write_page, write_pupil_pages
from tutor.classroom.roster import Pupil
from tutor.classroom.store import ClassStore
from tutor.classroom.stories import in_words, pupil_story, sign_story
from tutor.learning.assignments import Assignment
from tutor.progress import Stages
from tutor.text import tr
from ui.screens.teacher.merging import merging_buttons
from ui.screens.teacher.page import TeacherPage
from ui.screens.teacher.report_filters import ReportFilters
from ui.screens.teacher.report_views import Findings, gradebook_view, pupils_view, signs_view
from ui.screens.teacher.story_dialog import StoryDialog
from ui.services.state import State
from ui.widgets.controls import Button
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, Slot, column, holding, row


class ReportsPage(TeacherPage):
    def __init__(self, state: State, store: ClassStore) -> None:
        super().__init__(state.jobs)
        self._state, self._store = state, store
        self.filters = ReportFilters(state.lexicon, state.now().date())
        self.filters.changed.connect(self._count)
        names = tr("Pupils"), tr("Signs"), tr("Gradebook")
        self._tabs = [Button(name, partial(self._turn_to, place), "quiet") for place, name in enumerate(names)]
        for tab in self._tabs:
            tab.setCheckable(True)
        self._tab, self._body, self._exports = 0, Slot(), Slot()
        ending = row((Text(tr(NOT_GRADES), "small"), 1), *merging_buttons(self, state, store, self._refresh), gap=4)
        body = column(self.filters, (self._body, 1), self._exports, ending, gap=6)
        self.lay_out(tr("Reports"), row(*self._tabs, gap=4), body)
        self.setFocusProxy(self._tabs[0])
        self._refresh()

    def _refresh(self) -> None:
        def offer(read: tuple[list[Pupil], list[Assignment]]) -> None:
            self._pupils = read[0]
            self.filters.offer(*read)
            self._count()

        self._jobs.run(lambda _: (self._store.roster().pupils(), read_assignments(self._store)), offer, self.fail)

    def _count(self) -> None:
        scope, lexicon, today = self.filters.scope, self._state.lexicon, self._state.now().date()
        pupils = self._pupils if scope.pupils is None else scope.pupils

        def count(_: Stages) -> Findings:
            report = class_report(self._store, lexicon, scope.since, scope.until, scope.pupils, scope.signs)
            return Findings.of(report, gradebook(self._store, lexicon, scope.assignments, pupils, today))

        def show(found: Findings) -> None:
            self.found = found
            self._turn_to(self._tab)

        self._jobs.run(count, show, self.fail, tr("Counting the tries…"))

    def _turn_to(self, place: int) -> None:
        self._tab = place
        for own, tab in enumerate(self._tabs):
            tab.setChecked(own == place)
        if not hasattr(self, "found"):
            return
        found, today = self.found, self._state.now().date()
        if place == 0:
            self._body.fill(pupils_view(found, self.open_pupil))
            exports = [Button(tr("Save a page for each pupil"), partial(self._print_pupils, list(found.report.pupils)))]
        elif place == 1:
            self._body.fill(signs_view(found, self.open_pupil, self.open_sign))
            exports = [
                self.exporter(tr("Export CSV"), "class-report.csv", lambda path, _: write_csv(found.report, path)),
                self.exporter(
                    tr("Save a page to print"),
                    "class-report.html",
                    lambda path, _: write_page(found.report, path, today),
                    tr("Open it in a browser to print it."),
                ),
            ]
        else:
            self._body.fill(gradebook_view(found, self.open_pupil))
            exports = [
                self.exporter(
                    tr("Export XLSX"), "gradebook.xlsx", lambda path, _: write_gradebook_xlsx(found.book, path)
                ),
                self.exporter(tr("Export CSV"), "gradebook.csv", lambda path, _: write_gradebook_csv(found.book, path)),
            ]
        self._exports.fill(holding(row(*exports, STRETCH, gap=8)))

    def open_pupil(self, name: str) -> None:
        report, book = self.found.report, self.found.book
        if name in report.pupils:
            story = partial(pupil_story, self._store, report, book, name)
            show = partial(
                StoryDialog, self, name, in_words(report.pupils[name]), print_it=partial(self._print_pupils, [name])
            )
            self._jobs.run(lambda _: story(), show, self.fail)

    def open_sign(self, sign: str) -> None:
        report = self.found.report
        if sign in report.signs:
            show = partial(StoryDialog, self, sign, in_words(report.signs[sign]))
            self._jobs.run(lambda _: sign_story(self._store, report, sign), show, self.fail)

    def _print_pupils(self, names: Sequence[str]) -> None:
        write = partial(write_pupil_pages, self._store, self.found.report, self.found.book, names)
        self.export(tr("Save a page to print"), "pupils.html", write, tr("Open it in a browser to print it."))
