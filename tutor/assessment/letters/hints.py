"""What to change in a held letter. The letter's own take says what it should be."""

import numpy as np

from tutor.assessment.hints import direction_in_words
from tutor.assessment.letters.forms import LetterForm
from tutor.assessment.letters.postures import (
    FINGERS_WAY,
    FINGERS_WEIGHTS,
    LEARNT,
    PALM,
    Postures,
    finger_direction,
    reaches,
)
from tutor.engines.handshape.network import HandshapeNetwork
from tutor.model.feedback import Hint, Parameter
from tutor.model.geometry import in_palms, length, palm_axes, unit
from tutor.model.handshapes import fingers_of
from tutor.model.landmarks import FINGER_NAMES, FINGERS, FINGERTIPS, LITTLE_KNUCKLE, Array, found
from tutor.model.landmarks import PALM as PALM_POINTS
from tutor.model.message import Message
from tutor.model.signing import DOMINANT, OTHER
from tutor.model.wording import SENTENCES
from tutor.signing.ability import FLAT_HAND

_SAME_SHAPE, _NAMED_SHAPE, _SURELY_THE_SHAPE = 0.6, 0.7, 0.88
"""Cosines of the network's vectors."""
_HALF_OPEN, _PLAINLY_OFF = 0.76, 0.27
"""Of a fingertip's reach, beside a flat hand's."""
_TURNED_AWAY, _POINTING_AWAY, _ELSEWHERE = -0.35, 0.25, 0.33
_KEY_FINGERS = {"h": (1, 2), "v": (1, 2), "r": (1, 2), "p": (0, 2), "d": (0, 2), "1": (1,), "bent_1": (1,), "i": (0, 4)}
_KEY_FINGERS |= {"y": (0, 4), "f": (0, 1), "w": (0, 4), **dict.fromkeys("ceo", (0, 1, 2, 3, 4))}
"""What the hint for a shape is about, where that is not only the thumb."""
_GAPS = {"thumb": (0,), "pinch": (0, 1), "spread": (1, 2)}
"""What a hint can speak of in a shape that has no name, with the fingers that each is about."""


