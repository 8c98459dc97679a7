"""What the figure does, frame by frame."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tutor.guide.face import Face
from tutor.guide.limb import Limb, axes_of, between
from tutor.guide.shapes import angles_for
from tutor.model.geometry import as_right_hands
from tutor.model.landmarks import Array
from tutor.model.notation import Expression, Posture

FPS = 30
SLOWING = 1.6
"""Of the real takes' pace."""
REST, RISE, READY, HOLD, FALL = (round(seconds * FPS) for seconds in (0.2, 0.5, 0.3, 0.55, 0.45))
"""Frames before and after the sign itself."""
RESTING = Limb(
    np.array([-0.62, 1.5, -0.2]), axes_of(np.array([1, 0, 0.3]), np.array([0, 1, -0.15])), angles_for("relaxed")
)
LOWERED = 1.3
_HEAD_TURNS, _HEAD_STEP = 2, 3
_NOD, _SHAKE = 9, 15


class Contact(NamedTuple):
    hand: int
    point: Array
    """(3,), mirrored for the other hand."""
    frame: int
    posture: Posture | None
    """Where it comes from a notation."""


@dataclass(frozen=True, eq=False)
class Performance:
    limbs: tuple[Limb, Limb]
    """(frames,) poses of the dominant arm, and of the other."""
    stroke: tuple[int, int]
    """The first and the last frame of the sign itself."""
    faces: tuple[Face, ...]
    moments: tuple[int, ...] = ()
    """The frames at which it is in one of its postures, the first time round."""
    paths: tuple[Array, ...] = ()
    """(points, 3) for each arrow."""
    contacts: tuple[Contact, ...] = ()
    times: int = 1
    """How often the movement is made."""
    turns: tuple[int, ...] = ()
    """Of a phrase or a spelt word: the frame from which each sign or letter is shown."""

    def __len__(self) -> int:
        return len(self.faces)

    @cached_property
    def first_alike(self) -> Array:
        """(frames,) the first frame that has each one's pose of the arms, so that a pose is drawn only once."""
        poses = np.hstack([part.reshape(len(self), -1) for limb in self.limbs for part in limb])
        _, firsts, kinds = np.unique(poses, axis=0, return_index=True, return_inverse=True)
        return firsts[kinds.ravel()]

    def raised(self) -> Array:
        """(frames, 2) bool."""
        return np.stack([limb.wrist[:, 1] < LOWERED for limb in self.limbs], axis=1)

    def hands(self) -> Array:
        """(frames, 2, 21, 3) in the body frame, with true depths. NaN while a hand rests."""
        hands = as_right_hands(np.stack([limb.points() for limb in self.limbs], axis=1))
        return np.where(self.raised()[..., None, None], hands, np.nan).astype(np.float32)


def eased(frames: int) -> Array:
    """(frames,) shares of a move that starts and stops softly. The last is 1."""
    shares = np.arange(1, frames + 1) / frames
    return shares * shares * (3 - 2 * shares)


def held(limb: Limb, frames: int) -> Limb:
    return limb.at(None).at(np.zeros(frames, dtype=int))


def with_rest(stroke: Limb, way_out: Array) -> Limb:
    """Rest, the way up, a pause, the sign, a hold and the way down. `way_out` is (2, 3), from each end of the sign."""
    first, last = stroke.at(0), stroke.at(-1)
    rise, fall = eased(RISE), eased(FALL)
    bows = [np.outer(np.sin(np.pi * s**2), way * 0.2) for s, way in zip((rise, 1 - fall), way_out, strict=True)]
    up = between(RESTING, first, rise).moved(bows[0] * (first.wrist[1] < LOWERED))
    down = between(last, RESTING, fall).moved(bows[1] * (last.wrist[1] < LOWERED))
    return Limb.joined([held(RESTING, REST), up, held(first, READY), stroke, held(last, HOLD), down])


def faces_for(frames: int, stroke: tuple[int, int], expressions: set[Expression]) -> tuple[Face, ...]:
    """Few of them differ, since each is drawn afresh."""
    first, last = stroke
    clock = np.arange(frames)
    shown = np.interp(clock, [first - READY - 6, first - READY, last + HOLD, last + HOLD + 6], [0, 1, 1, 0])
    brows = np.round(shown * 2) / 2 * ((Expression.BROWS in expressions) - (Expression.FROWN in expressions))
    turns = 2 * np.pi * _HEAD_TURNS * np.interp(clock, [first, max(last, first + FPS)], [0, 1])
    nods = (1 - np.cos(turns)) / 2 * _NOD * (Expression.NOD in expressions)
    shakes = np.sin(turns) * _SHAKE * (Expression.SHAKE in expressions)
    nods, shakes = (np.round(angles / _HEAD_STEP) * _HEAD_STEP for angles in (nods, shakes))
    return tuple(map(Face, brows.tolist(), nods.tolist(), shakes.tolist()))
