"""Training batches: pairs of takes of one sign, varied as learners and their cameras vary them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tutor.engines.embedding.features import STEPS
from tutor.model.geometry import as_right_hands, handshapes, length, palm_centres, unit, with_handshapes
from tutor.model.landmarks import FINGERS, Array, found
from tutor.model.signing import DOMINANT, OTHER, Signing, flip_hands
from tutor.signing.augment import restage, retime

_STORED_STEPS = 40
INVENTED = -1


class Batch(NamedTuple):
    """Row i and row i + pairs are two takes of one sign."""

    hands: Array
    """(2 * pairs, steps, 2, 21, 3)."""
    signs: Array
    """(pairs,) each pair's sign, or `INVENTED`."""
    families: Array
    """(pairs,) pairs that share a family are not told apart."""


class Batches:
    """Draws batches from real takes."""

    def __init__(
        self,
        signs: Sequence[Sequence[Signing]],
        families: Sequence[str],
        pace: Callable[[Signing, int], Array] = Signing.paced,
        steps: int = STEPS,
    ) -> None:
        signings = [signing for takes in signs for signing in takes]
        self.steps = steps
        self.hands = np.stack([pace(signing, _STORED_STEPS) for signing in signings])
        self.balance = np.array([signing.effort[OTHER] / signing.effort[DOMINANT] for signing in signings])
        self.counts = np.array([len(takes) for takes in signs])
        self.firsts = np.cumsum(self.counts) - self.counts
        self.families = np.unique(families, return_inverse=True)[1]

    def draw(self, pairs: int, invented: int, rng: np.random.Generator) -> Batch:
        signs, _, hands = self.real_pairs(pairs - invented, rng)
        hands = np.concatenate([hands, _invent(hands, invented, rng)], axis=1).reshape(-1, *hands.shape[2:])
        return Batch(
            as_learners_sign(hands, self.steps, rng),
            np.concatenate([signs, np.full(invented, INVENTED)]),
            np.concatenate([self.families[signs], -1 - np.arange(invented)]),
        )

    def real_pairs(self, pairs: int, rng: np.random.Generator) -> tuple[Array, Array, Array]:
        """(pairs,) signs, (2, pairs) the rows of two takes of each, and (2, pairs, steps, 2, 21, 3) their hands."""
        odds = np.where(self.counts > 1, self.counts, 0.3)
        signs = rng.choice(len(odds), pairs, replace=False, p=odds / odds.sum())
        first = rng.integers(self.counts[signs])
        second = (first + 1 + rng.integers(np.maximum(self.counts[signs] - 1, 1))) % self.counts[signs]
        takes = self.firsts[signs] + np.stack([first, second])
        hands = self.hands[takes]
        # Where both hands work alike, which one is dominant is a guess that the encoder must not lean on.
        unsure = rng.random(takes.shape) < np.where(self.balance[takes] > 0.8, 0.35, 0.03)
        hands[unsure] = flip_hands(hands[unsure])
        return signs, takes, hands


def _invent(pairs: Array, count: int, rng: np.random.Generator) -> Array:
    """New signs that differ from real ones of the batch in one parameter, so that each parameter matters."""
    invented = as_right_hands(pairs[:, :count])
    donors = as_right_hands(pairs[:, ::-1][:, :count])
    # A donor's dominant hand serves both sides where its other hand rests.
    donors = np.where(np.isnan(donors), donors[..., ::-1, :, :], donors)
    changes = (_borrow_handshape, _borrow_place, _borrow_movement, _borrow_orientation, _reverse)
    kinds = rng.choice(len(changes), count, p=(0.27, 0.28, 0.2, 0.15, 0.1))
    for kind, change in enumerate(changes):
        chosen = kinds == kind
        invented[:, chosen] = change(invented[:, chosen], donors[:, chosen])
    return as_right_hands(invented)


def _borrow_handshape(hands: Array, donors: Array) -> Array:
    changed = with_handshapes(hands, handshapes(donors))
    return np.where(np.isnan(changed), hands, changed)


