"""Finds where a hand keeps its posture."""

import numpy as np

from tutor.assessment.letters.postures import Postures
from tutor.model.geometry import interpolate, length, palm_centres, palm_sizes
from tutor.model.landmarks import Array

_NEAR_SECONDS = 0.35
_MOST_COMPARED = 150
_USUAL_STEP, _LONGEST_STEP = 1 / 30, 0.1
_LOW_WEIGHT = 0.02
_SPEED_SECONDS, _ON_ITS_WAY = 0.1, 5.0


def frame_seconds(times: Array) -> Array:
    """(frames,) the time that each stands for. A frame beside a gap does not stand for all of it."""
    return np.minimum(np.gradient(times), _LONGEST_STEP) if len(times) > 1 else np.full(len(times), _USUAL_STEP)


def palm_speeds(postures: Postures) -> Array:
    """(frames,) in palms a second. A palm that nears the camera grows, which counts too."""
    times, hands = postures.times, postures.hands[:, 0]
    sizes = palm_sizes(hands)
    places = np.column_stack([palm_centres(hands) / np.median(sizes), np.log(sizes)])
    before, after = (np.clip(times + way * _SPEED_SECONDS, times[0], times[-1]) for way in (-1, 1))
    ways = (length(interpolate(times, places, moments) - places) for moments in (before, after))
    return sum(ways) / (after - before + 1e-6)


def stillness(speeds: Array) -> Array:
    """From 0 to 1. A hand that is on its way up or down holds no letter, whatever its shape."""
    return 1 / (1 + (speeds / _ON_ITS_WAY) ** 4)


def longest_hold(postures: Postures) -> Array:
    """(frames,) the seconds that each adds to the posture that is kept longest. One that lies low comes last."""
    frames, seconds = np.arange(len(postures.times)), frame_seconds(postures.times)
    seconds = seconds * stillness(palm_speeds(postures))
    compared = frames[:: 1 + len(frames) // _MOST_COMPARED]
    weights = seconds * np.where(postures.low[:, 0], _LOW_WEIGHT, 1)
    middle = compared[(postures.sameness(compared[:, None], compared) @ weights[compared]).argmax()]
    return postures.sameness(frames, np.array(middle)) * seconds


def steadied(postures: Postures, values: Array) -> tuple[Array, Array]:
    """(frames, n) values, averaged over nearby frames of the same posture, and (frames,) how many seconds those are."""
    times, seconds = postures.times, frame_seconds(postures.times)
    reach = int(_NEAR_SECONDS / max(float(np.median(seconds)), _USUAL_STEP / 2))
    frames = np.arange(len(times))[:, None]
    near = frames + np.arange(-reach, reach + 1)
    inside, near = (near >= 0) & (near < len(times)), np.clip(near, 0, len(times) - 1)
    weights = postures.sameness(frames, near) * seconds[near] * inside
    weights *= np.abs(times[near] - times[frames]) <= _NEAR_SECONDS
    held = weights.sum(axis=1)
    return (weights[:, None] @ values[near])[:, 0] / held[:, None], held
