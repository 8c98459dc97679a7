"""Turns a sign into a performance to copy."""

import numpy as np
from scipy.spatial.transform import Rotation

from tutor.guide.skeleton import RESTING_HANDS, steady
from tutor.signing.geometry import as_right_hands, interpolate, palm_axes
from tutor.signing.signing import DOMINANT, OTHER, Signing
from tutor.tracking.landmarks import Array, found

_SLOWING = 1.5
_SHORTEST_SIGN, _LONGEST_SLOWED_SIGN = 0.9, 3.5
_REST, _RISE, _READY, _HOLD, _FALL = 0.25, 0.45, 0.2, 0.55, 0.45
"""Seconds."""


def guide_poses(signing: Signing, fps: float) -> Array:
    """(frames, 2, 21, 3) that loop: rest, the way up, the sign slowed down, a hold, and the way down.

    A hand that takes no part is NaN throughout.
    """
    slowed = float(np.clip(_SLOWING * signing.duration, _SHORTEST_SIGN, _LONGEST_SLOWED_SIGN))
    seconds = max(signing.duration, slowed)
    start = _REST + _RISE + _READY
    clock = np.arange(max(2, round((start + seconds + _HOLD + _FALL) * fps))) / fps
    pace = seconds / max(signing.duration, 1e-6)
    times = start + (signing.times - signing.times[0]) * pace

    poses = np.full((len(clock), *RESTING_HANDS.shape), np.nan, dtype=np.float32)
    raised = np.zeros((len(clock), 2))
    for hand in (DOMINANT, OTHER):
        there = found(signing.hands[:, hand])
        if there.any():
            poses[:, hand] = steady(interpolate(times[there], signing.hands[there, hand], clock))
            up, down = times[there][0] - _READY, times[there][-1] + _HOLD
            raised[:, hand] = np.interp(clock, [up - _RISE, up, down, down + _FALL], [0, 1, 1, 0])
    moving = found(poses) & (raised < 1)
    resting = np.broadcast_to(as_right_hands(RESTING_HANDS), poses.shape)
    poses = as_right_hands(poses)
    share = raised[moving]
    if len(share):
        poses[moving] = _between(resting[moving], poses[moving], share * share * (3 - 2 * share))
    return as_right_hands(poses)


def _between(first: Array, second: Array, share: Array) -> Array:
    """(hands, 21, 3) part of the way between right hands. The palm turns, so that it never collapses."""
    axes = [palm_axes(hands) for hands in (first, second)]
    shapes = [
        (hands - hands[:, :1]) @ a.swapaxes(1, 2) for hands, a in zip((first, second), axes, strict=True)
    ]
    # The identity's small share gives even a collapsed palm an orientation.
    start, end = (Rotation.from_matrix(a + 1e-4 * np.eye(3)) for a in axes)
    turned = Rotation.from_rotvec((end * start.inv()).as_rotvec() * share[:, None]) * start
    share = share[:, None, None]
    wrists = first[:, :1] + (second[:, :1] - first[:, :1]) * share
    return wrists + (shapes[0] + (shapes[1] - shapes[0]) * share) @ turned.as_matrix()
