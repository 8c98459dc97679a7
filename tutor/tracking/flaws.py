"""Notes what is wrong with each picture, so that the camera's faults are not put down to the learner."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import cv2
import numpy as np

from tutor.model.landmarks import Array, Flaw, Observation, changes_signer
from tutor.tracking.light import light_flaw, skin_colours
from tutor.video.frame import Frame

if TYPE_CHECKING:
    from tutor.tracking.trackers import Tracker

_ROWS = 96
# The most that a pixel changes, in grey levels. Compression alters even a picture that comes again.
_SAME, _ABRUPT = 12, 50
_SETTLING = 0.1
"""A picture that comes again may also change by this share of the change before it."""
# Seconds between two different pictures.
_SLOW, _FROZEN = 0.075, 0.19
_LIGHT_INTERVAL = 0.09


class FlawFinder:
    """A tracker whose observations also say what was wrong with the picture. It resets itself for a new stream."""

    _lit_at: float
    _grid: Array | None
    _body: Array | None

    def __init__(self, tracker: "Tracker", *, bare_hands: bool) -> None:
        """`bare_hands` is whether the tracker's hand points lie on skin."""
        self.tracker, self._bare_hands = tracker, bare_hands
        self._time, self._wh = -math.inf, (0, 0)
        self._forget()

    def track(self, frame: Frame) -> Observation:
        if frame.time < self._time or frame.wh != self._wh:  # What it remembers belongs to another stream.
            self.reset()
        self._time, self._wh = frame.time, frame.wh
        seen = self.tracker.track(frame)
        if frame.time - self._lit_at >= _LIGHT_INTERVAL:
            skin = skin_colours(frame, seen.body, seen.hands if self._bare_hands else None)
            self._light, self._lit_at = light_flaw(skin, seen.brightness), frame.time
        flaws = seen.flaws | self._light | self._flaw_of_pace(frame)
        if self._body is not None and changes_signer(self._body, seen.body):
            flaws |= Flaw.CROWDED
        self._body = seen.body
        return replace(seen, flaws=flaws)

    def reset(self) -> None:
        self.tracker.reset()
        self._forget()

    def close(self) -> None:
        self.tracker.close()

    def _forget(self) -> None:
        self._light, self._lit_at = Flaw.NONE, -math.inf
        self._grid = self._body = None
        self._change, self._changed_at, self._was_abrupt = 0, math.inf, False

    def _flaw_of_pace(self, frame: Frame) -> Flaw:
        """Whether the picture is slow or frozen. People stop and start by degrees; a stuck picture does so abruptly."""
        step = max(len(frame.rgb) // _ROWS, 1)
        before, self._grid = self._grid, np.ascontiguousarray(frame.rgb[::step, ::step, 1])
        change = 255 if before is None else int(cv2.absdiff(self._grid, before).max())
        waited = frame.time - self._changed_at
        same, self._change = max(_SAME, _SETTLING * self._change), change
        if change > same:
            self._changed_at, self._was_abrupt = frame.time, before is not None and change > _ABRUPT
        if not self._was_abrupt or waited < _SLOW:
            return Flaw.NONE
        return Flaw.SLOW if waited < _FROZEN else Flaw.FROZEN
