"""Colours by hue and saturation, looked up in tables over 32,768 colour cells."""

import cmath
import math
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from tutor.model.landmarks import Array
from tutor.tracking.gloves.palette import Rgb

_LEVELS = 32
CELLS = _LEVELS**3

VIVID = 0.3
"""Below this saturation a hue is not to be trusted."""
_LEAST_CHROMA = 0.09
"""In dark pixels, less than this is a camera's noise."""
_HUE_REACH = 24.0
_PALEST, _DARKEST = 0.55, 0.25
"""Shares of a colour's own saturation and value that highlights and shadows may leave."""
_PURE_REACH, _PURE_SATURATION, _PURE_VALUE = 10.0, 0.8, 0.45
_SKIN_HUE = 20


def _to_hsv(rgb: Array) -> Array:
    return cv2.cvtColor(np.asarray(rgb, np.float32).reshape(1, -1, 3) / 255, cv2.COLOR_RGB2HSV)[0]


_CELL_RGB = np.indices((_LEVELS,) * 3, np.float32).reshape(3, -1).T * 8 + 3.5
HUE, SATURATION, VALUE = np.ascontiguousarray(_to_hsv(_CELL_RGB).T)
_HAS_HUE = SATURATION * VALUE > _LEAST_CHROMA
_TINT = (SATURATION * np.exp(1j * np.radians(HUE))).astype(np.complex64)


def cells_of(rgb: Array) -> Array:
    """(height, width) each pixel's colour cell."""
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR555).view(np.uint16)[..., 0]


def shrunk(rgb: Array, scale: float) -> Array:
    """A smaller picture, of pixels picked and not averaged, since a blend of two colours can pass for a third."""
    height, width = rgb.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(rgb, size, interpolation=cv2.INTER_NEAREST) if scale < 1 else rgb


def crowding(cells: Array) -> Array:
    """(CELLS,) how many of these pixels are in each cell or beside it."""
    counts = np.bincount(cells.ravel(), minlength=CELLS).astype(np.int32)
    for step in 1, _LEVELS, _LEVELS**2:
        counts, alone = counts.copy(), counts
        counts[step:] += alone[:-step]
        counts[:-step] += alone[step:]
    return counts


def hue_turn(first: Array | float, second: Array | float) -> Array:
    """Degrees from `second` to `first`, the short way round: red lies on both sides of zero."""
    turn = np.subtract(first, second)
    return turn - 360 * np.rint(turn / 360)


def _like_skin(hue: Array | float, saturation: Array | float, value: Array | float) -> Array:
    """Whether a bare hand, light or dark, could look so."""
    return (np.abs(hue_turn(hue, 12)) < 30) & (saturation > 0.1) & (saturation < 0.66) & (value > 0.15)


def _reach(hue: Array) -> Array:
    """How far these hues may be from a glove's and still count. Near skin's hue, not far."""
    return np.abs(hue_turn(hue, _SKIN_HUE)).clip(_PURE_REACH, _HUE_REACH)


SKIN_CELLS = _like_skin(HUE, SATURATION, VALUE)
_REACH = _reach(HUE)


@dataclass(frozen=True)
class Colour:
    hue: float
    """Degrees."""
    saturation: float
    value: float

    @classmethod
    def of(cls, rgb: Rgb | Array) -> Self:
        return cls(*_to_hsv(np.array(rgb))[0].tolist())

    @classmethod
    def mean_of(cls, cells: Array) -> Self:
        return cls.of(_CELL_RGB[cells.ravel()].mean(axis=0))

    @classmethod
    def commonest(cls, cells: Array) -> Self:
        """The colour that covers most of these pixels, in light and shade."""
        cells = cells.ravel()[:: cells.size // 200 + 1]
        seeds = [cls.mean_of(cell) for cell in cells[:: len(cells) // 9 + 1]]
        return cls.mean_of(cells[max((seed.covers(cells) for seed in seeds), key=np.count_nonzero)])

    @property
    def rgb(self) -> Rgb:
        hsv = np.array([[[self.hue % 360, self.saturation, self.value]]], np.float32)
        red, green, blue = np.rint(cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB)[0, 0] * 255).astype(int).tolist()
        return red, green, blue

    @property
    def tint(self) -> complex:
        """Hue and saturation as a point in the unit disc."""
        return cmath.rect(self.saturation, math.radians(self.hue))

    @property
    def is_vivid(self) -> bool:
        return self.saturation >= VIVID and self.saturation * self.value > 1.5 * _LEAST_CHROMA

    @property
    def is_skin(self) -> bool:
        return bool(_like_skin(self.hue, self.saturation, self.value))

    def covers(self, cells: Array | slice = slice(None)) -> Array:
        """Which cells are this colour. White, grey and black have no hue, so they go by lightness."""
        saturation, value = SATURATION[cells], VALUE[cells]
        if self.is_vivid:
            strong = (saturation >= _PALEST * self.saturation) & (saturation * _PALEST <= self.saturation)
            strong &= value >= _DARKEST * self.value
            return (np.abs(hue_turn(HUE[cells], self.hue)) < _REACH[cells]) & strong & _HAS_HUE[cells]
        alike = np.abs(_TINT[cells] - np.complex64(self.tint)) * value < 0.04 + 0.07 * value
        return alike & (value > 0.55 * self.value - 0.06) & (value < 1.45 * self.value + 0.06)

    def resembles(self, other: "Colour") -> bool:
        return bool(self.covers(cells_of(np.array([[other.rgb]], np.uint8))).all())

    def towards(self, other: "Colour", share: float) -> "Colour":
        return Colour(
            (self.hue + share * float(hue_turn(other.hue, self.hue))) % 360,
            self.saturation + share * (other.saturation - self.saturation),
            self.value + share * (other.value - self.value),
        )


_WHOLE_HUE = np.rint(HUE).astype(np.intp) % 360


def label_tables(colours: list[Colour]) -> tuple[Array, Array]:
    """(CELLS,) uint8 twice: each cell's colour by the nearest hue, counted from 1, or else 0.

    The first takes in what shade and blur make of a colour. The second has only what is unmistakably that colour.
    """
    hues, saturations, values = np.array([(c.hue, c.saturation, c.value) for c in colours], np.float32).T
    gaps = np.abs(hue_turn(np.arange(360)[:, None], hues))
    nearest, gap = gaps.argmin(axis=1), gaps.min(axis=1)
    saturation = SATURATION / saturations.clip(0.01)[nearest].take(_WHOLE_HUE)
    value = VALUE / values.clip(0.01)[nearest].take(_WHOLE_HUE)
    loose, pure = (
        np.where(gap < reach, nearest + 1, 0).astype(np.uint8).take(_WHOLE_HUE)
        for reach in (_reach(np.arange(360)), _PURE_REACH)
    )
    loose *= _HAS_HUE & (saturation > _PALEST) & (value > _DARKEST)
    return loose, pure * ((loose > 0) & (saturation > _PURE_SATURATION) & (value > _PURE_VALUE))
