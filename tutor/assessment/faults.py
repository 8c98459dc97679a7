"""Where an attempt differs from the expected sign by more than real signers do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tutor.assessment.measures import PARAMETERS, Measures
from tutor.model.feedback import Parameter
from tutor.model.geometry import length
from tutor.model.landmarks import Array
from tutor.model.signing import DOMINANT, OTHER

_OTHER_HAND_WEIGHT = 0.6
"""A base hand is half hidden and loosely held, so its measures are less sure."""
_WORST_THREE = (0.6, 0.25, 0.15)
_NOTABLE = 1.5
_PLAINLY_OPPOSED = 1.0


@dataclass(frozen=True)
class Difference:
    """One measure of one hand."""

    name: str
    hand: int
    made: Array
    wanted: Array
    surprise: float
    """In units of the usual difference between two signers."""

    @property
    def too_much(self) -> bool:
        return bool(self.made[0] > self.wanted[0])

    @property
    def is_reversal(self) -> bool:
        """Whether the hand plainly travels the opposite way."""
        return self.name == "travel" and bool(self.made @ self.wanted < -_PLAINLY_OPPOSED)


@dataclass(frozen=True)
class Fault:
    parameter: Parameter
    severity: float
    """In units of the usual difference between two signers."""
    differences: tuple[Difference, ...]
    """Largest first."""

    @property
    def notable(self) -> bool:
        return self.severity >= _NOTABLE

    @property
    def is_reversal(self) -> bool:
        return any(difference.is_reversal for difference in self.differences)


def typical(examples: Sequence[Measures]) -> Measures:
    """The median of each measure, over the examples that have it."""
    return {name: _median(np.stack([example[name] for example in examples])) for name in PARAMETERS}


def find_faults(made: Measures, wanted: Measures, spreads: Mapping[str, float]) -> list[Fault]:
    """A fault, however slight, for each parameter that both have."""
    differences: dict[Parameter, list[Difference]] = {}
    for name, spread in spreads.items():
        surprises = length(made[name] - wanted[name]) / spread * (1, _OTHER_HAND_WEIGHT)
        for hand in (DOMINANT, OTHER):
            if np.isfinite(surprises[hand]):
                difference = Difference(name, hand, made[name][hand], wanted[name][hand], float(surprises[hand]))
                differences.setdefault(PARAMETERS[name], []).append(difference)
    faults = []
    for parameter, found in differences.items():
        found.sort(key=lambda difference: -difference.surprise)
        worst = [d.surprise for d in found if d.hand == found[0].hand][:3]
        severity = float(np.sqrt(np.average(np.square(worst), weights=_WORST_THREE[: len(worst)])))
        faults.append(Fault(parameter, severity, tuple(found)))
    return faults


def _median(values: Array) -> Array:
    ordered, counts = np.sort(values, axis=0), np.isfinite(values).sum(axis=0, keepdims=True)
    low, high = (
        np.take_along_axis(ordered, np.maximum(place, 0), axis=0)[0] for place in ((counts - 1) // 2, counts // 2)
    )
    return (low + high) / 2
