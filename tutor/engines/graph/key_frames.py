"""Picks a sign's key frames by histogram difference.

Landmarks have no pixels, so a frame's histogram counts its joints: where they are, and which way their bones point.
"""

import numpy as np

from tutor.model.geometry import bone_directions, interpolate, length
from tutor.model.landmarks import FINGERS, Array
from tutor.model.signing import Signing

_CANDIDATES = 41
_PLACES = np.linspace(-1.5, 1.5, 13, dtype=np.float32)
_DIRECTIONS = np.linspace(-1, 1, 3, dtype=np.float32)
_HOLD_SHARE = 0.5


def key_frames(signing: Signing, count: int) -> Array:
    """(count, 2, 21, 3) the hands at `key_times`."""
    return interpolate(signing.times, signing.hands, key_times(signing, count))


def key_times(signing: Signing, count: int) -> Array:
    """(count,) a key frame falls each time that the differences add up to the same amount.

    The paper keeps the frames over a threshold, the mean difference plus its deviation. A network needs a fixed
    number, so here the threshold caps a difference instead: a jump in tracking cannot take all the frames.
    """
    times = np.linspace(signing.times[0], signing.times[-1], _CANDIDATES)
    differences = length(np.diff(_histograms(signing.sampled(_CANDIDATES)), axis=0))
    usual = differences.mean()
    progress = np.cumsum([0, *np.clip(differences, _HOLD_SHARE * usual, usual + differences.std()) + 1e-6])
    return np.interp(np.linspace(0, progress[-1], count), progress, times)


def _histograms(hands: Array) -> Array:
    """(frames, bins), for each hand apart."""
    places = _shares(hands[..., FINGERS[:, 1::2].ravel(), :2], _PLACES)
    directions = _shares(bone_directions(hands)[..., :2], _DIRECTIONS)
    return np.concatenate([places, directions], axis=-1).reshape(len(hands), -1)


def _shares(points_xy: Array, centres: Array) -> Array:
    """(..., bins) of (..., points, 2). A point is split between its nearest bins, so small moves count too."""
    near = np.fmax(1 - np.abs(points_xy[..., None] - centres) / (centres[1] - centres[0]), 0)
    grid = near[..., 0, :].swapaxes(-1, -2) @ near[..., 1, :]
    return grid.reshape(*grid.shape[:-2], -1) / points_xy.shape[-2]
