"""The figure's bones, in the body frame: hands of one steady size, and the arms that reach them."""

import numpy as np

from tutor.model.geometry import as_right_hands, length, palm_axes, unit
from tutor.model.landmarks import FINGERS, HAND_BONES, MIDDLE_KNUCKLE, PALM, WRIST, Array, found
from tutor.model.signing import USUAL_FACE

PALM_SIZE = 0.258
BONE_LENGTHS = PALM_SIZE * np.array(
    [
        (0.49, 0.46, 0.35, 0.28),
        (1.08, 0.50, 0.30, 0.24),
        (1.02, 0.53, 0.32, 0.25),
        (0.96, 0.49, 0.29, 0.23),
        (0.93, 0.39, 0.23, 0.20),
    ],
    dtype=np.float32,
).reshape(-1)
"""(20,) in the order of `HAND_BONES`, after the medians of WLASL's training clips."""

SHOULDER_JOINTS = np.array([(-0.46, 0.07, 0), (0.46, 0.07, 0)], dtype=np.float32)
UPPER_ARM, FOREARM = 0.80, 0.72

_HANGING = np.array([(-0.45, 1, 0.45), (0.45, 1, 0.45)])
_ELBOW_REACH = 0.78
_MOST_DEPTH_STRETCH = 2.5
_FROM_KNUCKLE = np.isin(HAND_BONES[:, 0], PALM[1:])
_OF_THUMB = np.isin(HAND_BONES[:, 1], FINGERS[0, 1:])
_CONTACT_DISTANCE, _LEAST_PULL = 0.05, 0.005
_TOUCHED_ON_FACE = np.concatenate([USUAL_FACE, [(0, -0.34), (0, -0.78)]])


def hands_from_bones(bones: Array) -> Array:
    """(..., 21, 3) with the wrist at the origin, from (..., 20, 3) parent-to-child vectors."""
    fingers = np.cumsum(bones.reshape(*bones.shape[:-2], 5, 4, 3), axis=-2).reshape(bones.shape)
    return np.concatenate([np.zeros_like(fingers[..., :1, :]), fingers], axis=-2)


def bones_of(hands: Array) -> Array:
    """(..., 20, 3) parent-to-child vectors."""
    return hands[..., HAND_BONES[:, 1], :] - hands[..., HAND_BONES[:, 0], :]


def steady(hands: Array) -> Array:
    """(..., 2, 21, 3) rebuilt with `BONE_LENGTHS`, and still touching what they touched.

    A tracker measures x and y well and flattens depth, so a bone that looks short is given more depth.
    """
    bones = bones_of(hands)
    size = np.sort(length(bones) / BONE_LENGTHS, axis=-1)[..., 11:17].mean(axis=-1) + 1e-6
    bones = bones / size[..., None, None]
    shown = length(bones[..., :2]) / BONE_LENGTHS
    hidden = BONE_LENGTHS * np.sqrt(np.maximum(1 - shown**2, 0))
    seen = np.abs(bones[..., 2])
    plainly_short = np.clip(4.5 - 5 * shown, 0, 1)
    deepest = np.maximum(_MOST_DEPTH_STRETCH * seen, _OF_THUMB * plainly_short * hidden)
    depth = np.sign(bones[..., 2]) * np.clip(hidden, 0.5 * seen, deepest)
    # Fingers fold only towards the palm, whatever depth the tracker guessed for those that it could not see.
    palm_away = palm_axes(as_right_hands(hands))[..., 2, 2:]
    folded = _FROM_KNUCKLE * plainly_short * np.clip(3 * np.abs(palm_away) - 1.3, 0, 1)
    bones[..., 2] = depth + folded * (np.sign(palm_away) * hidden - depth)
    rebuilt = hands_from_bones(unit(bones) * BONE_LENGTHS[:, None])
    return placed_like(rebuilt, hands[..., :2]).astype(np.float32)


def placed_like(hands: Array, targets: Array) -> Array:
    """(..., 2, 21, 3) slid onto (..., 2, 21, 2) targets, most closely at the points that touch something."""
    between = length(targets[..., 0, :, None, :] - targets[..., 1, None, :, :])
    from_other_hand = np.stack([between.min(axis=-1), between.min(axis=-2)], axis=-2)
    from_face = length(targets[..., None, :] - _TOUCHED_ON_FACE).min(axis=-1)
    pull = (np.exp(-np.fmin(from_face, from_other_hand) / _CONTACT_DISTANCE) + _LEAST_PULL)[..., None]
    placed = hands.copy()
    pulled = (targets - hands[..., :2]) * pull
    placed[..., :2] += pulled.sum(axis=-2, keepdims=True) / pull.sum(axis=-2, keepdims=True)
    return placed


def _resting_hands() -> Array:
    thumb = [(0.3, 1, -0.8), (0.3, 1, -0.5), (0.3, 1, -0.2), (0.3, 1, 0)]
    fingers = [[(0.1 * fan, 1, -fan), (0.2, 1, 0), (0.5, 1, 0), (0.8, 1, 0)] for fan in (0.25, 0, -0.25, -0.55)]
    directions = np.array([thumb, *fingers])
    hand = hands_from_bones(unit(directions.reshape(-1, 3)) * BONE_LENGTHS[:, None])
    return as_right_hands(np.stack([hand, hand]) + np.array([-0.6, 1.52, 0])).astype(np.float32)


RESTING_HANDS = _resting_hands()
"""(2, 21, 3) hanging by the figure's sides."""


def with_resting_hands(hands: Array) -> Array:
    """(..., 2, 21, 3) with `RESTING_HANDS` wherever a hand is missing."""
    whole = found(hands) & np.isfinite(hands).all(axis=(-1, -2))
    return np.where(whole[..., None, None], hands, RESTING_HANDS)


def elbows(hands: Array) -> Array:
    """(2, 3) by two-bone inverse kinematics, for (2, 21, 3) hands."""
    reach = hands[:, WRIST] - SHOULDER_JOINTS
    # Depth is not measured: the wrist is put before the body, as far as a comfortable arm allows.
    reach[:, 2] = -np.sqrt(np.clip(1.25**2 - length(reach[:, :2]) ** 2, 0, 0.6**2))
    span = np.clip(length(reach), 0.2, None)[:, None]
    towards = reach / span
    stretch = np.maximum(span / (UPPER_ARM + FOREARM), 1)
    along = (span**2 + stretch**2 * (UPPER_ARM**2 - FOREARM**2)) / (2 * span)
    aside = np.sqrt(np.maximum((stretch * UPPER_ARM) ** 2 - along**2, 0))
    # The elbow hangs down and out, and swings to keep the wrist from bending far.
    pole = _HANGING - 0.8 * palm_axes(hands)[:, 1] * (1, 0.7, 0.5)
    pole = unit(pole - towards * (pole * towards).sum(axis=1, keepdims=True))
    free = SHOULDER_JOINTS + towards * along + pole * aside
    # In signs such as "tree" it stands on the other hand.
    support = hands[::-1, MIDDLE_KNUCKLE, :2]
    drawn = np.exp(-((length(support - free[:, :2]) / _ELBOW_REACH) ** 6))
    drawn *= np.clip((support[:, 1] - hands[:, WRIST, 1] - 0.45) / 0.2, 0, 1)
    free[:, :2] += drawn[:, None] * (support - (0, 0.1) - free[:, :2])
    return free
