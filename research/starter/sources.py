"""Where the starter's forms come from, and whether a notation is the form that ASL-LEX codes."""

from functools import cache
from pathlib import Path

from research.datasets import read_rows
from tutor.model.description import HEAD_PLACES, TRUNK_PLACES, Part
from tutor.model.handshapes import HANDSHAPES, fingers_of
from tutor.model.notated_parts import handshapes_in, parts_of, places_in
from tutor.model.notation import TWIN, parse

WLASL, STILL_LETTERS, DRAWN_LETTERS = "WLASL", "letters", "drawn letters"
OTHER_SOURCES = {
    WLASL: "WLASL (Li, Rodriguez, Yu and Li, WACV 2020; academic, non-commercial use)",
    "negation": "Charles Butler, on the SignWriting List (signwriting.org, 1999)",
    "numbers": "ASL University (lifeprint.com) and The Parenting Patch (parentingpatch.com)",
}
LETTERS_CREDIT = (
    "A model-labelled description. Judged by hands from ASLNow!, Massey University and other open collections, "
    "and from WLASL (academic, non-commercial use)."
)
_ASL_LEX = "ASL-LEX 2.0 (Sehyr, Caselli, Cohen-Goldberg and Emmorey, 2021; CC BY-NC 4.0)"
_MAJOR_PLACES = {"Head": ("head", *HEAD_PLACES), "Body": TRUNK_PLACES, "Arm": ("arm", "hand"), "Hand": ("hand",)}
_RARE_SHAPES = {"stacked_5": "5", "spread_open_e": "curved_5", "k": "p", "spread_e": "bent_5"}


def credit_for(source: str, has_takes: bool) -> str:
    """For a form that has no template."""
    named = OTHER_SOURCES.get(source, _ASL_LEX)
    if has_takes:
        return f"Built from its model-labelled description, after {named}. Judged by that and a few takes of WLASL."
    return f"Built and judged from its model-labelled description alone, after {named}."


@cache
def asl_lex_entries(data: Path) -> dict[str, dict[str, str]]:
    """By name, the most frequent first."""
    rows = read_rows(data / "asl-lex" / "signs.csv")
    return {row["entry"].strip(): row for row in sorted(rows, key=lambda row: -float(row["frequency"] or 0))}


def is_as_coded(notation: str, row: dict[str, str]) -> bool:
    """Whether the first sign has the entry's number of hands, its major place, and its straight and folded fingers."""
    first = notation.split("|")[0]
    segment, coded = parse(first)[0], _RARE_SHAPES.get(row["handshape"], row["handshape"])
    # ASL-LEX codes no second hand where an arm is only leant on, or waits for a compound's next sign.
    on_arm = row["major_location"] == "Arm" or any(p.place in ("elbow", "forearm") for p in segment.other)
    same_hands = (
        on_arm
        or bool(row["handshape_2"])
        or (parts_of(first)[Part.HANDS] == "one") == (row["sign_type"] == "OneHanded")
    )
    places = places_in(first) | ({"hand", "space"} if segment.other or segment.dominant[0].place == TWIN else set())
    places |= {"space"} if not any(posture.touches for posture in segment.dominant) else set()
    same_place = bool(places & set(_MAJOR_PLACES.get(row["major_location"], ("space",))))
    return same_hands and same_place and coded in HANDSHAPES and any(_fit(coded, own) for own in handshapes_in(first))


def _fit(first: str, second: str) -> bool:
    """A finger may be bent in one and straight in the other, but the same ones are folded."""
    if first == HANDSHAPES[second].read_as:
        return True
    return all((one == "0") == (other == "0") for one, other in zip(fingers_of(first), fingers_of(second), strict=True))
