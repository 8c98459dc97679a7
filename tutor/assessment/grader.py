"""The verdict and hints for one attempt at one sign, whatever else the lexicon holds."""

from dataclasses import dataclass

import numpy as np

from tutor.assessment.calibration import Thresholds
from tutor.assessment.checks import Check, doubts_about, failed_checks
from tutor.assessment.comparison import Comparison
from tutor.assessment.faults import Fault, find_faults
from tutor.assessment.forms import Forms
from tutor.assessment.hints import fault_hint, hands_hint, is_free
from tutor.engines.embedding.heads import COMPARED
from tutor.model.feedback import Hint, Parameter, Verdict
from tutor.model.lexicon import Strictness
from tutor.model.message import Message
from tutor.model.signing import Signing

_MOST_HINTS = 3
_FOR_FAILING = 3.0
"""Log-odds that a parameter gains, in the order of hints, for each of its checks that fails."""
_MOST_GAINED_BY_MOVING = 0.2


@dataclass(frozen=True)
class Grade:
    verdict: Verdict
    comparison: Comparison
    failed: list[Check]


class Grader:
    def __init__(self, forms: Forms, thresholds: Thresholds, spreads: dict[str, float]) -> None:
        self.forms, self.matcher, self.thresholds, self._spreads = forms, forms.matcher, thresholds, spreads

    def grade(self, attempt: Signing, sign: int, strictness: Strictness = Strictness.STANDARD) -> Grade:
        comparison = Comparison.of(attempt, self.forms, sign)
        failed = failed_checks(doubts_about(comparison), self.thresholds.limits)
        verdict = self.thresholds.verdict(comparison.match, strictness)
        return Grade(Verdict.CLOSE if failed and verdict == Verdict.CORRECT else verdict, comparison, failed)

    def passes(self, attempt: Signing, sign: int) -> bool:
        """Whether the verdict is `correct`. Most signs fail on likeness alone, which is quick."""
        match = self.matcher.match(attempt, sign)
        near = match.likeness + _MOST_GAINED_BY_MOVING >= self.thresholds.correct.height(match.takes)
        return bool(near) and self.grade(attempt, sign).verdict == Verdict.CORRECT

    def faults(self, grade: Grade) -> list[Fault]:
        """In the parts that are not free, the likeliest to be the slip first."""
        comparison = grade.comparison
        spreads = {
            name: spread for name, spread in self._spreads.items() if not is_free(name, comparison.form.description)
        }
        odds = dict(zip(COMPARED, comparison.odds.tolist(), strict=True))
        for check in grade.failed:
            odds[check.parameter] = odds.get(check.parameter, 0) + _FOR_FAILING
        faults = find_faults(comparison.made, comparison.wanted, spreads)
        return sorted(faults, key=lambda fault: -odds[fault.parameter] - np.log(fault.severity + 0.1))

    def hints(self, grade: Grade) -> list[Hint]:
        """What to change, most important first."""
        hints = [hands_hint(grade.comparison)] if Check.HANDS in grade.failed else []
        failed = {check.parameter for check in grade.failed}
        for fault in self.faults(grade):
            if fault.parameter == Parameter.MOVEMENT and Check.UNFINISHED in grade.failed and not fault.is_reversal:
                hints.append(Hint(Parameter.MOVEMENT, Message.of("unfinished", seen=True)))
            elif not hints or fault.notable or fault.parameter in failed:
                hints.append(fault_hint(fault, grade.comparison, grade.failed))
        return hints[:_MOST_HINTS]
