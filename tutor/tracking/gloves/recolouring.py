"""Turns a glove to skin, which is what the hand network knows."""

import cv2
import numpy as np

from tutor.model.landmarks import Array
from tutor.tracking.gloves.colours import Colour, cells_of

_SKIN = np.array([205, 152, 128])


def to_skin(rgb: Array, colour: Colour, table: Array, target: Array) -> None:
    """Paint the pixels that `table` picks into `target` as skin, with the light and shade that they had."""
    shade = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    usual = float(np.dot(colour.rgb, (0.299, 0.587, 0.114)))
    tones = (np.minimum((np.arange(256) + 8) / (usual + 8), 255 / _SKIN.max())[:, None] * _SKIN).astype(np.uint8)
    cv2.copyTo(cv2.applyColorMap(shade, tones[:, None]), cv2.medianBlur(table.take(cells_of(rgb)), 3), target)
