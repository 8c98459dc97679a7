"""Yaw, pitch and roll from the face mesh.

A head that is off the picture's centre is seen from the side, and seems turned when it is not. So each face is
first warped into a virtual camera that points at it, its pose is estimated there, and that is rotated back.
"""

import numpy as np
from scipy.spatial.transform import Rotation

from tutor.model.geometry import FLIP_X, length, unit
from tutor.model.landmarks import Array

YAW, PITCH, ROLL = range(3)

_PAIRS = {
    (33, 263): (0.5, 0, 0),
    (133, 362): (0.2, 0, -0.06),
    (234, 454): (0.77, 0.26, 0.57),
    (127, 356): (0.78, 0.09, 0.54),
    (162, 389): (0.76, -0.09, 0.45),
    (116, 345): (0.7, 0.2, 0.12),
    (98, 327): (0.19, 0.45, -0.26),
    (103, 332): (0.55, -0.49, 0.07),
}
_MIDLINE = {10: (0, -0.62, -0.12), 168: (0, -0.07, -0.24), 197: (0, 0.07, -0.35), 4: (0, 0.3, -0.53)}
RIGID_POINTS = [*(right for right, _ in _PAIRS), *(left for _, left in _PAIRS), *_MIDLINE]
"""Mesh points that the jaw and the brows leave in place."""
USUAL_HEAD = np.array([*(np.array(list(_PAIRS.values())) * FLIP_X), *_PAIRS.values(), *_MIDLINE.values()])
"""Those points facing the camera, with the eyes' outer corners one apart: the mean of 50 of WLASL's signers."""
_OPTICAL_AXIS = np.array([0, 0, 1.0])


def head_angles(rotations: Array) -> Array:
    """(frames, 3) degrees: yaw towards the signer's right, pitch down, and roll towards their left shoulder."""
    return Rotation.from_matrix(rotations).as_euler("YXZ", degrees=True)


def head_poses(faces: Array, aspect: float) -> tuple[Array, Array]:
    """Of (frames, 468, 3) found faces: (frames, 3, 3) rotations, and the faces turned and scaled like `USUAL_HEAD`."""
    rectified, to_virtual = rectify(faces, aspect)
    centred = rectified - rectified[:, RIGID_POINTS].mean(axis=1, keepdims=True)
    usual = USUAL_HEAD - USUAL_HEAD.mean(axis=0)
    left, strengths, right = np.linalg.svd(centred[:, RIGID_POINTS].swapaxes(1, 2) @ usual)
    left[:, :, 2] *= np.linalg.det(left @ right)[:, None]  # A turn, and never a mirror image.
    in_virtual, sizes = left @ right, strengths.sum(axis=1) / np.square(usual).sum()
    frontal = centred @ in_virtual / (sizes[:, None, None] + 1e-9) + USUAL_HEAD.mean(axis=0)
    return to_virtual.swapaxes(1, 2) @ in_virtual, frontal


def rectify(faces: Array, aspect: float) -> tuple[Array, Array]:
    """The faces as a camera that points at each would see them, and the (frames, 3, 3) turns to those cameras."""
    focal = focal_length(aspect)
    rays = np.concatenate([faces[..., :2] - (aspect / 2, 0.5), np.full_like(faces[..., :1], focal)], axis=-1)
    towards = unit((rays.min(axis=1) + rays.max(axis=1)) / 2)
    axes = np.cross(towards, _OPTICAL_AXIS)
    to_virtual = Rotation.from_rotvec(unit(axes) * np.arctan2(length(axes), towards[:, 2])[:, None]).as_matrix()
    turned = rays @ to_virtual.swapaxes(1, 2)
    # The mesh network sees only a crop, so its depth already runs along the line of sight, at the crop's scale.
    depths = faces[..., 2:] * towards[:, None, 2:] ** 1.5
    return np.concatenate([focal * turned[..., :2] / turned[..., 2:], depths], axis=-1), to_virtual


def focal_length(aspect: float) -> float:
    """In frame heights. No video states it, so it is taken as the picture's longer side: a view of 53 degrees."""
    return max(aspect, 1)
