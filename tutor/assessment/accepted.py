"""Forms that pass beside a lexicon's own: those that a learner has kept, or that a teacher has accepted."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tutor.assessment.calibration import shipped_calibration
from tutor.assessment.grader import Grader
from tutor.assessment.recogniser import Recogniser, forms_of
from tutor.engines.embedding.engine import EmbeddingEngine
from tutor.model.lexicon import Example, Sign
from tutor.signing.ability import Ability
from tutor.signing.extract import signing_of

Accepted = Mapping[str, tuple[Example, ...]]
"""By the id of their sign."""
_NEAREST_SIGNS, _TAKES_OF_EACH = 12, 3


class WiderSign(NamedTuple):
    """One sign with its accepted forms. It is sign 0 of the grader."""

    grader: Grader
    takes: Sequence[Example]


@lru_cache(32)
def widened(takes: tuple[Example, ...], ability: Ability) -> WiderSign:
    """Fitted in memory: the cache on disk would keep a person's movements after they were deleted."""
    engine, calibration = EmbeddingEngine(), shipped_calibration()
    matcher = engine.load(engine.fit([[ability.reduce(signing_of(take)) for take in takes]]))
    forms, spreads = forms_of(matcher, [Sign("", takes)], ability), calibration.spreads[ability.detail.name.lower()]
    return WiderSign(Grader(forms, calibration.thresholds[ability.name], spreads), takes)


def rival_of(form: Example, sign: int, wider: WiderSign, recogniser: Recogniser) -> int | None:
    """Another sign that the form is, or that would pass as this one because of it.

    A sign whose own takes pass as this one already shares its form, and is no rival.
    """
    reduce, grader = recogniser.ability.reduce, recogniser.grader
    attempt = reduce(signing_of(form))
    for other in np.argsort(-grader.matcher.score(attempt))[:_NEAREST_SIGNS].tolist():
        takes = [reduce(signing_of(take)) for take in recogniser.signs[other].examples[:_TAKES_OF_EACH]]
        distinct = [take for take in takes if other != sign and not grader.passes(take, sign)]
        if any(wider.grader.passes(take, 0) for take in distinct):
            return other
        if len(distinct) == len(takes) and grader.passes(attempt, other):
            return other
    return None
