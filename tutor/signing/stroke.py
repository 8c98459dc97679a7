"""Finds the part of a signing that is the sign itself, without the way up from rest and back."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import gaussian_filter1d

from tutor.model.geometry import interpolate, palm_centres
from tutor.model.landmarks import FINGERTIPS, Array, found
from tutor.model.signing import DOMINANT, Signing

_FPS = 30
_LOW = 0.4
_SETTLED_SPEED, _SETTLED_SHARE = 0.35, 0.2
_FLYING_SHARE = 0.4
_LEAST_SHARE = 0.25


def as_taught(signing: Signing) -> Signing:
    """The signing as stored: a template is a right-hander's, even where its base hand looks the busier one."""
    return signing.flipped() if signing.takes > 1 and signing.mirrored else signing


def stroke_of(signing: Signing) -> Signing:
    """Only the sign itself."""
    signing = as_taught(signing)
    start, end = stroke_times(signing)
    times = np.linspace(start, end, max(2, round((end - start) * _FPS) + 1))
    return replace(signing, times=times, hands=interpolate(signing.times, signing.hands, times))


def stroke_times(signing: Signing) -> tuple[float, float]:
    """When the dominant hand has arrived, and when it is about to drop."""
    marks = signing.times[1:][_repeats(as_taught(signing).hands)]
    if signing.takes > 1 and len(marks) == 2:
        return float(marks[0]), float(marks[1])
    times = np.linspace(signing.times[0], signing.times[-1], max(2, round(signing.duration * _FPS) + 1))
    hands = signing.sampled(len(times))[:, DOMINANT]
    there = found(hands)
    if there.sum() < 4:
        return float(times[0]), float(times[-1])
    times, hands = times[there], hands[there]
    path = (palm_centres(hands) + hands[:, FINGERTIPS, :2].mean(axis=1)) / 2
    first, last = _way_up(path), len(path) - 1 - _way_up(path[::-1])
    if last - first < _LEAST_SHARE * len(times):
        # One sweep up and down: it has no pause to tell the sign from its approach.
        spare = round((_LEAST_SHARE * len(times) - last + first) / 2)
        first, last = max(0, first - spare), min(len(times) - 1, last + spare)
    return float(times[first]), float(times[last])


def with_stroke_marked(hands: Array, first: int, last: int) -> Array:
    """A template's (frames, 2, 21, 3), with the first and last frame of its stroke shown twice.

    Averaging blurs the pauses around a stroke, so a template records where its takes had them.
    """
    frames = np.flatnonzero(np.append(True, ~_repeats(hands)))
    bounds = frames[np.searchsorted(frames, [first, last], side="right") - 1]
    return hands[np.sort(np.append(frames, bounds))]


def _repeats(hands: Array) -> Array:
    """(frames - 1,) bool: the next frame has exactly this dominant hand again."""
    return (np.diff(hands[:, DOMINANT], axis=0) == 0).all(axis=(1, 2))


def _way_up(path: Array) -> int:
    """How many frames of a (frames, 2) path rise from rest, until the hand slows or turns aside."""
    aside, falling = np.gradient(gaussian_filter1d(path, 0.8, axis=0, mode="nearest"), axis=0).T * _FPS
    fastest = np.maximum.accumulate(-falling)
    slowed = -falling < np.maximum(_SETTLED_SPEED, _SETTLED_SHARE * fastest)
    turned = (np.abs(aside) > -falling) & (-falling < 0.6 * fastest)
    arrival = int(((fastest > 2 * _SETTLED_SPEED) & (slowed | turned)).argmax())
    # The way up is cut off in full flight. A rise that starts from a standstill belongs to the sign.
    in_flight = fastest[2] > _FLYING_SHARE * fastest[arrival]
    return arrival if in_flight and path[0, 1] > min(_LOW, path[:, 1].min() + 0.3) else 0
