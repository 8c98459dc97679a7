"""A hand's eight key points, from the pixels of its arm."""

import cv2
import numpy as np

from tutor.model.landmarks import Array
from tutor.tracking.regions import positions
from tutor.tracking.skin.keypoints import furthest_in_fan
from tutor.tracking.skin.stage import FACE

_HAND_LENGTH = 0.75 * FACE
_LEAST_WRIST = 0.1 * FACE
_FINGER_GAP = 0.08 * FACE
"""How deep a convexity defect must be to lie between fingers."""
_SAME_FINGER = 0.1 * FACE
_FOREARM_PULL = 0.25
_UPWARD = 0.6
"""Of an arm's two ends, the higher is likelier to be the hand."""


def hand_keypoints(arm: Array, elbow: complex, turn: int) -> Array:
    """(8,) from an arm's complex pixels. The hand is the end that is far from the elbow, so sleeves may be short."""
    reach = np.abs(arm - elbow) - _UPWARD * arm.imag
    end = arm[reach > reach.max() - 0.15 * FACE].mean()
    hand = arm[np.abs(arm - end) < _HAND_LENGTH]
    hand = hand if len(hand) else arm
    centre = hand.mean()
    pointing = _long_axis(hand - centre, (centre - elbow) / (abs(centre - elbow) + 1e-6))
    level = (hand - centre) / pointing
    cuff = level[level.real < level.real.min() + 0.1 * FACE]
    half = max(float(np.ptp(cuff.imag)), _LEAST_WRIST) / 2
    wrist = min(cuff.real.mean(), -_LEAST_WRIST) + 1j * half * turn * np.array([1, -1])
    return np.concatenate([[centre], _fingertips(hand, centre, pointing, turn), centre + wrist * pointing])


def _long_axis(offsets: Array, forearm: complex) -> complex:
    """The way that a hand points. A fist has no long axis, and points as its forearm does."""
    doubled = np.square(offsets).sum() / (np.square(np.abs(offsets)).sum() + 1e-6) + _FOREARM_PULL * forearm**2
    axis = complex(np.exp(0.5j * np.angle(doubled)))
    return axis if (axis * forearm.conjugate()).real > 0 else -axis


def _fingertips(hand: Array, centre: complex, pointing: complex, turn: int) -> Array:
    """(5,) the hull's corners beside deep convexity defects. The hull's furthest points stand in for folded fingers."""
    corner = complex(hand.real.min(), hand.imag.min())
    columns, rows = (hand - corner).real.astype(int), (hand - corner).imag.astype(int)
    mask = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    mask[rows, columns] = 1
    contour = max(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
    outline = positions(contour[:, 0]) + corner
    tips = furthest_in_fan(outline, np.array(pointing), np.array(turn))
    fingers = [tip for tip in outline[_beside_defects(contour)] if ((tip - centre) / pointing).real > -_LEAST_WRIST]
    distinct = [tip for at, tip in enumerate(fingers) if all(abs(tip - other) > _SAME_FINGER for other in fingers[:at])]
    free = np.ones(len(tips), bool)
    for finger in distinct[: len(tips)]:
        nearest = np.where(free, np.abs(tips - finger), np.inf).argmin()
        tips[nearest], free[nearest] = finger, False
    return tips[np.argsort(-turn * np.angle((tips - centre) / pointing), kind="stable")]


def _beside_defects(contour: Array) -> list[int]:
    """Indices of the contour's points at either end of each deep defect, deepest first."""
    hull = np.sort(cv2.convexHull(contour, returnPoints=False), axis=0)
    defects = cv2.convexityDefects(contour, hull) if len(hull) > 3 else None
    deepest = [] if defects is None else sorted(defects[:, 0].tolist(), key=lambda defect: -defect[3])
    return [end for *ends, _, depth in deepest if depth / 256 > _FINGER_GAP for end in ends]
