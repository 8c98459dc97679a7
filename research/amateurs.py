"""The amateurs' takes: people at home webcams, with the upper body and the face's points."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from research.datasets import read_rows, unpacked
from tutor.model.landmarks import BODY_POINTS, Landmarks

NO_SIGN = "(no sign)"
_FOR_THRESHOLDS = ("traduttore/", "ayaanniaz/", "FowlDeadPool/")
_ASSUMED_FPS = 15


@dataclass(frozen=True)
class AmateurTake:
    collection: str
    gloss: str
    """What the person meant. Nobody has checked that they signed it rightly."""
    landmarks: Landmarks
    is_for_thresholds: bool
    """Whether it is of the half on which thresholds may be chosen. Figures come from the other."""


@cache
def read_amateurs(data: Path) -> list[AmateurTake]:
    rows = read_rows(data / "amateurs" / "takes.csv")
    with np.load(data / "amateurs" / "takes.npz") as arrays:
        hands, upper_body = unpacked(arrays["hands"]), unpacked(arrays["body"])
    body = np.pad(upper_body, ((0, 0), (0, BODY_POINTS - upper_body.shape[1]), (0, 0)), constant_values=np.nan)
    # One person made all but three of the takes of no sign, so their later half is held out too.
    no_signs = [row for row in rows if row["gloss"] == NO_SIGN]
    takes, later_no_signs = [], no_signs[len(no_signs) // 2 :]
    for row in rows:
        first, count = int(row["first_frame"]), int(row["frames"])
        frames, wh = slice(first, first + count), (int(row["frame_width"]), 1000)
        clip = Landmarks(np.arange(count) / _ASSUMED_FPS, hands[frames], body[frames], wh)
        is_for_thresholds = row["collection"].startswith(_FOR_THRESHOLDS) and row not in later_no_signs
        takes.append(AmateurTake(row["collection"], row["gloss"], clip, is_for_thresholds))
    return takes
