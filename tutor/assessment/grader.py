"""The verdict and hints for one attempt at one sign, whatever else the lexicon holds."""

from collections.abc import Callable
from dataclasses import dataclass

from tutor.assessment.calibration import Calibration
from tutor.assessment.comparison import Comparison
from tutor.assessment.faults import Fault, find_faults
from tutor.assessment.hints import fault_hint, hands_hint
from tutor.engines.embedding.engine import Match, Matcher
from tutor.model.feedback import Hint, Parameter, Verdict
from tutor.model.lexicon import Strictness
from tutor.model.message import Message
from tutor.model.signing import Signing
from tutor.signing.ability import FULL_ABILITY, Ability

_MOST_HINTS = 3


@dataclass(frozen=True)
class Grade:
    verdict: Verdict
    match: Match
    comparison: Comparison
    faults: tuple[Fault, ...]
    """The faults, most important first."""


class Grader:
    def __init__(
        self,
        matcher: Matcher,
        example: Callable[[int, int], Signing],
        calibration: Calibration,
        ability: Ability = FULL_ABILITY,
    ) -> None:
        """`example(sign, place)` gives what the matcher was fitted on, before `ability` reduced it."""
        self.matcher = matcher
        self.thresholds = calibration.thresholds[ability.name]
        self._tolerances = calibration.tolerances[ability.detail.name.lower()]
        self._example = example
        self._ability = ability

    def grade(self, attempt: Signing, sign: int, strictness: Strictness = Strictness.STANDARD) -> Grade:
        match = self.matcher.match(attempt, sign)
        examples = [self._ability.reduce(self._example(sign, place)) for place in match.examples]
        comparison = Comparison.of(attempt, examples, self.matcher, sign, match)
        faults = find_faults(comparison.made, comparison.wanted, self._tolerances.spreads)
        faults = [fault for fault in faults if self._ability.fingers or fault.parameter != Parameter.HANDSHAPE]
        limits, priorities = self._tolerances.limits, self._tolerances.priorities
        faults.sort(key=lambda fault: -fault.severity * priorities[fault.parameter])
        verdict = self.thresholds.verdict(match, strictness)
        ruled_out = comparison.rules_out_praise(self.thresholds.shortfall)
        ruled_out |= any(fault.rules_out_praise(limits) for fault in faults)
        if verdict == Verdict.CORRECT and ruled_out:
            verdict = Verdict.CLOSE
        return Grade(verdict, match, comparison, tuple(faults))

    def passes(self, attempt: Signing, sign: int) -> bool:
        """Whether the verdict is `correct`. Most signs fail on likeness alone, which is quick."""
        alike = self.thresholds.verdict(self.matcher.match(attempt, sign)) == Verdict.CORRECT
        return alike and self.grade(attempt, sign).verdict == Verdict.CORRECT

    def hints(self, grade: Grade) -> list[Hint]:
        """What to change, most important first."""
        hints = [hands_hint(grade.comparison)] if grade.comparison.extra_hands else []
        if grade.comparison.is_unfinished(self.thresholds.shortfall):
            hints.append(Hint(Parameter.MOVEMENT, Message("unfinished")))
        for fault in grade.faults:
            if not hints or fault.notable:
                hints.append(fault_hint(fault, grade.comparison))
        return hints[:_MOST_HINTS]
