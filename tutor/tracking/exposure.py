"""Brighten a dim picture. The networks lose hands in the dark, and optical flow's limits are in grey levels."""

import cv2
import numpy as np

from tutor.model.landmarks import SHOULDERS
from tutor.tracking.body import Body
from tutor.tracking.regions import Region, positions
from tutor.video.frame import Frame

_SIDE = 40
_BRIGHTEST = 16
"""The brightest hundredth of the pixels that are sampled."""
_DIM, _WANTED = 100, 210
_MOST_GAIN = 6.0
_STEADY = 1.3
"""The gain changes only by this factor or more, since each change makes the hands look new."""
_SHADOW = 32
_OPEN_SHADOWS = (255 * np.sqrt(np.arange(256) / 255)).astype(np.uint8)


class Exposure:
    def __init__(self) -> None:
        self._gain = 1.0
        self._opens_shadows = False
        self._vain_searches = 0

    def lift(self, frame: Frame, body: Body | None) -> Frame:
        """The frame, brightened by the signer's light if there is one, so that a lamp behind them does not count."""
        region = Region(complex(frame.aspect / 2, 0.5), min(frame.aspect, 1))
        if body:
            region = Region(complex(positions(body.points[SHOULDERS]).mean()), 1.6 * body.shoulder_width)
        levels = region.cut(frame.rgb, _SIDE, sampling=cv2.INTER_NEAREST).max(axis=2).ravel()
        top = max(int(np.partition(levels, -_BRIGHTEST)[-_BRIGHTEST]), 1)
        wanted = min(_WANTED / top, _MOST_GAIN) if top < _DIM * (_STEADY if self._gain > 1 else 1) else 1.0
        if not 1 / _STEADY < wanted / self._gain < _STEADY:
            self._gain = wanted
        if body is None:
            # Against a window, a gain would only whiten the glare. Every other search opens the shadows instead.
            self._opens_shadows = self._vain_searches % 2 == 1 and bool(np.percentile(levels, 25) < _SHADOW)
        self._vain_searches = 0 if body else self._vain_searches + 1
        if self._opens_shadows:
            return Frame(frame.time, np.asarray(cv2.LUT(cv2.GaussianBlur(frame.rgb, (3, 3), 0), _OPEN_SHADOWS)))
        if self._gain == 1:
            return frame
        # The gain lifts the camera's noise too, which a slight blur calms.
        lifted = cv2.convertScaleAbs(frame.rgb, alpha=self._gain)
        return Frame(frame.time, np.asarray(cv2.GaussianBlur(lifted, (3, 3), 0)))
