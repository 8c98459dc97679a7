"""What eight-colour gloves show of a hand, and the 21 points that are estimated from that.

Everything here is a right hand in the body frame. A left hand is mirrored on the way in and out.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import safetensors.numpy

from tutor.files import TRAINED
from tutor.model.geometry import as_right_hands, length, palm_axes, palm_sizes
from tutor.model.landmarks import FINGERS, FINGERTIPS, HAND_POINTS, MIDDLE_KNUCKLE, PALM, WRIST, Array, found

MODEL_FILE = "gloves.safetensors"
MARKS = 7
BAND, PATCH = 0, 6
"""The five fingertips are between them."""
POINT_SCALE = 5
"""Shoulder widths to the network's units."""

# The printed page's sizes, in palm lengths.
PATCH_RADIUS, BAND_WIDTH, WRIST_WIDTH, FINGER_RADIUS = 0.3, 0.33, 0.62, 0.11
_FULL_TURN = np.pi * PATCH_RADIUS**2 / (BAND_WIDTH * WRIST_WIDTH)

_PALM_RADIUS = 0.27
_RADII = np.array([1.2 * FINGER_RADIUS] * (HAND_POINTS - 1) + [_PALM_RADIUS] * 5, np.float32)
"""Balls that stand for the fingers and the palm. A sliver of colour is too little to be found."""
_OWN_FINGER = np.pad(np.repeat(np.eye(5, dtype=bool), 4, axis=1), ((0, 0), (0, 5)))
_PATCH_SPOTS = 0.6 * PATCH_RADIUS * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)], np.float32)
_LEAST_PATCH = 0.08


class Marks(NamedTuple):
    places: Array
    """(hands, 7, 2) the centroids of the wrist band, the fingertips and the palm patch. NaN where hidden."""
    turn: Array
    """(hands,) the patch's area over the band's: 0 from the back of the hand, and most from the front."""


def patch_centres(hands: Array) -> Array:
    return 0.55 * hands[..., PALM[1:], :].mean(axis=-2) + 0.45 * hands[..., WRIST, :]


def band_centres(hands: Array) -> Array:
    return hands[..., WRIST, :] - BAND_WIDTH / 3 * (hands[..., MIDDLE_KNUCKLE, :] - hands[..., WRIST, :])


def marks_of(hands: Array) -> Marks:
    """What a camera would see of (hands, 21, 3) in the gloves. Parts of the hand hide the marks behind them."""
    sizes, axes, patch = palm_sizes(hands)[:, None, None], palm_axes(hands), patch_centres(hands)[:, None]
    tips = 0.7 * hands[:, FINGERTIPS] + 0.3 * hands[:, FINGERS[:, 2]]
    balls = np.concatenate([hands[:, 1:], (hands[:, PALM] + patch) / 2], axis=1)

    def covering(spots: Array) -> Array:
        apart = (spots[:, :, None] - balls[:, None]) / sizes[..., None]
        return (length(apart[..., :2]) < _RADII) & (apart[..., 2] > 0)

    bare = ~covering(patch + _PATCH_SPOTS @ axes[:, :2] * sizes)[..., : HAND_POINTS - 1].any(axis=-1)
    shown = np.clip(-axes[:, 2, 2], 0, 1) * bare.mean(axis=1)
    places = np.concatenate([band_centres(hands)[:, None], tips, patch], axis=1)[..., :2]
    places[:, 1:PATCH][(covering(tips) & ~_OWN_FINGER).any(axis=-1)] = np.nan
    places[shown < _LEAST_PATCH, PATCH] = np.nan
    return Marks(places, shown * _FULL_TURN)


def described(marks: Marks) -> tuple[Array, Array]:
    """The network's input, and the (hands, 1, 2) origin of its output. Each hand must have a mark."""
    seen = np.isfinite(marks.places[..., :1])
    places = np.nan_to_num(marks.places)
    origin = places.sum(axis=1, keepdims=True) / seen.sum(axis=1, keepdims=True, dtype=np.float32)
    turn = np.sqrt(np.clip(np.nan_to_num(marks.turn), 0, 1.5 * _FULL_TURN)) * (seen[:, BAND] & seen[:, PATCH])[:, 0]
    parts = ((places - origin) * seen * 2 * POINT_SCALE, seen, turn * 2, origin)
    return np.concatenate([part.reshape(len(places), -1) for part in parts], axis=1, dtype=np.float32), origin


def hands_of(marks: Marks) -> Array:
    """(hands, 21, 3) the likeliest hands to show these marks."""
    values, origin = described(marks)
    for depth, (weight, bias) in enumerate(_layers()):
        values = (np.maximum(values, 0) if depth else values) @ weight + bias
    hands = values.reshape(-1, HAND_POINTS, 3) / POINT_SCALE
    hands[..., :2] += origin
    hands[..., 2] -= hands[:, :1, 2]
    return hands


def as_tips(hands: Array) -> Array:
    """A signing's (frames, 2, 21, 3) hands as the eight-colour tracker would give them."""
    right, there = as_right_hands(hands), found(hands)
    if there.any():
        right[there] = hands_of(marks_of(right[there]))
    return as_right_hands(right)


@cache
def _layers() -> list[tuple[Array, Array]]:
    stored = {k: v.astype(np.float32) for k, v in safetensors.numpy.load_file(TRAINED / MODEL_FILE).items()}
    return [(stored[f"{depth}.weight"].T.copy(), stored[f"{depth}.bias"]) for depth in range(len(stored) // 2)]
