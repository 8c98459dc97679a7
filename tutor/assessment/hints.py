"""Turns a fault into a hint that a beginner can act on. Left and right are the learner's own."""

import numpy as np

from tutor.assessment.comparison import Comparison
from tutor.assessment.faults import Difference, Fault
from tutor.assessment.measures import felt_height
from tutor.model.feedback import Hint, Parameter
from tutor.model.geometry import length
from tutor.model.landmarks import FINGER_NAMES, FINGERS, FINGERTIPS, PALM, Array
from tutor.model.message import Message
from tutor.model.signing import DOMINANT, OTHER

_HEIGHTS = ("height", "start-height", "end-height")
_DIRECTED = ("across", "travel", "palm", "pointing")
_DIRECTIONS = ("left", "right", "up", "down", "forward", "back")
_LEVELS = {
    "forehead": -0.8,
    "eyes": -0.665,
    "nose": -0.563,
    "mouth": -0.448,
    "chin": -0.33,
    "shoulders": -0.08,
    "chest": 0.25,
    "stomach": 0.7,
}
"""Heights on the usual body, in shoulder widths below the shoulders."""
_ALSO_WRONG = 0.55
"""A difference this large, beside the largest, is part of the same fault."""
_PLAIN_TRAVEL = 0.45
_PLAIN_OPENING = 0.12
_MOMENTS = {"start-height": 0.12, "end-height": 0.88, "opening": 0.88, "travel": 0.88}
_FINGERS_OF = {"spread": (1, 2), "pinch": (0, 1), "opening": (1, 2, 3, 4)} | {
    name: (finger,) for finger, name in enumerate(FINGER_NAMES)
}


def hands_hint(comparison: Comparison) -> Hint:
    message = Message("hands.one" if comparison.extra_hands > 0 else "hands.both")
    return Hint(Parameter.HANDS, message, OTHER, tuple(PALM), comparison.moment(0.5))


def fault_hint(fault: Fault, comparison: Comparison) -> Hint:
    worst = fault.differences[0]
    if worst.name in _HEIGHTS:
        worst = _height_to_name(worst, fault)
    is_left = comparison.attempt.mirrored == (worst.hand == DOMINANT)
    names = _named_together(worst, fault)
    message = _message(worst, names, is_left)
    two_handed = np.isfinite(comparison.made["height"]).all()
    if two_handed and worst.name != "gap" and not _shared_by_both_hands(worst, fault):
        message = Message.of(message.code, **message.values, side="left" if is_left else "right")
    if fault.parameter == Parameter.HANDSHAPE:
        points = FINGERS[[finger for name in names for finger in _FINGERS_OF[name]]].ravel()
    else:
        points = FINGERTIPS if fault.parameter == Parameter.MOVEMENT else np.array(PALM)
    return Hint(
        fault.parameter, message, worst.hand, tuple(points.tolist()), comparison.moment(_MOMENTS.get(worst.name, 0.5))
    )


def _message(worst: Difference, names: tuple[str, ...], is_left: bool) -> Message:
    name, made, wanted = worst.name, worst.made, worst.wanted
    change = "less" if worst.too_much else "more"
    if name in FINGER_NAMES[1:]:
        return Message.of(f"fingers.{change}", fingers=list(names))
    if name in _HEIGHTS:
        code, level = f"{name}.{'up' if worst.too_much else 'down'}", _level(wanted[0])
        return Message(code) if level == _level(made[0]) else Message.of(f"{code}-to", place=level)
    if name == "travel" and length(wanted) < min(_PLAIN_TRAVEL, length(made)):
        return Message("travel.none")
    if name in _DIRECTED:
        way = wanted - made if name == "across" else _lacking(made, wanted)
        return Message.of(name, direction=_direction(way, is_left))
    if name == "opening":
        change = "none" if abs(wanted[0]) < _PLAIN_OPENING else "more" if wanted[0] > 0 else "less"
    return Message(f"{name}.{change}")


def _lacking(made: Array, wanted: Array) -> Array:
    """The part of the wanted direction that the attempt has too little of."""
    missing = np.sign(wanted) * np.sqrt(np.clip(wanted * (wanted - made), 0, None))
    return missing if missing.any() else wanted - made


def _direction(vector: Array, is_left: bool) -> str:
    """A vector's main direction. As for a right hand, x runs to the signer's left, y down and z towards them."""
    axis = int(np.abs(vector).argmax())
    rising = bool(vector[axis] > 0)
    return _DIRECTIONS[2 * axis + (rising == is_left if axis == 0 else rising)]


def _level(height: float) -> str:
    return min(_LEVELS, key=lambda level: float(abs(felt_height(_LEVELS[level]) - height)))


def _alike(worst: Difference, other: Difference) -> bool:
    same_way = (other.made - other.wanted) @ (worst.made - worst.wanted) > 0
    return bool(same_way) and other.surprise > _ALSO_WRONG * worst.surprise


def _height_to_name(worst: Difference, fault: Fault) -> Difference:
    """The height that the hint names: the whole sign's, where the start and the finish are both off."""
    heights = {d.name: d for d in fault.differences if d.hand == worst.hand and d.name in _HEIGHTS}
    return heights["height"] if all(_alike(worst, other) for other in heights.values()) else worst


def _named_together(worst: Difference, fault: Fault) -> tuple[str, ...]:
    if worst.name not in FINGER_NAMES[1:]:
        return (worst.name,)
    fingers = {d.name: d for d in fault.differences if d.hand == worst.hand}
    return tuple(name for name in FINGER_NAMES[1:] if _alike(worst, fingers[name]))


def _shared_by_both_hands(worst: Difference, fault: Fault) -> bool:
    """Whether the same words are right for the other hand. They never are where they say left or right."""
    if worst.name in _DIRECTED:
        return False
    return any(
        d.name == worst.name and d.hand != worst.hand and d.too_much == worst.too_much and d.surprise > 0.8
        for d in fault.differences
    )
