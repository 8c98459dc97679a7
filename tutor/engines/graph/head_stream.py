"""The head stream: how the head turns from key frame to key frame."""

import numpy as np

from tutor.engines.graph.key_frames import key_times
from tutor.engines.graph.skeleton import KEY_FRAMES
from tutor.head.motion import HeadMotion
from tutor.model.geometry import interpolate
from tutor.model.landmarks import Array
from tutor.model.signing import Signing

_STILL_DEGREES = 2.0
_MIRRORED = np.array([-1, 1, -1])


def head_vector(signing: Signing) -> Array:
    """Yaw, pitch and roll about their means. Nearly unit length, but short for a still head and zero for none."""
    angles = np.full((KEY_FRAMES, 3), np.nan)
    if signing.source:
        motion = HeadMotion.of(signing.source(), *signing.times[[0, -1]])
        angles = interpolate(motion.times, motion.angles, key_times(signing, KEY_FRAMES))
    seen = ~np.isnan(angles)
    turns = np.where(seen, angles - np.nansum(angles, axis=0) / np.maximum(seen.sum(axis=0), 1), 0)
    vector = (turns * (_MIRRORED if signing.mirrored else 1)).ravel()
    return (vector / np.sqrt(vector @ vector + vector.size * _STILL_DEGREES**2)).astype(np.float32)
