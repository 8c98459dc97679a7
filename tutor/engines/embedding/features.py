"""What the encoder sees of each frame."""

from typing import NamedTuple

import numpy as np

from tutor.model.geometry import (
    as_right_hands,
    bone_directions,
    handshapes,
    length,
    palm_axes,
    palm_centres,
    palm_sizes,
)
from tutor.model.landmarks import FINGERTIPS, INDEX_KNUCKLE, LITTLE_KNUCKLE, WRIST, Array, found

STEPS = 16

_KEY_POINTS = [WRIST, INDEX_KNUCKLE, LITTLE_KNUCKLE, *FINGERTIPS]
_TIP_PAIRS = np.triu_indices(5, 1)
_PLACE_FREQUENCIES = np.array([3, 7], dtype=np.float32)


class Features(NamedTuple):
    hands: Array
    """(signs, steps, 2, n) each hand as a right hand."""
    there: Array
    """(signs, steps, 2, 1) one where the hand is raised."""
    between: Array
    """(signs, steps, m) how the hands lie to each other."""


def features_of(hands: Array) -> Features:
    """Describe (signs, steps, 2, 21, 3) paced hands."""
    there = found(hands)
    right = as_right_hands(hands)
    centres = palm_centres(right)
    motion = _motion(right, centres)
    posture = _posture(right[there])
    described = np.zeros((*there.shape, posture.shape[-1] + motion.shape[-1]), dtype=np.float32)
    described[there] = np.concatenate([posture, motion[there]], axis=-1)
    return Features(described, there[..., None].astype(np.float32), _between(hands))


def _posture(hands: Array) -> Array:
    """Shape, orientation and place of (hands, 21, 3)."""
    shapes, bones = handshapes(hands), bone_directions(hands)
    fingers = bones.reshape(-1, 5, 4, 3)
    bends = length(fingers[:, :, 1:] - fingers[:, :, :-1])
    spreads = length(fingers[:, 1:, 1] - fingers[:, :-1, 1])
    tips = shapes[:, FINGERTIPS]
    gaps = length(tips[:, _TIP_PAIRS[0]] - tips[:, _TIP_PAIRS[1]])
    places = hands[:, [WRIST, *FINGERTIPS[:3]], :2]
    waves = places[..., None] * _PLACE_FREQUENCIES
    parts = (
        (shapes[:, 1:] - np.array([0, 1, 0], dtype=np.float32)) * 2,
        bones * 1.5,
        bends * 2.5 - 1,
        spreads * 2.5 - 1,
        gaps * 2 - 1.5,
        length(tips) * 2 - 2.5,
        palm_axes(hands) * 1.5,
        places * 2.5,
        np.sin(waves),
        np.cos(waves),
    )
    return np.concatenate([part.reshape(len(hands), -1) for part in parts], axis=-1)


def _motion(hands: Array, centres: Array) -> Array:
    """Steps and offsets from the sign's average. A hand looks larger as it nears the camera."""
    tips = hands[..., FINGERTIPS[:3], :2].reshape(*centres.shape[:-1], -1)
    track = np.concatenate([centres, tips, np.log(palm_sizes(hands))[..., None] / 2], axis=-1)
    there = found(hands)[..., None]
    average = np.where(there, track, 0).sum(axis=1, keepdims=True) / np.maximum(there.sum(axis=1, keepdims=True), 1)
    steps = np.diff(track, axis=1, prepend=track[:, :1])
    described = np.concatenate([np.arcsinh(steps * 30) * 0.7, np.arcsinh((track - average) * 8)], axis=-1)
    return np.where(np.isnan(described), 0, described).astype(np.float32)


def _between(hands: Array) -> Array:
    points = hands[..., _KEY_POINTS, :2]
    dominant, other = points[:, :, 0], points[:, :, 1]
    nearness = np.exp(-5 * length(dominant[:, :, :, None] - other[:, :, None]))
    offsets = np.arcsinh((dominant - other) * 4)
    described = np.concatenate([part.reshape(*hands.shape[:2], -1) for part in (nearness * 3, offsets)], axis=-1)
    return np.where(np.isnan(described), 0, described).astype(np.float32)
