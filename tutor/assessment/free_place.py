"""Moves an attempt to where its example is made, for a sign whose place and size are free."""

from dataclasses import replace

import numpy as np

from tutor.model.geometry import length, palm_centres, palm_sizes
from tutor.model.landmarks import Array, found
from tutor.model.signing import Signing

_STEPS, _CORE = 16, slice(3, 13)
_SAME_PLACE, _SAME_SIZE = 0.2, 1.2


def moved_to(attempt: Signing, example: Array) -> Signing | None:
    """`example` is (steps, 2, 21, 3) paced hands. None where the attempt is about there already."""
    attempt = replace(attempt, face=None)
    (middle, size), (wanted_middle, wanted_size) = map(_place_and_size, (attempt.paced(_STEPS), example))
    if length(middle - wanted_middle) < _SAME_PLACE and 1 / _SAME_SIZE < size / wanted_size < _SAME_SIZE:
        return None
    return replace(attempt, hands=((attempt.hands - middle) * (wanted_size / size) + wanted_middle).astype(np.float32))


def _place_and_size(hands: Array) -> tuple[Array, float]:
    raised = hands[_CORE][found(hands[_CORE])] if found(hands[_CORE]).any() else hands[found(hands)]
    return np.append(np.median(palm_centres(raised), axis=0), 0), float(np.median(palm_sizes(raised)))
