"""The one judge that the window, the command line and the benchmarks call."""

from typing import cast

import numpy as np

from tutor.assessment import phrases
from tutor.assessment.ability import FULL_ABILITY, Ability
from tutor.assessment.calibration import shipped_calibration
from tutor.assessment.feedback import Candidate, Feedback, Hint, Parameter, Verdict
from tutor.assessment.grader import Grade, Grader
from tutor.engines.embedding.engine import Matcher
from tutor.engines.engine import ALL, members_of
from tutor.engines.fitting import engine_for, load_scorer
from tutor.lexicon.lexicon import Lexicon
from tutor.signing.extract import NotSeenError, extract_signing
from tutor.signing.signing import Signing
from tutor.tracking.landmarks import Array, Landmarks

SAME_FORM = 0.7
"""Two signs of one take each that resemble each other this much are one form under two words."""
_OUTDONE = 0.04, 0.2
_UNRELATED_LIKENESS = 0.2
_MUCH_ELSE_WRONG = 6


class Judge:
    """Ranks an attempt with the chosen engines, and gives a verdict from its likeness to the expected sign."""

    def __init__(self, lexicon: Lexicon, engine: str = ALL, ability: Ability = FULL_ABILITY) -> None:
        members = members_of(engine)
        if engine == ALL and ability != FULL_ABILITY:
            members = ("embedding",)  # The lexicon carries no state for this learner, and this one fits at once.
        self.lexicon = lexicon
        self.needs_face = any(engine_for(name, lexicon).needs_face for name in members)
        """Whether attempts must be tracked with the face."""
        self.scorers = {name: load_scorer(name, lexicon, ability) for name in members}
        self.matcher = cast(Matcher, self.scorers.get("embedding") or load_scorer("embedding", lexicon, ability))
        calibration = shipped_calibration()
        self.grader = Grader(self.matcher, self._example, calibration, ability)
        self._ability = ability
        self._weights = [calibration.fusion[name] for name in members] if len(members) > 1 else None

    def judge(self, landmarks: Landmarks, expected: str | None = None) -> Feedback:
        """Judge one attempt. With nothing expected, the verdict is about the sign that ranks first."""
        target = None if expected is None else self.lexicon.index_of(expected)
        gloss = None if target is None else self.lexicon.signs[target].gloss
        try:
            signing = extract_signing(landmarks)
        except NotSeenError as unseen:
            hint = Hint(Parameter.VISIBILITY, unseen.cause.advice)
            return Feedback(gloss, Verdict.NOT_SEEN, hints=(hint,), cause=unseen.cause)
        attempt = self._ability.reduce(signing)
        scores = {name: scorer.score(attempt) for name, scorer in self.scorers.items()}
        fused = np.average(list(scores.values()), axis=0, weights=self._weights)
        order = np.argsort(-fused, kind="stable")
        target = int(order[0]) if target is None else target
        grade = self.grader.grade(attempt, target, self.lexicon.strictness_of(self.lexicon.signs[target]))
        instead = self._signed_instead(attempt, int(order[0]), target, grade)
        verdict = Verdict.CLOSE if instead and grade.verdict == Verdict.CORRECT else grade.verdict
        shown = signing.flipped() if grade.match.flipped else signing
        return Feedback(
            expected=gloss,
            verdict=verdict,
            top=self._top_three(attempt, fused, order),
            rank=None if gloss is None else int(np.flatnonzero(order == target)[0]) + 1,
            hints=() if verdict == Verdict.CORRECT or gloss is None else self._hints(grade, instead),
            engines={
                name: self._top_three(attempt, own, np.argsort(-own, kind="stable")) for name, own in scores.items()
            },
            instead=instead,
            replay=grade.comparison.replay(shown, self._example(target, grade.match.examples[0])),
            signing=signing,
        )

    def lookalikes(self, gloss: str, count: int) -> list[str]:
        """The signs most like this one, but for those that share its form."""
        sign = self.lexicon.index_of(gloss)
        resemblance = self.matcher.resemblance(sign)
        others = [other for other in np.argsort(-resemblance) if resemblance[other] < SAME_FORM and other != sign]
        return [self.lexicon.signs[other].gloss for other in others[:count]]

    def _example(self, sign: int, place: int) -> Signing:
        return self.lexicon.signs[sign].examples[place].signing

    def _signed_instead(self, attempt: Signing, best: int, target: int, grade: Grade) -> str | None:
        """The first-ranked sign, where it passes by itself, fits clearly better, and is not the same form."""
        rival = self.matcher.match(attempt, best)
        # Two lone takes of one form differ by chance. Forms that many takes define differ only in earnest.
        chance = (1 / max(rival.takes, 1) + 1 / max(self.matcher.takes(target), 1)) / 2
        if rival.likeness - grade.match.likeness <= np.interp(chance, (0, 1), _OUTDONE):
            return None
        distinct = self.matcher.resemblance(target)[best] < 1 - (1 - SAME_FORM) * chance
        return self.lexicon.signs[best].gloss if distinct and self.grader.passes(attempt, best) else None

    def _hints(self, grade: Grade, instead: str | None) -> tuple[Hint, ...]:
        """One change can turn a sign into its neighbour, and is worth naming. Many changes are not."""
        hints = self.grader.hints(grade)
        other = Hint(Parameter.SIGN, phrases.another_sign(instead) if instead else phrases.UNLIKE)
        beside_the_worst = sum(sorted(fault.severity for fault in grade.faults)[:-1])
        much_else_wrong = beside_the_worst > _MUCH_ELSE_WRONG or (grade.comparison.extra_hands and len(hints) > 1)
        if grade.match.likeness < _UNRELATED_LIKENESS and much_else_wrong:
            return (other,)
        return (hints[0], other) if instead else tuple(hints)

    def _top_three(self, attempt: Signing, scores: Array, order: Array) -> tuple[Candidate, ...]:
        return tuple(
            Candidate(
                gloss=self.lexicon.signs[sign].gloss,
                score=float(np.clip(scores[sign], 0, 1)),
                plausible=self.grader.thresholds.verdict(self.matcher.match(attempt, sign)) != Verdict.WRONG,
            )
            for sign in order[:3]
        )
