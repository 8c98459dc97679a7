"""Scores the signs that have only rough takes beside the others, without coarsening the others."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tutor.assessment.calibration import Thresholds
from tutor.engines.embedding.engine import Match, Matcher
from tutor.model.landmarks import Array
from tutor.model.signing import Signing
from tutor.signing.ability import Ability

_JUST_BEHIND = 1e-3


class RoughSigns(NamedTuple):
    """The signs whose best takes have one lesser detail, and what judges at that detail."""

    signs: list[int]
    ability: Ability
    matcher: Matcher
    thresholds: Thresholds


class MixedMatcher:
    """Matches each sign at its own detail. Every likeness is on the scale of `thresholds`."""

    def __init__(self, matcher: Matcher, thresholds: Thresholds, rough: Sequence[RoughSigns]) -> None:
        self._matcher, self._thresholds, self._rough = matcher, thresholds, rough
        self._group_of = {sign: group for group in rough for sign in group.signs}
        self.resemblance, self.takes = matcher.resemblance, matcher.takes

    def match(self, signing: Signing, sign: int) -> Match:
        if (group := self._group_of.get(sign)) is None:
            return self._matcher.match(signing, sign)
        match = group.matcher.match(group.ability.reduce(signing), sign)
        whole, stepwise = self._rescaled(np.array([match.whole, match.stepwise]), match.takes, group).tolist()
        return match._replace(whole=whole, stepwise=stepwise)

    def score(self, signing: Signing) -> Array:
        scores = self._matcher.score(signing)
        for group, takes in self._groups():
            own = group.matcher.score(group.ability.reduce(signing))
            scores[group.signs] = self._rescaled(own[group.signs], takes, group)
        return scores

    def screen(self, signings: Sequence[Signing]) -> Array:
        cosines = self._matcher.screen(signings)
        for group, takes in self._groups():
            own = group.matcher.screen(list(map(group.ability.reduce, signings)))
            cosines[:, group.signs] = self._rescaled(own[:, group.signs], takes, group)
        return cosines

    def place_rough_signs(self, signing: Signing, rankings: Sequence[Array]) -> None:
        """Rewrite rough signs' scores in each (signs,) ranking, so that they stand where their likeness puts them.

        None goes ahead of a better-measured sign that is alike enough to pass.
        """
        if not (rough := list(self._group_of)):
            return
        likeness = self.score(signing)
        others, own = np.sort(np.delete(likeness, rough)), likeness[rough]
        if others[-1] >= self._thresholds.correct.one_take:
            own = own - max(0, own.max() - others[-1] + _JUST_BEHIND)
        beyond = own - own.clip(others[0], others[-1])
        for scores in rankings:
            scores[rough] = np.interp(own, others, np.sort(np.delete(scores, rough))) + beyond

    def _groups(self) -> Iterator[tuple[RoughSigns, Array]]:
        return ((group, np.array([group.matcher.takes(sign) for sign in group.signs])) for group in self._rough)

    def _rescaled(self, likeness: Array, takes: float | Array, group: RoughSigns) -> Array:
        """A likeness, on the scale that takes the group's `close` and `correct` thresholds to this matcher's."""
        (low, high), (new_low, new_high) = (
            (own.close.height(takes), own.correct.height(takes)) for own in (group.thresholds, self._thresholds)
        )
        return new_low + (likeness - low) * (new_high - new_low) / (high - low)
