"""How well each frame fits each letter of a lexicon."""

from collections.abc import Sequence

import numpy as np

from tutor.assessment.letters.forms import LetterForm
from tutor.assessment.letters.postures import LEARNT, LEARNT_WEIGHT, PALM, POINTING, SHAPE, Postures
from tutor.engines.embedding.network import NumpyOperations
from tutor.engines.handshape.network import HandshapeNetwork
from tutor.model.geometry import length, unit
from tutor.model.landmarks import Array
from tutor.model.lexicon import Sign

# All are costs, in log-odds.
_MOST_FOR_POINTING = 7.0
_PALM_WEIGHTS = 0.25, 2.5
"""Signers turn their palms freely, unless that is all that tells two letters apart."""
_ALIKE, _SAME_FORM = 2.5, 0.25
_OTHER_SHAPE, _NO_SHAPE = (3.0, 4.5), (11.0, 12.0)
"""Of a handshape that is no letter, and of anything at all: beside templates, and beside single takes."""
_A_LETTERS_SHAPE = 0.55
_EACH_OF_TWO, _HAND_TOO_FEW, _HAND_TOO_MANY = 0.55, 9.0, 4.0
_CONTACT_WEIGHTS, _MOST_FOR_CONTACT = np.array([1, 1, 30, 10, 6]), 7.0
_TOUCHING = 0.5


