"""Still hands of ASL's letters and digits: `asl-letters`, and frames of WLASL's and the amateurs' letters."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from research.amateurs import read_amateurs
from research.datasets import train_split
from tutor.model.geometry import FLIP_X, in_palms, palm_axes
from tutor.model.landmarks import FINGERS, FINGERTIPS, LITTLE_KNUCKLE, Array, Landmarks, found
from tutor.model.signing import DOMINANT
from tutor.signing.extract import extract_signing
from tutor.signing.stroke import stroke_of

TEST_SOURCE = "aslnow"
STILL_LETTERS = "ABCDEFGHIKLMNOPQRSTUVWXY"
_SHAPES = "a closed_b c d e f g h i p l m n o p g r s t h v w bent_1 y  o 1 v 3 4 5 w 7 8 f"
SHAPE_OF = dict(zip(f"{STILL_LETTERS}0123456789", _SHAPES.split(), strict=True))
_DOUBTFUL = {"nejohnson": "MNOPRX", "kevin": "EMNUX"}
"""By the data's own notes."""
_POINTING_ACROSS, _CURLING_ACROSS = list("GHPQ"), list("CO")
_SAMPLED = np.linspace(0.3, 0.7, 4)


class Stills(NamedTuple):
    hands: Array
    """(n, 21, 3) right hands from the wrist, in palm sizes."""
    labels: Array
    sources: Array
    people: Array

    def where(self, chosen: Array) -> "Stills":
        return Stills(*(part[chosen] for part in self))

    def of(self, sources: Collection[str]) -> "Stills":
        return self.where(np.isin(self.sources, list(sources)))

    def without(self, sources: Collection[str]) -> "Stills":
        return self.where(~np.isin(self.sources, list(sources)))

    @property
    def letters(self) -> "Stills":
        return self.where(np.isin(self.labels, list(STILL_LETTERS)))

    def from_the_front(self) -> "Stills":
        """With the letters that were filmed from the signer's side, or of the other hand, mirrored."""
        hands = self.hands
        thumb_side = palm_axes(hands)[:, 0, 0] + (hands[:, FINGERTIPS[0], 0] - hands[:, LITTLE_KNUCKLE, 0]) / 2
        curl = (hands[:, FINGERTIPS[1:]] - hands[:, FINGERS[1:, 0]])[..., 0].mean(axis=1)
        inwards = np.where(np.isin(self.labels, _POINTING_ACROSS), hands[:, FINGERTIPS[1], 0], thumb_side)
        inwards = np.where(np.isin(self.labels, _CURLING_ACROSS), thumb_side + 3 * curl, inwards)
        return self._replace(hands=np.where(inwards[:, None, None] < 0, hands * FLIP_X, hands))


class LetterTake(NamedTuple):
    letter: str
    source: str
    person: str
    landmarks: Landmarks


@cache
def read_stills(data: Path) -> Stills:
    with np.load(data / "asl-letters" / "letters.npz") as arrays:
        rows = list(zip(*(arrays[name] for name in ("hands", "label", "source", "person")), strict=True))
    for letter, source, person, landmarks in letter_takes(data):
        hands = stroke_of(extract_signing(landmarks)).hands[:, DOMINANT]
        hands = hands[np.round(_SAMPLED * (len(hands) - 1)).astype(int)]
        rows += [(hand, letter, source, person) for hand in in_palms(hands[found(hands)]) if letter in SHAPE_OF]
    kept = [
        (hand, label, source, f"{source} {person}")
        for hand, label, source, person in rows
        if label not in _DOUBTFUL.get(source, "")
    ]
    return Stills(*map(np.array, zip(*kept, strict=True)))


def letter_takes(data: Path) -> list[LetterTake]:
    """Whole takes, from WLASL's `train` split and from one amateur."""
    clips = [clip for clip in train_split(data) if len(clip.gloss) == 1]
    return [LetterTake(clip.gloss.upper(), "wlasl", clip.signer, clip.landmarks) for clip in clips] + [
        LetterTake(take.gloss, "amateur", "", take.landmarks) for take in read_amateurs(data) if len(take.gloss) == 1
    ]
