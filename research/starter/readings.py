"""Compares a blind reading of the figure's strips with the notations that they were drawn from."""

import zlib
from itertools import pairwise
from pathlib import Path

import numpy as np

from research.datasets import read_rows
from research.starter.checks import Outcome
from tutor.guide.performance import Performance
from tutor.guide.showing import performance_of
from tutor.model.description import HEAD_PLACES
from tutor.model.geometry import length
from tutor.model.landmarks import FINGERTIPS, PALM
from tutor.model.lexicon import Lexicon, Sign
from tutor.model.notated_parts import places_in
from tutor.model.notation import ARM_SPOTS, BODY_SPOTS, NOWHERE, TWIN, parse
from tutor.model.signing import DOMINANT

READINGS = Path(__file__).with_name("readings.csv")
_FIRST_TAUGHT = 100
_FAMILIES = {
    "fist": "s a t",
    "thumb": "open_a",
    "index": "1 d",
    "bent-index": "flat_1 curved_1 bent_1 closed_x",
    "L": "l",
    "index-and-thumb": "g curved_l bent_l baby_o closed_x",
    "two-together": "h open_h r",
    "two-spread": "v 3 p",
    "two-bent": "flat_h flat_v curved_v bent_v curved_h flat_open_h open_n flat_n bent_3",
    "three": "w 6 flat_m",
    "flat": "open_b closed_b b cupped_b",
    "bent-flat": "flat_b flat_c flat_4 flat_m cupped_b",
    "spread": "4 5 relaxed",
    "claw": "curved_5 flatspread_5 curved_4 bent_5 e open_e",
    "C": "c flat_c",
    "O": "o flat_o",
    "one-down": "f 8 7 6 open_8 open_f",
    "little": "i",
    "Y": "y",
    "horns": "horns ily",
}
"""What a reader chooses among, with the handshapes that each covers."""
_WAYS = ("inwards", "outwards"), ("down", "up"), ("back", "forward")
_A_MOVE, _A_LOOP, _A_TWIST = 0.07, 0.25, 2.6


def compare_readings(starter: Lexicon, table: Path = READINGS) -> dict[str, Outcome]:
    """A reading of another notation than today's counts as wrong."""
    rows = {row["gloss"]: row for row in read_rows(table)}
    agreed = {sign.gloss: _agreement(sign, rows.get(sign.gloss, {})) for sign in starter.words.signs}
    parts = {part: Outcome.of({word: own[part] for word, own in agreed.items()}) for part in agreed["hello"]}
    whole = {word: all(own.values()) for word, own in agreed.items()}
    first = dict(list(whole.items())[:_FIRST_TAUGHT])
    return parts | {"all three": Outcome.of(whole), f"the first {_FIRST_TAUGHT}": Outcome.of(first)}


def checksum(notation: str) -> str:
    return f"{zlib.crc32(notation.encode()):08x}"


def _agreement(sign: Sign, row: dict[str, str]) -> dict[str, bool]:
    notation = sign.examples[0].notation
    row = row if row.get("notation") == checksum(notation) else {}
    return {
        "handshape": parse(notation)[0].dominant[0].shape in _FAMILIES.get(row.get("handshape", ""), "").split(),
        "place": row.get("place") in _places(notation),
        "movement": row.get("movement") in _movements(notation, performance_of(sign, sign.examples[0])),
    }


def _places(notation: str) -> set[str]:
    """A hand that touches must be read there. One that is only near may be read at the next place too."""
    places = places_in(notation)
    postures = [posture for segment in parse(notation) for posture in segment.dominant + segment.other]
    for posture in postures:
        place = BODY_SPOTS[posture.place][1] if posture.place in BODY_SPOTS else ""
        if place == "head":
            places.add("cheek")
        elif place in HEAD_PLACES and not posture.touches:
            places.update(HEAD_PLACES[max(HEAD_PLACES.index(place) - 1, 0) : HEAD_PLACES.index(place) + 2])
        elif posture.place == TWIN:
            places.add("hand")
        elif posture.place in ("wrist", *ARM_SPOTS):
            places.add("arm")
    touches = any(posture.touches for posture in postures)
    return places if touches or places & set(HEAD_PLACES) else places | {"space"}


def _movements(notation: str, performance: Performance) -> set[str]:
    """Each that the dominant hand plainly makes."""
    made = set()
    for segment in parse(notation):
        made |= {segment.flourish.kind} if segment.flourish else set()
        made |= {"fingers"} if segment.wiggles or len({posture.shape for posture in segment.dominant}) > 1 else set()
        made |= (
            {"tap"} if segment.dominant[-1].touches and not segment.flourish and len(segment.dominant) > 1 else set()
        )
    if made & {"circle", "shake"}:
        return made
    limb = performance.limbs[DOMINANT].at(list(performance.moments))
    points = limb.points()
    for first, last in {*pairwise(range(len(points))), (0, len(points) - 1)}:
        for way in (points[last] - points[first])[np.array([PALM, FINGERTIPS])].mean(axis=1):
            plain = np.flatnonzero(np.abs(way) > max(_A_MOVE, length(way) / 2))
            made |= {_WAYS[axis][int(way[axis] < 0)] for axis in plain}
        made |= {"twist"} if (limb.axes[first] * limb.axes[last]).sum() < _A_TWIST else set()
    is_loop = any(posture.arc != NOWHERE for posture in parse(notation)[0].dominant)
    made |= {"circle"} if is_loop and length((points[-1] - points[0])[PALM].mean(axis=0)) < _A_LOOP else set()
    return made or {"none"}
