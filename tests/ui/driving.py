"""Uses the real window by keyboard, and reads what is on it."""

import time
from concurrent.futures import Future
from contextlib import ExitStack
from datetime import timedelta
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from tests.live.threads import PATIENCE
from tutor.learning.course import local_now
from ui.app import open_window
from ui.screens.practice.feedback_view import FeedbackView

ISOLATES = {ord("\N{FIRST STRONG ISOLATE}"): None, ord("\N{POP DIRECTIONAL ISOLATE}"): None}


class User:
    def __init__(self):
        self.window = None
        self.days_later = 0
        self._noon = local_now().replace(hour=12)
        self._started = local_now()
        self._running = ExitStack()

    def launch(self, lexicon=None, camera=None, kiosk=False, tracker=None):
        self.quit()
        window = open_window(lexicon, camera and str(camera), tracker, "all", self._now, kiosk)
        self.window = self._running.enter_context(window)
        self.wait(self.window.isActiveWindow, calm=False)

    def quit(self):
        self._running.close()
        if self.window:
            self.window.deleteLater()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.window = None

    close = quit

    @property
    def screen(self):
        return self.window.current

    @property
    def attempts(self):
        return self.window.state.store.attempts(self.window.state.course.profile)

    def wait(self, condition, calm=True):
        """Where it should be `calm`, a notice is a failure."""
        # Unlike Qt's test waits, a real event loop leaves the interpreter to the other threads.
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if condition():
                return
            assert not (calm and self.window.error.text()), self.window.error.text()
            spin(10)
        raise AssertionError(f"Still waiting, with this on view: {self.text()}")

    def visible(self, kind=QWidget):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def text(self):
        return "\n".join(label.text() for label in self.visible(QLabel)).translate(ISOLATES)

    def sees(self, words, calm=True):
        self.wait(lambda: words in self.text(), calm)

    def key(self, key=Qt.Key.Key_Return):
        press = partial(QTest.keyClick, self.window.focusWidget(), key)
        return press() if key == Qt.Key.Key_Tab else from_the_loop(press)

    def type(self, text):
        QTest.keyClicks(self.window.focusWidget(), text)

    def press(self, name):
        """Tab to the button whose name starts so, and press Space."""
        for _ in range(200):
            focused = self.window.focusWidget()
            if isinstance(focused, QAbstractButton) and name_of(focused).startswith(name):
                return self.key(Qt.Key.Key_Space)
            self.key(Qt.Key.Key_Tab)
        raise AssertionError(f"The keyboard does not reach '{name}'")

    def button(self, name):
        return next(button for button in self.visible(QAbstractButton) if name_of(button).startswith(name))

    def click(self, name):
        from_the_loop(self.button(name).click)

    def perform(self, video):
        """Stand before the camera as this video's signer, and wait for the feedback."""
        self.window.state.live.use(video)
        self.screen.show_step()
        return self.feedback()

    def is_judged(self, feedback):
        from_the_loop(partial(self.screen._judged, feedback))

    def feedback(self):
        self.wait(lambda: isinstance(self.screen.view, FeedbackView))
        return self.screen.view

    def _now(self):
        return self._noon + (local_now() - self._started) + timedelta(self.days_later)


def from_the_loop(action):
    """As real input comes. Outside any loop, one that the action starts would delete widgets under its feet."""
    loop, outcome = QEventLoop(), Future()

    def run():
        try:
            outcome.set_result(action())
        except Exception as error:
            outcome.set_exception(error)
        loop.quit()

    QTimer.singleShot(0, loop, run)
    loop.exec()
    return outcome.result()


def spin(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop, loop.quit)
    loop.exec()


def name_of(widget):
    name = widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")
    return name.translate(ISOLATES)
