"""Brighten a dim picture. The networks lose hands in the dark, and optical flow's limits are in grey levels."""

import cv2
import numpy as np

from tutor.tracking.body import Body
from tutor.tracking.landmarks import SHOULDERS
from tutor.tracking.regions import Region, positions
from tutor.video.frame import Frame

_SIDE = 40
_BRIGHTEST = 16
"""The brightest hundredth of the pixels that are sampled."""
_DIM, _WANTED = 100, 210
_MOST_GAIN = 6.0
_STEADY = 1.3
"""The gain changes only by this factor or more, since each change makes the hands look new."""


class Exposure:
    def __init__(self) -> None:
        self._gain = 1.0

    def lift(self, frame: Frame, body: Body | None) -> Frame:
        """Goes by the signer, where there is one, so that a lamp or a window behind them does not count."""
        region = Region(complex(frame.aspect / 2, 0.5), min(frame.aspect, 1))
        if body:
            region = Region(complex(positions(body.points[SHOULDERS]).mean()), 1.6 * body.shoulder_width)
        levels = region.cut(frame.rgb, _SIDE, sampling=cv2.INTER_NEAREST).max(axis=2).ravel()
        top = max(int(np.partition(levels, -_BRIGHTEST)[-_BRIGHTEST]), 1)
        wanted = min(_WANTED / top, _MOST_GAIN) if top < _DIM * (_STEADY if self._gain > 1 else 1) else 1.0
        if not 1 / _STEADY < wanted / self._gain < _STEADY:
            self._gain = wanted
        if self._gain == 1:
            return frame
        # The gain lifts the camera's noise too, which a slight blur calms.
        return Frame(
            frame.time, np.asarray(cv2.GaussianBlur(cv2.convertScaleAbs(frame.rgb, alpha=self._gain), (3, 3), 0))
        )
