"""The key-point trajectory matrix: the head and eight points of each hand, from any tracker's landmarks."""

import numpy as np

from tutor.engines.ensemble.features import SEQUENCE_STEPS
from tutor.model.geometry import interpolate
from tutor.model.landmarks import Array
from tutor.model.signing import USUAL_FACE, Signing
from tutor.tracking.skin.keypoints import keypoints_of

# Shoulder widths.
_REDUNDANT = 0.008
_LEAST_SPREAD = 0.1
"""A point that only trembles is not blown up to a full-sized path."""
_REST = np.array([[-0.35 + 1.8j], [0.35 + 1.8j]])

_FRAMES = 60
_PATH_WEIGHT, _POSE_WEIGHT = 0.3, 4
_HAND_WEIGHTS = np.array([[1], [0.6]])


def key_frames(keypoints: Array) -> list[int]:
    """Of (frames, 2, 8) points, the first frame, the last, and each that differs from the last one kept."""
    keypoints = np.where(np.isnan(keypoints), _REST, keypoints)
    kept = [0]
    for frame in range(1, len(keypoints) - 1):
        if np.abs(keypoints[frame] - keypoints[kept[-1]]).mean(axis=1).max() > _REDUNDANT:
            kept.append(frame)
    return [*kept, len(keypoints) - 1]


def from_head(signing: Signing, remove_redundant: bool) -> Array:
    """(steps, 2, 21, 3) hands, with the head's point as their origin."""
    hands = signing.sampled(_FRAMES)
    if remove_redundant:
        hands = hands[key_frames(keypoints_of(hands))]
    head = (USUAL_FACE if signing.face is None else signing.face).mean(axis=0)
    steps = np.linspace(0, len(hands) - 1, SEQUENCE_STEPS)
    return (interpolate(np.arange(len(hands)), hands, steps) - np.append(head, 0)).astype(np.float32)


def normalised(paths: Array) -> Array:
    """(takes, steps, ...) complex paths, each centred on its range and scaled to lie within 0 to 1 on both axes."""
    xy = np.stack([paths.real, paths.imag], axis=-1)
    high, low = np.fmax.reduce(xy, axis=1, keepdims=True), np.fmin.reduce(xy, axis=1, keepdims=True)
    spread = np.maximum((high - low).max(axis=-1, keepdims=True) / 2, _LEAST_SPREAD)
    return (0.5 + 0.5 * (xy - (high + low) / 2) / spread) @ np.array([1, 1j])


def trajectory_matrices(hands: Array) -> Array:
    """(takes, steps, n) from (takes, steps, 2, 21, 3) hands.

    Normalising each path alone forgets where it lay and how the hand was held, so those are set beside it.
    """
    keypoints = keypoints_of(hands)
    paths = np.nan_to_num(2 * normalised(keypoints) - (1 + 1j))
    places = np.where(np.isnan(keypoints), _REST, keypoints)
    pose = places[..., 1:] - places[..., :1]
    columns = np.concatenate([_PATH_WEIGHT * paths, places, _POSE_WEIGHT * pose], axis=-1) * _HAND_WEIGHTS
    return columns.astype(np.complex64).view(np.float32).reshape(*hands.shape[:2], -1)
