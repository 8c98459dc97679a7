"""The weights and thresholds that were chosen on validation data, for the shipped encoder."""

from functools import cache

import numpy as np
from pydantic import BaseModel

from tutor.engines.embedding.engine import Match
from tutor.files import TRAINED
from tutor.model.feedback import Parameter, Verdict
from tutor.model.landmarks import Array
from tutor.model.lexicon import Strictness

CALIBRATION_FILE = "calibration.json"
_RAISED_BY = {Strictness.GENTLE: -0.05, Strictness.STANDARD: 0, Strictness.STRICT: 0.1}


class Threshold(BaseModel):
    """A likeness to reach. Right attempts come nearer to a form that many takes define, so it asks for more."""

    one_take: float
    many_takes: float

    def height(self, takes: float | Array) -> Array:
        return self.many_takes + (self.one_take - self.many_takes) / np.maximum(takes, 1)


class Thresholds(BaseModel):
    correct: Threshold
    close: Threshold
    shortfall: float
    """Past this, an attempt is taken as unfinished."""

    def verdict(self, match: Match, strictness: Strictness = Strictness.STANDARD) -> Verdict:
        if match.likeness >= self.correct.height(match.takes) + _RAISED_BY[strictness]:
            return Verdict.CORRECT
        return Verdict.CLOSE if match.likeness >= self.close.height(match.takes) else Verdict.WRONG


class Tolerances(BaseModel):
    """How much signers differ when they make the same sign."""

    spreads: dict[str, float]
    """For each measure, a difference that is usual for a right attempt."""
    priorities: dict[Parameter, float]
    """Multiplies a fault's severity, to decide which is named first."""
    limits: dict[Parameter, float]
    """A fault this prominent is never praised, however alike the rest is."""


class Calibration(BaseModel):
    encoder: str
    """The version of the encoder that these figures belong to."""
    fusion: dict[str, float]
    """Each engine's weight in `all`."""
    thresholds: dict[str, Thresholds]
    """By `Ability.name`."""
    tolerances: dict[str, Tolerances]
    """By `Detail.name`, in lower case."""


@cache
def shipped_calibration() -> Calibration:
    return Calibration.model_validate_json((TRAINED / CALIBRATION_FILE).read_bytes())
