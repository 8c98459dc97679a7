"""How the light falls on the signer, read from a few pixels of their skin."""

import numpy as np

from tutor.model.landmarks import EYES, NOSE, Array, Flaw
from tutor.video.frame import Frame

_HAND_SKIN = [1, 2, 5, 6, 9, 13, 17]
# Each row blends the nose and the two eyes. The places are above a beard or a mask.
_FACE_SKIN = np.array([(0.5, 0.5, 0), (0.5, 0, 0.5), (0.5, 0.25, 0.25), (0, 0.5, 0.5), (-0.5, 0.75, 0.75)])
_CRUSHED = 16
"""Skin of any tone has more than this of every colour, unless it is in deep shadow."""
_BEHIND = 1.5
"""A picture this many times as bright as the skin has its light behind the signer."""
_UNEVEN = 0.27
"""Between the tints of one person's skin, as logarithms of their colours' ratios."""
_TINTS = np.array([0.6 * np.array([2, -1, -1]) / 6**0.5, np.array([0, 1, -1]) / 2**0.5]).T
"""Redness, and green against blue. Redness counts less, since palms, knuckles and highlights differ in it."""


def skin_colours(frame: Frame, body: Array, hands: Array | None = None) -> Array:
    """(samples, 3) uint8 from a (33, 3) body's face and from (2, 21, 3) bare hands."""
    places = _FACE_SKIN @ body[[NOSE, *EYES], :2]
    if hands is not None:
        places = np.concatenate([places, hands[:, _HAND_SKIN, :2].reshape(-1, 2)])
    pixels = places * len(frame.rgb)
    x, y = pixels[((pixels >= 0) & (pixels < frame.wh)).all(axis=1)].astype(int).T
    return frame.rgb[y, x]


def light_flaw(skin: Array, brightness: float) -> Flaw:
    """For `skin_colours`, in a picture this bright."""
    if 3 * np.count_nonzero(skin.min(axis=1) < _CRUSHED) > len(skin):
        return Flaw.BACKLIT if 255 * brightness > _BEHIND * skin.mean() + _CRUSHED else Flaw.DARK
    if not len(skin):
        return Flaw.NONE
    tints = np.log(skin + np.float32(_CRUSHED)) @ _TINTS
    apart = np.linalg.norm(tints - np.median(tints, axis=0), axis=1)
    return Flaw.UNEVEN_LIGHT if 5 * np.count_nonzero(apart > _UNEVEN) > len(skin) else Flaw.NONE
