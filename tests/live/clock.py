"""A stand-in for `tutor.video.clock`."""

import threading

from tutor.video import clock


class SteppedClock:
    """Time that passes only in waits, so that a slow machine loses no frame. While `hurried`, they end at once."""

    def __init__(self, monkeypatch):
        self.seconds = 50.0
        self.hurried = threading.Event()
        monkeypatch.setattr(clock, "now", lambda: self.seconds)
        monkeypatch.setattr(clock, "sleep", self._sleep)
        monkeypatch.setattr(clock, "wait", self._wait)

    def advance(self, seconds):
        self.seconds += seconds

    def _sleep(self, seconds):
        self.hurried.wait(seconds)
        self.advance(seconds)

    def _wait(self, event, seconds):
        while seconds > 0 and not event.is_set():
            self._sleep(min(seconds, 0.01))
            seconds -= 0.01
