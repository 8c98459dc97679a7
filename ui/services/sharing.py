"""Visits the shared folder between lessons, on a thread that nothing ever waits for."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from datetime import datetime

from PySide6.QtCore import QObject, QTimer, Signal

from tutor.classroom.shared_folder import Exchange, exchange, shared_folder
from tutor.classroom.store import ClassStore
from tutor.errors import explain
from ui.services.relay import Relay
from ui.services.state import State

_EVERY_MILLISECONDS, _LAST_WAIT_SECONDS = 20_000, 1.0


class Sharing(QObject):
    exchanged = Signal(Exchange)

    def __init__(self, parent: QObject, state: State, store: ClassStore, is_free: Callable[[], bool]) -> None:
        """`is_free` is false during a lesson, and is asked on any thread."""
        super().__init__(parent)
        self._state, self._store, self._is_free = state, store, is_free
        self.last: tuple[datetime, Exchange] | None = None
        self._relay, self._thread, self._is_wanted = Relay(self), threading.Thread(), False
        self.busy = False
        timer = QTimer(self, interval=_EVERY_MILLISECONDS)
        timer.timeout.connect(self.visit)
        timer.start()

    def visit(self) -> None:
        """Now, or again once the visit under way has ended."""
        self._is_wanted = self.busy
        if not (self.busy or self._relay.closed) and self._is_free():
            self.busy = True
            # A daemon, since a share that hangs must not keep the program from closing.
            self._thread = threading.Thread(target=self._visit, name="shared folder", daemon=True)
            self._thread.start()

    def close(self) -> None:
        if self._thread.is_alive():
            self._thread.join(_LAST_WAIT_SECONDS)
        self._relay.closed = True

    def _visit(self) -> None:
        def carry_on(done: int, total: int) -> None:
            if self._relay.closed or not self._is_free():
                raise CancelledError

        state, result = self._state, None
        try:
            if shared_folder(self._store):
                result = exchange(self._store, state.lexicon, state.now().date(), carry_on)
        except CancelledError:
            pass
        except Exception as error:
            result = Exchange(problems=[explain(error)])
        self._relay.post(self._ended, result)

    def _ended(self, result: Exchange | None) -> None:
        self.busy = False
        if result:
            self.last = self._state.now(), result
            self.exchanged.emit(result)
        if self._is_wanted:
            self.visit()
