"""The teacher's pages, and the way between them."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tutor.classroom.pin import Pin
from tutor.classroom.settings import follow_lexicon
from tutor.classroom.store import ClassStore
from tutor.text import tr
from ui.screens.shared.sidebar import Navigation
from ui.screens.teacher.assignments_page import AssignmentsPage
from ui.screens.teacher.class_page import ClassPage
from ui.screens.teacher.computers_page import ComputersPage
from ui.screens.teacher.kiosk_page import KioskPage
from ui.screens.teacher.queries_page import QueriesPage
from ui.screens.teacher.reports_page import ReportsPage
from ui.services.sharing import Sharing
from ui.services.state import State
from ui.widgets.basics import focus_first
from ui.widgets.controls import Button
from ui.widgets.layouts import Slot, row

if TYPE_CHECKING:
    from ui.screens.editor.screen import EditorScreen

_ROOM_FOR_BOTH = 1240
"""The narrowest screen, in pixels, that holds the links beside an open draft."""


class TeacherArea(QWidget):
    left = Signal()
    kiosk_wanted = Signal()

    def __init__(self, state: State, store: ClassStore, pin: Pin, sharing: Sharing) -> None:
        super().__init__()
        self._state, self._store, self._pin, self._sharing = state, store, pin, sharing
        self.page: QWidget | None = None
        self._editor: EditorScreen | None = None
        self._slot = Slot()
        self._start = Button(tr("Start the kiosk"), self.kiosk_wanted.emit, "nav", "play")
        leave = Button(tr("Back to learning"), self.left.emit, "nav", "back")
        self._links = Navigation("teacher", tr("Teacher"), self._start, leave)
        self._links.add("lexicon", tr("Lexicons"), "edit", self.go)
        self._links.add("class", tr("Class list"), "people", self.go)
        self._links.add("kiosk", tr("Kiosk"), "screen", self.go)
        self._links.add("reports", tr("Reports"), "chart", self.go)
        self._links.add("assignments", tr("Assignments"), "list", self.go, place=2)
        self._links.add("queries", tr("Queries"), "question", self.go)
        self._links.add("computers", tr("Computers"), "computers", self.go)
        self._stage = row(self._links, (self._slot, 1), gap=0)
        self.setLayout(self._stage)

    @property
    def editing(self) -> bool:
        return self.page is not None and self.page is self._editor

    def go(self, name: str) -> None:
        if name == "lexicon" and self._editor is None:
            self._state.jobs.run(lambda _: import_module("ui.screens.editor.screen"), self._add_editor)
            return
        follow_lexicon(self._store, self._state.lexicon)
        self.page = page = self._editor if name == "lexicon" and self._editor else self._build(name)
        # Both at once, even for a moment, would push the window beyond the screen.
        for view in filter(None, (self._slot, self._editor)):
            view.hide()
        self._slot.fill(QWidget() if self.editing else page)
        self._make_room()
        (page if self.editing else self._slot).show()
        self._start.setHidden(name == "kiosk")
        self._links.mark(name)
        focus_first(page)
        self._state.live.release_if_unused()

    def put_away(self) -> None:
        self.hide()
        self.page = None
        self._slot.fill(QWidget())

    def shut_down(self) -> None:
        if self._editor:
            self._editor.close()

    def _make_room(self) -> None:
        """On a narrow screen an open draft needs all of it. Its own button leads back."""
        drafting = self.editing and self._editor is not None and self._editor.draft_editor is not None
        self._links.setHidden(drafting and self.screen().availableSize().width() < _ROOM_FOR_BOTH)

    def _build(self, name: str) -> QWidget:
        if name == "class":
            return ClassPage(self._state.jobs, self._store)
        if name == "reports":
            return ReportsPage(self._state, self._store)
        if name == "assignments":
            return AssignmentsPage(self._state, self._store, self._sharing.visit)
        if name == "queries":
            return QueriesPage(self._state, self._store, self._sharing.visit)
        if name == "computers":
            return ComputersPage(self._state, self._store, self._sharing)
        page = KioskPage(self._state, self._store, self._pin, self.go)
        page.ready.connect(self.kiosk_wanted)
        return page

    def _add_editor(self, module: ModuleType) -> None:
        """The editor outlives a visit, so that an import carries on behind the other pages."""
        self._editor = editor = module.EditorScreen(self._state)
        editor.page_changed.connect(self._make_room)
        editor.hide()
        self._stage.addWidget(editor, 1)
        self.go("lexicon")
