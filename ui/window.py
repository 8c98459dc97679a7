"""The main window: one screen at a time, each built from the current state when it is opened."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from tutor.data_folder import data_folder
from tutor.learning.course import Course
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.screens.game.screen import GameScreen
from ui.screens.learner.activities import Activities
from ui.screens.learner.dictionary import DictionaryScreen
from ui.screens.learner.home import HomeScreen, today_of
from ui.screens.learner.practice_page import PracticePage, drills_of
from ui.screens.learner.progress import ProgressScreen, ProgressSummary
from ui.screens.learner.settings import SettingsScreen
from ui.screens.learner.welcome import WelcomeScreen
from ui.screens.practice.check_screen import CheckScreen
from ui.screens.practice.hands_free import HandsFreeScreen
from ui.screens.practice.screen import Plan, PracticeScreen
from ui.screens.shared.busy_overlay import BusyOverlay
from ui.screens.shared.sidebar import Sidebar
from ui.screens.shared.unsaved import Unsaved, UnsavedDialog, unsaved_by_learners
from ui.services.notices import Topic
from ui.services.state import State
from ui.widgets import theme
from ui.widgets.application import SMALLEST_WINDOW
from ui.widgets.basics import Card, Icon, announce, focus_first
from ui.widgets.controls import Button
from ui.widgets.labels import Text
from ui.widgets.layouts import Slot, column, holding, row
from ui.widgets.playback.footage import load_figure

if TYPE_CHECKING:
    from tutor.classroom.store import ClassStore
    from ui.screens.teacher.classroom import Classroom


class MainWindow(QMainWindow):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        state.setParent(self)  # So that it ends with the window, and not on whichever thread collects garbage.
        self.current = QWidget()
        """The screen on view."""
        self.activities = activities = Activities(state, self.practise, self.play)
        self.classroom: Classroom | None = None
        """The kiosk and the teacher's area, once either has been opened."""
        self._locked = self._ending = False
        self.sidebar = self._sidebar()
        self._pages: dict[str, tuple[Callable[[Course], Any], Callable[[Any], QWidget]]] = {
            "home": (today_of, partial(HomeScreen, state, activities, self.go)),
            "practice": (drills_of, partial(PracticePage, state, activities, partial(self.go, "practice"))),
            "dictionary": (lambda _: load_figure(), lambda _: DictionaryScreen(state, activities)),
            "progress": (ProgressSummary, partial(ProgressScreen, state, activities)),
            "settings": (lambda _: None, lambda _: SettingsScreen(state, self.go)),
        }
        """Each page's slow part, which runs as a job, and how its screen is made from the result."""
        self._page = "home"

        self._slot = Slot()
        self.error = Text()
        self._dismiss = dismiss = Button(tr("Dismiss"), state.notices.dismiss)
        bar = Card(row(Icon("warning", "wrong"), (self.error, 1), dismiss, margin=10), "wrong")
        self._error_bar = holding(column(bar, margin=8))
        self._stage = row(self.sidebar, (self._slot, 1), gap=0)
        self.setCentralWidget(holding(column(self._error_bar, (self._stage, 1), gap=0)))
        self._show_notices(state.notices.text)
        state.notices.changed.connect(self._show_notices)
        state.language_changed.connect(self._follow_language)
        self.setMinimumSize(SMALLEST_WINDOW)  # Or a label that is narrow for a moment could make it grow.
        self.setWindowTitle(tr("Sign Tutor"))
        self.setWindowIcon(theme.icon("hand", theme.LIGHT.accent))
        self._painted = False
        for step in (state.sign_in_last, self.go):
            step()
            state.jobs.finish()  # So that the window opens on its first screen.
        self.overlay = BusyOverlay(self, state.jobs)

    def go(self, page: str = "home") -> None:
        state, (load, build) = self.state, self._pages[page]

        def show(loaded: object) -> None:
            self._page = page
            self.show_screen(build(loaded), sidebar=True)
            self.sidebar.mark(page)
            state.live.release_if_unused()

        state.notices.tell_restores(state.store)
        if state.signed_in:
            state.jobs.run(lambda _: load(state.course), show)
        else:
            self.welcome()

    def welcome(self) -> None:
        self._page = "home"
        self.show_screen(WelcomeScreen(self.state, self.activities.lesson, self.go, self.teach))

    def teach(self) -> None:
        self._in_classroom(lambda classroom: classroom.enter())

    def start_kiosk(self, lexicon_lost: bool) -> None:
        self._in_classroom(lambda classroom: classroom.start_kiosk(lexicon_lost))

    def practise(self, title: str, plan: Plan, is_check: bool = False) -> None:
        def begin(_: None) -> None:
            usual = HandsFreeScreen if self.state.course.own.preferences.hands_free else PracticeScreen
            screen = (CheckScreen if is_check else usual)(self.state)
            screen.left.connect(lambda: self.go(self._page))
            self.show_screen(screen)
            screen.begin(title, plan)

        self.state.jobs.run(lambda _: load_figure(), begin)

    def play(self, signs: list[Sign], timed: bool) -> None:
        def begin(_: None) -> None:
            screen = GameScreen(self.state, signs, timed)
            screen.left.connect(lambda: self.go(self._page))
            self.show_screen(screen)

        self.state.jobs.run(lambda _: load_figure(), begin)

    def show_screen(self, screen: QWidget, sidebar: bool = False) -> None:
        self.current = screen
        self.sidebar.setVisible(sidebar)
        self._slot.fill(screen)
        focus_first(screen)

    def shut_down(self) -> None:
        """Close, even where the kiosk is locked or tries are unsaved."""
        self.state.jobs.cancel()
        self.state.jobs.finish()
        self._locked, self._ending = False, True
        self.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange and self._locked:
            QTimer.singleShot(0, self, self._fill_screen)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.state.live.start)

    def closeEvent(self, event: QCloseEvent) -> None:
        app = QApplication.instance()
        if self.state.jobs.busy:  # A save cannot be cancelled, and is waited for.
            event.ignore()
            self.state.jobs.cancel()
            QTimer.singleShot(50, self, self.close)
            return
        if self.classroom and self._locked and not (isinstance(app, QApplication) and app.isSavingSession()):
            event.ignore()
            self.classroom.ask_pin()
            return
        if not (self._ending or self._locked) and (unsaved := self._unsaved()):
            event.ignore()
            if not any(dialog.isVisible() for dialog in self.findChildren(UnsavedDialog)):
                UnsavedDialog(self, unsaved).accepted.connect(self.shut_down, Qt.ConnectionType.QueuedConnection)
            return
        self.hide()  # Models that are still loading can take a moment to let go.
        self.state.live.close()
        self.state.checks.close()
        if self.classroom:
            self.classroom.close()
        self.state.jobs.close()  # Last, since closing a draft is a job.

    def _sidebar(self) -> Sidebar:
        sidebar = Sidebar(self.state, self.teach)
        sidebar.learner_picked.connect(partial(self.state.sign_in, then=self.go))
        sidebar.learner_wanted.connect(self.welcome)
        sidebar.add("home", tr("Home"), "home", self.go)
        sidebar.add("dictionary", tr("Dictionary"), "book", self.go)
        sidebar.add("progress", tr("Progress"), "chart", self.go)
        sidebar.add("settings", tr("Settings"), "settings", self.go)
        sidebar.add("practice", tr("Practice"), "balloon", self.go, place=1)
        return sidebar

    def _follow_language(self) -> None:
        """Screens are built when they are opened. Only what outlives them needs new words."""
        earlier, self.sidebar = self.sidebar, self._sidebar()
        self._stage.replaceWidget(earlier, self.sidebar)
        earlier.hide()
        earlier.deleteLater()
        self._dismiss.set_label(tr("Dismiss"))
        if self.classroom:
            self.classroom.follow_language()
        self.state.sign_in_last(partial(self.go, self._page))

    def _unsaved(self) -> list[Unsaved]:
        return [*unsaved_by_learners(self.state.store), *(self.classroom.unsaved() if self.classroom else ())]

    def _in_classroom(self, action: Callable[["Classroom"], None]) -> None:
        def add(loaded: tuple[type["Classroom"], "ClassStore"]) -> None:
            make, store = loaded
            self.classroom = classroom = make(self.state, store)
            classroom.left.connect(partial(self._leave_classroom, classroom))
            classroom.lock_changed.connect(self._lock)
            classroom.moved.connect(partial(self._follow_classroom, classroom))
            self._stage.addWidget(classroom, 1)
            self._in_classroom(action)

        if self.classroom:
            self.state.set_in_classroom(True)
            with self.state.notices.catching(Topic.CLASS):
                action(self.classroom)
        else:
            self.state.jobs.run(lambda _: _load_classroom(), add, partial(self.state.notices.post, topic=Topic.CLASS))

    def _show_notices(self, text: str) -> None:
        self.error.setText(text)
        self._error_bar.setVisible(bool(text))
        if text:
            announce(self, text)

    def _lock(self, locked: bool) -> None:
        self._locked = locked
        if locked:
            for dialog in self.findChildren(UnsavedDialog):  # Left open, it would be a way out without the PIN.
                dialog.reject()
            self._fill_screen()
        else:
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)

    def _fill_screen(self) -> None:
        if self._locked and (self.isMinimized() or not self.isFullScreen()):
            self.showFullScreen()

    def _follow_classroom(self, classroom: "Classroom", screen: QWidget) -> None:
        if self._slot.isVisibleTo(self):
            self._slot.fill(QWidget())
        self._slot.hide()
        self.sidebar.hide()
        classroom.show()
        self.current = screen

    def _leave_classroom(self, classroom: "Classroom") -> None:
        self.state.set_in_classroom(False)
        classroom.hide()
        self._slot.show()
        self.state.sign_in_last(self.go)


def _load_classroom() -> tuple[type["Classroom"], "ClassStore"]:
    """The teacher's code and the class's records. Loading them only when asked for keeps a learner's launch quick."""
    from tutor.classroom.store import ClassStore
    from ui.screens.teacher.classroom import Classroom

    load_figure()
    return Classroom, ClassStore(data_folder())
