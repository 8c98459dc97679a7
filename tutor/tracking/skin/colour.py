"""Which YCbCr colours are this signer's skin, in this light."""

import cv2
import numpy as np

from tutor.model.landmarks import Array

_BINS = [16, 64, 64]
_RANGES = [0, 256, 64, 192, 64, 192]
_CHANNELS = [0, 1, 2]
_LUMA = (np.arange(_BINS[0], dtype=np.float32)[:, None, None] + 0.5) * 16
_LEVELS = np.arange(_BINS[1], dtype=np.float32) * 2 - 63.5
_CHROMA = _LEVELS[:, None] + 1j * _LEVELS

_BLACK = 25
"""Added to luma wherever it divides, since the darkest pixels are mostly noise."""
_LUMA_SPREAD = 0.4
_DEPTH_SPREAD, _HUE_SPREAD, _NOISE = 0.28, 0.17, 0.008
_WIDEST = 10.0
_GREYEST = 0.75
"""How far towards grey a colour may be from the face's."""
_WALL_ODDS, _ODDS = 0.6, 0.3
"""The wall counts for more than the scene as a whole, which may hold bare arms."""

_CLOSING = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3))


def to_ycrcb(rgb: Array) -> Array:
    return cv2.cvtColor(cv2.blur(rgb, (2, 2)), cv2.COLOR_RGB2YCrCb)


class SkinRange:
    """Colours near the face's, less those that are commoner in the room and the clothes than on skin."""

    def __init__(self, face: Array, scene: Array, wall: Array, scenery: Array) -> None:
        """From YCrCb pixels of the cheeks and nose, and of a scene with masks of its wall and of all but the head."""
        luma, red, blue = np.median(face.reshape(-1, 3), axis=0).tolist()
        # Chroma shrinks with luma, so their ratio is the same in shade, and on a palm that is lighter than the face.
        tint = complex(red - 128, blue - 128) / (luma + _BLACK)
        offset = (_CHROMA / (_LUMA + _BLACK) - tint) * complex(np.exp(-1j * np.angle(tint)))
        distance = (
            np.square(offset.real / (_DEPTH_SPREAD * abs(tint) + _NOISE))
            + np.square(offset.imag / (_HUE_SPREAD * abs(tint) + _NOISE))
            + np.square(np.log((_LUMA + _BLACK) / (luma + _BLACK)) / _LUMA_SPREAD)
        )
        skin = np.exp(-np.minimum(distance, 2 * _WIDEST) / 2)
        others = _WALL_ODDS * _shares(scene, wall) + _ODDS * _shares(scene, scenery)
        is_skin = (distance < _WIDEST) & (offset.real > -_GREYEST * abs(tint)) & (skin / skin.sum() > others)
        self._table = cv2.Mat(is_skin.astype(np.float32), wrap_channels=False)

    def mask(self, ycrcb: Array) -> Array:
        """1 for skin, else 0."""
        return cv2.calcBackProject([ycrcb], _CHANNELS, self._table, _RANGES, 1)


def _shares(ycrcb: Array, mask: Array) -> Array:
    counts = np.asarray(cv2.calcHist([ycrcb], _CHANNELS, mask, _BINS, _RANGES))
    return counts / max(counts.sum(), 1)


def cleaned(mask: Array) -> Array:
    """Closing fills pinholes, then opening removes specks."""
    return cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _CLOSING), cv2.MORPH_OPEN, _CLOSING)
