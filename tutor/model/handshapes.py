"""The inventory of handshapes, under ASL-LEX's names where it has them."""

import re
from typing import NamedTuple

from tutor.text import mark, tr


class Handshape(NamedTuple):
    fingers: str
    """From the index to the little finger: 1 for straight, 0 for folded, and - for in between."""
    words: str
    how: str
    """What to tell a learner, as a clause."""
    read_as: str = ""
    """For one that is too rare for the reader to have learnt: the nearest that it knows."""


HANDSHAPES = {
    "1": Handshape("1000", mark("index finger straight"), mark("hold out your index finger")),
    "flat_1": Handshape(
        "-000", mark("index finger bent at its base"), mark("hold out your index finger, bent at its base")
    ),
    "curved_1": Handshape("-000", mark("index finger curved"), mark("curve your index finger, and fold the others")),
    "bent_1": Handshape("-000", mark("index finger hooked"), mark("hook your index finger, and fold the others")),
    "d": Handshape(
        "1---",
        mark("index finger straight, the others round to the thumb"),
        mark("hold up your index finger, and round the others to your thumb"),
    ),
    "g": Handshape(
        "-000",
        mark("index finger and thumb side by side, a little apart"),
        mark("hold out your index finger and thumb, a little apart"),
    ),
    "baby_o": Handshape(
        "-000",
        mark("index finger on the thumb, the others folded"),
        mark("pinch your index finger on your thumb, and fold the others"),
    ),
    "l": Handshape(
        "1000", mark("index finger and thumb out, in an L"), mark("make an L with your index finger and thumb")
    ),
    "curved_l": Handshape(
        "-000", mark("index finger and thumb curved"), mark("make a small C with your index finger and thumb")
    ),
    "bent_l": Handshape(
        "-000", mark("index finger hooked, thumb out"), mark("hook your index finger, with your thumb out")
    ),
    "h": Handshape(
        "1100", mark("index and middle fingers together"), mark("hold out your index and middle fingers, together")
    ),
    "open_h": Handshape(
        "1100",
        mark("index and middle fingers together, thumb out"),
        mark("hold out two fingers together, with your thumb out"),
    ),
    "flat_h": Handshape(
        "--00",
        mark("index and middle fingers together, bent at their base"),
        mark("hold out two fingers together, bent at their base"),
    ),
    "r": Handshape("1100", mark("index and middle fingers crossed"), mark("cross your index and middle fingers")),
    "v": Handshape(
        "1100", mark("index and middle fingers spread, in a V"), mark("make a V with your index and middle fingers")
    ),
    "flat_v": Handshape(
        "--00", mark("index and middle fingers spread, bent at their base"), mark("make a V, bent at the fingers' base")
    ),
    "curved_v": Handshape(
        "--00", mark("index and middle fingers spread and curved"), mark("make a V, and curve its two fingers")
    ),
    "bent_v": Handshape("--00", mark("index and middle fingers hooked"), mark("make a V, and hook its two fingers")),
    "p": Handshape(
        "1-00",
        mark("index finger straight, middle finger forward, thumb between"),
        mark("hold your index finger straight and your middle finger forward, with your thumb between"),
    ),
    "3": Handshape(
        "1100", mark("thumb, index and middle fingers spread"), mark("spread your thumb, index and middle fingers")
    ),
    "w": Handshape("1110", mark("three fingers spread"), mark("hold up three fingers, spread")),
    "4": Handshape("1111", mark("four fingers spread, thumb in"), mark("spread four fingers, with your thumb in")),
    "5": Handshape("1111", mark("open hand, fingers spread"), mark("spread all five fingers")),
    "flatspread_5": Handshape(
        "----", mark("fingers spread, bent at their base"), mark("spread your fingers, bent at their base")
    ),
    "curved_5": Handshape(
        "----", mark("fingers spread and curved, like a claw"), mark("spread and curve your fingers, like a claw")
    ),
    "open_b": Handshape("1111", mark("flat hand, thumb out"), mark("make a flat hand, with your thumb out")),
    "closed_b": Handshape("1111", mark("flat hand, thumb in"), mark("make a flat hand, with your thumb in")),
    "flat_b": Handshape(
        "----", mark("flat hand, bent at the fingers' base"), mark("make a flat hand, bent at the fingers' base")
    ),
    "c": Handshape("----", mark("hand curved in a C"), mark("curve your fingers and thumb into a C")),
    "o": Handshape(
        "----", mark("fingers round to the thumb, in an O"), mark("round your fingers to your thumb, in an O")
    ),
    "flat_o": Handshape(
        "----", mark("straight fingers pinched on the thumb"), mark("pinch all your fingertips on your thumb")
    ),
    "e": Handshape(
        "----", mark("fingertips curled down to the thumb"), mark("curl your fingertips down to your thumb")
    ),
    "s": Handshape(
        "0000", mark("fist, thumb across the fingers"), mark("make a fist, with your thumb across the fingers")
    ),
    "a": Handshape("0000", mark("fist, thumb at the side or up"), mark("make a fist, with your thumb at its side")),
    "f": Handshape(
        "-111",
        mark("index finger on the thumb, the others straight"),
        mark("touch your index finger to your thumb, with the others straight"),
    ),
    "8": Handshape(
        "1-11",
        mark("middle finger on the thumb, the others straight"),
        mark("touch your middle finger to your thumb, with the others straight"),
    ),
    "open_8": Handshape(
        "1-11", mark("open hand, middle finger forward"), mark("spread your fingers, and bend the middle one forward")
    ),
    "i": Handshape("0001", mark("little finger straight"), mark("hold out your little finger")),
    "y": Handshape("0001", mark("thumb and little finger out"), mark("hold out your thumb and little finger")),
    "horns": Handshape(
        "1001", mark("index and little fingers straight"), mark("hold out your index and little fingers")
    ),
    "ily": Handshape(
        "1001", mark("thumb, index and little fingers out"), mark("hold out your thumb, index and little fingers")
    ),
    "open_a": Handshape("0000", mark("fist, thumb out"), mark("make a fist, with your thumb out"), "a"),
    "b": Handshape("1111", mark("flat hand, thumb alongside"), mark("make a flat hand"), "open_b"),
    "cupped_b": Handshape(
        "----", mark("flat hand, a little cupped"), mark("hold your fingers together, a little cupped"), "flat_b"
    ),
    "flat_c": Handshape(
        "----",
        mark("straight fingers over the thumb, apart"),
        mark("hold your straight fingers over your thumb, apart"),
        "flat_b",
    ),
    "flat_4": Handshape(
        "----",
        mark("four fingers bent at their base, thumb in"),
        mark("bend four fingers at their base, with your thumb in"),
        "flat_b",
    ),
    "curved_4": Handshape(
        "----",
        mark("four fingers spread and curved, thumb in"),
        mark("spread and curve four fingers, with your thumb in"),
        "curved_5",
    ),
    "bent_5": Handshape(
        "----", mark("fingers spread and hooked"), mark("spread your fingers, and hook them"), "curved_5"
    ),
    "open_e": Handshape(
        "----", mark("four fingers hooked, thumb out"), mark("hook four fingers, with your thumb out"), "e"
    ),
    "curved_h": Handshape(
        "--00",
        mark("index and middle fingers together and curved"),
        mark("curve your index and middle fingers, together"),
        "flat_h",
    ),
    "flat_open_h": Handshape(
        "--00",
        mark("two fingers bent at their base, thumb out"),
        mark("bend two fingers at their base, with your thumb out"),
        "flat_h",
    ),
    "open_n": Handshape(
        "--00",
        mark("two fingers over the thumb, apart"),
        mark("hold your index and middle fingers over your thumb, apart"),
        "flat_h",
    ),
    "flat_n": Handshape(
        "--00",
        mark("two fingers pinched on the thumb"),
        mark("pinch your index and middle fingers on your thumb"),
        "flat_h",
    ),
    "flat_m": Handshape(
        "---0",
        mark("three fingers bent at their base"),
        mark("bend three fingers at their base, over your thumb"),
        "flat_b",
    ),
    "bent_3": Handshape(
        "--00",
        mark("two fingers hooked, thumb out"),
        mark("hook your index and middle fingers, with your thumb out"),
        "bent_v",
    ),
    "closed_x": Handshape(
        "-000",
        mark("thumb on the hooked index finger"),
        mark("press your thumb on your hooked index finger, as if holding a key"),
        "baby_o",
    ),
    "t": Handshape(
        "-000",
        mark("fist, thumb under the index finger"),
        mark("make a fist, with your thumb between your index and middle fingers"),
        "a",
    ),
    "n": Handshape(
        "--00",
        mark("fist, thumb under two fingers"),
        mark("make a fist, with your thumb between your middle and ring fingers"),
        "s",
    ),
    "m": Handshape(
        "---0",
        mark("fist, thumb under three fingers"),
        mark("make a fist, with your thumb between your ring and little fingers"),
        "s",
    ),
    "6": Handshape(
        "111-",
        mark("little finger on the thumb, the others straight"),
        mark("touch your little finger to your thumb, with the others straight"),
        "w",
    ),
    "7": Handshape(
        "11-1",
        mark("ring finger on the thumb, the others straight"),
        mark("touch your ring finger to your thumb, with the others straight"),
        "8",
    ),
    "open_f": Handshape(
        "-111",
        mark("index finger over the thumb, the others straight"),
        mark("hold your index finger over your thumb, with the others straight"),
        "f",
    ),
    "relaxed": Handshape("----", mark("loose open hand"), mark("keep your fingers loose"), "5"),
}
READ_HANDSHAPES = tuple(name for name, shape in HANDSHAPES.items() if not shape.read_as)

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
