"""Slow work on a thread, with its progress and its result brought back to Qt's."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from tutor.live.judging import explain
from tutor.progress import Progress, Stages
from ui.services.relay import Relay

T = TypeVar("T")


class Jobs(QObject):
    """One at a time, in order. A cancelled job's next report of progress raises `CancelledError` in it."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.progress = ("", 0, 0)
        """The stage, and how many of how many steps are done."""
        self._worker = ThreadPoolExecutor(1, "jobs")
        self._cancels: list[threading.Event] = []
        self._relay = Relay(self)

    @property
    def busy(self) -> bool:
        return bool(self._cancels)

    def run(self, work: Callable[[Stages], T], then: Callable[[T], object]) -> None:
        if not self._relay.closed:
            self._cancels.append(cancel := threading.Event())
            self._worker.submit(self._run, work, then, cancel)
            self.changed.emit()

    def cancel(self) -> None:
        for cancel in self._cancels:
            cancel.set()

    def close(self) -> None:
        self._relay.closed = True
        self.cancel()
        self._worker.shutdown(cancel_futures=True)

    def _run(self, work: Callable[[Stages], T], then: Callable[[T], object], cancel: threading.Event) -> None:
        def stage(name: str) -> Progress:
            def report(done: int, total: int) -> None:
                if cancel.is_set():
                    raise CancelledError
                shown, before, _ = self.progress
                if shown != name or not 0 <= done - before <= total // 200:
                    self.progress = name, done, total
                    self._relay.post(self.changed.emit)

            report(0, 0)
            return report

        ending: Callable[[], object]
        try:
            ending = partial(then, work(stage))
        except CancelledError:
            ending = self.changed.emit
        except Exception as error:
            ending = partial(self.failed.emit, explain(error))
        self.progress = ("", 0, 0)
        self._relay.post(self._end, cancel, ending)

    def _end(self, cancel: threading.Event, ending: Callable[[], object]) -> None:
        self._cancels.remove(cancel)
        try:
            ending()
        finally:
            self.changed.emit()
