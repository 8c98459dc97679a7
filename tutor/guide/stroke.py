"""Finds the part of a signing that is the sign itself, without the way up from rest and back."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from tutor.signing.geometry import palm_centres
from tutor.signing.signing import DOMINANT, Signing
from tutor.tracking.landmarks import FINGERTIPS, Array, found

_FPS = 30
_LOW = 0.4
_SETTLED_SPEED, _SETTLED_SHARE = 0.35, 0.2
_FLYING_SHARE = 0.4
_LEAST_SHARE = 0.25


def stroke_times(signing: Signing) -> tuple[float, float]:
    """When the dominant hand has arrived, and when it is about to drop."""
    times = np.linspace(signing.times[0], signing.times[-1], max(2, round(signing.duration * _FPS) + 1))
    hands = signing.sampled(len(times))[:, DOMINANT]
    there = found(hands)
    if there.sum() < 4:
        return float(times[0]), float(times[-1])
    times, hands = times[there], hands[there]
    heights = (palm_centres(hands)[:, 1] + hands[:, FINGERTIPS, 1].mean(axis=1)) / 2
    first, last = _way_up(heights), len(heights) - 1 - _way_up(heights[::-1])
    if last - first < _LEAST_SHARE * len(times):
        # One sweep up and down: it has no pause to tell the sign from its approach.
        spare = round((_LEAST_SHARE * len(times) - last + first) / 2)
        first, last = max(0, first - spare), min(len(times) - 1, last + spare)
    return float(times[first]), float(times[last])


def _way_up(heights: Array) -> int:
    """How many frames a hand spends rising from its first height until it slows."""
    rising = -np.gradient(gaussian_filter1d(heights, 0.8, mode="nearest")) * _FPS
    fastest = np.maximum.accumulate(rising)
    under_way = fastest > 2 * _SETTLED_SPEED
    settled = under_way & (rising < np.maximum(_SETTLED_SPEED, _SETTLED_SHARE * fastest))
    arrival = int(settled.argmax())
    # The way up is cut off in full flight. A rise that starts from a standstill belongs to the sign.
    in_flight = rising[:3].max() > _FLYING_SHARE * fastest[arrival]
    return arrival if in_flight and heights[0] > min(_LOW, heights.min() + 0.3) else 0
