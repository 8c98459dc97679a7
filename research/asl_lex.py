"""ASL-LEX's coding of signs (Sehyr, Caselli, Cohen-Goldberg and Emmorey, 2021), in the values of our descriptions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from research.datasets import Clip, read_rows
from tutor.engines.embedding.heads import CLASSES
from tutor.model.description import HEAD_PLACES, TRUNK_PLACES, Part
from tutor.model.handshapes import READ_HANDSHAPES
from tutor.model.landmarks import Array
from tutor.model.signing import Signing

Coding = dict[Part, frozenset[str]]
"""The values that each part may have. A part that is not coded is left out."""

_HANDS = {"OneHanded": "one", "SymmetricalOrAlternating": "alike", "SymmetryViolation": "alike"}
_MINOR_PLACES = {
    "forehead": "Forehead HeadTop",
    "eye": "Eye",
    "cheek": "CheekNose",
    "mouth": "Mouth UpperLip",
    "chin": "Chin UnderChin",
    "neck": "Neck",
    "chest": "TorsoTop Clavicle Shoulder",
    "stomach": "TorsoMid TorsoBottom Waist Hips",
}
_MAJOR_PLACES = {"Head": HEAD_PLACES, "Body": TRUNK_PLACES, "Arm": ["arm"], "Hand": ["hand"], "Neutral": ["space"]}
_PATHS = {
    "None": "still",
    "Straight": "straight",
    "Curved": "curved",
    "Circular": "circle",
    "Z-shaped": "zigzag",
    "BackAndForth": "zigzag",
}
_ONE_HAND, _BOTH_HANDS = 0.15, 0.6


@cache
def read_codings(data: Path) -> dict[str, list[Coding]]:
    """Each word's forms. A compound has no part, since its first sign does not describe the whole."""
    return {word: [{} if row["handshape_2"] else _coding(row) for row in rows] for word, rows in _rows(data).items()}


def held_handshapes(data: Path) -> dict[str, str]:
    """For each word whose forms all keep one and the same handshape from start to end."""

    def held(row: dict[str, str]) -> str:
        return "" if row["handshape_2"] or "1" in (row["flexion_change"], row["spread_change"]) else row["handshape"]

    shapes = {word: set(map(held, rows)) for word, rows in _rows(data).items()}
    return {word: shape for word, (shape, *others) in shapes.items() if shape and not others}


def fitting_forms(forms: list[Coding], signing: Signing) -> list[Coding]:
    """Without those whose number of hands shows that the take is another form of the word."""
    share = signing.other_hand_share
    excluded = {"one"} if share > _BOTH_HANDS else {"alike"} if share < _ONE_HAND else set()
    return [form for form in forms if not form.get(Part.HANDS, frozenset()) & excluded]


def any_of(forms: list[Coding]) -> Coding:
    """For a take that shows one of these forms."""
    coded = [part for part in Part if forms and all(part in form for form in forms)]
    return {part: frozenset().union(*(form[part] for form in forms)) for part in coded}


def coded_clips(data: Path, clips: Iterable[Clip]) -> tuple[list[Signing], list[Coding]]:
    """The clips that show a sign, each with what its word's name says of it."""
    takes = [(clip.signing, read_codings(data).get(clip.gloss, [])) for clip in clips if clip.signing]
    return [signing for signing, _ in takes], [any_of(fitting_forms(forms, signing)) for signing, forms in takes]


def allowed_values(codings: Sequence[Coding], part: Part) -> Array:
    """(codings, classes) bool. All are allowed where the part is not coded."""
    return np.array([[value in coding.get(part, CLASSES[part]) for value in CLASSES[part]] for coding in codings])


def _rows(data: Path) -> dict[str, list[dict[str, str]]]:
    rows = defaultdict(list)
    for row in read_rows(data / "asl-lex" / "signs.csv"):
        rows[re.sub(r"_\d$", "", row["entry"]).replace("_", " ").lower()].append(row)
    return rows


def _coding(row: dict[str, str]) -> Coding:
    minor = {row["minor_location"], row["second_minor_location"]}
    values = {
        Part.HANDS: [_HANDS.get(row["sign_type"], "base")],
        Part.HANDSHAPE: {row["handshape"]} & set(READ_HANDSHAPES),
        Part.PLACE: [place for place, names in _MINOR_PLACES.items() if minor & set(names.split())]
        or _MAJOR_PLACES.get(row["major_location"], []),
        Part.CONTACT: ["touch" if row["contact"] == "1" else "apart"],
        Part.MOVEMENT: [_PATHS[row["movement"]]] if row["movement"] in _PATHS else [],
        Part.REPEAT: ["repeated" if row["repeated_movement"] == "1" else "once"],
    }
    return {part: frozenset(allowed) for part, allowed in values.items() if allowed}
