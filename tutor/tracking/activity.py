"""Where in the picture something moves, from a thumbnail taken ten times a second."""

import math

import cv2
import numpy as np

from tutor.model.landmarks import Array
from tutor.video.frame import Frame

_ROWS = 64
_INTERVAL = 0.095
_CHANGED_LEVELS = 14
_NEARBY = np.ones((2, 2), np.uint8)

# The space in which a person signs, in shoulder widths from their head.
_ASIDE, _ABOVE, _BELOW = 1.1, 0.5, 2.1


class Activity:
    def __init__(self) -> None:
        self.time = -math.inf
        """Of the last thumbnail."""
        self._thumbnail: Array | None = None
        self._changed: Array = np.zeros((_ROWS, 1), bool)

    def update(self, frame: Frame) -> bool:
        """Returns whether a new thumbnail was due."""
        if frame.time - self.time < _INTERVAL:
            return False
        columns = max(round(_ROWS * frame.aspect), 1)
        sampled = cv2.resize(frame.rgb, (2 * columns, 2 * _ROWS), interpolation=cv2.INTER_NEAREST)
        thumbnail = cv2.resize(sampled, (columns, _ROWS), interpolation=cv2.INTER_AREA)
        before = thumbnail if self._thumbnail is None else self._thumbnail
        changed = np.maximum.reduce(cv2.split(cv2.absdiff(thumbnail, before))) > _CHANGED_LEVELS
        # A swaying body changes thin lines along its edges, and a hand whole patches.
        self._changed = cv2.erode(changed.view(np.uint8), _NEARBY).view(bool)
        self._thumbnail, self.time = thumbnail, frame.time
        return True

    def around(self, head: complex, width: float) -> float:
        """The square shoulder widths that changed in the signing space of a person with shoulders this wide."""
        return np.count_nonzero(self._changed[_space(head, width)]) / (width * _ROWS) ** 2

    def busiest_beside(self, head: complex, width: float) -> float | None:
        """The x of most change outside that person's space, if any."""
        by_column = self._changed.sum(axis=0)
        by_column[_space(head, width)[1]] = 0
        return (int(by_column.argmax()) + 0.5) / _ROWS if by_column.any() else None


def _space(head: complex, width: float) -> tuple[slice, slice]:
    top, bottom, left, right = (
        max(round((centre + reach * width) * _ROWS), 0)
        for centre, reach in ((head.imag, -_ABOVE), (head.imag, _BELOW), (head.real, -_ASIDE), (head.real, _ASIDE))
    )
    return slice(top, bottom), slice(left, right)
