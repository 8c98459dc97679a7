"""Follow one hand from frame to frame, running the hand network only when its shape may have changed."""

import math
from dataclasses import replace

import numpy as np

from tutor.tracking.body import Body
from tutor.tracking.flow import Keyframe, common_shift, median
from tutor.tracking.hand_finder import Hand, HandFinder
from tutor.tracking.regions import Region, positions, shifted
from tutor.video.frame import Frame

_MAX_CARRIED_SECONDS = 0.21
_MAX_DISAGREEING_SECONDS = 1.0
"""A sure hand outlasts the body's word for this long: the body network may take a passer-by's arm."""
_DOUBTFUL = 0.7

# Fractions of the hand's crop, which is about twice the hand.
_MAX_BEND = 0.045
"""How far a point may move against the rest of the hand before the hand is measured again."""
_FAST = 0.2

# Grey levels.
_MAX_POINT_MISMATCH = 16.0
_MAX_MEDIAN_MISMATCH = 14.0

# Shoulder widths.
_MAX_OFFSET = 0.4
_MAX_OUTSIDE = 0.2
_CONFIDENCE_PER_OFFSET = 2.0

# Tolerances between crops: shift, scale and degrees.
_SUITED = (0.08, 0.15, 15)
_CLOSE = (0.12, 0.25, 25)
_ROUGHLY = (0.2, 0.4, 40)


class HandFollower:
    def __init__(self, side: int) -> None:
        self.side = side
        self.hand: Hand | None = None
        self._finder = HandFinder(side)
        self._velocity, self._time, self._agreed_at = 0j, 0.0, 0.0

    @property
    def is_doubtful(self) -> bool:
        return self.hand is not None and self.hand.confidence < _DOUBTFUL

    def offset(self, body: Body, rival: Hand | None = None) -> float:
        """Shoulder widths between the hand, or a rival for its side, and where the body network puts it."""
        hand = rival or self.hand
        return abs(hand.region.centre - body.hand_region(self.side).centre) / body.shoulder_width if hand else math.inf

    def claim(self, body: Body, rival: Hand | None = None) -> float:
        """How surely the hand, or a rival, is this side's."""
        hand = rival or self.hand
        return hand.confidence - _CONFIDENCE_PER_OFFSET * self.offset(body, hand) if hand else -math.inf

    def follow(self, frame: Frame) -> None:
        """Move on to the next frame, or lose the hand."""
        before, elapsed = self.hand, frame.time - self._time
        if before is None or elapsed <= 0:
            return
        self.hand, self._time = self._next(frame, before, self._velocity * elapsed), frame.time
        if self.hand is not None:
            self._velocity = complex(positions(self.hand.points - before.points).mean()) / elapsed

    def check(self, frame: Frame, body: Body) -> None:
        """Look where the body puts the hand, unless it is already being followed there."""
        if self.offset(body) <= _MAX_OFFSET:
            self._agreed_at = frame.time
        elif self.is_doubtful or frame.time - self._agreed_at > _MAX_DISAGREEING_SECONDS:
            self.hand = None
        if body.hand_outside(self.side, frame.aspect) > _MAX_OUTSIDE:
            return
        region = self._finder.recrop(frame, body.hand_region(self.side))
        if self.hand and region.resembles(self.hand.region, *(_CLOSE if self.is_doubtful else _ROUGHLY)):
            return
        rival = self._finder.measure(frame, region)
        if rival and self.claim(body, rival) > self.claim(body):
            self.hand, self._velocity, self._time = rival, 0j, frame.time
            self._agreed_at = frame.time
            self._remember(frame, rival, region)

    def _next(self, frame: Frame, before: Hand, step: complex) -> Hand | None:
        measured, size = self._measured, self._measured.region.size
        carried = before.region.centre - measured.region.centre
        shifts, mismatch = self._keyframe.follow(frame.rgb, carried + step)
        shift = common_shift(shifts)
        if (
            frame.time < self._carry_until
            # One point may be off: a fingertip over a busy background often is.
            and np.sort(np.abs(shifts - shift))[-2] < _MAX_BEND * size
            and np.sort(mismatch)[-2] < _MAX_POINT_MISMATCH
        ):
            return replace(measured, points=shifted(measured.points, shifts), region=measured.region.moved(shift))
        is_followed = median(mismatch) < _MAX_MEDIAN_MISMATCH
        region = measured.region.moved(shift if is_followed else carried + step)
        if not is_followed or abs(shift - carried) > _FAST * size:
            recropped = self._finder.recrop(frame, region.scaled(1.6))
            if not recropped.resembles(region, *_ROUGHLY):
                region = recropped
        hand = self._finder.measure(frame, region)
        if hand:
            self._remember(frame, hand, region)
        return hand

    def _remember(self, frame: Frame, hand: Hand, measured_in: Region) -> None:
        self._measured = hand
        self._keyframe = Keyframe(frame.rgb, hand.region.scaled(1.25), positions(hand.points))
        # Points from an ill-fitting crop are not worth carrying: the next frame's crop will be better.
        is_suited = hand.region.resembles(measured_in, *_SUITED)
        self._carry_until = frame.time + (_MAX_CARRIED_SECONDS if is_suited else 0)
