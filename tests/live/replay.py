"""A signer who stands in for both camera and tracker, and signs as fast as the program can follow."""

import time
from collections import deque
from dataclasses import dataclass, replace
from types import SimpleNamespace

import numpy as np

from tests.takes import observations
from tutor.lexicon.pack import read_lexicon
from tutor.live import feed, pipeline
from tutor.live.latest import Latest
from tutor.model.landmarks import Observation
from tutor.video.frame import Frame

_PICTURE = np.full((72, 128, 3), 128, np.uint8)
_RESTING = 8
"""Frames before and after a sign."""


class Patient(Latest):
    """Holds the camera until the tracker is ready, so that a verdict does not depend on the machine's speed."""

    def put(self, item):
        with self._changed:
            self._changed.wait_for(lambda: self._item is None or self._closed)
            return super().put(item)

    def take(self, *, wait=False):
        with self._changed:
            item = super().take(wait=wait)
            self._changed.notify_all()
            return item


@dataclass(frozen=True)
class Moment:
    seen: Observation | Exception
    """An exception is raised by the tracker."""
    seconds: float = 0.1
    """Since the one before."""
    picture: np.ndarray = None


@dataclass(frozen=True)
class _Tracked(Frame):
    seen: Observation | Exception


def moments_of(clip):
    """From rest to rest."""
    seen = observations(clip)
    rest = [Moment(replace(seen[0], hands=np.full_like(seen[0].hands, np.nan)))] * _RESTING
    steps = np.diff(clip.times, prepend=clip.times[0] - 0.1)
    return [*rest, *map(Moment, seen, steps), *rest]


class Signer:
    """Sits at rest whenever `to_come` is empty."""

    def __init__(self, monkeypatch):
        self.to_come = deque()
        self.trackers = []
        """The name of each that was made, and whether it followed the face."""
        self.rest, self._now = moments_of(read_lexicon().signs[0].examples[0].landmarks)[0], 100.0
        monkeypatch.setattr(pipeline, "Latest", Patient)
        monkeypatch.setattr(pipeline, "create_tracker", self._tracker)
        monkeypatch.setattr(feed, "read_camera", self._frames)

    def _frames(self, source, wanted, on_still):
        while True:
            wanted()
            if not self.to_come:
                time.sleep(0.01)
            moment = self.to_come.popleft() if self.to_come else self.rest
            self._now += moment.seconds
            yield _Tracked(self._now, _PICTURE if moment.picture is None else moment.picture, moment.seen)

    def _tracker(self, name, face):
        def track(frame):
            if isinstance(frame.seen, Exception):
                raise frame.seen
            return replace(frame.seen, time=frame.time, brightness=frame.brightness)

        self.trackers.append((name, face))
        return SimpleNamespace(track=track, reset=lambda: None, close=lambda: None)
