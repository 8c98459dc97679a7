"""The way between screens, and between learners."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from tutor.learning.records import Profile
from tutor.text import tr
from ui.services.state import State
from ui.widgets.basics import Card, Icon
from ui.widgets.controls import Button, Menu
from ui.widgets.labels import Line
from ui.widgets.layouts import STRETCH, column, row


class Navigation(Card):
    def __init__(self, icon: str, title: str, *foot: QWidget) -> None:
        self._links = column(gap=2)
        brand = row(Icon(icon, "accent", 30), (Line(title, "heading"), 1), gap=8, margin=10)
        super().__init__(column(brand, self._links, STRETCH, *foot, gap=6, margin=14), "sidebar")
        self.buttons: dict[str, Button] = {}
        self.setFixedWidth(208)

    def add(self, page: str, label: str, icon: str, go: Callable[[str], None], place: int = -1) -> None:
        """Shortcuts count in the order of adding, whatever the `place`."""
        self.buttons[page] = button = Button(label, partial(go, page), "nav", icon)
        button.setCheckable(True)
        button.setShortcut(QKeySequence(f"Ctrl+{len(self.buttons)}"))
        self._links.insertWidget(place, button)

    def mark(self, page: str) -> None:
        for name, button in self.buttons.items():
            button.setChecked(name == page)


class Sidebar(Navigation):
    learner_picked = Signal(Profile)
    learner_wanted = Signal()

    def __init__(self, state: State, teach: Callable[[], None]) -> None:
        teachers = Button(tr("For teachers"), teach, "nav", "teacher")
        self.learners = Menu(tr("Learner"))
        super().__init__("hand", tr("Sign Tutor"), teachers, self.learners)
        self._state = state
        self._profiles: list[Profile] = []
        self.learners.activated.connect(self._pick)
        state.profile_edited.connect(self._list_learners)

    def mark(self, page: str) -> None:
        super().mark(page)
        self._list_learners()

    def _list_learners(self) -> None:
        self._profiles = self._state.store.profiles()
        self.learners.clear()
        self.learners.addItems([*(profile.name for profile in self._profiles), tr("Add a learner…")])
        ids = [profile.id for profile in self._profiles]
        current = self._state.course.profile.id
        self.learners.setCurrentIndex(ids.index(current) if current in ids else -1)

    def _pick(self, index: int) -> None:
        if index < len(self._profiles):
            self.learner_picked.emit(self._profiles[index])
        else:
            self.learner_wanted.emit()
