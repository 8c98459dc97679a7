"""The colours of a pair of gloves, and how they are written in a tracker's name. No heavy library is needed."""

import re
from dataclasses import dataclass
from typing import Self

from tutor.errors import TutorError
from tutor.text import mark, tr

Rgb = tuple[int, int, int]

GLOVES = "gloves"
PATTERN: dict[str, Rgb] = {
    "yellow": (240, 215, 20),
    "blue": (25, 65, 230),
    "red": (225, 20, 25),
    "turquoise": (15, 205, 220),
    "pink": (235, 30, 170),
    "lime": (125, 225, 20),
    "violet": (135, 30, 225),
    "green": (15, 185, 75),
}
"""The printed page's, spread over every hue but skin's: left wrist, right wrist, thumb to little finger, palm."""

_PATTERN_NAME = "eight"


@dataclass(frozen=True)
class Palette:
    colours: tuple[Rgb, ...] = ()
    """As the camera sees them: eight, or those of plain gloves. With none, plain gloves are found unaided."""

    @property
    def is_eight(self) -> bool:
        return len(self.colours) == len(PATTERN)

    @property
    def tracker_name(self) -> str:
        listed = "-".join(bytes(colour).hex() for colour in self.colours)
        return f"{GLOVES}={listed}" if listed else GLOVES

    @classmethod
    def named(cls, tracker_name: str) -> Self:
        listed = tracker_name.partition("=")[2].lower()
        if listed == _PATTERN_NAME:
            return cls(EIGHT_COLOURS.colours)
        codes = listed.split("-") if listed else []
        if len(codes) not in (0, 1, 2, len(PATTERN)) or not all(re.fullmatch("[0-9a-f]{6}", c) for c in codes):
            message = mark(
                "'{name}' does not give gloves' colours. Write gloves=eight, or one, two or eight colours as the "
                "calibration screen shows them, such as gloves=3fd050-c2185b."
            )
            raise TutorError(tr(message, name=tracker_name))
        return cls(tuple((int(code[:2], 16), int(code[2:4], 16), int(code[4:], 16)) for code in codes))


EIGHT_COLOURS = Palette(tuple(PATTERN.values()))
