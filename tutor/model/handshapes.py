"""The inventory of handshapes, under ASL-LEX's names. Those of under eight of its signs are left out."""

import re
from typing import NamedTuple

from tutor.text import mark, tr


class Handshape(NamedTuple):
    fingers: str
    """From the index to the little finger: 1 for straight, 0 for folded, and - for in between."""
    words: str


HANDSHAPES = {
    "1": Handshape("1000", mark("index finger straight")),
    "flat_1": Handshape("-000", mark("index finger bent at its base")),
    "curved_1": Handshape("-000", mark("index finger curved")),
    "bent_1": Handshape("-000", mark("index finger hooked")),
    "d": Handshape("1---", mark("index finger straight, the others round to the thumb")),
    "g": Handshape("-000", mark("index finger and thumb side by side, a little apart")),
    "baby_o": Handshape("-000", mark("index finger on the thumb, the others folded")),
    "l": Handshape("1000", mark("index finger and thumb out, in an L")),
    "curved_l": Handshape("-000", mark("index finger and thumb curved")),
    "bent_l": Handshape("-000", mark("index finger hooked, thumb out")),
    "h": Handshape("1100", mark("index and middle fingers together")),
    "open_h": Handshape("1100", mark("index and middle fingers together, thumb out")),
    "flat_h": Handshape("--00", mark("index and middle fingers together, bent at their base")),
    "r": Handshape("1100", mark("index and middle fingers crossed")),
    "v": Handshape("1100", mark("index and middle fingers spread, in a V")),
    "flat_v": Handshape("--00", mark("index and middle fingers spread, bent at their base")),
    "curved_v": Handshape("--00", mark("index and middle fingers spread and curved")),
    "bent_v": Handshape("--00", mark("index and middle fingers hooked")),
    "p": Handshape("1-00", mark("index finger straight, middle finger forward, thumb between")),
    "3": Handshape("1100", mark("thumb, index and middle fingers spread")),
    "w": Handshape("1110", mark("three fingers spread")),
    "4": Handshape("1111", mark("four fingers spread, thumb in")),
    "5": Handshape("1111", mark("open hand, fingers spread")),
    "flatspread_5": Handshape("----", mark("fingers spread, bent at their base")),
    "curved_5": Handshape("----", mark("fingers spread and curved, like a claw")),
    "open_b": Handshape("1111", mark("flat hand, thumb out")),
    "closed_b": Handshape("1111", mark("flat hand, thumb in")),
    "flat_b": Handshape("----", mark("flat hand, bent at the fingers' base")),
    "c": Handshape("----", mark("hand curved in a C")),
    "o": Handshape("----", mark("fingers round to the thumb, in an O")),
    "flat_o": Handshape("----", mark("straight fingers pinched on the thumb")),
    "e": Handshape("----", mark("fingertips curled down to the thumb")),
    "s": Handshape("0000", mark("fist, thumb across the fingers")),
    "a": Handshape("0000", mark("fist, thumb at the side or up")),
    "f": Handshape("-111", mark("index finger on the thumb, the others straight")),
    "8": Handshape("1-11", mark("middle finger on the thumb, the others straight")),
    "open_8": Handshape("1-11", mark("open hand, middle finger forward")),
    "i": Handshape("0001", mark("little finger straight")),
    "y": Handshape("0001", mark("thumb and little finger out")),
    "horns": Handshape("1001", mark("index and little fingers straight")),
    "ily": Handshape("1001", mark("thumb, index and little fingers out")),
}

_FINGERS = (mark("index finger"), mark("middle finger"), mark("ring finger"), mark("little finger"))
_STATES = {"1": mark("straight: {fingers}"), "0": mark("folded: {fingers}")}


def is_handshape(value: str) -> bool:
    """Whether it names one, or is only the `Handshape.fingers` of one that could not be named."""
    return value in HANDSHAPES or bool(re.fullmatch("[01-]{4}", value))


def fingers_of(handshape: str | None) -> str:
    return HANDSHAPES[handshape].fingers if handshape in HANDSHAPES else handshape or "----"


def handshape_in_words(handshape: str) -> str:
    if handshape in HANDSHAPES:
        return tr(HANDSHAPES[handshape].words)
    named = {
        state: [tr(name) for name, own in zip(_FINGERS, handshape, strict=True) if own == state] for state in _STATES
    }
    return "; ".join(tr(_STATES[state], fingers=", ".join(fingers)) for state, fingers in named.items() if fingers)