class Alphabet:
    def __init__(self, letters: Sequence[Sign], network: HandshapeNetwork, two_hands: bool = True) -> None:
        """Without `two_hands`, only the first hand of each letter counts. Raises TutorError for a damaged take."""
        self.network, self.glosses = network, [sign.gloss for sign in letters]
        self.forms = [[LetterForm.of(take, network, two_hands) for take in sign.examples] for sign in letters]
        kinds = [(n, form, kind) for n, forms in enumerate(self.forms) for form in forms for kind in form.vectors]
        self._letter_of, self._form_of = np.array([n for n, _, _ in kinds]), [form for _, form, _ in kinds]
        self._vectors = np.stack([kind for _, _, kind in kinds])
        self._contacts = np.stack([np.full(5, np.nan) if f.contact is None else f.contact for f in self._form_of])
        self._paired = ~np.isnan(self._contacts[:, 0])
        self._drawn = np.array([form.drawing is not None for form in self._form_of])
        self._starts = np.flatnonzero(np.diff(self._letter_of, prepend=-1))
        lone_share = np.mean([len(forms) == len(forms[0].vectors) == 1 for forms in self.forms])
        self._other_shape, self._no_shape = (np.interp(lone_share, (0, 1), own) for own in (_OTHER_SHAPE, _NO_SHAPE))
        learnt = self._vectors[~self._drawn][..., LEARNT].reshape(-1, network.centres.shape[1])
        nearest = np.nan_to_num(unit(learnt) @ network.centres.T).max(axis=0, initial=0)
        self._other_shapes = network.centres[nearest < _A_LETTERS_SHAPE] * LEARNT_WEIGHT
        self._palm_weights = np.zeros(len(kinds))
        others = (self._letter_of[:, None] != self._letter_of) & ~self._drawn & ~self._drawn[:, None]
        alike = (self._costs(self._vectors, self._contacts) < _ALIKE) & others
        turned = _squares(self._vectors[:, 0], self._vectors[:, 0], PALM) > 1.2
        self._palm_weights = np.where((alike & turned).any(axis=1), *_PALM_WEIGHTS[::-1])
        twins = (self._costs(self._vectors, self._contacts) < _SAME_FORM) & others
        self.same_form = self._by_letter(self._by_letter(twins, np.maximum).T, np.maximum) | np.eye(
            len(letters), dtype=bool
        )
        """(letters, letters) bool."""

    def costs(self, postures: Postures) -> Array:
        """(frames, letters + 1) in log-odds, for letters that are held. The last is for no letter."""
        costs = np.where(self._drawn, 99, self._either_way(postures))
        learnt, shapes = postures.vectors[:, 0, LEARNT], self._other_shapes
        other = _squares(learnt, shapes, slice(None)).min(axis=1, initial=99) + self._other_shape
        other += _HAND_TOO_MANY * (self._paired.any() and postures.contacts()[:, -1] < _TOUCHING)
        return np.column_stack([self._by_letter(costs, np.minimum), np.minimum(other, self._no_shape)])

    def chances(self, costs: Array) -> Array:
        """(..., letters). Letters of one form each get the chance of all of them."""
        return NumpyOperations().softmax(-costs)[..., :-1] @ self.same_form

    def lookalikes(self, gloss: str, count: int) -> list[str]:
        letter = self.glosses.index(gloss)
        own = self._letter_of == letter
        costs = self._by_letter(self._costs(self._vectors[own], self._contacts[own]), np.minimum).min(axis=0)
        return [self.glosses[other] for other in np.argsort(costs) if not self.same_form[letter, other]][:count]

    def shaped(self, postures: Postures, form: LetterForm) -> Array:
        """(frames,) the chance that the first hand has this form's handshape, however it is turned."""
        own, centres = unit(form.vectors[:, 0, LEARNT].mean(axis=0)), self.network.centres
        shapes = np.vstack([own, centres[centres @ own < _A_LETTERS_SHAPE]]) * LEARNT_WEIGHT
        costs = _squares(postures.vectors[:, 0, LEARNT], shapes, slice(None))
        costs[:, 1:] += self._other_shape
        return NumpyOperations().softmax(-costs)[:, 0]

    def nearest(self, postures: Postures, weights: Array, letter: int) -> tuple[LetterForm, Array]:
        """The letter's form that these frames come nearest to, and the (2, n) vectors of its nearest kind."""
        kinds = np.flatnonzero(self._letter_of == letter)
        kind = kinds[(weights @ self._either_way(postures))[kinds].argmin()]
        return self._form_of[kind], self._vectors[kind]

    def facing_lead(self, postures: Postures, weights: Array, form: LetterForm) -> Postures:
        """With the hands in the order that fits a form of two hands best."""
        kinds = [own is form for own in self._form_of]
        both = postures, postures.swapped(np.ones(len(weights), dtype=bool))
        costs = [(weights @ self._costs(own.vectors, own.contacts()))[kinds].min() for own in both]
        return both[int(form.contact is not None and costs[1] < costs[0])]

    def _either_way(self, postures: Postures) -> Array:
        if not self._paired.any():
            return self._costs(postures.vectors, np.full((len(postures.times), 5), np.nan))
        other = postures.swapped(np.ones(len(postures.times), dtype=bool))
        costs, swapped = (self._costs(own.vectors, own.contacts()) for own in (postures, other))
        return np.where(self._paired, np.minimum(costs, swapped), costs)

    def _costs(self, vectors: Array, contacts: Array) -> Array:
        """(frames, kinds)."""
        first = np.nan_to_num(self._hand_costs(vectors, 0), nan=99)
        if not self._paired.any():
            return first
        contact = np.minimum(np.square(contacts[:, None] - self._contacts) @ _CONTACT_WEIGHTS, _MOST_FOR_CONTACT)
        paired = _EACH_OF_TWO * first + np.nan_to_num(
            _EACH_OF_TWO * self._hand_costs(vectors, 1) + contact, nan=_HAND_TOO_FEW
        )
        return np.where(self._paired, paired, first + _HAND_TOO_MANY * (contacts[:, -1:] < _TOUCHING))

    def _hand_costs(self, vectors: Array, hand: int) -> Array:
        shape, pointing, palm = (_squares(vectors[:, hand], self._vectors[:, hand], p) for p in (SHAPE, POINTING, PALM))
        return shape + np.minimum(pointing, _MOST_FOR_POINTING) + palm * self._palm_weights

    def _by_letter(self, values: Array, choose: np.ufunc) -> Array:
        return choose.reduceat(values, self._starts, axis=1)


def _squares(first: Array, second: Array, part: slice) -> Array:
    """(first, second) the squared distances, in this part of the vectors."""
    first, second = first[:, part], second[:, part]
    return np.square(length(first))[:, None] + np.square(length(second)) - 2 * first @ second.T
