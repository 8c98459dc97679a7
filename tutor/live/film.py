"""The pictures of one attempt, for its replay. They are only ever in memory."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from tutor.model.landmarks import Array, Landmarks
from tutor.video.frame import Frame

_TALLEST, _QUALITY = 480, 80
_SHORTEST_STEP = 0.028
"""Seconds, so that a fast camera costs no more than a usual one."""


@dataclass(frozen=True, eq=False)
class Film:
    times: Array
    """(frames,) on the camera's clock."""
    jpegs: list[Array]

    def rgb_at(self, time: float) -> Array:
        """The nearest picture."""
        rgb = cv2.imdecode(self.jpegs[int(np.abs(self.times - time).argmin())], cv2.IMREAD_COLOR)
        assert rgb is not None
        return rgb


class Filmed(NamedTuple):
    film: Film
    clip: Landmarks


class Filming:
    """Keeps the frames of the sign that is under way, and no others."""

    def __init__(self) -> None:
        self._jpegs: dict[float, Array] = {}

    def follow(self, frame: Frame, signing: bool) -> None:
        if not signing:
            self._jpegs.clear()
        elif frame.time - next(reversed(self._jpegs), -np.inf) >= _SHORTEST_STEP:
            scale = _TALLEST / len(frame.rgb)
            rgb = cv2.resize(frame.rgb, None, fx=scale, fy=scale) if scale < 1 else frame.rgb
            self._jpegs[frame.time] = cv2.imencode(".jpg", rgb, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1]

    def cut(self) -> Film | None:
        """Hand over the sign that has just ended."""
        jpegs, self._jpegs = self._jpegs, {}
        return Film(np.array(list(jpegs)), list(jpegs.values())) if jpegs else None
