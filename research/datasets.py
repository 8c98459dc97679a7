"""The landmark sets: a `clips.csv` index beside `part<N>.npz` arrays of hands."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from tutor.errors import FileError
from tutor.model.landmarks import BODY_POINTS, SHOULDERS, Array, Landmarks
from tutor.model.lexicon import Example
from tutor.model.signing import Signing
from tutor.signing.extract import extract_signing
from tutor.signing.unseen import NotSeenError

_UNITS_PER_HEIGHT = 1000
_MISSING = -32768
_USUAL_FPS = 30  # The sets recorded no frame rates.


@dataclass(frozen=True)
class Clip:
    """One row of a landmark set."""

    name: str
    gloss: str
    variant: str
    family: str
    """Glosses linked by identical clips. Two of a family are never negatives for each other."""
    also_glossed: tuple[str, ...]
    signer: str
    split: str
    folder: Path
    row: dict[str, str]

    @property
    def sign(self) -> tuple[str, str]:
        return self.gloss, self.variant

    @property
    def landmarks(self) -> Landmarks:
        first, frames = int(self.row["first_frame"]), int(self.row["frames"])
        stored = _part(self.folder / f"part{self.row['part']}.npz")[first : first + frames]
        x, y, width = (float(self.row[column]) for column in ("neck_x", "neck_y", "shoulder_width"))
        body = np.full((frames, BODY_POINTS, 3), np.nan, dtype=np.float32)
        body[:, SHOULDERS] = [(x + width / 2, y, 0), (x - width / 2, y, 0)]
        return Landmarks(
            times=np.arange(frames) / _USUAL_FPS,
            hands=unpacked(stored),
            body=body / _UNITS_PER_HEIGHT,
            frame_wh=(int(self.row["frame_width"]), _UNITS_PER_HEIGHT),
        )

    @cached_property
    def example(self) -> Example:
        return Example.of(self.name, self.landmarks)

    @cached_property
    def signing(self) -> Signing | None:
        """None where too little of the hands was seen."""
        try:
            return extract_signing(self.landmarks)
        except NotSeenError:
            return None


@cache
def read_clips(folder: Path) -> dict[str, Clip]:
    """A landmark set's clips by name."""
    return {
        row["clip"]: Clip(
            name=row["clip"],
            gloss=row["gloss"],
            variant=row["variant"],
            family=row.get("family", row["gloss"]),
            also_glossed=tuple(filter(None, row.get("also_glossed", "").split(";"))),
            signer=row["signer"],
            split=row.get("split", ""),
            folder=folder,
            row=row,
        )
        for row in read_rows(folder / "clips.csv")
    }


def read_wlasl(data: Path) -> dict[str, Clip]:
    return read_clips(data / "wlasl-hands")


def train_split(data: Path) -> list[Clip]:
    """The only clips that anything may be trained, tuned or chosen on."""
    return [clip for clip in read_wlasl(data).values() if clip.split == "train"]


def by_sign(clips: Iterable[Clip]) -> dict[tuple[str, str], list[Clip]]:
    signs = defaultdict(list)
    for clip in clips:
        signs[clip.sign].append(clip)
    return signs


def takes_by_sign(clips: Sequence[Clip]) -> tuple[list[list[Signing]], list[str]]:
    """Each sign's takes, and its family."""
    signs = by_sign(clip for clip in clips if clip.signing).values()
    return [[clip.signing for clip in takes if clip.signing] for takes in signs], [takes[0].family for takes in signs]


def unpacked(stored: Array) -> Array:
    """A data set's whole numbers as frame heights, with NaN for what is missing."""
    return np.where(stored == _MISSING, np.nan, stored.astype(np.float32)) / _UNITS_PER_HEIGHT


def read_rows(path: Path) -> list[dict[str, str]]:
    """One of the data folder's own tables."""
    if not path.is_file():
        raise FileError(path, "is missing. Name the folder that holds wlasl-hands and protocols with --data")
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def _part(path: Path) -> Array:
    with np.load(path) as arrays:
        return arrays["hands"]