class HeldLetter:
    """An attempt's hold beside the nearest form of the letter that was expected."""

    def __init__(
        self, postures: Postures, weights: Array, form: LetterForm, kind: Array, network: HandshapeNetwork
    ) -> None:
        self._form, self._kind, self._network = form, kind, network
        self._is_left = bool(weights @ postures.is_left > weights.sum() / 2)
        both = found(postures.hands[:, OTHER])
        self._is_paired = form.contact is not None and weights[both].sum() > 0.3 * weights.sum()
        kept = both if self._is_paired else np.ones_like(both)
        self._hands, self._vectors, self._contact = (
            np.average(own[kept], axis=0, weights=weights[kept] + 1e-9)
            for own in (in_palms(postures.hands), postures.vectors, postures.contacts())
        )

    @property
    def has_the_shape(self) -> bool:
        return self._likeness(DOMINANT) > _SAME_SHAPE

    @property
    def has_the_fingers(self) -> bool:
        """Whether no finger is plainly straighter or more bent, so that any fault is in what a camera sees badly."""
        return not self._odd_fingers(DOMINANT).any()

    def hint(self) -> Hint:
        """The one change that matters most."""
        if self._form.contact is not None and not self._is_paired:
            return Hint(Parameter.HANDS, Message.of("hands.both", seen=True), OTHER, tuple(PALM_POINTS))
        if not self.has_the_shape:
            return self._shape_hint(DOMINANT)
        if self._is_paired and self._likeness(OTHER) < _SAME_SHAPE:
            return self._shape_hint(OTHER)
        return self.turn_hint() or self._contact_hint() or self.path_hint() or self._turn_or_shape_hint()

    def path_hint(self) -> Hint | None:
        if drawing := self._form.drawing:
            message = Message.of("letter.draw", spot=FINGER_NAMES[drawing.finger])
            return Hint(Parameter.MOVEMENT, message, points=(int(FINGERTIPS[drawing.finger]),))
        return None

    def turn_hint(self, pointing: float = _POINTING_AWAY, palm: float = _TURNED_AWAY) -> Hint | None:
        """Where the hand is turned further from every kind of the letter than these cosines allow."""
        if self._form.drawing:
            return None
        kinds, made = self._form.vectors[:, DOMINANT], self._vectors[DOMINANT]
        fingers, own = (vector[..., FINGERS_WAY] / FINGERS_WEIGHTS for vector in (kinds, made))
        if min(length(fingers).min(), length(own)) > 0.4 and (unit(fingers) @ unit(own)).max() < pointing:
            code, way = "fingers.point", finger_direction(self._form.hands[DOMINANT]) * (1, 1, 0.5)
        elif (unit(kinds[:, PALM]) @ unit(made[PALM])).max() < palm:
            code, way = "palm", palm_axes(self._form.hands[DOMINANT])[2]
        else:
            return None
        message = Message.of(code, direction=direction_in_words(way, self._is_left))
        return Hint(Parameter.ORIENTATION, message, points=tuple(PALM_POINTS))

    def _turn_or_shape_hint(self) -> Hint:
        turned = self._likeness(DOMINANT) > _SURELY_THE_SHAPE and self.turn_hint(0.75, 0.5)
        return turned or self._shape_hint(DOMINANT)

    def _likeness(self, hand: int) -> float:
        return float(unit(self._vectors[hand, LEARNT]) @ unit(self._kind[hand, LEARNT]))

    def _odd_fingers(self, hand: int) -> Array:
        """(4,) 1 for a finger to straighten, -1 for one to bend, and 0."""
        off = reaches(self._form.hands[hand]) - reaches(self._hands[hand])
        return np.sign(off) * (np.abs(off) > _PLAINLY_OFF)

    def _shape_hint(self, hand: int) -> Hint:
        message, fingers = self._shape_message(hand)
        if self._is_paired:
            message = Message.of(message.code, **message.values, side="left" if self._is_left != hand else "right")
        return Hint(Parameter.HANDSHAPE, message, hand, tuple(FINGERS[list(fingers)].ravel().tolist()))

    def _shape_message(self, hand: int) -> tuple[Message, tuple[int, ...]]:
        wanted, made, odd = self._form.hands[hand], self._hands[hand], self._odd_fingers(hand)
        cosines = self._network.centres @ unit(self._kind[hand, LEARNT])
        shape = self._network.shapes[cosines.argmax()] if cosines.max() > _NAMED_SHAPE else ""
        key = f"shape.{shape}" if f"shape.{shape}" in SENTENCES else ""
        states = np.array(list(fingers_of(shape or None)))
        plain = {"fingers.more": (odd > 0) & (states == "1"), "fingers.fold": (odd < 0) & (states == "0")}
        plain["fingers.fold"] &= reaches(made) > _HALF_OPEN
        plain |= {} if key else {"fingers.less": odd < 0, "fingers.more": odd > 0}
        code, chosen = max(plain.items(), key=lambda pair: pair[1].sum())
        if key and not chosen.any():
            return Message(key), _KEY_FINGERS.get(shape, (0,))
        if not chosen.any():
            offs = dict(zip(_GAPS, _gaps(wanted) - _gaps(made), strict=True))
            name = max(offs, key=lambda name: abs(offs[name]))
            return Message(f"{name}.{'more' if offs[name] > 0 else 'less'}"), _GAPS[name]
        fingers = (np.flatnonzero(chosen) + 1).tolist()
        return Message.of(code, fingers=[FINGER_NAMES[finger] for finger in fingers]), tuple(fingers)

    def _contact_hint(self) -> Hint | None:
        if self._form.contact is None:
            return None
        off = self._contact - self._form.contact
        if abs(off[-1]) > _ELSEWHERE:
            return Hint(
                Parameter.LOCATION, Message("gap.less" if off[-1] > 0 else "gap.more"), points=tuple(PALM_POINTS)
            )
        if length(off[2:4]) < _ELSEWHERE / 2:
            return None
        point = int(length(FLAT_HAND[:, :2] - self._form.contact[2:4]).argmin())
        spot = "palm" if point % 4 == 1 or not point else FINGER_NAMES[(point - 1) // 4]
        return Hint(Parameter.LOCATION, Message.of("letter.contact", spot=spot), OTHER, (point,))


def _gaps(hand: Array) -> Array:
    """As in `_GAPS`."""
    thumb, index, middle = hand[FINGERTIPS[:3]]
    return np.minimum(
        length(np.stack([thumb - hand[LITTLE_KNUCKLE], thumb - index, 1.5 * (index - middle)])), (2, 0.8, 2)
    )