def _borrow_orientation(hands: Array, donors: Array) -> Array:
    turned = with_handshapes(donors, handshapes(hands))
    turned = _moved(turned, palm_centres(hands) - palm_centres(turned))
    return np.where(np.isnan(turned), hands, turned)


def _reverse(hands: Array, donors: Array) -> Array:
    return hands[:, :, ::-1]


def _borrow_place(hands: Array, donors: Array) -> Array:
    shift = np.nan_to_num(_middle(donors) - _middle(hands))[..., :1, :].mean(axis=0, keepdims=True)
    shift[..., 0] = 0
    shift[..., 1] = np.copysign(np.maximum(np.abs(shift[..., 1]), 0.45), shift[..., 1])
    return _moved(hands, shift)


def _borrow_movement(hands: Array, donors: Array) -> Array:
    change = palm_centres(donors) - _middle(donors) - (palm_centres(hands) - _middle(hands))
    return _moved(hands, np.nan_to_num(change))


def _middle(hands: Array) -> Array:
    return palm_centres(hands[:, :, _STORED_STEPS // 4 : -_STORED_STEPS // 4]).mean(axis=2, keepdims=True)


def _moved(hands: Array, shift_xy: Array) -> Array:
    moved = hands.copy()
    moved[..., :2] += shift_xy[..., None, :]
    return moved


def as_learners_sign(hands: Array, steps: int, rng: np.random.Generator, most_end_missing: float = 1) -> Array:
    """The takes as learners and their cameras might give them, at `steps` steps."""
    signs = len(hands)

    def some(share: float) -> Array:
        return np.flatnonzero(rng.random(signs) < share)

    twice = some(0.04)
    hands[twice] = np.concatenate([hands[twice, :-4], hands[twice, 4:]], axis=1)[
        :, np.linspace(0, 2 * _STORED_STEPS - 9, _STORED_STEPS).astype(int)
    ]
    for row in some(0.12):
        hands[row] = _tightly_framed(hands[row], bottom=rng.uniform(0.25, 0.75))
    few = some(0.12)
    hands[few] = retime(retime(hands[few], int(rng.integers(5, 11)), rng), _STORED_STEPS, rng, crop=0)
    mid_sign = np.where(rng.random(signs) < 0.25, 0.35, 0.12)
    hands = _other_fingers(restage(retime(hands, steps, rng, mid_sign, most_end_missing), rng, strength=0.85), rng)
    for row in some(0.15):
        start = rng.integers(-steps // 2, steps)
        hands[row, max(start, 0) : start + rng.integers(steps // 2, steps + 1), OTHER] = np.nan
    far = some(0.25)
    hands[far] += rng.standard_normal(hands[far].shape, dtype=np.float32) * 0.008
    return hands


def _other_fingers(hands: Array, rng: np.random.Generator) -> Array:
    """Give each signer fingers of another length, held a little differently."""
    fingers = hands[..., FINGERS, :]
    bones = np.diff(fingers, axis=-2)
    slack = rng.normal(0, 0.07, (len(hands), 1, *bones.shape[2:])).cumsum(axis=-2).astype(np.float32)
    lengths = length(bones)[..., None] * rng.lognormal(0, 0.07, (len(hands), 1, 1, 1, 1, 1)).astype(np.float32)
    hands[..., FINGERS[:, 1:], :] = fingers[..., :1, :] + np.cumsum(unit(unit(bones) + slack) * lengths, axis=-2)
    return hands


def _tightly_framed(hands: Array, bottom: float) -> Array:
    """What is left of (steps, 2, 21, 3) hands in a picture that ends at `bottom`."""
    cut = np.where((palm_centres(hands)[..., 1] > bottom)[..., None, None], np.nan, hands)
    visible = np.flatnonzero(found(cut)[:, DOMINANT])
    if len(visible) < len(hands) // 3:
        return hands
    return cut[visible[np.linspace(0, len(visible) - 1, len(hands)).round().astype(int)]]
