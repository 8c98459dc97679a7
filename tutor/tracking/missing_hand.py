"""Notice movement that no tracked hand explains: it may be a missing hand coming into view."""

import cv2
import numpy as np

from tutor.model.landmarks import ELBOWS, SHOULDERS, WRISTS, Array
from tutor.tracking.body import Body
from tutor.tracking.flow import grey_patch
from tutor.tracking.regions import Region, positions
from tutor.video.frame import Frame

# Shoulder widths.
_WATCHED_WIDTH = 1.3
_ARM_WIDTH = 0.35

_SIDE = 40
_NEARBY = np.ones((3, 3), np.uint8)
_CHANGED_LEVELS = 20
_CHANGED_SHARE = 0.004


class MissingHandWatcher:
    """Watches where the body network last put a missing hand, or the picture's edge nearest to there."""

    def __init__(self, frame: Frame, body: Body, side: int) -> None:
        size = _WATCHED_WIDTH * body.shoulder_width
        x, y = np.clip(body.points[WRISTS[side], :2], size / 4, np.array([frame.aspect, 1]) - size / 4)
        self._region = Region(complex(x, y), size)
        patch = grey_patch(frame.rgb, self._region, _SIDE)
        # Any shade that was near a pixel is no news there: a swaying body only shifts its own edges.
        self._darkest = cv2.erode(patch, _NEARBY).astype(np.int16) - _CHANGED_LEVELS
        self._lightest = cv2.dilate(patch, _NEARBY).astype(np.int16) + _CHANGED_LEVELS
        self._watched = np.ones((_SIDE, _SIDE), np.uint8)

    def ignore_arm(self, body: Body, side: int, hand: Array) -> None:
        """Stop watching what an arm, with its (21, 3) hand, now covers."""
        joints = body.points[[SHOULDERS[side], ELBOWS[side]]]
        inside = self._region.from_picture(positions(np.concatenate([joints, hand]))) * _SIDE
        line = np.stack([inside.real, inside.imag], axis=1).astype(np.int32)
        cv2.polylines(self._watched, [line], False, (0,), round(_ARM_WIDTH / _WATCHED_WIDTH * _SIDE))

    def sees_movement(self, frame: Frame) -> bool:
        patch = grey_patch(frame.rgb, self._region, _SIDE)
        changed = (patch < self._darkest) | (patch > self._lightest)
        return np.count_nonzero(changed & self._watched) > _CHANGED_SHARE * _SIDE**2
