"""Notices that nobody is there."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

_INPUT = {QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.TouchBegin}


class IdleTimer(QTimer):
    """Runs out when the window has had no key, click or touch for a while."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner, singleShot=True)
        self._owner = owner

    def watch(self, seconds: int) -> None:
        # The native window gets all input first. A filter on the application would run for every event of any kind.
        self._owner.window().windowHandle().installEventFilter(self)
        self.start(seconds * 1000)

    def postpone(self) -> None:
        if self.isActive():
            self.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self.postpone()
        return False
