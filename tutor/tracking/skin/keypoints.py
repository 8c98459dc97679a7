"""A hand's eight key points, and the way between them and its 21 landmarks.

Key points are complex positions, (..., 8): the centre, five fingertips, and the two ends of the wrist line.
"""

import numpy as np

from tutor.model.landmarks import FINGERS, FINGERTIPS, INDEX_KNUCKLE, LITTLE_KNUCKLE, PALM, WRIST, Array

HAND_KEYPOINTS = 8
CENTRE, TIPS, WRIST_ENDS = 0, slice(1, 6), slice(6, 8)

_RIGHT_THEN_LEFT = np.array([1, -1])
"""Which way each hand's tips are counted, clockwise or not, so that mirroring keeps their order."""
_USUAL_HAND = np.append(0.3 + 1j * np.linspace(0.1, -0.1, 5), [-0.17 + 0.065j, -0.17 - 0.065j])
"""The tips and wrist of a right hand that points along x, in shoulder widths from its centre."""
_USUAL_HANDS = np.stack([_USUAL_HAND, _USUAL_HAND.conj()])
_USUAL_POINTING = np.exp(1j * np.radians([[-45], [-135]]))
_BELIEVED = 0.2
"""Real outlines tell shapes poorly. Believing more of them ranks worse, and praises other signs."""

_WRIST_TO_KNUCKLES = 0.8
"""The wrist's width, as a share of the row of knuckles."""
_FAN = np.radians([70, 30, 0, -30, -70])
_BASES_ALONG = np.array([0.35, 1.25, 1.25, 1.25, 1.25])
_BASES_ACROSS = np.array([0.4, 0.5, 0.17, -0.17, -0.5])


def keypoints_of(hands: Array) -> Array:
    """(..., 8) from any tracker's (..., 21, 3) hands."""
    places = hands[..., 0] + 1j * hands[..., 1]
    half = (places[..., [INDEX_KNUCKLE]] - places[..., [LITTLE_KNUCKLE]]) * _WRIST_TO_KNUCKLES / 2
    wrist, centre = places[..., [WRIST]], places[..., PALM].mean(axis=-1, keepdims=True)
    return np.concatenate([centre, places[..., FINGERTIPS], wrist + half, wrist - half], axis=-1)


def hands_through(keypoints: Array) -> Array:
    """(..., 21, 3) flat hands with straight fingers that have these key points."""
    ends = keypoints[..., WRIST_ENDS]
    wrist, across = ends.mean(axis=-1, keepdims=True), -np.diff(ends) / _WRIST_TO_KNUCKLES
    bases = wrist + (keypoints[..., [CENTRE]] - wrist) * _BASES_ALONG + across * _BASES_ACROSS
    fingers = bases[..., None] + (keypoints[..., TIPS] - bases)[..., None] * np.linspace(0, 1, FINGERS.shape[1])
    places = np.concatenate([wrist, fingers.reshape(*wrist.shape[:-1], FINGERS.size)], axis=-1)
    return np.stack([places.real, places.imag, places.real * 0], axis=-1).astype(np.float32)


def furthest_in_fan(outline: Array, pointing: Array, turn: Array) -> Array:
    """(..., 5) of the (..., n) outline, the furthest point in each of five directions about `pointing`."""
    fan = pointing[..., None] * np.exp(1j * turn[..., None] * _FAN)
    reach = (outline[..., None, :] * fan[..., None].conj()).real
    return np.take_along_axis(outline, reach.argmax(axis=-1), axis=-1)


def as_outline(hands: Array) -> Array:
    """What an outline tells of a signing's (..., 2, 21, 3) hands: where each is, and faintly, its direction and tips.

    Depth, the palm's size and facing, folded fingers and the fingers' names are gone.
    """
    measured = keypoints_of(hands)
    centre = measured[..., [CENTRE]]
    pointing = np.exp(1j * np.angle(centre - measured[..., WRIST_ENDS].mean(axis=-1, keepdims=True)))
    tips = furthest_in_fan(hands[..., 0] + 1j * hands[..., 1], pointing[..., 0], _RIGHT_THEN_LEFT)
    seen = np.concatenate([tips - centre, pointing * _USUAL_HANDS[:, -2:]], axis=-1)
    around = _BELIEVED * seen + (1 - _BELIEVED) * _USUAL_POINTING * _USUAL_HANDS
    return hands_through(np.concatenate([centre, centre + around], axis=-1))
