"""Put a clip's landmarks on an even time grid, for formats that record only a frame rate."""

from dataclasses import replace

import numpy as np

from tutor.model.geometry import interpolate
from tutor.model.landmarks import Landmarks

_SINGLE_FRAME_RATE = 30.0
_MAX_RESAMPLED_RATE = 120.0
_EVEN_WITHIN = 0.002
"""Seconds. Containers round timestamps to the millisecond."""


def at_even_rate(clip: Landmarks) -> tuple[Landmarks, float]:
    """The clip with evenly spaced frames, and their rate. An even clip is returned as it is."""
    times = clip.times
    if len(clip) < 2:
        return clip, _SINGLE_FRAME_RATE
    span = float(times[-1] - times[0])
    if np.abs(times - np.linspace(times[0], times[-1], len(clip))).max() <= _EVEN_WITHIN:
        return clip, (len(clip) - 1) / span
    # The rate of the clip's quicker stretches, so that their detail is kept.
    step = max(float(np.quantile(np.diff(times), 0.25)), 1 / _MAX_RESAMPLED_RATE)
    grid = np.linspace(times[0], times[-1], max(1, round(span / step)) + 1)
    face = None if clip.face is None else interpolate(times, clip.face, grid)
    hands, body = interpolate(times, clip.hands, grid), interpolate(times, clip.body, grid)
    return replace(clip, times=grid, hands=hands, body=body, face=face, flaws=None), (len(grid) - 1) / span
