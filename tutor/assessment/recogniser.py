"""The engines and the grader that judge a lexicon for one `Ability`."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from tutor.assessment.calibration import shipped_calibration
from tutor.assessment.forms import Forms
from tutor.assessment.grader import Grader
from tutor.assessment.mixed_detail import MixedMatcher, RoughSigns
from tutor.engines.embedding.engine import Match, Matcher
from tutor.engines.engine import ALL, members_of
from tutor.engines.fitting import load_scorer
from tutor.model.landmarks import Array
from tutor.model.lexicon import Lexicon, Sign
from tutor.model.signing import Signing
from tutor.signing.ability import FULL_ABILITY, Ability


class Recogniser:
    """The engines, fitted on examples that `ability` has reduced. Attempts must be reduced by it too."""

    def __init__(self, lexicon: Lexicon, engine: str, ability: Ability, rough: Sequence[RoughSigns] = ()) -> None:
        members = members_of(engine)
        if engine == ALL and ability != FULL_ABILITY:
            members = ("embedding",)  # The lexicon carries no state for this learner, and this one fits at once.
        self.ability = ability
        self.signs = signs = ability.best_takes(lexicon).signs
        """The signs, with only the takes that it compares."""
        self.scorers = {name: load_scorer(name, lexicon, ability) for name in members}
        matcher = cast(Matcher, self.scorers.get("embedding") or load_scorer("embedding", lexicon, ability))
        calibration = shipped_calibration()
        forms = forms_of(matcher, signs, ability)
        spreads = calibration.spreads[ability.detail.name.lower()]
        self.grader = Grader(forms, calibration.thresholds[ability.name], spreads)
        self.unprompted = self.grader.thresholds.unprompted_among(len(signs))
        """What an attempt must reach to be given a word, with nothing expected."""
        self.matcher = MixedMatcher(matcher, self.grader.thresholds, rough)
        self._weights = [calibration.fusion[name] for name in members] if len(members) > 1 else None

    def unprompted_height(self, sign: int, match: Match) -> float:
        """A form that is built from its notation has no signer's quirks, so it asks as much as an average of many."""
        form = self.signs[sign].examples[match.example]
        return float(self.unprompted.height(np.inf if form.notation and form.takes == 1 else match.takes))

    def scores(self, attempt: Signing) -> tuple[Array, dict[str, Array]]:
        """The (signs,) fused scores, and each engine's own."""
        scores = {name: scorer.score(attempt) for name, scorer in self.scorers.items()}
        fused = np.average(list(scores.values()), axis=0, weights=self._weights)
        self.matcher.place_rough_signs(attempt, [fused, *scores.values()])
        return fused, scores


def forms_of(matcher: Matcher, signs: Sequence[Sign], ability: Ability) -> Forms:
    """For a matcher that was fitted on these signs' examples."""
    return Forms(matcher, lambda sign, place: signs[sign].examples[place], ability, shipped_calibration().temperatures)
