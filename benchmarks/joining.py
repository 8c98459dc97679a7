"""Synthetic recordings, joined from clips of single signs, to measure `spot` on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import interpolate
from tutor.model.landmarks import Landmarks
from tutor.signing.extract import extract_signing

_FPS = 30
_TRANSITION_SECONDS = 0.25
_HASTE = 1.0, 1.5
"""Signs in a sentence are quicker than in a dictionary."""
_STAGE = BodyFrame(np.array([0.66, 0.45]), np.array([0.4, 0]))


class Shown(NamedTuple):
    gloss: str
    start: float
    end: float


def joined(
    takes: Sequence[tuple[str, Landmarks]], rests: bool, rng: np.random.Generator
) -> tuple[Landmarks, list[Shown]]:
    """One body makes every (gloss, clip) in turn. Without rests, the hands go straight from each sign to the next."""
    parts, shown, clock = [], [], 0.0
    for gloss, clip in takes:
        signing, frame = extract_signing(clip), BodyFrame.of(clip.body)
        assert frame is not None
        start, end = signing.times[[0, -1]]
        haste = 1 if rests else rng.uniform(*_HASTE)
        clip = clip if rests else clip[(clip.times >= start) & (clip.times <= end)]
        offset = clock - clip.times[0] / haste
        hands, body = (_STAGE.to_picture(frame.to_body(points)) for points in (clip.hands, clip.body))
        parts.append((clip.times / haste + offset, hands, body))
        shown.append(Shown(gloss, start / haste + offset, end / haste + offset))
        clock = clip.times[-1] / haste + offset + _TRANSITION_SECONDS
    times, hands, body = (np.concatenate(part) for part in zip(*parts, strict=True))
    even = np.arange(0, times[-1], 1 / _FPS)
    return Landmarks(even, interpolate(times, hands, even), interpolate(times, body, even), (640, 480)), shown
