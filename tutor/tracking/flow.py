"""Carry points from the frame where a network measured them to later frames, by optical flow."""

import cv2
import numpy as np

from tutor.model.landmarks import Array
from tutor.tracking.regions import Region, positions

_SIDE = 80
_WINDOW = (11, 11)
_PYRAMID_LEVELS = 2


def grey_patch(rgb: Array, region: Region, side: int) -> Array:
    """(side, side) uint8. Pixels to spare are averaged, to calm a camera's noise."""
    if region.size * len(rgb) < 2 * side:
        return cv2.cvtColor(region.cut(rgb, side), cv2.COLOR_RGB2GRAY)
    grey = cv2.cvtColor(region.cut(rgb, 2 * side, sampling=cv2.INTER_NEAREST), cv2.COLOR_RGB2GRAY)
    return cv2.resize(grey, (side, side), interpolation=cv2.INTER_AREA)


class Keyframe:
    """Points and how they looked. Flow always starts from here, so its errors never add up."""

    def __init__(self, rgb: Array, region: Region, places: Array) -> None:
        self._region = region
        self._patch = grey_patch(rgb, region, _SIDE)
        inside = region.from_picture(places) * _SIDE
        self._starts = np.stack([inside.real, inside.imag], axis=1).astype(np.float32)

    def follow(self, rgb: Array, expected: complex = 0j) -> tuple[Array, Array]:
        """Each point's complex shift, and how unlike itself it looks there, in grey levels (255 if lost)."""
        patch = grey_patch(rgb, self._region.moved(expected), _SIDE)
        ends, status, mismatch = cv2.calcOpticalFlowPyrLK(
            self._patch,
            patch,
            self._starts,
            self._starts.copy(),
            winSize=_WINDOW,
            maxLevel=_PYRAMID_LEVELS,
            minEigThreshold=1e-6,  # Smooth skin is to be followed too.
        )
        followed = status[:, 0] > 0
        shifts = np.where(followed, positions(ends - self._starts), 0) / _SIDE * self._region.across
        return shifts + expected, np.where(followed, mismatch[:, 0], 255)


def median(values: Array) -> float:
    """The upper median: many times quicker than numpy's on a few values."""
    return float(np.sort(values)[len(values) // 2])


def common_shift(shifts: Array) -> complex:
    return complex(median(shifts.real), median(shifts.imag))
