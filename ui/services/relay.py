"""The one way from other threads onto Qt's."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal


class Relay(QObject):
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.closed = False
        """Once true, calls that are still on their way are dropped."""
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def post(self, function: Callable[..., object], *arguments: object) -> None:
        self._posted.emit(partial(function, *arguments))

    def _call(self, function: Callable[[], object]) -> None:
        if not self.closed:
            function()
