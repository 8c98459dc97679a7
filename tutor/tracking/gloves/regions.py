"""Finds the coloured regions of eight-colour gloves, while the light changes and despite the room's own colours."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from tutor.model.landmarks import Array
from tutor.tracking.gloves.colours import Colour, cells_of, crowding, hue_turn, label_tables, shrunk
from tutor.tracking.gloves.palette import Palette
from tutor.video.frame import Frame

_SHOULDER_PIXELS = 105
"""The picture is shrunk to about this. A fingertip is then five pixels wide."""
_REACH = 1.7
"""Shoulder widths to either side of the neck."""

# Square shoulder widths.
_SMALLEST, _LARGEST = 0.0004, 0.05
_ROOM = 0.04
"""A shade that covers more than this is no part of a glove."""
_ROOM_FRINGE = 0.008
"""Nor is one that covers this much and is only roughly a glove's colour."""

_TABLE_SECONDS = 0.25
_ADAPTING, _TELLING = 0.3, 0.2
_MOST_DRIFT = 20.0
"""Degrees. Any further, and a colour could wander onto its neighbour."""


class Patch(NamedTuple):
    """One region, in the picture. Lengths are in frame heights."""

    centre: complex
    area: float
    purity: float
    """The share of it that is unmistakably its colour."""
    pixels: Array
    """The colour cells around it."""


class RegionFinder:
    def __init__(self, palette: Palette) -> None:
        self._calibrated = [Colour.of(colour) for colour in palette.colours]
        self.reset()

    def reset(self) -> None:
        self.colours = list(self._calibrated)
        self._table_at = -math.inf
        self._worn: dict[int, list[Array]] = {}

    def find(self, frame: Frame, neck: complex, shoulders: float) -> list[list[Patch]]:
        """Each colour's regions, likeliest first."""
        height = len(frame.rgb)
        left = min(max(0, round((neck.real - _REACH * shoulders) * height)), frame.wh[0] - 1)
        right = max(left + 1, round((neck.real + _REACH * shoulders) * height))
        cells = cells_of(shrunk(frame.rgb[:, left:right], _SHOULDER_PIXELS / (shoulders * height)))
        pixel = 1 / len(cells)
        square = (shoulders / pixel) ** 2
        if frame.time - self._table_at >= _TABLE_SECONDS:
            self._adapt()
            loose, pure = label_tables(self.colours)
            crowd = crowding(cells[::2, ::2]) * np.float32(4 / square)
            self._pure = pure * (crowd < _ROOM)
            self._table = np.maximum(self._pure, loose * (crowd < _ROOM_FRINGE))
            self._table_at = frame.time
        labels = self._table.take(cells)
        # Parting neighbours of different colours lets one pass find the regions of all eight.
        parted = labels.copy()
        for here, beyond in _NEIGHBOURS:
            parted[here] *= (labels[here] == labels[beyond]) | (labels[beyond] == 0)
        found: list[list[Patch]] = [[] for _ in self.colours]
        for outline in cv2.findContours(parted, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if len(outline) < 4:
                continue
            moments = cv2.moments(outline)
            area = moments["m00"] + len(outline) / 2 + 1  # An outline runs through its pixels' middles.
            if moments["m00"] and _SMALLEST < area / square < _LARGEST:
                x, y, across, down = cv2.boundingRect(outline)
                centre = complex(moments["m10"], moments["m01"]) / moments["m00"]
                label, around = parted[outline[0, 0, 1], outline[0, 0, 0]], cells[y : y + down, x : x + across]
                purity = min(1, np.count_nonzero(self._pure.take(around) == label) / area)
                found[label - 1].append(Patch(centre * pixel + left / height, area * pixel**2, purity, around))
        return [sorted(patches, key=lambda patch: -patch.area * (patch.purity + 0.1)) for patches in found]

    def confirm(self, colour: int, patch: Patch) -> None:
        """This region was on a hand, so it shows how its colour looks in the present light."""
        if patch.purity > _TELLING:
            self._worn.setdefault(colour, []).append(patch.pixels.ravel())

    def _adapt(self) -> None:
        for index, pixels in self._worn.items():
            cells = np.concatenate(pixels)
            cells = cells[self._table[cells] == index + 1]
            if len(cells):
                moved = self.colours[index].towards(Colour.mean_of(cells), _ADAPTING)
                first = self._calibrated[index]
                if abs(hue_turn(moved.hue, first.hue)) < _MOST_DRIFT and moved.saturation > 0.7 * first.saturation:
                    self.colours[index] = moved
        self._worn = {}


_NEIGHBOURS = [
    (np.s_[:, :-1], np.s_[:, 1:]),
    (np.s_[:-1], np.s_[1:]),
    (np.s_[:-1, :-1], np.s_[1:, 1:]),
    (np.s_[:-1, 1:], np.s_[1:, :-1]),
]
