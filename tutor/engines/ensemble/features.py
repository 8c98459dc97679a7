"""The six features, for both hands."""

import numpy as np

from tutor.model.geometry import as_right_hands, bone_directions, handshapes, palm_axes, palm_centres, unit
from tutor.model.landmarks import FINGERS, FINGERTIPS, Array, found

FEATURES = ("trajectory", "position", "velocity", "shape", "direction", "rotation")
SEQUENCE_STEPS, AVERAGED_STEPS = 30, 10

_REST = np.array([-0.35, 1.25], dtype=np.float32)
_HAND_WEIGHTS = np.array([[1.0], [0.6]], dtype=np.float32)


def feature_sequences(hands: Array) -> dict[str, Array]:
    """Each feature as (signs, steps, n), from (signs, steps, 2, 21, 3) hands. A resting hand is constant."""
    hands = as_right_hands(hands)
    there = found(hands)[..., None]
    tips = hands[..., FINGERTIPS, :]
    places = np.stack([palm_centres(hands), tips[..., 1, :2], tips[..., :2].mean(axis=-2)], axis=-2)
    path = places.reshape(*there.shape[:-1], -1)
    middle = np.nansum(path, axis=1, keepdims=True) / np.maximum(there.sum(axis=1, keepdims=True), 1)
    directions = np.concatenate([unit(tips - hands[..., :1, :]), bone_directions(hands)[..., 2::4, :]], axis=-2)
    features = {
        "trajectory": np.arcsinh((path - middle) * 8),
        "position": np.where(np.isnan(places), _REST, places),
        "velocity": np.arcsinh(np.gradient(path, axis=1) * 60),
        "shape": handshapes(hands)[..., FINGERS[:, [1, 3]], :],
        "direction": directions[..., :2],
        "rotation": palm_axes(hands)[..., [0, 2], :],
    }
    weighted = {name: np.nan_to_num(v.reshape(*there.shape[:-1], -1)) * _HAND_WEIGHTS for name, v in features.items()}
    return {name: values.reshape(*hands.shape[:2], -1).astype(np.float32) for name, values in weighted.items()}


def averaged(sequences: Array) -> Array:
    """(signs, 10 * n): the steps in ten groups, each replaced by its mean."""
    signs, _, size = sequences.shape
    return sequences.reshape(signs, AVERAGED_STEPS, -1, size).mean(axis=2).reshape(signs, -1)
