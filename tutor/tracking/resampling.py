"""Put a clip's landmarks on an even time grid, for formats that record only a frame rate."""

from dataclasses import replace

import numpy as np

from tutor.model.landmarks import Array, Landmarks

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
    position = np.interp(grid, times, np.arange(len(clip)))
    face = None if clip.face is None else _sample(clip.face, position)
    hands, body = _sample(clip.hands, position), _sample(clip.body, position)
    return replace(clip, times=grid, hands=hands, body=body, face=face, flaws=None), (len(grid) - 1) / span


def _sample(points: Array, position: Array) -> Array:
    """(frames, ...) at fractional frame numbers: blended if both neighbours are there, else the nearer."""
    before, after = points[np.floor(position).astype(int)], points[np.ceil(position).astype(int)]
    weight = (position % 1).astype(np.float32).reshape(-1, *[1] * (points.ndim - 1))
    blended = before + weight * (after - before)
    return np.where(np.isnan(blended), np.where(weight < 0.5, before, after), blended)
