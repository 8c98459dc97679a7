"""One picture from a camera or a file."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

BLACK = 0.015
"""A picture less bright than this shows nothing at all."""
_LUMA = np.array([0.299, 0.587, 0.114]) / 255
_BRIGHTNESS_ROWS = 16
_USUAL_FRAME_SECONDS, _SHORTEST_FRAME_SECONDS = 1 / 24, 1 / 240


def thinning_step(frame_seconds: float) -> int:
    """The step through frames this far apart that gives the usual rate: 1 at 30 a second, and 2 at 50 or 60."""
    return max(1, int(_USUAL_FRAME_SECONDS / max(frame_seconds, _SHORTEST_FRAME_SECONDS)))


@dataclass(frozen=True)
class Frame:
    time: float
    """Seconds, by the frame's own timestamp."""
    rgb: NDArray[np.uint8]
    """(height, width, 3), contiguous, upright and with square pixels."""

    @property
    def wh(self) -> tuple[int, int]:
        return self.rgb.shape[1], self.rgb.shape[0]

    @property
    def aspect(self) -> float:
        """The picture's width in frame heights."""
        return self.rgb.shape[1] / self.rgb.shape[0]

    @property
    def brightness(self) -> float:
        """Mean luma from 0 to 1, over a sparse grid of pixels."""
        step = max(1, len(self.rgb) // _BRIGHTNESS_ROWS)
        return float((self.rgb[::step, ::step] @ _LUMA).mean())
