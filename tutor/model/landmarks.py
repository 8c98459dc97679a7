"""The one landmark type. Nothing downstream knows which tracker filled it in.

Every axis is in frame heights, so units are square: x runs right, y down and z away from the camera.
A hand's z is relative to its wrist. NaN marks what was not found. Sides are the signer's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, IntFlag, auto
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

LEFT, RIGHT = 0, 1
HAND_POINTS, BODY_POINTS, FACE_POINTS = 21, 33, 468

WRIST, INDEX_KNUCKLE, MIDDLE_KNUCKLE, LITTLE_KNUCKLE = 0, 5, 9, 17
FINGER_NAMES = ("thumb", "index", "middle", "ring", "little")
FINGERS = np.arange(1, HAND_POINTS).reshape(5, 4)
"""Each finger's points, from its base to its tip."""
FINGERTIPS = FINGERS[:, -1]
PALM = [WRIST, INDEX_KNUCKLE, MIDDLE_KNUCKLE, 13, LITTLE_KNUCKLE]
HAND_BONES = np.array([(WRIST if point % 4 == 1 else point - 1, point) for point in range(1, HAND_POINTS)])
"""(parent, child) of each bone, four to a finger."""

NOSE = 0
EYES, EARS, MOUTH = [2, 5], [7, 8], [9, 10]
SHOULDERS, ELBOWS, WRISTS = [11, 12], [13, 14], [15, 16]
BODY_TWINS = [0, 4, 5, 6, 1, 2, 3, *(point + 1 if point % 2 else point - 1 for point in range(7, BODY_POINTS))]
"""For each body point, the same point on the other side."""
_LONGEST_LEAP = 0.6
"""Of one person's neck between two frames, in shoulder widths."""


class Detail(IntEnum):
    """How much of a hand was measured, least first. The other points are only the tracker's guess."""

    OUTLINE = 1
    """The middle of its outline and some unnamed fingertips, without depth."""
    TIPS = 2
    """The five fingertips, the wrist and the palm, without depth."""
    JOINTS = 3


class Flaw(IntFlag):
    """What is wrong with a picture, through no fault of the signer's."""

    NONE = 0
    DARK = auto()
    BACKLIT = auto()
    UNEVEN_LIGHT = auto()
    SLOW = auto()
    FROZEN = auto()
    CROWDED = auto()
    """The signer has just taken another's place, or may not be the learner."""


@dataclass(frozen=True)
class Observation:
    """What a tracker saw in one frame."""

    time: float
    hands: Array
    """(2, 21, 3) float32: left, then right."""
    body: Array
    """(33, 3) float32. Points outside the picture are the tracker's estimate."""
    face: Array | None
    """(468, 3) float32, or None where the face was not asked for."""
    frame_wh: tuple[int, int]
    brightness: float
    """Mean luma of the picture, from 0 to 1."""
    detail: Detail = Detail.JOINTS
    flaws: Flaw = Flaw.NONE


@dataclass(frozen=True)
class Landmarks:
    """What a tracker saw in a clip."""

    times: Array
    """(frames,) float64 seconds, rising."""
    hands: Array
    """(frames, 2, 21, 3) float32: left, then right."""
    body: Array
    """(frames, 33, 3) float32."""
    frame_wh: tuple[int, int]
    face: Array | None = None
    """(frames, 468, 3) float32."""
    brightness: float | None = None
    """Median luma from 0 to 1, where the pixels were seen."""
    detail: Detail = Detail.JOINTS
    video: Path | None = None
    """The file that was tracked."""
    flaws: Array | None = None
    """(frames,) uint8 `Flaw`s, where the pixels were seen."""

    @classmethod
    def from_observations(cls, observations: Sequence[Observation]) -> Self:
        """Join at least one observation into a clip."""
        faces = [seen.face for seen in observations if seen.face is not None]
        return cls(
            times=np.array([seen.time for seen in observations], dtype=np.float64),
            hands=np.stack([seen.hands for seen in observations]),
            body=np.stack([seen.body for seen in observations]),
            frame_wh=observations[-1].frame_wh,
            face=np.stack(faces) if len(faces) == len(observations) else None,
            brightness=float(np.median([seen.brightness for seen in observations])),
            detail=min(seen.detail for seen in observations),
            flaws=np.array([seen.flaws for seen in observations], dtype=np.uint8),
        )

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, frames: slice | Array) -> Self:
        face, flaws = (None if part is None else part[frames] for part in (self.face, self.flaws))
        times, hands, body = self.times[frames], self.hands[frames], self.body[frames]
        return replace(self, times=times, hands=hands, body=body, face=face, flaws=flaws)

    @property
    def aspect(self) -> float:
        """The picture's width in frame heights."""
        return self.frame_wh[0] / self.frame_wh[1]

    @property
    def hands_found(self) -> Array:
        """(frames, 2) bool."""
        return found(self.hands)


def found(hands: Array) -> Array:
    """Which hands of (..., 21, 3) are there."""
    return ~np.isnan(hands[..., WRIST, 0])


def missing_points(count: int) -> Array:
    """(count, 3) for a part that was not found."""
    return np.full((count, 3), np.nan, np.float32)


def changes_signer(before: Array, after: Array) -> Array:
    """Which of (..., 33, 3) bodies are another person's than those of the frame before."""
    shoulders = np.stack([before[..., SHOULDERS, :2], after[..., SHOULDERS, :2]])
    widths = np.linalg.norm(shoulders[..., 0, :] - shoulders[..., 1, :], axis=-1)
    return np.linalg.norm((shoulders[1] - shoulders[0]).mean(axis=-2), axis=-1) > _LONGEST_LEAP * widths.max(axis=0)
