"""Slow work on a thread, with its progress and its result brought back to Qt's."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from tutor.errors import explain
from tutor.progress import Progress, Stages
from ui.services.relay import Relay

T = TypeVar("T")
Action = Callable[[], object]
OnFailure = Callable[[str], object]
"""Given the cause, as it is to be shown."""


class _Job(NamedTuple):
    label: str
    cancelled: threading.Event
    ending: Future[Action]
    """What is left to do on Qt's thread once the work is over."""


class Jobs(QObject):
    """A queue of work, done one at a time. A cancelled job's next report of progress raises `CancelledError` in it."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.progress = ("", 0, 0)
        """The stage, and how many of how many steps are done."""
        self._worker = ThreadPoolExecutor(1, "jobs")
        self._queue: list[_Job] = []
        self._relay = Relay(self)

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def label(self) -> str:
        """What a `BusyOverlay` calls the job under way."""
        return self._queue[0].label

    def run(
        self, work: Callable[[Stages], T], then: Callable[[T], object], failed: OnFailure | None = None, label: str = ""
    ) -> None:
        """Queue `work`. On Qt's thread `then` gets its result, or `failed` its error, by default through the signal."""
        if not self._relay.closed:
            cancelled = threading.Event()
            ending = self._worker.submit(self._work, work, then, failed or self.failed.emit, cancelled)
            self._queue.append(_Job(label, cancelled, ending))
            ending.add_done_callback(lambda _: self._relay.post(self._end_if_done))
            self.changed.emit()

    def wait_for(self, work: Callable[[], T]) -> T:
        """Do `work` in its turn and return its result. Never on Qt's thread, which it would stall."""
        return self._worker.submit(work).result()

    def cancel(self) -> None:
        for job in self._queue:
            job.cancelled.set()

    def finish(self) -> None:
        """Block until every job has ended, with those that they start. Only for a window that opens or closes."""
        while self._queue:
            self._end_first()

    def close(self) -> None:
        self._relay.closed = True
        self.cancel()
        self._worker.shutdown(cancel_futures=True)
        self._queue.clear()

    def _work(
        self, work: Callable[[Stages], T], then: Callable[[T], object], failed: OnFailure, cancelled: threading.Event
    ) -> Action:
        def stage(name: str) -> Progress:
            def report(done: int, total: int) -> None:
                if cancelled.is_set():
                    raise CancelledError
                shown, before, steps = self.progress
                if (shown, steps) != (name, total) or not 0 <= done - before <= total // 200:
                    self.progress = name, done, total
                    self._relay.post(self.changed.emit)

            report(0, 0)
            return report

        try:
            return partial(then, work(stage))
        except CancelledError:
            return self.changed.emit
        except Exception as error:
            return partial(failed, explain(error))
        finally:
            self.progress = ("", 0, 0)

    def _end_if_done(self) -> None:
        if self._queue and self._queue[0].ending.done():
            self._end_first()

    def _end_first(self) -> None:
        try:
            self._queue.pop(0).ending.result()()
        finally:
            self.changed.emit()
