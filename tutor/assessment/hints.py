"""Puts a fault into words that a beginner can act on. Left and right are the learner's own."""

import numpy as np

from tutor.assessment import phrases
from tutor.assessment.comparison import Comparison
from tutor.assessment.faults import Difference, Fault
from tutor.assessment.measures import felt_height
from tutor.model.feedback import Hint, Parameter
from tutor.model.geometry import length
from tutor.model.landmarks import FINGER_NAMES, FINGERS, FINGERTIPS, PALM, Array
from tutor.model.signing import DOMINANT, OTHER

_ALSO_WRONG = 0.55
"""A difference this large, beside the largest, is part of the same fault."""
_PLAIN_TRAVEL = 0.45
_PLAIN_OPENING = 0.12
_MOMENTS = {"start-height": 0.12, "end-height": 0.88, "opening": 0.88, "travel": 0.88}
_FINGERS_OF = {"spread": (1, 2), "pinch": (0, 1), "opening": (1, 2, 3, 4)} | {
    name: (finger,) for finger, name in enumerate(FINGER_NAMES)
}


def hands_hint(comparison: Comparison) -> Hint:
    text = phrases.ONE_HAND if comparison.extra_hands > 0 else phrases.BOTH_HANDS
    return Hint(Parameter.HANDS, text, OTHER, tuple(PALM), comparison.moment(0.5))


def fault_hint(fault: Fault, comparison: Comparison) -> Hint:
    worst = fault.differences[0]
    if worst.name in phrases.HEIGHT_VERBS:
        worst = _height_to_name(worst, fault)
    is_left = comparison.attempt.mirrored == (worst.hand == DOMINANT)
    names = _named_together(worst, fault)
    text = _sentence(worst, names, is_left)
    two_handed = np.isfinite(comparison.made["height"]).all()
    if two_handed and worst.name != "gap" and not _shared_by_both_hands(worst, fault):
        text = phrases.for_side(phrases.SIDES[not is_left], text)
    if fault.parameter == Parameter.HANDSHAPE:
        points = FINGERS[[finger for name in names for finger in _FINGERS_OF[name]]].ravel()
    else:
        points = FINGERTIPS if fault.parameter == Parameter.MOVEMENT else np.array(PALM)
    return Hint(
        fault.parameter, text, worst.hand, tuple(points.tolist()), comparison.moment(_MOMENTS.get(worst.name, 0.5))
    )


def _sentence(worst: Difference, names: tuple[str, ...], is_left: bool) -> str:
    name, made, wanted = worst.name, worst.made, worst.wanted
    if name in FINGER_NAMES[1:]:
        return phrases.fingers(names, straighten=not worst.too_much)
    if name in phrases.HEIGHT_VERBS:
        level = _level(wanted[0])
        return phrases.height(phrases.HEIGHT_VERBS[name], worst.too_much, None if level == _level(made[0]) else level)
    if name == "across":
        return phrases.across(_direction(wanted - made, is_left))
    if name == "travel":
        if length(wanted) < min(_PLAIN_TRAVEL, length(made)):
            return phrases.STAY_IN_PLACE
        return phrases.travel(_direction(_lacking(made, wanted), is_left))
    if name in ("palm", "pointing"):
        return (phrases.palm if name == "palm" else phrases.pointing)(_direction(_lacking(made, wanted), is_left))
    if name == "opening" and abs(wanted[0]) < _PLAIN_OPENING:
        return phrases.KEEP_SHAPE
    if name == "opening":
        return phrases.LESS_AND_MORE[name][int(wanted[0] > 0)]
    return phrases.LESS_AND_MORE[name][not worst.too_much]


def _lacking(made: Array, wanted: Array) -> Array:
    """The part of the wanted direction that the attempt has too little of."""
    missing = np.sign(wanted) * np.sqrt(np.clip(wanted * (wanted - made), 0, None))
    return missing if missing.any() else wanted - made


def _direction(vector: Array, is_left: bool) -> str:
    """Measures are mirrored to a right hand, for which x runs to the signer's left, y down and z towards them."""
    axis = int(np.abs(vector).argmax())
    rising = bool(vector[axis] > 0)
    return phrases.DIRECTIONS[2 * axis + (rising == is_left if axis == 0 else rising)]


def _level(height: float) -> str:
    return min(phrases.LEVELS, key=lambda level: float(abs(felt_height(phrases.LEVELS[level]) - height)))


def _alike(worst: Difference, other: Difference) -> bool:
    same_way = (other.made - other.wanted) @ (worst.made - worst.wanted) > 0
    return bool(same_way) and other.surprise > _ALSO_WRONG * worst.surprise


def _height_to_name(worst: Difference, fault: Fault) -> Difference:
    """Where the start and the finish are both off, the whole sign is."""
    heights = {d.name: d for d in fault.differences if d.hand == worst.hand and d.name in phrases.HEIGHT_VERBS}
    return heights["height"] if all(_alike(worst, other) for other in heights.values()) else worst


def _named_together(worst: Difference, fault: Fault) -> tuple[str, ...]:
    if worst.name not in FINGER_NAMES[1:]:
        return (worst.name,)
    fingers = {d.name: d for d in fault.differences if d.hand == worst.hand}
    return tuple(name for name in FINGER_NAMES[1:] if _alike(worst, fingers[name]))


def _shared_by_both_hands(worst: Difference, fault: Fault) -> bool:
    """Whether the same words are right for the other hand. They never are where they say left or right."""
    if worst.name in ("across", "travel", "palm", "pointing"):
        return False
    return any(
        d.name == worst.name and d.hand != worst.hand and d.too_much == worst.too_much and d.surprise > 0.8
        for d in fault.differences
    )
