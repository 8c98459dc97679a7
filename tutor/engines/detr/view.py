"""What the detector is shown, and what it is to find. Boxes are left, top, right and bottom, in frame heights."""

from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

import cv2
import numpy as np

from tutor.model.body_frame import BodyFrame
from tutor.model.landmarks import Array, found
from tutor.model.signing import Signing, flip_hands
from tutor.video.encode import MAX_SHORT_SIDE
from tutor.video.reader import unconverted_frames

_SIDE = 2.3
"""In shoulder widths: from above the head to the waist."""
_BOX_MARGIN = 0.06
_SAME_MOMENT = 0.002


@dataclass(frozen=True)
class View:
    """A square around the signer. It may reach past the picture's edge."""

    centre: Array
    side: float

    @classmethod
    def of(cls, frame: BodyFrame, margin: float = 0) -> Self:
        return cls(frame.neck, frame.width * _SIDE * (1 + margin))

    def picture(self, rgb: Array, size: int) -> Array:
        """(size, size, 3) uint8."""
        scale = size / (self.side * len(rgb))
        shrink = min(scale, 1)  # Warping alone would skip pixels, and thin fingers with them.
        small = cv2.resize(rgb, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        matrix = np.column_stack([np.eye(2) * scale / shrink, size / 2 - self.centre * size / self.side])
        return cv2.warpAffine(small, matrix, (size, size), borderMode=cv2.BORDER_REPLICATE)

    def to_view(self, boxes: Array) -> Array:
        """(..., 4) boxes as shares of the square."""
        return (boxes - np.tile(self.centre, 2)) / self.side + 0.5

    def to_picture(self, boxes: Array) -> Array:
        return (boxes - 0.5) * self.side + np.tile(self.centre, 2)


def hand_boxes(signing: Signing, frame: BodyFrame) -> Array:
    """(frames, 4) around the raised hands. NaN where there is none."""
    hands = frame.to_picture(flip_hands(signing.hands) if signing.mirrored else signing.hands)
    points, margin = hands[..., :2].reshape(len(hands), -1, 2), _BOX_MARGIN * frame.width
    boxes = np.hstack([np.fmin.reduce(points, axis=1) - margin, np.fmax.reduce(points, axis=1) + margin])
    return np.where(found(hands).any(axis=1)[:, None], boxes, np.nan)


class Playhead:
    """Reads a video onwards, so that many stretches of it cost one pass."""

    def __init__(self, source: Path | BinaryIO) -> None:
        self._frames = unconverted_frames(source, MAX_SHORT_SIDE)
        self._time, self._convert = next(self._frames)

    def picture_at(self, time: float) -> Array:
        """The first frame still ahead that is no earlier than `time`, or else the last."""
        while self._time < time - _SAME_MOMENT and (following := next(self._frames, None)):
            self._time, self._convert = following
        return self._convert()


def spread(count: int, most: int) -> Array:
    """Up to `most` of `count` places, evenly spaced."""
    return np.unique(((np.arange(most) + 0.5) * count / most).astype(int))[:count]
