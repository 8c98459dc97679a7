"""Notices a key, a click or a touch anywhere in the window."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

_INPUT = {QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.TouchBegin}


class UserInput(QObject):
    came = Signal()
    """Sent before the control in focus gets it."""

    def watch(self, widget: QWidget) -> None:
        # The native window gets all input first. A filter on the application would run for every event of any kind.
        if handle := widget.window().windowHandle():
            handle.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self.came.emit()
        return False
