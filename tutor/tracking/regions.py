"""Rotated squares of a picture, which the networks look at.

Positions are complex numbers, x + iy in frame heights, so that one product turns and scales them.
"""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from tutor.model.landmarks import Array


def positions(points: Array) -> Array:
    """(..., 2 or 3) points as (...) complex positions."""
    return points[..., 0] + 1j * points[..., 1]


def shifted(points: Array, by: complex | Array) -> Array:
    """(points, 3) moved within the picture's plane, all alike or each by its own amount."""
    moved = points.copy()
    moved[:, 0] += np.real(by)
    moved[:, 1] += np.imag(by)
    return moved


@dataclass(frozen=True)
class Region:
    centre: complex
    across: complex
    """From the square's left edge to its right edge."""

    @classmethod
    def facing(cls, centre: complex, up: complex, size: float) -> Self:
        """The square whose top lies in the direction `up`."""
        return cls(complex(centre), complex(1j * np.exp(1j * np.angle(up)) * max(size, 1e-3)))

    @classmethod
    def around(cls, places: Array, up: complex, scale: float, rise: float = 0.0) -> Self:
        """A square `scale` times the bounds of complex `places`, moved up by `rise` of their height."""
        turn = 1j * np.exp(1j * np.angle(up))
        level = places / turn
        low, high = complex(level.real.min(), level.imag.min()), complex(level.real.max(), level.imag.max())
        extent = high - low
        centre = (low + high) / 2 - 1j * rise * extent.imag
        return cls.facing(centre * turn, up, scale * max(extent.real, extent.imag))

    @property
    def size(self) -> float:
        return abs(self.across)

    def distance_outside(self, aspect: float) -> float:
        """How far the centre is beyond the edge of a picture this wide. Negative inside it."""
        return max(-self.centre.real, self.centre.real - aspect, -self.centre.imag, self.centre.imag - 1)

    def moved(self, by: complex) -> "Region":
        return Region(self.centre + by, self.across)

    def scaled(self, by: float) -> "Region":
        return Region(self.centre, self.across * by)

    def resembles(self, other: "Region", shift: float, scale: float, degrees: float) -> bool:
        """Whether `other` is within these tolerances. Shift and scale are fractions of this region's size."""
        ratio = other.across / self.across
        return bool(
            abs(other.centre - self.centre) <= shift * self.size
            and abs(abs(ratio) - 1) <= scale
            and abs(np.angle(ratio, deg=True)) <= degrees
        )

    def cut(self, rgb: Array, side: int, border: int = cv2.BORDER_REPLICATE, sampling: int = cv2.INTER_LINEAR) -> Array:
        """(side, side, 3) uint8."""
        step = self.across * len(rgb) / side
        corner = (self.centre - self.across * (0.5 + 0.5j)) * len(rgb)
        to_picture = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
        flags = sampling | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(rgb, to_picture, (side, side), flags=flags, borderMode=border)

    def to_picture(self, inside: Array) -> Array:
        """Complex positions in the picture, from ones that run from 0 to 1 across this region."""
        return self.centre + (inside - (0.5 + 0.5j)) * self.across

    def from_picture(self, places: Array) -> Array:
        return (places - self.centre) / self.across + (0.5 + 0.5j)

    def points_to_picture(self, inside: Array) -> Array:
        """(points, 3) float32 in frame heights, from points in units of this region's side."""
        places = self.to_picture(positions(inside))
        return np.stack([places.real, places.imag, inside[:, 2] * self.size], axis=1).astype(np.float32)
