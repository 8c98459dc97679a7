"""What a form of a sign is: its parts, the values that each can have, and those in plain words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from tutor.model.handshapes import HANDSHAPES, handshape_in_words, is_handshape
from tutor.text import mark, tr

FREE = "free"
"""What a teacher gives a part that may vary. It is then left out of the likeness too, where that can be done."""


class Part(StrEnum):
    HANDS = "hands"
    HANDSHAPE = "handshape"
    PLACE = "place"
    CONTACT = "contact"
    MOVEMENT = "movement"
    REPEAT = "repeat"
    DIRECTION = "direction"
    PALM = "palm"


HEAD_PLACES = ("forehead", "eye", "cheek", "mouth", "chin")
TRUNK_PLACES = ("neck", "chest", "stomach")
BROAD_PLACES = {"head": HEAD_PLACES, "trunk": TRUNK_PLACES}
"""Each stands for one of its places, where that is not known more closely."""
BODY_PLACES = (*BROAD_PLACES, *HEAD_PLACES, *TRUNK_PLACES)
PLACES_IN_FRONT = ("front", "hand", "space")
"""Their height is free. `front` is either of the others."""
DIRECTIONS = ("across", "aside", "down", "up", "back", "forward")
"""Along and against x, y and z of `Signing.hands`, so they hold for either dominant hand."""

LABELS = {
    Part.HANDS: mark("Hands"),
    Part.HANDSHAPE: mark("Handshape"),
    Part.PLACE: mark("Place"),
    Part.CONTACT: mark("Contact"),
    Part.MOVEMENT: mark("Path"),
    Part.REPEAT: mark("How often"),
    Part.DIRECTION: mark("Direction"),
    Part.PALM: mark("Palm"),
}
WORDS: dict[Part, dict[str, str]] = {
    Part.HANDS: {
        "one": mark("one hand"),
        "two": mark("both hands"),
        "alike": mark("both hands, alike"),
        "base": mark("one hand acting on the other"),
    },
    Part.HANDSHAPE: {name: shape.words for name, shape in HANDSHAPES.items()},
    Part.PLACE: {
        "head": mark("at the head"),
        "forehead": mark("at the forehead"),
        "eye": mark("at the eye"),
        "cheek": mark("at the cheek or nose"),
        "mouth": mark("at the mouth"),
        "chin": mark("at the chin"),
        "trunk": mark("on the body"),
        "neck": mark("at the neck"),
        "chest": mark("on the chest"),
        "stomach": mark("on the stomach"),
        "arm": mark("on the other arm"),
        "front": mark("in front of the body, at any height"),
        "hand": mark("on the other hand, at any height"),
        "space": mark("in the space in front, at any height"),
    },
    Part.CONTACT: {"touch": mark("touching"), "apart": mark("without touching")},
    Part.MOVEMENT: {
        "still": mark("in one place"),
        "moving": mark("along a path"),
        "straight": mark("in a straight line"),
        "curved": mark("in a curve"),
        "circle": mark("in a circle"),
        "zigzag": mark("to and fro, or in a zigzag"),
    },
    Part.REPEAT: {"once": mark("once"), "repeated": mark("repeated")},
    Part.DIRECTION: {
        "across": mark("moving across the body"),
        "aside": mark("moving out to the side"),
        "down": mark("moving down"),
        "up": mark("moving up"),
        "back": mark("moving towards the body"),
        "forward": mark("moving forward"),
    },
    Part.PALM: {
        "across": mark("palm facing across the body"),
        "aside": mark("palm facing out to the side"),
        "down": mark("palm down"),
        "up": mark("palm up"),
        "back": mark("palm facing the signer"),
        "forward": mark("palm facing forward"),
    },
}

Parts = tuple[tuple[Part, str], ...]
"""Values by part, in a form that can be compared and hashed."""


@dataclass(frozen=True)
class Description:
    """A part that has no value is free: it is neither said nor checked."""

    read: Mapping[Part, str] = field(default_factory=dict)
    """What the takes surely show."""
    confidences: Mapping[Part, float] = field(default_factory=dict)
    """From 0 to 1, of each part that the reader gave."""
    given: Mapping[Part, str] = field(default_factory=dict)
    """What a teacher or a dictionary says in its place."""

    def __getitem__(self, part: Part) -> str | None:
        value = self.given.get(part) or self.read.get(part)
        return value if value and (is_handshape(value) if part == Part.HANDSHAPE else value in WORDS[part]) else None

    def is_freed(self, part: Part) -> bool:
        return self.given.get(part) == FREE

    def in_words(self) -> str:
        return "; ".join(in_words(part, value) for part in Part if (value := self[part]))


def in_words(part: Part, value: str) -> str:
    return handshape_in_words(value) if part == Part.HANDSHAPE else tr(WORDS[part][value])
