"""A sign's parameters as plain numbers, each of which a hint can speak of."""

import numpy as np

from tutor.model.feedback import Parameter
from tutor.model.geometry import as_right_hands, bone_directions, length, palm_axes, palm_centres, palm_sizes, unit
from tutor.model.landmarks import FINGER_NAMES, FINGERS, FINGERTIPS, LITTLE_KNUCKLE, Array, Detail, found
from tutor.model.signing import DOMINANT, OTHER

PARAMETERS = {
    **dict.fromkeys((*FINGER_NAMES, "spread", "pinch", "opening"), Parameter.HANDSHAPE),
    **dict.fromkeys(("height", "start-height", "end-height", "across", "gap"), Parameter.LOCATION),
    **dict.fromkeys(("travel", "size", "repeats", "circling", "twist"), Parameter.MOVEMENT),
    **dict.fromkeys(("palm", "pointing"), Parameter.ORIENTATION),
}

LEVELS = {
    "forehead": -0.8,
    "eye": -0.665,
    "cheek": -0.563,
    "mouth": -0.448,
    "chin": -0.33,
    "neck": -0.13,
    "chest": 0.25,
    "stomach": 0.7,
}
"""Heights on the usual body, in shoulder widths below the shoulders."""

Measures = dict[str, Array]
"""By name, (2, n): a row for each hand, mirrored to a right hand. NaN for a hand that takes no part."""

_FLAT, _DEPTH = np.array([1, 1, 0]), np.array([0, 0, 1])
_UNSEEN_IN_OUTLINE = [n for n, of in PARAMETERS.items() if of in (Parameter.HANDSHAPE, Parameter.ORIENTATION)]
_TRUSTED: dict[Detail, dict[str, Array | float]] = {
    Detail.JOINTS: {},
    # The palm patch's area tells only how far the palm faces the camera.
    Detail.TIPS: {"travel": _FLAT, "pointing": _FLAT, "palm": _DEPTH},
    Detail.OUTLINE: {"travel": _FLAT, **dict.fromkeys([*_UNSEEN_IN_OUTLINE, "twist"], np.nan)},
}
"""Multiplies a measure, to take out what a tracker only guesses."""

_TAKES_PART = 0.3
_TOP_ABOVE_PLACE, _PLAINLY_ABOVE, _PLAINLY_BELOW = 0.06, 0.45, 0.28
"""An open hand whose thumb touches a place stands far above it."""
_NECK, _BELOW_NECK_SCALE = -0.2, 0.45


def measure(hands: Array, importance: Array, detail: Detail = Detail.JOINTS) -> Measures:
    """Measure (steps, 2, 21, 3) paced hands. The steps that say most about the sign count most."""
    there = found(hands)
    nearest = length(hands[:, 0, :, None, :2] - hands[:, 1, None, :, :2]).min(axis=(1, 2))
    hands = np.nan_to_num(as_right_hands(hands))
    middle = np.hanning(len(hands) + 2)[1:-1]
    weights = _shares((importance + middle / middle.sum() / 2)[:, None] * there)
    progress = np.cumsum(weights, axis=0) - weights / 2
    early, late = (_shares(weights * np.exp(-np.square((progress - at) / 0.16))) for at in (0.12, 0.88))
    moving = _shares(weights[1:] * there[:-1] + weights[:-1] * there[1:])

    def mean(values: Array, shares: Array = weights) -> Array:
        return np.einsum("th,thn->hn", shares, values.reshape(*shares.shape, -1))

    sizes, axes, centres = palm_sizes(hands), palm_axes(hands), palm_centres(hands)
    tips, bones = hands[:, :, FINGERTIPS], bone_directions(hands).reshape(*there.shape, 5, 4, 3)
    straightness = _straightness(hands, bones, sizes)
    sideways = np.einsum("thfi,thi->thf", unit(tips - hands[:, :, FINGERS[:, 0]]), axes[:, :, 0])
    openness = straightness[..., 1:].mean(axis=-1)
    top = felt_height(hands[..., 1].min(axis=-1))
    path = (centres + tips[..., :2].mean(axis=-2)) / 2
    path = path - mean(path)
    steps = np.diff(path, axis=0)
    size = np.sqrt(mean(np.square(length(path))))
    depth = -np.log(sizes)[..., None] / 2  # A hand looks larger as it nears the camera.
    together = there.all(axis=1)
    gap = np.percentile(nearest[together], 20) if together.mean() > _TAKES_PART else np.nan

    measures = {name: mean(straightness[..., finger]) for finger, name in enumerate(FINGER_NAMES)} | {
        "spread": mean(np.abs(sideways[..., 1] - sideways[..., 2]) * straightness[..., 1:3].min(axis=-1)),
        "pinch": mean(np.minimum(length(tips[:, :, 0] - tips[:, :, 1]) / sizes, 0.9)),
        "opening": mean(openness, late) - mean(openness, early),
        "height": mean(top),
        "start-height": mean(top, early),
        "end-height": mean(top, late),
        "across": mean(centres[..., 0]),
        "gap": np.array([[gap], [np.nan]]),
        "travel": np.arcsinh(4 * (mean(np.dstack([path, depth]), late) - mean(np.dstack([path, depth]), early))),
        "size": np.log(size + 0.04),
        "repeats": np.log(mean(length(steps), moving) + 0.008) - np.log(size + 0.04),
        "circling": np.abs(mean(np.cross(path[1:], steps), moving)) / (size * mean(length(steps), moving) + 0.002),
        "twist": np.sqrt(mean(np.square(axes.reshape(*there.shape, -1) - mean(axes))).sum(axis=1, keepdims=True)),
        "palm": mean(axes[:, :, 2]),
        "pointing": mean(axes[:, :, 1]),
    }
    takes_part = np.array([[True], [there[:, OTHER].mean() > _TAKES_PART]])
    trusted = _TRUSTED[detail]
    return {name: np.where(takes_part, values * trusted.get(name, 1), np.nan) for name, values in measures.items()}


def felt_height(y: Array | float) -> Array:
    """Heights below the neck, drawn together: signers agree closely on the face, and loosely in front of them."""
    return np.minimum(y, _NECK + (y - _NECK) * _BELOW_NECK_SCALE)


def usual_top(place: str) -> float:
    """The felt height of the top of a hand that is at one of the `LEVELS`."""
    return float(felt_height(LEVELS[place] - _TOP_ABOVE_PLACE))


def is_plainly_elsewhere(measures: Measures, place: str) -> bool:
    return place in LEVELS and not -_PLAINLY_ABOVE < measures["height"][DOMINANT, 0] - usual_top(place) < _PLAINLY_BELOW


def true_height(felt: float) -> float:
    """The inverse of `felt_height`."""
    return max(felt, _NECK + (felt - _NECK) / _BELOW_NECK_SCALE)


def _straightness(hands: Array, bones: Array, sizes: Array) -> Array:
    """(steps, 2, 5) about 1 for a straight finger and 0 for one in a fist; for the thumb, out or tucked in."""
    fingers = 1 - length(np.diff(bones[:, :, 1:], axis=-2)).sum(axis=-1) / 3.5
    thumb = length(hands[:, :, FINGERTIPS[0]] - hands[:, :, LITTLE_KNUCKLE]) / sizes
    return np.concatenate([np.clip(thumb[..., None] - 0.5, 0, 0.9), fingers], axis=-1)


def _shares(weights: Array) -> Array:
    return weights / (weights.sum(axis=0) + 1e-9)
