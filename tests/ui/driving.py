"""Uses the real window by keyboard, and reads what is on it."""

import time
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from tests.live.threads import PATIENCE
from tutor.learning.course import local_now
from tutor.text import without_isolates
from ui.app import open_window
from ui.screens.practice.feedback_view import FeedbackView


class User:
    def __init__(self, clock=None):
        """With a `SteppedClock`, a video that is waited for plays as fast as it can be tracked."""
        self.window, self._clock = None, clock
        self.days_later = 0
        self._noon = local_now().replace(hour=12)
        self._started = local_now()
        self._running = ExitStack()

    def launch(self, lexicon=None, camera=None, kiosk=False, tracker=None):
        self.quit()
        window = open_window(lexicon, camera and str(camera), tracker, "all", self._now, kiosk)
        self.window = self._running.enter_context(window)
        self.settle()
        self.activate()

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
        deadline, live = time.monotonic() + PATIENCE, self.window.state.live
        try:
            while not condition():
                assert not (calm and self.window.error.text()), self.window.error.text()
                assert time.monotonic() < deadline, f"Still waiting, with this on view: {self.text()}"
                self._hurry(isinstance(live.source, Path) and live.frame and not live.judging)
                spin(5)
        finally:
            self._hurry(False)
        self.settle()

    def settle(self):
        """Wait until the window takes input again."""
        deadline = time.monotonic() + PATIENCE
        while self.window.state.jobs.busy:
            assert time.monotonic() < deadline, f"Still busy, with this on view: {self.text()}"
            spin(1)

    def do(self, action, *arguments):
        result = action(*arguments)
        spin(0)
        self.settle()
        return result

    def activate(self):
        """Shortcuts need an active window, and another process's tests on this display can take that at any time."""

        def active():
            if self.window.isActiveWindow() or self.window.isHidden() or QApplication.activeModalWidget():
                return True
            return self.window.activateWindow()

        self.wait(active, calm=False)

    def visible(self, kind=QWidget):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def text(self):
        return without_isolates("\n".join(label.text() for label in self.visible(QLabel)))

    def sees(self, words, calm=True):
        self.wait(lambda: words in self.text(), calm)

    def key(self, key=Qt.Key.Key_Return):
        self.activate()
        press = partial(QTest.keyClick, self.window.focusWidget(), key)
        return press() if key == Qt.Key.Key_Tab else self.do(press)

    def type(self, text):
        self.activate()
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
        self.do(self.button(name).click)

    def practise(self, gloss):
        self.do(self.window.activities.practise, [self.window.state.course.by_gloss[gloss]])

    def use_lexicon(self, path):
        self.do(self.window.state.use_lexicon, path, lambda: None, pytest.fail)

    def perform(self, video):
        """Stand before the camera as this video's signer, and wait for the feedback."""
        self.window.state.live.use(video)
        self.screen.show_step()
        return self.feedback()

    def is_judged(self, feedback):
        self.do(self.screen._judged, feedback)

    def feedback(self):
        self.wait(lambda: isinstance(self.screen.view, FeedbackView))
        return self.screen.view

    def _hurry(self, hurried):
        if self._clock:
            self._clock.hurried.set() if hurried else self._clock.hurried.clear()

    def _now(self):
        return self._noon + (local_now() - self._started) + timedelta(self.days_later)


def spin(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop, loop.quit)
    loop.exec()


def name_of(widget):
    name = widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")
    return without_isolates(name)
