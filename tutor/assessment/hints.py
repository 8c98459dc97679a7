"""Turns a fault into a hint that a beginner can act on. Left and right are the learner's own."""

from collections.abc import Collection

import numpy as np

from tutor.assessment.checks import Check, odd_fingers
from tutor.assessment.comparison import Comparison
from tutor.assessment.faults import Difference, Fault
from tutor.assessment.measures import LEVELS, PARAMETERS, felt_height, true_height
from tutor.model.description import (
    BODY_PLACES,
    BROAD_PLACES,
    HEAD_PLACES,
    PLACES_IN_FRONT,
    Description,
    Part,
)
from tutor.model.feedback import Hint, Parameter
from tutor.model.geometry import length
from tutor.model.handshapes import fingers_of
from tutor.model.landmarks import FINGER_NAMES, FINGERS, FINGERTIPS, PALM, Array
from tutor.model.message import Message
from tutor.model.signing import DOMINANT, OTHER

_HEIGHTS = ("height", "start-height", "end-height")
_DIRECTED = ("across", "travel", "palm", "pointing")
_DIRECTIONS = ("left", "right", "up", "down", "forward", "back")
_SPOKEN_OF = {"eye": "eyes"}
_PLACE_MEASURES = (*_HEIGHTS, "across")
_ALSO_WRONG = 0.55
"""A difference this large, beside the largest, is part of the same fault."""
_PLAIN_TRAVEL = 0.45
_PLAIN_OPENING = 0.12
_MOMENTS = {"start-height": 0.12, "end-height": 0.88, "opening": 0.88, "travel": 0.88}
_FINGERS_OF = {"spread": (1, 2), "pinch": (0, 1), "opening": (1, 2, 3, 4)} | {
    name: (finger,) for finger, name in enumerate(FINGER_NAMES)
}


def is_free(measure: str, description: Description) -> bool:
    """Whether the description leaves this measure to the signer, so that no hint speaks of it."""
    in_front, parameter = description[Part.PLACE] in PLACES_IN_FRONT, PARAMETERS[measure]
    if measure in _PLACE_MEASURES:
        return description[Part.PLACE] is None or in_front
    if parameter == Parameter.MOVEMENT:
        own = {
            "size": in_front,
            "travel": description.is_freed(Part.DIRECTION),
            "repeats": not description[Part.REPEAT],
        }
        return description.is_freed(Part.MOVEMENT) or own.get(measure, False)
    if parameter == Parameter.ORIENTATION:
        return description.is_freed(Part.PALM) or (measure == "palm" and not description[Part.PALM])
    return parameter == Parameter.HANDSHAPE and not description[Part.HANDSHAPE]


def hands_hint(comparison: Comparison) -> Hint:
    message = Message.of("hands.one" if comparison.extra_hands > 0 else "hands.both", seen=True)
    return Hint(Parameter.HANDS, message, OTHER, tuple(PALM), comparison.moment(0.5))


def fault_hint(fault: Fault, comparison: Comparison, failed: Collection[Check]) -> Hint:
    worst = _to_name(fault, comparison, failed)
    is_left = comparison.attempt.mirrored == (worst.hand == DOMINANT)
    names = _named_together(worst, fault)
    message = _place_message(worst, comparison) or _message(worst, names, is_left)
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


def _to_name(fault: Fault, comparison: Comparison, failed: Collection[Check]) -> Difference:
    """The difference that a failed check points to, or else the largest."""
    pointed = []
    if Check.FINGER in failed:
        off = odd_fingers(comparison, fingers_of(comparison.form.description[Part.HANDSHAPE]))
        hand, finger = np.unravel_index(np.nanargmax(off), off.shape)
        pointed += [d for d in fault.differences if (d.hand, d.name) == (hand, FINGER_NAMES[1 + finger])]
    pointed += [d for d in fault.differences if d.is_reversal or (d.name == "palm" and Check.PALM in failed)]
    worst = (pointed or fault.differences)[0]
    return _height_to_name(worst, fault) if worst.name in _HEIGHTS else worst


def _place_message(worst: Difference, comparison: Comparison) -> Message | None:
    """For a sign on the body that was made level with another place."""
    description, place = comparison.form.description, comparison.form.description[Part.PLACE] or ""
    if worst.name not in _HEIGHTS or place not in BODY_PLACES or worst.hand != DOMINANT:
        return None
    if place in BROAD_PLACES:  # Which place there is not known, so none is named.
        seen = _level(float(worst.made[0]), LEVELS)
        if seen in BROAD_PLACES[place]:
            return None
        return Message.of("place.near", place=place, seen_place=_SPOKEN_OF.get(seen, seen))
    # The hand's top is measured, and another part of it may touch. So only the difference is carried over.
    off = true_height(float(worst.made[0])) - true_height(float(worst.wanted[0]))
    seen = _level(float(felt_height(LEVELS[place] + off)), LEVELS)
    if seen == place:
        return None
    code, needed = "place.touch" if description[Part.CONTACT] == "touch" else "place.near", _SPOKEN_OF.get(place, place)
    if comparison.attempt.face is None and {place, seen} <= set(HEAD_PLACES):
        return Message.of(f"{code}-unseen", place=needed)
    return Message.of(code, place=needed, seen_place=_SPOKEN_OF.get(seen, seen))


def _message(worst: Difference, names: tuple[str, ...], is_left: bool) -> Message:
    name, made, wanted = worst.name, worst.made, worst.wanted
    change = "less" if worst.too_much else "more"
    if name in FINGER_NAMES[1:]:
        return Message.of(f"fingers.{change}", fingers=list(names), seen=True)
    if name in _HEIGHTS:
        return Message.of(f"{name}.{'up' if worst.too_much else 'down'}", seen=True)
    if name == "travel" and length(wanted) < min(_PLAIN_TRAVEL, length(made)):
        return Message.of("travel.none", seen=True)
    if name == "across":
        return Message.of(name, direction=direction_in_words(wanted - made, is_left), seen=True)
    if name in _DIRECTED:
        direction, seen = (direction_in_words(way, is_left) for way in (_lacking(made, wanted), made))
        if seen == direction or length(made) < _PLAIN_TRAVEL:
            return Message.of(name, direction=direction, seen=True)
        return Message.of(f"{name}.instead", direction=direction, seen_direction=seen)
    if name == "opening":
        change = "none" if abs(wanted[0]) < _PLAIN_OPENING else "more" if wanted[0] > 0 else "less"
    return Message.of(f"{name}.{change}", seen=True)


def _lacking(made: Array, wanted: Array) -> Array:
    """The part of the wanted direction that the attempt has too little of."""
    missing = np.sign(wanted) * np.sqrt(np.clip(wanted * (wanted - made), 0, None))
    return missing if missing.any() else wanted - made


def direction_in_words(vector: Array, is_left: bool) -> str:
    """A vector's main direction. As for a right hand, x runs to the signer's left, y down and z towards them."""
    axis = int(np.abs(vector).argmax())
    rising = bool(vector[axis] > 0)
    return _DIRECTIONS[2 * axis + (rising == is_left if axis == 0 else rising)]


def _level(height: float, among: Collection[str]) -> str:
    return min(among, key=lambda level: float(abs(felt_height(LEVELS[level]) - height)))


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
