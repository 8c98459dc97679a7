"""The main window: one screen at a time, each built from the current state when it is opened."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from tutor.learning.records import Profile
from tutor.learning.store import data_folder
from ui.screens.learner.activities import Activities
from ui.screens.learner.dictionary import DictionaryScreen
from ui.screens.learner.home import HomeScreen
from ui.screens.learner.progress import ProgressScreen
from ui.screens.learner.settings import SettingsScreen
from ui.screens.learner.welcome import WelcomeScreen
from ui.screens.practice.screen import Plan, PracticeScreen
from ui.screens.shared.sidebar import Sidebar
from ui.screens.shared.unsaved import Unsaved, UnsavedDialog, unsaved_by_learners
from ui.services.notices import Topic
from ui.services.state import State
from ui.services.waiting import overlay_of, wait_for
from ui.text import tr
from ui.widgets import theme
from ui.widgets.basics import Button, Card, Icon, Text, announce, focus_first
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
        self.activities = activities = Activities(state, self.practise)
        self._classroom: Classroom | None = None
        self._locked = self._ending = False
        self.sidebar = Sidebar(state, self.teach)
        self.sidebar.learner_picked.connect(self._switch_learner)
        self.sidebar.learner_wanted.connect(self.welcome)
        self._pages: dict[str, Callable[[], QWidget]] = {}
        self._page = "home"
        self.add_page("home", tr("Home"), "home", lambda: HomeScreen(state, activities))
        self.add_page("dictionary", tr("Dictionary"), "book", self._dictionary)
        self.add_page("progress", tr("Progress"), "chart", lambda: ProgressScreen(state, activities))
        self.add_page("settings", tr("Settings"), "settings", lambda: SettingsScreen(state, self.go))

        self._slot = Slot()
        self.error = Text()
        dismiss = Button(tr("Dismiss"), state.notices.dismiss)
        bar = Card(row(Icon("warning", "wrong"), (self.error, 1), dismiss, margin=10), "wrong")
        self._error_bar = holding(column(bar, margin=8))
        self._stage = row(self.sidebar, (self._slot, 1), gap=0)
        self.setCentralWidget(holding(column(self._error_bar, (self._stage, 1), gap=0)))
        self._show_notices(state.notices.text)
        state.notices.changed.connect(self._show_notices)
        self.setWindowTitle(tr("Sign Tutor"))
        self.setWindowIcon(theme.icon("hand", theme.LIGHT.accent))
        self._painted = False
        self.go()

    def add_page(self, page: str, label: str, icon: str, build: Callable[[], QWidget]) -> None:
        self._pages[page] = build
        self.sidebar.add(page, label, icon, self.go)

    def go(self, page: str = "home") -> None:
        self.state.notices.tell_restores(self.state.store)
        if self.state.signed_in:
            self._page = page
            self.show_screen(self._pages[page](), sidebar=True)
            self.sidebar.mark(page)
            self.state.live.release_if_unused()
        else:
            self.welcome()

    def welcome(self) -> None:
        self._page = "home"
        self.show_screen(WelcomeScreen(self.state, self.activities.lesson, self.go, self.teach))

    @property
    def classroom(self) -> "Classroom":
        if self._classroom is None:
            make, store = wait_for(tr("Getting ready…"), _load_classroom)
            self._classroom = make(self.state, store)
            self._classroom.left.connect(self._leave_classroom)
            self._classroom.lock_changed.connect(self._lock)
            self._classroom.moved.connect(self._follow_classroom)
            self._stage.addWidget(self._classroom, 1)
        return self._classroom

    def teach(self) -> None:
        with self.state.notices.catching(Topic.CLASS):
            self.classroom.enter()

    def start_kiosk(self, lexicon_lost: bool) -> None:
        with self.state.notices.catching(Topic.CLASS):
            self.classroom.start_kiosk(lexicon_lost)

    def practise(self, title: str, plan: Plan) -> None:
        wait_for(tr("Getting ready…"), load_figure)
        screen = PracticeScreen(self.state)
        screen.left.connect(lambda: self.go(self._page))
        self.show_screen(screen)
        screen.begin(title, plan)

    def show_screen(self, screen: QWidget, sidebar: bool = False) -> None:
        self.current = screen
        self.sidebar.setVisible(sidebar)
        self._slot.fill(screen)
        focus_first(screen)

    def shut_down(self) -> None:
        """Close, even where the kiosk is locked or tries are unsaved."""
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
        if curtain := overlay_of(self):
            event.ignore()
            curtain.cancel()
            QTimer.singleShot(50, self, self.close)
            return
        if self._locked and not (isinstance(app, QApplication) and app.isSavingSession()):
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
        if self._classroom:
            self._classroom.close()

    def _unsaved(self) -> list[Unsaved]:
        return [*unsaved_by_learners(self.state.store), *(self._classroom.unsaved() if self._classroom else ())]

    def _dictionary(self) -> QWidget:
        wait_for(tr("Getting ready…"), load_figure)
        return DictionaryScreen(self.state, self.activities)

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

    def _follow_classroom(self, screen: QWidget) -> None:
        if self._slot.isVisibleTo(self):
            self._slot.fill(QWidget())
        self._slot.hide()
        self.sidebar.hide()
        self.classroom.show()
        self.current = screen

    def _leave_classroom(self) -> None:
        self.classroom.hide()
        self._slot.show()
        self.state.sign_in_last()
        self.go()

    def _switch_learner(self, profile: Profile) -> None:
        self.state.sign_in(profile)
        self.go()


def _load_classroom() -> tuple[type["Classroom"], "ClassStore"]:
    """Learners never wait for it."""
    from tutor.classroom.store import ClassStore
    from ui.screens.teacher.classroom import Classroom

    load_figure()
    return Classroom, ClassStore(data_folder())
