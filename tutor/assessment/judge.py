"""The one judge that the window, the command line and the benchmarks call."""

from dataclasses import replace
from typing import cast

import numpy as np

from tutor.assessment.ability import FULL_ABILITY, Ability
from tutor.assessment.calibration import shipped_calibration
from tutor.assessment.feedback import Candidate, Feedback, Hint, Parameter, Verdict
from tutor.engines.embedding.engine import Match, Matcher
from tutor.engines.engine import ALL, members_of
from tutor.engines.fitting import load_scorer
from tutor.lexicon.lexicon import Lexicon
from tutor.signing.extract import NotSeenError, extract_signing
from tutor.signing.signing import Signing
from tutor.tracking.landmarks import Array, Landmarks

_SAME_FORM = 0.62
_OUTDONE = 0.2


class Judge:
    """Ranks an attempt with the chosen engines, and gives a verdict from its likeness to the expected sign."""

    def __init__(self, lexicon: Lexicon, engine: str = ALL, ability: Ability = FULL_ABILITY) -> None:
        members = members_of(engine)
        if engine == ALL and ability != FULL_ABILITY:
            members = (
                "embedding",
            )  # The lexicon carries no state for this learner, and this one fits at once.
        self.lexicon = lexicon
        self.scorers = {name: load_scorer(name, lexicon, ability) for name in members}
        self._matcher = cast(
            Matcher, self.scorers.get("embedding") or load_scorer("embedding", lexicon, ability)
        )
        self._ability = ability
        calibration = shipped_calibration()
        self._thresholds = calibration.thresholds[ability.name]
        self._weights = [calibration.fusion[name] for name in members] if len(members) > 1 else None

    def judge(self, landmarks: Landmarks, expected: str | None = None) -> Feedback:
        """Judge one attempt. With nothing expected, the verdict is about the sign that ranks first."""
        target = None if expected is None else self.lexicon.index_of(expected)
        gloss = None if target is None else self.lexicon.signs[target].gloss
        try:
            signing = extract_signing(landmarks)
        except NotSeenError as unseen:
            return Feedback(
                gloss, Verdict.NOT_SEEN, hints=(Hint(Parameter.VISIBILITY, str(unseen)),), cause=unseen.cause
            )
        attempt = self._ability.reduce(signing)
        scores = {name: scorer.score(attempt) for name, scorer in self.scorers.items()}
        fused = np.average(list(scores.values()), axis=0, weights=self._weights)
        # Words that share one example tie, and then the expected one deserves the higher place.
        order = np.lexsort((np.arange(len(fused)) != target, -fused.round(5)))
        best = int(order[0])
        target = best if target is None else target
        match = self._matcher.match(attempt, target)
        verdict = self._thresholds.verdict(match)
        instead = self._signed_instead(attempt, best, target, match)
        if instead and verdict == Verdict.CORRECT:
            verdict = Verdict.CLOSE
        feedback = Feedback(
            expected=gloss,
            verdict=verdict,
            top=self._top_three(attempt, fused, order),
            rank=None if gloss is None else int(np.flatnonzero(order == target)[0]) + 1,
            engines={
                name: self._top_three(attempt, own, np.argsort(-own, kind="stable"))
                for name, own in scores.items()
            },
            instead=instead,
            signing=signing,
        )
        return replace(feedback)

    def lookalikes(self, gloss: str, count: int) -> list[str]:
        """The signs most like this one, but for those that share its form."""
        sign = self.lexicon.index_of(gloss)
        resemblance = self._matcher.resemblance(sign)
        others = [
            other for other in np.argsort(-resemblance) if resemblance[other] < _SAME_FORM and other != sign
        ]
        return [self.lexicon.signs[other].gloss for other in others[:count]]

    def _signed_instead(self, attempt: Signing, best: int, target: int, match: Match) -> str | None:
        """The first-ranked sign, where it passes by itself, fits far better, and is not the same form."""
        rival = self._matcher.match(attempt, best)
        plainly = (
            self._thresholds.verdict(rival) == Verdict.CORRECT and rival.likeness - match.likeness > _OUTDONE
        )
        if plainly and self._matcher.resemblance(target)[best] < _SAME_FORM:
            return self.lexicon.signs[best].gloss
        return None

    def _top_three(self, attempt: Signing, scores: Array, order: Array) -> tuple[Candidate, ...]:
        return tuple(
            Candidate(
                gloss=self.lexicon.signs[sign].gloss,
                score=float(np.clip(scores[sign], 0, 1)),
                plausible=self._thresholds.verdict(self._matcher.match(attempt, sign)) != Verdict.WRONG,
            )
            for sign in order[:3]
        )
