"""Synthetic faces at known angles."""

import numpy as np
from scipy.spatial.transform import Rotation

from tutor.head.pose import RIGID_POINTS, USUAL_HEAD, focal_length
from tutor.model.landmarks import FACE_POINTS


def filmed(head, angles, centre_xy, aspect, span=0.1):
    """(1, 468, 3) a pinhole camera's mesh of a head at these angles. Its depth runs along the line of sight."""
    focal, middle = focal_length(aspect), np.array([aspect / 2, 0.5])
    ray = np.append(centre_xy - middle, focal)
    offsets = Rotation.from_euler("YXZ", angles, degrees=True).apply(head - head.mean(axis=0)) * span
    points = ray + offsets
    return np.column_stack([middle + focal * points[:, :2] / points[:, 2:], offsets @ ray / np.linalg.norm(ray)])[None]


def usual_head():
    head = np.tile(USUAL_HEAD.mean(axis=0), (FACE_POINTS, 1))
    head[RIGID_POINTS] = USUAL_HEAD
    return head
