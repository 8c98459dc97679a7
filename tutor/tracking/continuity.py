"""Tells a tracker when what it remembers belongs to another stream."""

import math

from tutor.video.frame import Frame


class Continuity:
    def __init__(self) -> None:
        self._time, self._wh = -math.inf, (0, 0)

    def breaks_at(self, frame: Frame) -> bool:
        """Whether the clock has gone back, or the picture has changed its size, since the frame before."""
        broken = frame.time < self._time or frame.wh != self._wh
        self._time, self._wh = frame.time, frame.wh
        return broken
