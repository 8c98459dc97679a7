"""Signs that differ from a real one in one parameter, so that each parameter matters. They are synthetic.

A pair is (2, steps, 2, 21, 3): two signers' paced takes, each hand mirrored to a right hand. Both get the same change.
Where it can, a change borrows from another real sign, and so shares no code with the protocol's slips.
"""

from collections.abc import Callable

import numpy as np
from scipy.spatial.transform import Rotation

from tutor.model.feedback import Parameter
from tutor.model.geometry import handshapes, length, palm_axes, palm_centres, with_handshapes
from tutor.model.landmarks import FINGERS, FINGERTIPS, Array
from tutor.model.signing import DOMINANT

Change = Callable[[Array, Array, np.random.Generator], Array | None]
"""Of a pair, with a donor pair. None where the result would not plainly be another sign."""

_PLAIN_FINGER, _PLAIN_PATH, _MIRRORED = 0.6, 0.13, 0.3


def _core(hands: Array) -> Array:
    steps = hands.shape[1]
    return hands[:, steps // 4 : -steps // 4]


def _reaches(shapes: Array) -> Array:
    """(5,) how far each of the dominant hand's fingertips is from the wrist, in palms."""
    return length(_core(shapes)[:, :, DOMINANT, FINGERTIPS]).mean(axis=(0, 1))


def _borrow_handshape(pair: Array, donor: Array, rng: np.random.Generator) -> Array | None:
    shapes = handshapes(donor)
    plain = np.abs(_reaches(shapes) - _reaches(handshapes(pair)))[1:].max() > _PLAIN_FINGER
    return with_handshapes(pair, shapes) if plain else None


def _borrow_finger(pair: Array, donor: Array, rng: np.random.Generator) -> Array | None:
    own, other = handshapes(pair), handshapes(donor)
    unlike = 1 + np.flatnonzero(np.abs(_reaches(own) - _reaches(other))[1:] > _PLAIN_FINGER)
    if not len(unlike):
        return None
    points = FINGERS[rng.choice(unlike)]
    held = other[:, [other.shape[1] // 2]][:, :, [DOMINANT]][..., points, :]
    own[..., points, :] = own[..., points[:1], :] + held - held[..., :1, :]
    return with_handshapes(pair, own)


def _other_place(pair: Array, donor: Array, rng: np.random.Generator) -> Array | None:
    """Only for a sign that is made on the head or trunk."""
    top = np.fmin.reduce(pair[:, :, DOMINANT, :, 1], axis=(1, 2)).mean()  # NaN for a take that has lost the hand.
    rise = rng.choice([-1, 1]) * (0.3 + 0.7 * rng.random() ** 2)
    if not -1.15 < top - rise < 0.45:
        return None
    heights = palm_centres(pair)[..., 1]
    # Half of the time the way up from rest stays where it was.
    share = np.clip((1.1 - heights) / (1.1 - np.nanmin(heights, axis=(1, 2), keepdims=True)) * 1.4, 0, 1)
    share = share if rng.random() < 0.5 else np.ones_like(share)
    return _moved(pair, share[..., None] * np.array([rng.normal(0, 0.1), -rise]))


def _borrow_movement(pair: Array, donor: Array, rng: np.random.Generator) -> Array | None:
    change = np.nan_to_num(_path(donor) - _path(pair))
    return _moved(pair, change) if length(_core(change)[:, :, DOMINANT]).mean() > _PLAIN_PATH else None


def _reverse(pair: Array, donor: Array, rng: np.random.Generator) -> Array | None:
    tips = _core(pair)[:, :, DOMINANT][..., FINGERTIPS, :2]
    first, second = (half.mean(axis=1) for half in np.array_split(tips, 2, axis=1))
    return pair[:, ::-1] if length((second - first).mean(axis=0)).max() > _PLAIN_PATH else None


def _hold_still(pair: Array, donor: Array, rng: np.random.Generator) -> Array | None:
    steps, tips = pair.shape[1], _core(pair)[:, :, DOMINANT][..., FINGERTIPS, :2]
    if not length(tips - tips.mean(axis=1, keepdims=True)).mean(axis=(0, 1)).max() > _PLAIN_PATH * 0.7:
        return None
    pose = pair[:, [int(rng.uniform(0.3, 0.7) * steps)]]
    lowered = np.interp(np.linspace(0, 1, steps), [0, 0.2, 0.8, 1], [1, 0, 0, 1]) * rng.choice([0, 0.6])
    return _moved(np.repeat(pose, steps, axis=1), lowered[:, None, None] * np.array([0, 1]))


def _borrow_orientation(pair: Array, donor: Array, rng: np.random.Generator) -> Array | None:
    own, other = (_core(palm_axes(hands))[:, :, DOMINANT, 2] for hands in (pair, donor))
    return _at_place_of(with_handshapes(donor, handshapes(pair)), pair) if (own * other).sum(-1).mean() < 0 else None


def _twist(pair: Array, donor: Array, rng: np.random.Generator) -> Array | None:
    turn = Rotation.from_euler("y", rng.choice([-1, 1]) * rng.uniform(85, 180), degrees=True).as_matrix()
    return with_handshapes(pair, handshapes(pair) @ turn.astype(np.float32))


def _are_alike(pair: Array) -> bool:
    """Whether both hands are up and mirror each other, so that a slip in either is as plain."""
    return bool(length(_core(pair)[:, :, 0] - _core(pair)[:, :, 1]).mean() < _MIRRORED)


def _path(hands: Array) -> Array:
    centres = palm_centres(hands)
    return centres - _core(centres).mean(axis=1, keepdims=True)


def _at_place_of(hands: Array, others: Array) -> Array:
    return _moved(hands, palm_centres(others) - palm_centres(hands))


def _moved(hands: Array, shift_xy: Array) -> Array:
    moved = hands.copy()
    moved[..., :2] += shift_xy[..., None, :]
    return moved


_CHANGES: list[tuple[Change, Parameter, float]] = [
    (_borrow_handshape, Parameter.HANDSHAPE, 1),
    (_borrow_finger, Parameter.HANDSHAPE, 2.2),
    (_other_place, Parameter.LOCATION, 6),
    (_borrow_movement, Parameter.MOVEMENT, 1),
    (_reverse, Parameter.MOVEMENT, 1.4),
    (_hold_still, Parameter.MOVEMENT, 0.7),
    (_borrow_orientation, Parameter.ORIENTATION, 1),
    (_twist, Parameter.ORIENTATION, 0.9),
]
"""With the odds of trying each."""


def changed(pair: Array, donors: Array, on_body: bool, rng: np.random.Generator) -> tuple[Array, Parameter]:
    """The pair with one parameter changed. `donors` are other signs' pairs."""
    odds = np.array([odds * (on_body or change is not _other_place) for change, _, odds in _CHANGES])
    while True:
        change, parameter, _ = _CHANGES[rng.choice(len(odds), p=odds / odds.sum())]
        donor = donors[rng.integers(len(donors))]
        # A donor's dominant hand serves both sides where its other hand rests.
        result = change(pair, np.where(np.isnan(donor), donor[..., ::-1, :, :], donor), rng)
        if result is not None:
            if parameter in (Parameter.HANDSHAPE, Parameter.ORIENTATION) and rng.random() < 0.6:
                kept = DOMINANT if _are_alike(pair) and rng.random() < 0.5 else 1 - DOMINANT
                result[:, :, kept] = pair[:, :, kept]
            return np.where(np.isnan(result) & ~np.isnan(pair), pair, result), parameter
