"""The figure's signs and letters one after another, with no rest between them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tutor.guide.clearing import cleared
from tutor.guide.face import Face
from tutor.guide.limb import Limb, between
from tutor.guide.performance import FPS, LOWERED, READY, REST, RISE, Performance, eased, faces_for, with_rest
from tutor.model.geometry import length
from tutor.model.landmarks import Array
from tutor.model.notation import Expression
from tutor.model.signing import DOMINANT, OTHER

_PALM = np.array([0, 0.15, 0])
_SPELLING_PLACE, _DRIFT, _SLIDE = np.array([-0.5, 0.0, -0.72]), np.array([-0.012, 0, 0]), np.array([-0.16, 0, 0])
"""Where one hand spells, how far it drifts with each letter, and how far it slides for a double one."""
_LONGEST_CHANGE, _CHANGE_SHARE, _QUICKEST_DRAWING = 0.3, 0.55, 0.45
_QUICK, _PER_WIDTH, _PAUSE = 0.22, 0.3, 0.15
_DRAWN = 0.2
"""How far a fingertip goes in a letter that moves, in shoulder widths."""
_OPENING = 22
_FORWARD = np.array([(0, 0, -1.0)] * 2)


class Turn(NamedTuple):
    gloss: str
    performance: Performance
    is_letter: bool


def joined(turns: Sequence[Turn], letters_a_second: float, expressions: Collection[Expression]) -> Performance:
    """With `expressions` all the way through, or else with each sign's own face."""
    pieces: list[tuple[Limb, Limb]] = []
    faces: list[Face] = []
    starts, aside = [], np.zeros(3)
    for place, turn in enumerate(turns):
        is_double = place > 0 and turn.is_letter and turns[place - 1].gloss == turn.gloss
        aside = aside + (_SLIDE if is_double else _DRIFT * (place < 12)) if turn.is_letter else np.zeros(3)
        change = min(_LONGEST_CHANGE, _CHANGE_SHARE / letters_a_second)
        frames, stroke = _letter(turn, 1 / letters_a_second - change, aside) if turn.is_letter else _sign(turn)
        starts.append(len(faces))
        if pieces:
            is_spelling = turn.is_letter and turns[place - 1].is_letter
            pieces.append(_change(pieces[-1], stroke, change if is_spelling else 0))
            faces += [turn.performance.faces[frames[0]]] * len(pieces[-1][DOMINANT].wrist)
        pieces.append(stroke)
        faces += [turn.performance.faces[frame] for frame in frames]
    limbs = cleared(*(with_rest(Limb.joined(own), _FORWARD) for own in zip(*pieces, strict=True)))
    first = REST + RISE + READY
    bounds = first, first + len(faces) - 1
    shown = list(faces_for(len(limbs[DOMINANT].wrist), bounds, set(expressions)))
    shown[first : bounds[1] + 1] = [
        own._replace(brows=whole.brows) if expressions else own
        for own, whole in zip(faces, shown[first:], strict=False)
    ]
    return replace(Performance(limbs, bounds, tuple(shown)), turns=(0, *(first + start for start in starts[1:])))


def _sign(turn: Turn) -> tuple[Array, tuple[Limb, Limb]]:
    first, last = turn.performance.stroke
    frames = np.minimum(np.arange(first, last + 1 + round(_PAUSE * FPS)), last)
    return frames, (turn.performance.limbs[DOMINANT].at(frames), turn.performance.limbs[OTHER].at(frames))


def _letter(turn: Turn, seconds: float, aside: Array) -> tuple[Array, tuple[Limb, Limb]]:
    """Held for so long, or drawn in a little longer. Letters of one hand are all made in one place."""
    (first, last), (dominant, other) = turn.performance.stroke, turn.performance.limbs
    is_drawn = length(np.ptp(dominant.at(slice(first, last + 1)).points(), axis=0)).max() > _DRAWN
    count = max(
        1, round(FPS * (max(_QUICKEST_DRAWING, min(2.5 * seconds, (last - first) / FPS)) if is_drawn else seconds))
    )
    frames = np.linspace(first, last, count).round().astype(int) if is_drawn else np.full(count, (first + last) // 2)
    dominant, other = dominant.at(frames), other.at(frames)
    if other.wrist[0, 1] < LOWERED:
        return frames, (dominant.moved(aside), other.moved(aside * (-1, 1, 1)))
    return frames, (dominant.moved(_SPELLING_PLACE + aside - dominant.wrist[0] - _PALM @ dominant.axes[0] / 2), other)


def _change(before: tuple[Limb, Limb], after: tuple[Limb, Limb], seconds: float) -> tuple[Limb, Limb]:
    """The way from one to the next. Without `seconds`, it takes as long as it is far."""
    ends = [(old.at(-1), new.at(0)) for old, new in zip(before, after, strict=True)]
    far = max(length(new.points() - old.points()).max() for old, new in ends)
    shares = eased(max(2, round(FPS * (seconds or _QUICK + _PER_WIDTH * far))))
    dominant, other = (_with_thumb_let_through(old, new, shares) for old, new in ends)
    return (dominant if seconds else dominant.moved(np.outer(np.sin(np.pi * shares), _FORWARD[0] * 0.08))), other


def _with_thumb_let_through(old: Limb, new: Limb, shares: Array) -> Limb:
    """Closed fingers open a little as the thumb moves, so that it never passes through them."""
    limb = between(old, new, shares, (_PALM, _PALM))
    moves = min(np.abs(new.angles[0] - old.angles[0]).max() / 30, 1)
    closed = np.minimum(old.angles, new.angles)[1:, 2] > 80
    limb.angles[:, 1:, 1:3] -= _OPENING * moves * np.outer(np.sin(np.pi * shares), closed)[..., None]
    return limb
