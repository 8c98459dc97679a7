"""Draws landmarks as lines on black squares, one square for each frame."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from tutor.model.landmarks import Array

_PADDING = 0.06
_SMALLEST_AREA = 0.1
_SUBPIXEL_BITS = 3


class Stroke(NamedTuple):
    points: Array
    """(frames, n, 2) a line through them in each frame. A frame with a NaN is left empty."""
    shade: int
    thickness: int = 2


class Area(NamedTuple):
    """A square to crop to."""

    centre: Array
    """(2,), or (frames, 1, 2) for one that follows its subject."""
    side: float


def focus_area(points: Array) -> Area:
    """The padded square around every one of (..., 2) points. Nothing is cut off: there is no picture's edge here."""
    points = points[np.isfinite(points).all(axis=-1)]
    if not len(points):
        return Area(np.zeros(2), 1)
    low, high = points.min(axis=0), points.max(axis=0)
    return Area((low + high) / 2, max(float((high - low).max()), _SMALLEST_AREA) * (1 + 2 * _PADDING))


def draw(strokes: Iterable[Stroke], area: Area, frames: int, side: int) -> Array:
    """(frames, side, side) uint8. Later strokes cover earlier ones."""
    # The frames lie below each other on one canvas, so that one call draws a stroke on them all.
    canvas = np.zeros((frames * side, side), dtype=np.uint8)
    below = np.arange(frames)[:, None, None] * (0, side)
    for points, shade, thickness in strokes:
        pixels = np.clip(((points - area.centre) / area.side + 0.5) * side, 2, side - 3) + below
        lines: Sequence[Array] = (pixels[np.isfinite(pixels).all(axis=(1, 2))] * 2**_SUBPIXEL_BITS).astype(np.int32)
        cv2.polylines(canvas, lines, False, (shade,), thickness, cv2.LINE_8, _SUBPIXEL_BITS)
    return canvas.reshape(frames, side, side)
