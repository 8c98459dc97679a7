"""Motion history images (Bobick and Davis, 2001): the later a pixel last changed, the brighter it is."""

from itertools import pairwise

import cv2
import numpy as np

from tutor.model.landmarks import Array

THRESHOLD = 32
"""A pixel has moved where it changes by more than this."""


def motion_history(frames: Array) -> Array:
    """(height, width) uint8 from (frames, height, width) uint8.

    The paper's recurrence with a decay of one, and a duration of all the frames, scaled to 255. A pixel's value then
    depends only on when it last moved, so no loop is needed.
    """
    rows = frames.reshape(len(frames), -1)
    moved = cv2.absdiff(rows[1:], rows[:-1]) > THRESHOLD
    recency = np.round(np.arange(1, len(frames)) * 255 / (len(frames) - 1)).astype(np.uint8)
    return (moved.view(np.uint8) * recency[:, None]).max(axis=0).reshape(frames.shape[1:])


def history_by_thirds(frames: Array) -> Array:
    """(3, height, width): the start, the middle and the end. Neighbours share a frame, so no change is lost."""
    cuts = np.linspace(0, len(frames) - 1, 4).round().astype(int)
    return np.stack([motion_history(frames[start : stop + 1]) for start, stop in pairwise(cuts)])
