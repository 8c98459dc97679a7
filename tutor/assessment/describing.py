"""A form's description, from its takes alone: the reader gives most parts, and geometry the palm and the direction."""

from collections.abc import Mapping, Sequence

import numpy as np

from tutor.assessment.measures import Measures, is_plainly_elsewhere
from tutor.engines.embedding.heads import CLASSES
from tutor.model.description import BODY_PLACES, BROAD_PLACES, DIRECTIONS, HEAD_PLACES, Description, Part
from tutor.model.geometry import length
from tutor.model.handshapes import HANDSHAPES
from tutor.model.landmarks import FINGER_NAMES, Array, Detail, found
from tutor.model.signing import DOMINANT, OTHER, USUAL_FACE
from tutor.signing.ability import Ability

SURE = 0.6
"""A part that is read with less confidence is free."""
STRAIGHT, FOLDED = 0.72, 0.48
"""Of a finger's straightness. Between the two it is neither."""
_BROADER: dict[Part, dict[str, Sequence[str]]] = {
    Part.HANDS: {"two": ("alike", "base")},
    Part.PLACE: {**BROAD_PLACES, "front": ("hand", "space")},
    Part.MOVEMENT: {"moving": ("straight", "curved", "circle", "zigzag")},
}
"""What can still be said where the reader cannot choose among some values."""
_MAY_BE_AT_THE_HEAD, _FACE_REACH, _STAYS_AT_THE_FACE = 0.08, 0.3, 0.15
ONE_HAND, BOTH_HANDS = 0.1, 0.7
"""Shares of a take in which the other hand is raised."""
_STEADY_PALM, _PLAIN_TRAVEL = 0.4, 0.9


def chances_of(logits: Mapping[Part, Array], temperatures: Mapping[Part, float]) -> dict[Part, Array]:
    """(..., classes) for each part, from the reader's logits."""
    raised = {
        part: np.exp((own - own.max(axis=-1, keepdims=True)) / temperatures[part]) for part, own in logits.items()
    }
    return {part: own / own.sum(axis=-1, keepdims=True) for part, own in raised.items()}


def describe(
    chances: Mapping[Part, Array],
    measures: Measures,
    paced: Sequence[Array],
    ability: Ability,
    given: Mapping[Part, str],
) -> Description:
    """`paced` has each take's (steps, 2, 21, 3) hands. Without the parts that this learner or tracker cannot show."""
    readings = {part: _surest(part, own) for part, own in chances.items()}
    read = {part: value for part, (value, confidence) in readings.items() if confidence >= SURE}
    if is_plainly_elsewhere(measures, place := read.get(Part.PLACE, "")):
        read[Part.PLACE] = "head" if place in HEAD_PLACES else "trunk"
    # The reader also learnt from signs that were lifted to the face, which a teacher's take seldom is.
    at_the_head = chances[Part.PLACE][np.isin(CLASSES[Part.PLACE], HEAD_PLACES)].sum()
    if read.get(Part.PLACE) not in BODY_PLACES and at_the_head > _MAY_BE_AT_THE_HEAD and _is_at_the_face(paced):
        read[Part.PLACE] = "head"
    if hands := _hands(read.pop(Part.HANDS, None), [float(found(take)[:, OTHER].mean()) for take in paced]):
        read[Part.HANDS] = hands
    if shape := _handshape(read.pop(Part.HANDSHAPE, None) if ability.detail == Detail.JOINTS else None, measures):
        read[Part.HANDSHAPE] = shape
    palm, travel = measures["palm"][DOMINANT], measures["travel"][DOMINANT]
    if length(palm) > _STEADY_PALM:
        read[Part.PALM] = direction_of(palm)
    if length(travel) > _PLAIN_TRAVEL and read.get(Part.REPEAT) != "repeated" and read.get(Part.MOVEMENT) != "circle":
        read[Part.DIRECTION] = direction_of(travel)
    outline = ability.detail == Detail.OUTLINE
    unshown = {Part.HANDS: not ability.two_hands, Part.HANDSHAPE: outline or not ability.fingers, Part.PALM: outline}
    read, given = ({part: value for part, value in own.items() if not unshown.get(part)} for own in (read, given))
    confidences = {part: confidence for part, (value, confidence) in readings.items() if read.get(part) == value}
    return Description(read, confidences, given)


def direction_of(vector: Array) -> str:
    axis = int(np.abs(vector).argmax())
    return DIRECTIONS[2 * axis + bool(vector[axis] < 0)]


def _surest(part: Part, chances: Array) -> tuple[str, float]:
    by_value = dict(zip(CLASSES[part], chances.tolist(), strict=True))
    if max(by_value.values()) < SURE:
        by_value |= {name: sum(by_value[value] for value in values) for name, values in _BROADER.get(part, {}).items()}
    return max(by_value.items(), key=lambda item: item[1])


def _is_at_the_face(paced: Sequence[Array]) -> bool:
    nearest = np.nan_to_num(length(np.stack(paced)[:, :, DOMINANT, :, :2] - USUAL_FACE[1]), nan=9).min(axis=-1)
    return bool(np.median((nearest < _FACE_REACH).mean(axis=1)) > _STAYS_AT_THE_FACE)


def _hands(read: str | None, shares: Sequence[float]) -> str | None:
    """What was read, as far as the takes bear it out."""
    if np.percentile(shares, 75) < ONE_HAND:
        return "one" if read in ("one", None) else None
    return read or "two" if read != "one" and np.percentile(shares, 25) > BOTH_HANDS else None


def _handshape(read: str | None, measures: Measures) -> str | None:
    """What was read, unless the fingers plainly contradict it. Or else only which of them are straight or folded."""
    straightness = [measures[name][DOMINANT, 0] for name in FINGER_NAMES[1:]]
    seen = "".join("1" if value > STRAIGHT else "0" if value < FOLDED else "-" for value in straightness)
    if read and all({state, other} != {"0", "1"} for state, other in zip(HANDSHAPES[read].fingers, seen, strict=True)):
        return read
    return seen if seen.strip("-") else None
