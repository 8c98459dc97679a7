"""What the head, the brows and the eyelids do through a clip."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from tutor.head.pose import head_angles, head_poses
from tutor.model.geometry import interpolate, length
from tutor.model.landmarks import Array, Landmarks

RATE = 30
"""Steps a second, whatever the camera's."""

_EYE_CORNERS, _NOSE_BRIDGE = [33, 263, 133, 362], 168
_BROWS = [105, 334, 66, 296, 107, 336, 52, 282, 65, 295]
UPPER_LIDS, LOWER_LIDS = [159, 386], [145, 374]
_SETTLING_SECONDS = 0.1
"""The first meshes of a clip are cut from a rough box, and are off."""
_COVERING_REACH = 0.55
_LONGEST_GAP = 0.25
_FEWEST_PIXELS_FOR_BROWS = 30


@dataclass(frozen=True)
class HeadMotion:
    """The head's movement through a clip. NaN where the face was not found, or a hand was before the eyes."""

    times: Array
    """(steps,) on the clip's clock."""
    angles: Array
    """(steps, 3) yaw, pitch and roll in degrees."""
    brows: Array
    """(steps,) their height over the eyes, as a share of the eyes' span. NaN too where the face is very small."""
    lids: Array
    """(steps,) how far apart they are, as a share of the eyes' span."""

    @classmethod
    def of(cls, clip: Landmarks, start: float, stop: float) -> Self:
        times = np.arange(max(start, clip.times[0]), min(stop, clip.times[-1]) + 1e-6, 1 / RATE)
        values = np.full((len(times), 5), np.nan)
        if clip.face is not None:
            near = (clip.times > start - _LONGEST_GAP) & (clip.times < stop + _LONGEST_GAP)
            seen = near & _in_view(clip.face, clip.hands) & (clip.times >= clip.times[0] + _SETTLING_SECONDS)
            if seen.any():
                known = np.abs(times[:, None] - clip.times[seen]).min(axis=1) <= _LONGEST_GAP / 2
                values[known] = interpolate(clip.times[seen], _measured(clip.face[seen], clip), times[known])
        return cls(times, values[:, :3], values[:, 3], values[:, 4])


def _in_view(faces: Array, hands: Array) -> Array:
    spans = _eye_spans(faces)
    distances = length(hands[..., :2] - faces[:, None, None, _NOSE_BRIDGE, :2])
    covered = (distances < _COVERING_REACH * spans[:, None, None]).any(axis=(1, 2))
    return np.isfinite(faces).all(axis=(1, 2)) & (spans > 0) & ~covered


def _measured(faces: Array, clip: Landmarks) -> Array:
    rotations, frontal = head_poses(faces, clip.aspect)
    brows = frontal[:, _EYE_CORNERS, 1].mean(axis=1) - frontal[:, _BROWS, 1].mean(axis=1)
    lids = (frontal[:, LOWER_LIDS, 1] - frontal[:, UPPER_LIDS, 1]).mean(axis=1)
    large = np.median(_eye_spans(faces)) * clip.frame_wh[1] >= _FEWEST_PIXELS_FOR_BROWS
    return np.column_stack([head_angles(rotations), np.where(large, brows, np.nan), lids])


def _eye_spans(faces: Array) -> Array:
    return length(faces[:, _EYE_CORNERS[0]] - faces[:, _EYE_CORNERS[1]])
