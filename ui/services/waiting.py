"""Slow work that the user must wait for. It runs on a thread while the window goes on painting, but takes no input."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from tutor.progress import Progress, no_progress
from ui.text import tr
from ui.widgets.basics import Button, Card, ProgressBar, Text, announce
from ui.widgets.layouts import STRETCH, column, row

T = TypeVar("T")

_Events = QEventLoop.ProcessEventsFlag

_AT_ONCE_SECONDS, _UNNOTICED_SECONDS = 0.015, 0.5
_LOOK_MILLISECONDS = 15


def wait_for(label: str, work: Callable[[], T]) -> T:
    """Returns or raises what `work` does."""
    return wait_with_progress(label, lambda progress: work())


def wait_with_progress(label: str, work: Callable[[Progress], T]) -> T:
    """Once `work` has reported progress it can be cancelled, which raises `CancelledError` at its next report."""
    window = next((w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow) and w.isVisible()), None)
    if window is None:
        return work(no_progress)
    progress = _Progress()
    with ThreadPoolExecutor(1, "waited-for") as worker:
        future = worker.submit(work, progress)
        if not wait([future], _AT_ONCE_SECONDS).done:
            BusyOverlay(window, label, progress).hang_until(future)
    return future.result()


def overlay_of(widget: QWidget) -> "BusyOverlay | None":
    """Timers must not change the screen while there is one."""
    curtains = widget.window().findChildren(BusyOverlay, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return next((curtain for curtain in curtains if curtain.waiting), None)


class _Progress:
    def __init__(self) -> None:
        self.steps = (0, 0)
        self.cancelled = threading.Event()

    def __call__(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        self.steps = done, total


class BusyOverlay(QWidget):
    """During a short wait, input is held back for later. Past that, this covers the window and input is dropped."""

    def __init__(self, window: QWidget, label: str, progress: _Progress) -> None:
        super().__init__(window)
        self.waiting = False
        self._label, self._progress = label, progress
        self._bar, self._cancel = ProgressBar(label, 0, 0), Button(tr("Cancel"), self.cancel)
        self._cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        card = Card(column(Text(label, "heading", centred=True), self._bar, self._cancel, gap=16, margin=28))
        card.setFixedWidth(400)
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))
        self.setProperty("kind", "curtain")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)

    def cancel(self) -> None:
        self._progress.cancelled.set()

    def hang_until(self, future: Future[T]) -> None:
        self.waiting, noticed = True, time.monotonic() + _UNNOTICED_SECONDS
        self._run(lambda: future.done() or time.monotonic() > noticed, _Events.ExcludeUserInputEvents)
        if not future.done():
            self.window().windowHandle().installEventFilter(self)
            self.show()
            announce(self, self._label)
            self._run(future.done, _Events.AllEvents)
            self.window().windowHandle().removeEventFilter(self)
        self.waiting = False
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keeps keys from the control in focus, which keeps the focus."""
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        event.accept()
        return True

    def _run(self, over: Callable[[], bool], events: QEventLoop.ProcessEventsFlag) -> None:
        loop, looking = QEventLoop(self), QTimer(self, interval=_LOOK_MILLISECONDS)
        looking.timeout.connect(lambda: loop.quit() if over() else self._follow())
        looking.start()
        self._follow()
        loop.exec(events)
        looking.stop()

    def _follow(self) -> None:
        done, total = self._progress.steps
        self.resize(self.window().size())
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        self._cancel.setVisible(bool(total))
