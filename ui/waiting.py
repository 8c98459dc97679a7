"""Slow work that the user must wait for. It runs on a thread while the window goes on painting, but takes no input."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from tutor.engines.engine import Progress, unwatched
from ui.text import tr
from ui.widgets.basics import Bar, Button, Card, Text, announce, set_kind
from ui.widgets.layouts import STRETCH, column, row

T = TypeVar("T")

_AT_ONCE_SECONDS = 0.015
_LOOK_MILLISECONDS, _UNNOTICED_MILLISECONDS = 15, 400


def wait_for(label: str, work: Callable[[], T]) -> T:
    """Returns or raises what `work` does."""
    return wait_with_progress(label, lambda progress: work())


def wait_with_progress(label: str, work: Callable[[Progress], T]) -> T:
    """Once `work` has reported progress it can be cancelled, which raises `CancelledError` at its next report."""
    window = next((w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow) and w.isVisible()), None)
    if window is None:
        return work(unwatched)
    progress = _Progress()
    with ThreadPoolExecutor(1, "waited-for") as worker:
        future = worker.submit(work, progress)
        if not wait([future], _AT_ONCE_SECONDS).done:
            Curtain(window, label, progress).hang_until(future)
    return future.result()


def curtain_of(widget: QWidget) -> "Curtain | None":
    """Timers must not change the screen while there is one."""
    curtains = widget.window().findChildren(Curtain, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return next((curtain for curtain in curtains if curtain.isVisible()), None)


class _Progress:
    def __init__(self) -> None:
        self.steps = (0, 0)
        self.cancelled = threading.Event()

    def __call__(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        self.steps = done, total


class Curtain(QWidget):
    """Covers the window. It shows nothing until the wait is long enough to be noticed."""

    def __init__(self, window: QWidget, label: str, progress: _Progress) -> None:
        super().__init__(window)
        self._label, self._progress = label, progress
        self._bar, self._cancel = Bar(label, 0, 0), Button(tr("Cancel"), self.cancel)
        self._cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._card = Card(column(Text(label, "heading", centred=True), self._bar, self._cancel, gap=16, margin=28))
        self._card.setFixedWidth(400)
        self.setLayout(column(STRETCH, row(STRETCH, self._card, STRETCH), STRETCH))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.BusyCursor)
        self._card.hide()

    def cancel(self) -> None:
        self._progress.cancelled.set()

    def hang_until(self, future: Future[T]) -> None:
        loop, looking = QEventLoop(self), QTimer(self, interval=_LOOK_MILLISECONDS)
        looking.timeout.connect(lambda: loop.quit() if future.done() else self._follow())
        looking.start()
        QTimer.singleShot(_UNNOTICED_MILLISECONDS, self._card, self._appear)
        self.window().windowHandle().installEventFilter(self)
        self._follow()
        self.show()
        loop.exec()
        looking.stop()
        self.window().windowHandle().removeEventFilter(self)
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

    def _appear(self) -> None:
        if self.isVisible():
            self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
            set_kind(self, "curtain")
            self._card.show()
            announce(self, self._label)

    def _follow(self) -> None:
        done, total = self._progress.steps
        self.resize(self.window().size())
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        self._cancel.setVisible(bool(total))
