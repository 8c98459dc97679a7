"""What a description asks of an attempt. Each check gives a doubt, which rules out praise past its limit."""

from collections.abc import Mapping
from enum import StrEnum

import numpy as np

from tutor.assessment.comparison import Comparison
from tutor.assessment.measures import true_height
from tutor.engines.embedding.heads import COMPARED
from tutor.model.description import BODY_PLACES, Part
from tutor.model.feedback import Parameter
from tutor.model.handshapes import fingers_of
from tutor.model.landmarks import FINGER_NAMES, Array
from tutor.model.signing import DOMINANT


class Check(StrEnum):
    HANDS = "hands"
    HANDSHAPE = "handshape"
    FINGER = "finger"
    """One finger is off, beside the others."""
    PLACE = "place"
    HEIGHT = "height"
    SIDE = "side"
    MOVEMENT = "movement"
    REVERSED = "reversed"
    UNFINISHED = "unfinished"
    PALM = "palm"
    CORRECTED_PLACE = "corrected-place"
    CORRECTED_PALM = "corrected-palm"
    """The comparer knows only the takes, so a part that was corrected is measured instead."""

    @property
    def parameter(self) -> Parameter:
        return _PARAMETERS[self]


_PARAMETERS = {
    Check.HANDS: Parameter.HANDS,
    **dict.fromkeys((Check.HANDSHAPE, Check.FINGER), Parameter.HANDSHAPE),
    **dict.fromkeys((Check.PLACE, Check.HEIGHT, Check.SIDE, Check.CORRECTED_PLACE), Parameter.LOCATION),
    **dict.fromkeys((Check.MOVEMENT, Check.REVERSED, Check.UNFINISHED), Parameter.MOVEMENT),
    **dict.fromkeys((Check.PALM, Check.CORRECTED_PALM), Parameter.ORIENTATION),
}
_FIXED_LIMITS = {Check.HANDS: 0, Check.CORRECTED_PLACE: 0.25, Check.CORRECTED_PALM: 0.2}
"""No validation clip has a corrected part. These are half the way from chin to forehead, and over a quarter turn."""


def doubts_about(comparison: Comparison) -> dict[Check, float]:
    """For the checks that the form's description calls for. A part that is free has none."""
    described, made, wanted = comparison.form.description, comparison.made, comparison.wanted
    odds, doubts = dict(zip(COMPARED, comparison.odds.tolist(), strict=True)), {}
    corrected = comparison.form.corrected
    if described[Part.HANDS]:
        doubts[Check.HANDS] = float(abs(comparison.extra_hands))
    if shape := described[Part.HANDSHAPE]:
        if Part.HANDSHAPE not in corrected:
            doubts[Check.HANDSHAPE] = odds[Parameter.HANDSHAPE]
        doubts[Check.FINGER] = float(np.nanmax(odd_fingers(comparison, fingers_of(shape)), initial=0))
    if described[Part.PLACE] in BODY_PLACES:
        off = abs(true_height(made["height"][DOMINANT, 0]) - true_height(wanted["height"][DOMINANT, 0]))
        if Part.PLACE in corrected:
            doubts[Check.CORRECTED_PLACE] = float(off)
        else:
            aside = abs(made["across"][DOMINANT, 0] - wanted["across"][DOMINANT, 0])
            doubts |= {Check.PLACE: odds[Parameter.LOCATION], Check.HEIGHT: float(off), Check.SIDE: float(aside)}
    if not described.is_freed(Part.MOVEMENT):
        doubts[Check.UNFINISHED] = comparison.shortfall
        if any(described[part] for part in (Part.MOVEMENT, Part.REPEAT, Part.DIRECTION)):
            if not (
                described.is_freed(Part.DIRECTION) or described.is_freed(Part.REPEAT) or Part.DIRECTION in corrected
            ):
                doubts[Check.MOVEMENT] = odds[Parameter.MOVEMENT]
            if described[Part.DIRECTION]:
                doubts[Check.REVERSED] = -float(made["travel"][DOMINANT] @ wanted["travel"][DOMINANT])
    if Part.PALM in corrected:
        doubts[Check.CORRECTED_PALM] = -float(made["palm"][DOMINANT] @ wanted["palm"][DOMINANT])
    elif described[Part.PALM]:
        doubts[Check.PALM] = odds[Parameter.ORIENTATION]
    return doubts


def failed_checks(doubts: Mapping[Check, float], limits: Mapping[Check, float]) -> list[Check]:
    return [check for check, doubt in doubts.items() if doubt > {**limits, **_FIXED_LIMITS}.get(check, np.inf)]


def odd_fingers(comparison: Comparison, states: str) -> Array:
    """(2, 4) how far each described finger is off, less what the hand's others share, as from a poor view of it."""
    off = np.concatenate([comparison.made[name] - comparison.wanted[name] for name in FINGER_NAMES[1:]], axis=1)
    off = np.abs(off - np.sort(off, axis=1)[:, 1:3].mean(axis=1, keepdims=True))
    off[DOMINANT] *= [state != "-" for state in states]
    return off
