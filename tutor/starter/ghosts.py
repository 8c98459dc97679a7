"""Removes a fault of the landmark sets: one hand found twice, once as each side."""

from dataclasses import replace

import numpy as np

from tutor.signing.geometry import length, palm_centres, palm_sizes, runs
from tutor.tracking.landmarks import LEFT, RIGHT, Landmarks

_SAME_HAND = 0.35
"""The mean distance between matching points, in palm sizes."""
_PALMS_PER_SECOND = 3


def without_ghosts(landmarks: Landmarks) -> Landmarks:
    """Where both sides show the same hand, keep the side that was seen nearest to it before or after."""
    hands, times = landmarks.hands.copy(), landmarks.times
    sizes, centres = palm_sizes(hands[:, RIGHT]), palm_centres(hands)
    doubled = length(hands[:, LEFT, :, :2] - hands[:, RIGHT, :, :2]).mean(axis=1) < _SAME_HAND * sizes
    distinct = landmarks.hands_found & ~doubled[:, None]
    for start, stop in runs(doubled):
        apart = length(centres[:, None] - centres[start:stop]) / sizes[start:stop, None]
        apart += _PALMS_PER_SECOND * np.abs(times[:, None] - times[start:stop])[..., None]
        # The usual side counts for a little, since a ghost can also be seen alone for a frame.
        doubt = np.where(distinct[:, None], apart, np.inf).min(axis=(0, 1)) - distinct.mean(axis=0)
        hands[start:stop, RIGHT if doubt[LEFT] < doubt[RIGHT] else LEFT] = np.nan
    return replace(landmarks, hands=hands)
