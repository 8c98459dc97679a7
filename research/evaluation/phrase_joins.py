"""Synthetic phrases: real takes of single signs, cut to their strokes and joined as they would be in a phrase."""

from collections.abc import Sequence

import numpy as np

from research.starter.template import as_landmarks
from tutor.model.geometry import interpolate
from tutor.model.landmarks import Array, Landmarks, found
from tutor.model.signing import OTHER, Signing, flip_hands
from tutor.signing.stroke import stroke_times

_FPS, _REST_FRAMES, _LAP = 30, 8, 1.5
_LINGERS = 0.3


def joined(takes: Sequence[Signing], rng: np.random.Generator) -> Landmarks:
    """At one pace from 0.9 to 1.6 times the takes', at 15 or 30 frames a second, with some frames lost."""
    pace = rng.uniform(0.9, 1.6)
    pieces: list[Array] = []
    for place, take in enumerate(takes):
        start, end = stroke_times(take)
        start, end = start if place else take.times[0], end if place + 1 < len(takes) else take.times[-1]
        hands = interpolate(take.times, take.hands, np.linspace(start, end, max(3, round((end - start) * _FPS / pace))))
        if pieces:
            last = pieces[-1][-1]
            if not found(hands[:, OTHER]).any() and rng.random() < _LINGERS:
                hands[:, OTHER] = last[OTHER] + (0, 0.15, 0)
            pieces.append(_way_between(last, hands[0], round(rng.uniform(0.15, 0.4) * _FPS)))
        pieces.append(hands)
    hands = np.pad(np.concatenate(pieces), [(_REST_FRAMES,) * 2, *[(0, 0)] * 3], constant_values=np.nan)
    hands[rng.random(hands.shape[:2]) < 0.03] = np.nan
    hands, times = flip_hands(hands) if rng.random() < 0.15 else hands, np.arange(len(hands)) / _FPS
    step = int(rng.integers(1, 3))
    return as_landmarks(Signing(times[::step], hands[::step].astype(np.float32)))


def _way_between(first: Array, last: Array, frames: int) -> Array:
    """A hand that one of the two signs does not use comes from the lap, or goes there."""

    def or_lowered(hands: Array, other: Array) -> Array:
        return np.where(np.isnan(hands), other + (0, 1, 0) * (_LAP - other[:, :1, 1:2]), hands)

    shares = (1 - np.cos(np.pi * np.arange(1, frames + 1) / (frames + 1)))[:, None, None, None] / 2
    return or_lowered(first, last) * (1 - shares) + or_lowered(last, first) * shares
