"""Measurements of hands given as (..., 21, 3) arrays."""

import numpy as np

from tutor.model.landmarks import HAND_BONES, INDEX_KNUCKLE, LITTLE_KNUCKLE, MIDDLE_KNUCKLE, PALM, WRIST, Array

FLIP_X = np.array([-1, 1, 1], dtype=np.float32)
_AS_RIGHT_HANDS = np.stack([np.ones(3, dtype=np.float32), FLIP_X])[:, None]


def length(vectors: Array) -> Array:
    return np.sqrt(np.einsum("...i,...i->...", vectors, vectors))


def unit(vectors: Array) -> Array:
    return vectors / (length(vectors)[..., None] + 1e-6)


def as_right_hands(hands: Array) -> Array:
    """Mirror the second hand of (..., 2, 21, 3), so that equal handshapes have equal numbers. Its own inverse."""
    return hands * _AS_RIGHT_HANDS


def palm_centres(hands: Array) -> Array:
    """(..., 2) in the picture's plane."""
    return hands[..., PALM, :2].mean(axis=-2)


def palm_sizes(hands: Array) -> Array:
    """(...) the mean distance from the wrist to the knuckles."""
    return length(hands[..., PALM[1:], :] - hands[..., :1, :]).mean(axis=-1) + 1e-6


def palm_axes(hands: Array) -> Array:
    """(..., 3, 3) rows: towards the thumb side, along the hand, and out of a right hand's palm."""
    along = unit(hands[..., MIDDLE_KNUCKLE, :] - hands[..., WRIST, :])
    out = unit(np.cross(hands[..., INDEX_KNUCKLE, :] - hands[..., LITTLE_KNUCKLE, :], along))
    return np.stack([np.cross(along, out), along, out], axis=-2)


def in_palms(hands: Array) -> Array:
    """(..., 21, 3) the points from the wrist, in palm sizes."""
    return (hands - hands[..., :1, :]) / palm_sizes(hands)[..., None, None]


def handshapes(hands: Array) -> Array:
    """(..., 21, 3) the points along `palm_axes`, in palm sizes: free of place, size and orientation."""
    return in_palms(hands) @ np.ascontiguousarray(palm_axes(hands).swapaxes(-1, -2))


def with_handshapes(hands: Array, shapes: Array) -> Array:
    """`hands` where and how they are held, with their fingers set to `shapes`."""
    return hands[..., :1, :] + shapes @ palm_axes(hands) * palm_sizes(hands)[..., None, None]


def bone_directions(hands: Array) -> Array:
    """(..., 20, 3) unit vectors, four to a finger."""
    return unit(hands[..., HAND_BONES[:, 1], :] - hands[..., HAND_BONES[:, 0], :])


def interpolate(times: Array, values: Array, at: Array) -> Array:
    """Linear interpolation along the first axis. Beside a NaN, the nearer frame is taken as it is."""
    position = np.interp(at, times, np.arange(len(times)))
    before = position.astype(int)
    after = np.minimum(before + 1, len(times) - 1)
    share = (position - before).astype(values.dtype).reshape(-1, *[1] * (values.ndim - 1))
    return blend(values[before], values[after], share)


def blend(first: Array, second: Array, share: Array) -> Array:
    """Go `share` of the way from `first` to `second`; where one is NaN, take the nearer."""
    mixed = first + (second - first) * share
    return np.where(np.isnan(mixed), np.where(share < 0.5, first, second), mixed)


def runs(mask: Array) -> Array:
    """(runs, 2) the start and stop of each stretch of True."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)
