"""What tells two signs apart."""

from contextlib import suppress
from typing import NamedTuple

from tutor.errors import TutorError
from tutor.model.description import BROAD_PLACES, Part, in_words
from tutor.model.handshapes import HANDSHAPES, fingers_of
from tutor.model.lexicon import Sign
from tutor.model.notated_parts import parts_of

_PLAINEST_FIRST = (Part.HANDSHAPE, Part.PLACE, Part.HANDS, Part.MOVEMENT, Part.DIRECTION, Part.PALM, Part.REPEAT)
_MAY_BE = {
    **BROAD_PLACES,
    "front": ("hand", "space"),
    "two": ("alike", "base"),
    "moving": ("straight", "curved", "circle", "zigzag"),
}


class Difference(NamedTuple):
    part: Part
    words: tuple[str, str]
    """What each sign has there."""


def differences(first: Sign, second: Sign) -> list[Difference]:
    """The parts that are known of both and surely differ, the plainest first."""
    one, other = known_parts(first, in_full=True), known_parts(second, in_full=True)
    return [
        Difference(part, (in_words(part, one[part]), in_words(part, other[part])))
        for part in _PLAINEST_FIRST
        if part in one and part in other and _differ(part, one[part], other[part])
    ]


def known_parts(sign: Sign, in_full: bool = False) -> dict[Part, str]:
    """Of the form that is taught. Only `in_full` is a take read where there is a notation, which is slower."""
    from tutor.assessment.take_description import describe_take  # The encoder would slow the launch.

    parts: dict[Part, str] = {}
    with suppress(TutorError):
        for form in sign.examples[: not sign.parts]:
            if in_full or not form.notation:
                description = describe_take(sign, form)[0]
                parts = {part: value for part in Part if (value := description[part])}
            parts |= parts_of(form.notation) if form.notation else {}
    return parts


def _differ(part: Part, one: str, other: str) -> bool:
    if part == Part.HANDSHAPE and not (one in HANDSHAPES and other in HANDSHAPES):
        return any({*states} == {"0", "1"} for states in zip(fingers_of(one), fingers_of(other), strict=True))
    return one != other and one not in _MAY_BE.get(other, ()) and other not in _MAY_BE.get(one, ())
