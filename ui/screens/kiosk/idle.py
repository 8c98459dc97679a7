"""Notices that nobody is there."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from ui.widgets.user_input import UserInput


class IdleTimer(QTimer):
    """Runs out when the window has had no key, click or touch for a while."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner, singleShot=True)
        self._owner, self._input = owner, UserInput(self)
        self._input.came.connect(self.postpone)

    def watch(self, seconds: int) -> None:
        self._input.watch(self._owner)
        self.start(seconds * 1000)

    def postpone(self) -> None:
        if self.isActive():
            self.start()
