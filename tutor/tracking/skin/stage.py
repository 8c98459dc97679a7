"""The square of the picture in which a signer's hands move, and which of its skin is not always there.

Places on the stage are complex, in its own pixels. A face is always about `FACE` of them wide.
"""

import math

import cv2
import numpy as np

from tutor.model.landmarks import Array
from tutor.tracking.regions import Region
from tutor.tracking.skin.colour import SkinRange, cleaned, to_ycrcb
from tutor.tracking.skin.face import NECK, Face
from tutor.video.frame import Frame

FACE = 40
_SIDE = 6 * FACE
_HEAD_AXES, _HEAD_RISE = (26, 32), 7
_SWAY, _ARM_WIDTH, _MARGIN, _HAND_REACH = (np.ones((side, side), np.uint8) for side in (3, 5, 7, 35))

# Seconds.
_ADAPTING = 1.0
_SKIN_FADING, _OTHER_FADING = 6.0, 0.4

_CHANGE = np.array([[0.5 / 16, 0.5 / 6, 0.5 / 6]], np.float32)
"""Weights by which 16 levels of luma, or 6 of chroma, round to 1."""
_FEWEST_CHANGED = 12
_LEAST_FACE_SKIN = 0.1


class Stage:
    def __init__(self, frame: Frame, face: Face) -> None:
        self._region = _region_for(face)
        self._adapted_at, self._time = -math.inf, frame.time
        self._armless: Array = np.ones((_SIDE, _SIDE), np.uint8)
        self.look(frame, face)
        self._key_picture = np.zeros_like(self._picture)
        self._backdrop = self._picture.astype(np.float32)
        self._backdrop[self._raised_already()] = 0

    def suits(self, face: Face) -> bool:
        """Whether the signer is still about where, and as near as, the stage was set for."""
        return self._region.resembles(_region_for(face), shift=0.12, scale=0.25, degrees=1)

    def look(self, frame: Frame, face: Face) -> None:
        self._picture = to_ycrcb(self._region.cut(frame.rgb, _SIDE, cv2.BORDER_CONSTANT))
        self._moved: Array | None = None
        self.head = complex(self._region.from_picture(np.array(face.centre))) * _SIDE
        x, y = round(self.head.real), round(self.head.imag)
        self._head = np.zeros((_SIDE, _SIDE), np.uint8)
        cv2.ellipse(self._head, (x, y - _HEAD_RISE), _HEAD_AXES, 0, 0, 360, (1,), -1)
        self._cheeks = self._picture[y - FACE // 20 : y + FACE // 5, x - FACE // 4 : x + FACE // 4]
        if face.seen_at == frame.time and frame.time - self._adapted_at >= _ADAPTING:
            scenery = (self._picture[..., 0] > 0) & (1 - self._head) & self._armless
            wall = scenery.copy()
            wall[y + FACE :, x - 2 * FACE : x + 2 * FACE] = 0
            self._skin, self._adapted_at = SkinRange(self._cheeks, self._picture, wall, scenery), frame.time

    @property
    def is_deserted(self) -> bool:
        """Whether there is no skin where the face was: a hand before it would be skin too."""
        return bool(self._skin.mask(self._cheeks).mean() < _LEAST_FACE_SKIN)

    @property
    def moved(self) -> Array:
        """A mask of what has changed since the last picture that was segmented."""
        if self._moved is None:
            self._moved = _changed(self._picture, self._key_picture)
        return self._moved

    @property
    def is_redundant(self) -> bool:
        return cv2.countNonZero(self.moved) < _FEWEST_CHANGED

    def segment(self) -> Array:
        """A mask of the skin that differs from the backdrop."""
        self._moved, self._key_picture = self.moved, self._picture
        self._coloured = self._skin.mask(self._picture)
        skin = cleaned(self._coloured & _changed(self._picture, cv2.convertScaleAbs(self._backdrop)))
        # A head that turns differs from the backdrop too, so a hand is believed there only at the end of an arm.
        return skin & cv2.dilate(cv2.erode(skin & (1 - self._head), _ARM_WIDTH), _HAND_REACH)

    def learn_backdrop(self, time: float, arms: Array) -> None:
        """Let all but the masked arms fade into the backdrop. Skin off the head fades slowly: it may be a hand."""
        elapsed, self._time = time - self._time, time
        self._armless = 1 - cv2.dilate(arms, _MARGIN)
        no_hand = self._armless & (self._head | (cv2.dilate(self._coloured, _SWAY) == 0))
        for mask, seconds in (self._armless, _SKIN_FADING), (no_hand, _OTHER_FADING):
            cv2.accumulateWeighted(self._picture, self._backdrop, 1 - math.exp(-elapsed / seconds), mask)

    def to_picture(self, places: Array) -> Array:
        return self._region.to_picture(places / _SIDE)

    def _raised_already(self) -> Array:
        """A mask of hand-sized patches of skin, apart from the head and the neck, and higher than the elbows."""
        _, labels, boxes, centres = cv2.connectedComponentsWithStats(cleaned(self._skin.mask(self._picture)))
        places = (centres[:, 0] + 1j * centres[:, 1] - self.head) / FACE
        areas = boxes[:, cv2.CC_STAT_AREA] / FACE**2
        is_hand = (areas > 0.12) & (areas < 1.2) & (places.imag < 2.3) & (np.abs(places - NECK) > 0.45)
        is_hand &= np.abs(places.real) < np.where(places.imag < NECK.imag, 1.5, 0.75)
        is_hand[[0, labels[round(self.head.imag), round(self.head.real)]]] = False
        return is_hand[labels] & (self._head == 0)


def _region_for(face: Face) -> Region:
    return Region(face.centre + 1.6j * face.width, face.width * _SIDE / FACE)


def _changed(picture: Array, earlier: Array) -> Array:
    """A mask of what changed. A shade that was near a pixel does not count: a swaying body shifts its own edges."""
    above, below = cv2.subtract(picture, cv2.dilate(earlier, _SWAY)), cv2.subtract(cv2.erode(earlier, _SWAY), picture)
    return cv2.threshold(cv2.transform(cv2.max(above, below), _CHANGE), 0, 1, cv2.THRESH_BINARY)[1]
