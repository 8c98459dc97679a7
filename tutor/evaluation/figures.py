"""Turns outcomes into figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.stats import binomtest
from sklearn.metrics import precision_recall_fscore_support

from tutor.evaluation.run import Outcome
from tutor.model.feedback import Verdict
from tutor.text import tr

UNJUDGED = ""


@dataclass(frozen=True)
class Rate:
    count: int
    total: int

    @classmethod
    def of(cls, events: Iterable[bool]) -> Self:
        listed = list(events)
        return cls(sum(listed), len(listed))

    @property
    def percent(self) -> float:
        return 100 * self.count / max(self.total, 1)

    def __str__(self) -> str:
        """In percent, with Wilson's 95% interval."""
        low, high = binomtest(self.count, max(self.total, 1)).proportion_ci(method="wilson")
        written = "{:.2f}".format if 0 < self.percent < 1 else "{:.1f}".format
        rate, low, high = map(written, (self.percent, 100 * low, 100 * high))
        return tr("{rate} ({low} to {high})", rate=rate, low=low, high=high)


@dataclass(frozen=True)
class Ranking:
    top1: Rate
    top3: Rate
    precision: float
    recall: float
    f1: float
    """The last three are macro averages over the signs that were attempted, in percent."""


@dataclass(frozen=True)
class Figures:
    rankings: dict[str, Ranking]
    """By engine."""
    right_accepted: Rate
    others_accepted: Rate
    not_seen: Rate
    right_corrected: Rate
    near_misses_accepted: Rate
    cells: list[list[float]] | None
    """The ensemble's top-1 in percent, by feature and classifier, with their sums last."""

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        right = [outcome for outcome in outcomes if not outcome.attempt.differs]
        near = [outcome for outcome in outcomes if outcome.attempt.differs]
        credits = [outcome.cell_credit for outcome in right if outcome.cell_credit is not None]
        return cls(
            rankings={engine: _ranking(right, engine) for engine in max((o.tops for o in right), key=len)},
            right_accepted=Rate.of(o.verdict == Verdict.CORRECT for o in right),
            others_accepted=Rate(sum(o.others_passed for o in right), sum(o.others_offered for o in right)),
            not_seen=Rate.of(o.verdict == Verdict.NOT_SEEN for o in right),
            right_corrected=Rate.of(o.verdict in (Verdict.CLOSE, Verdict.WRONG) for o in right),
            near_misses_accepted=Rate.of(o.verdict == Verdict.CORRECT for o in near),
            cells=(100 * np.sum(credits, axis=0) / len(right)).tolist() if credits else None,
        )


def answers(outcomes: Sequence[Outcome], engine: str) -> tuple[list[str], list[str]]:
    """What was signed, and what the engine ranked first."""
    right = [outcome for outcome in outcomes if not outcome.attempt.differs]
    return [o.attempt.expected for o in right], [o.tops.get(engine, [UNJUDGED])[0] for o in right]


def _ranking(outcomes: Sequence[Outcome], engine: str) -> Ranking:
    signed, first = answers(outcomes, engine)
    macro = precision_recall_fscore_support(signed, first, labels=sorted(set(signed)), average="macro", zero_division=0)
    top1, top3 = (Rate.of(o.attempt.expected in o.tops.get(engine, [])[:count] for o in outcomes) for count in (1, 3))
    return Ranking(top1, top3, *(100 * float(value) for value in macro[:3]))
