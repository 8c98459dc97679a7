"""The encoder's batches: real pairs with ASL-LEX's coding, and pairs with one parameter changed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from research.asl_lex import Coding, allowed_values, any_of, fitting_forms
from research.datasets import Clip, by_sign, takes_by_sign
from research.training.at_home import at_home
from research.training.changes import changed
from tutor.engines.embedding.features import STEPS
from tutor.engines.embedding.heads import CLASSES, COMPARED
from tutor.model.description import BODY_PLACES, PLACES_IN_FRONT, Part
from tutor.model.geometry import as_right_hands
from tutor.model.landmarks import Array
from tutor.model.signing import DOMINANT
from tutor.training.batches import Batches, as_learners_sign

_AT_THE_HEAD, _BELOW_THE_HEAD = -0.6, -0.1
"""Heights of a hand's top that tell the place of a sign which ASL-LEX lacks."""


class CodedBatch(NamedTuple):
    """Rows i and i + pairs are two takes of one sign. The real pairs come first, and change j is made from pair j."""

    hands: Array
    """(2 * pairs, steps, 2, 21, 3)."""
    signs: Array
    """(real pairs,)."""
    families: Array
    """(pairs,) pairs that share a family are not told apart."""
    changes: Array
    """(changed pairs,) places in `COMPARED`."""
    allowed: dict[Part, Array]
    """(2 * real pairs, classes) bool: the values that each take may have. All, where that is not known."""


class CodedBatches:
    def __init__(self, clips: Sequence[Clip], codings: Mapping[str, list[Coding]]) -> None:
        self.plain = Batches(*takes_by_sign(clips))
        takes = [clip for sign in by_sign(clip for clip in clips if clip.signing).values() for clip in sign]
        coded = [any_of(fitting_forms(codings.get(clip.gloss, []), clip.signing)) for clip in takes if clip.signing]
        self._allowed = {part: allowed_values(coded, part) for part in CLASSES}
        tops = np.nan_to_num(self.plain.hands[:, :, DOMINANT, :, 1], nan=9).min(axis=2)
        tops = np.percentile(tops, 20, axis=1)
        known = ~self._allowed[Part.PLACE].all(axis=1)
        two_handed = self.plain.balance > 0.3
        self._on_body = self._by_sign(np.where(known, self._only(Part.PLACE, BODY_PLACES), tops < _AT_THE_HEAD))
        in_front = np.where(known, self._only(Part.PLACE, PLACES_IN_FRONT), two_handed & (tops > _BELOW_THE_HEAD))
        self._in_front, self._repeated = self._by_sign(in_front), self._by_sign(self._only(Part.REPEAT, ["repeated"]))

    def draw(self, real: int, changes: int, rng: np.random.Generator) -> CodedBatch:
        signs, takes, hands = self.plain.real_pairs(real, rng)
        pairs = as_right_hands(hands).swapaxes(0, 1)
        made, parameters = zip(
            *(changed(pairs[j], pairs, self._on_body[signs[j]], rng) for j in range(changes)), strict=True
        )
        hands = np.concatenate([hands, as_right_hands(np.stack(made, axis=1))], axis=1).reshape(-1, *hands.shape[2:])
        for row, sign in enumerate(np.tile(np.concatenate([signs, signs[:changes]]), 2)):
            hands[row] = at_home(hands[row], self._in_front[sign], self._repeated[sign], rng)
        return CodedBatch(
            as_learners_sign(hands, STEPS, rng),
            signs,
            np.concatenate([self.plain.families[signs], -1 - np.arange(changes)]),
            np.array(list(map(COMPARED.index, parameters))),
            {part: allowed[takes.ravel()] for part, allowed in self._allowed.items()},
        )

    def _only(self, part: Part, values: Sequence[str]) -> Array:
        """(takes,) whether the coding allows no other value."""
        return ~self._allowed[part][:, ~np.isin(CLASSES[part], values)].any(axis=1)

    def _by_sign(self, flags: Array) -> Array:
        return np.add.reduceat(flags.astype(int), self.plain.firsts) > self.plain.counts / 2
