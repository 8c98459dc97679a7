"""Turns a sign into a performance to copy."""

import numpy as np
from scipy.spatial.transform import Rotation

from tutor.guide.skeleton import BONE_LENGTHS, RESTING_HANDS, bones_of, hands_from_bones, steady
from tutor.guide.stroke import as_taught, stroke_times
from tutor.model.geometry import as_right_hands, interpolate, palm_axes, unit
from tutor.model.landmarks import Array, found
from tutor.model.signing import DOMINANT, OTHER, Signing

_SLOWING = 1.6
_SHORTEST_STROKE, _LONGEST_SLOWED_STROKE = 0.6, 3.5
_REST, _RISE, _READY, _HOLD, _FALL = 0.25, 0.4, 0.3, 0.55, 0.4
"""Seconds."""


def guide_poses(signing: Signing, fps: float) -> Array:
    """(frames, 2, 21, 3) that loop: rest, the way up, a pause, the sign slowed down, a hold, and the way down.

    A hand that takes no part is NaN throughout.
    """
    signing = as_taught(signing)
    start, end = stroke_times(signing)
    first, last = signing.times[[0, -1]]
    slowed = np.clip(_SLOWING * (end - start), _SHORTEST_STROKE, max(_LONGEST_SLOWED_STROKE, end - start))
    # At each of these moments of the performance, it shows that moment of the signing.
    cues = np.cumsum([_REST + _RISE, start - first, _READY, slowed, _HOLD, last - end])
    clock = np.arange(max(2, round((cues[-1] + _FALL) * fps))) / fps
    shown = np.interp(clock, cues, [first, start, start, end, end, last])

    poses = np.full((len(clock), *RESTING_HANDS.shape), np.nan, dtype=np.float32)
    raised = np.zeros((len(clock), 2))
    for hand in (DOMINANT, OTHER):
        there = found(signing.hands[:, hand])
        if there.any():
            times = signing.times[there]
            poses[:, hand] = interpolate(times, signing.hands[there, hand], shown)
            up = max(cues[0], clock[np.argmax(shown >= times[0])])
            down = np.clip(clock[::-1][np.argmax(shown[::-1] <= times[-1])], up, cues[-1])
            raised[:, hand] = np.interp(clock, [up - _RISE, up, down, down + _FALL], [0, 1, 1, 0])
    poses = steady(poses)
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
    shapes = [(hands - hands[:, :1]) @ a.swapaxes(1, 2) for hands, a in zip((first, second), axes, strict=True)]
    # The identity's small share gives even a collapsed palm an orientation.
    start, end = (Rotation.from_matrix(a + 1e-4 * np.eye(3)) for a in axes)
    turned = Rotation.from_rotvec((end * start.inv()).as_rotvec() * share[:, None]) * start
    share = share[:, None, None]
    wrists = first[:, :1] + (second[:, :1] - first[:, :1]) * share
    bones = unit(bones_of(shapes[0] + (shapes[1] - shapes[0]) * share)) * BONE_LENGTHS[:, None]
    return wrists + hands_from_bones(bones) @ turned.as_matrix()
