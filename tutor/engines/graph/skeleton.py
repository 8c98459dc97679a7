"""The skeleton as a graph: each side's 21 hand joints and its shoulder, and what is known at each joint."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import FLIP_X, as_right_hands, handshapes, palm_axes, palm_sizes
from tutor.model.landmarks import FINGERTIPS, HAND_BONES, HAND_POINTS, MIDDLE_KNUCKLE, WRIST, Array, found
from tutor.model.signing import Signing

KEY_FRAMES = 12
SHOULDER, JOINTS = HAND_POINTS, HAND_POINTS + 1
NODES = 2 * JOINTS
"""Node 2 * joint + side."""
SCALES = 4
USUAL_SHOULDERS = np.array([(-0.5, 0, 0), (0.5, 0, 0)], dtype=np.float32)
"""The dominant side's, then the other, in the body's frame."""

_PARENTS = np.array([MIDDLE_KNUCKLE, *HAND_BONES[:, 0]])
"""The wrist has no parent in the hand, and takes the palm's length as its bone."""


class Skeletons(NamedTuple):
    """The network's input. Signs come last, so that each step of a graph convolution is one matrix product."""

    nodes: Array
    """(channels, nodes, frames, signs). Zero for a hand at rest."""
    there: Array
    """(signs, frames, 2, 1) one where the hand is raised."""


def adjacency() -> Array:
    """(scales, nodes, nodes): scale k joins each node to itself and to those k bones away, normalised by degree."""
    bones = np.eye(JOINTS)
    bones[*HAND_BONES.T] = bones[WRIST, SHOULDER] = 1
    linked = np.kron(bones, np.eye(2))
    linked[2 * SHOULDER, 2 * SHOULDER + 1] = 1
    within = np.stack([np.linalg.matrix_power(linked + linked.T, k) > 0 for k in range(SCALES)])
    scales = np.diff(within, axis=0, prepend=False) | np.eye(NODES, dtype=bool)
    degrees = np.sqrt(scales.sum(axis=-1))
    return (scales / degrees[:, :, None] / degrees[:, None]).astype(np.float32)


def skeletons_of(hands: Array, shoulders: Array = USUAL_SHOULDERS) -> Skeletons:
    """Describe (signs, frames, 2, 21, 3) hands and (2, 3) or (signs, 2, 3) shoulders, each side as a right one."""
    right = as_right_hands(hands)
    points, shapes = _signs_last(right), _signs_last(handshapes(right))
    sizes = _signs_last(palm_sizes(right)[..., None, None])
    bones = points - points[:, _PARENTS]
    bones /= _lengths(bones) + 1e-6
    channels = [
        points[:2] * 2.5,
        (points - points[:, :1]) / sizes * 1.2,
        (shapes - shapes[:, MIDDLE_KNUCKLE, None]) * 2,
        bones * 1.5,
        _lengths(bones - bones[:, _PARENTS]) * 2.5 - 1,
        _lengths(shapes - shapes[:, FINGERTIPS[0], None]) * 2 - 1.5,
        np.sin(points[1:2] * 7),
        np.cos(points[1:2] * 7),
        *_movement(points[:2]),
        *_towards_other_hand(points[:2]),
    ]
    described = np.concatenate(channels)
    nodes = np.zeros((len(described), JOINTS, *described.shape[2:]), dtype=np.float32)
    nodes[:, :SHOULDER] = described
    # The wrist's own offset is always zero, which leaves room for the way that the palm faces and how near it is.
    nodes[2:5, WRIST] = _signs_last(palm_axes(right)[..., 2:, :])[:, 0] * 3
    nodes[5:7, WRIST] = np.concatenate(_movement(np.log(sizes) / 2))[:, 0] * 2
    nodes[:2, SHOULDER] = _signs_last(as_right_hands(shoulders.reshape(-1, 1, 2, 1, 3)))[:2, 0] * 2.5
    nodes[np.isnan(nodes)] = 0
    return Skeletons(nodes.reshape(len(nodes), NODES, *nodes.shape[3:]), found(hands)[..., None].astype(np.float32))


def skeletons_as_filmed(hands: Array, frames: Sequence[BodyFrame]) -> Skeletons:
    """Without normalisation: flat, and wherever each sign's body frame lies in the picture."""
    flat = np.array([1, 1, 0], dtype=np.float32)
    filmed = np.stack([frame.to_picture(sign) for frame, sign in zip(frames, hands, strict=True)])
    return skeletons_of(filmed * flat, np.stack([frame.to_picture(USUAL_SHOULDERS) for frame in frames]))


def filmed_frame(signing: Signing) -> BodyFrame:
    frame = BodyFrame.of(signing.source().body) if signing.source else None
    return frame or BodyFrame(np.zeros(2), np.array([1.0, 0]))


def _signs_last(points: Array) -> Array:
    """From (signs, frames, sides, joints, axes) to its reverse."""
    return np.ascontiguousarray(points.T)


def _lengths(vectors: Array) -> Array:
    return np.sqrt(np.square(vectors).sum(axis=0, keepdims=True))


def _movement(track: Array) -> list[Array]:
    """The step from the frame before, and the offset from the sign's average."""
    there = ~np.isnan(track)
    frames = np.maximum(there.sum(axis=-2, keepdims=True, dtype=np.float32), 1)
    average = np.where(there, track, 0).sum(axis=-2, keepdims=True) / frames
    steps = np.diff(track, axis=-2, prepend=track[..., :1, :])
    return [np.arcsinh(steps * 24) * 0.7, np.arcsinh((track - average) * 8)]


def _towards_other_hand(points_xy: Array) -> list[Array]:
    """The offset from the same joint of the other hand, and the nearness to its palm and to its index finger's tip."""
    other = points_xy[:, :, ::-1] * FLIP_X[:2, None, None, None, None]
    near = [np.exp(-5 * _lengths(points_xy - other[:, joint, None])) * 3 for joint in (MIDDLE_KNUCKLE, FINGERTIPS[1])]
    return [np.arcsinh((points_xy - other) * 4), *near]
