"""Acts out a sign's notation. The real takes give its pace, and where in the space in front it is made."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tutor.guide.arrows import both_ways, paths_of, tipped
from tutor.guide.clearing import cleared
from tutor.guide.hand import LIMITS
from tutor.guide.keyframes import Key, keys_of
from tutor.guide.limb import Limb, between
from tutor.guide.performance import (
    FPS,
    READY,
    REST,
    RISE,
    SLOWING,
    Contact,
    Performance,
    eased,
    faces_for,
    held,
    with_rest,
)
from tutor.guide.placing import Placed
from tutor.model.geometry import FLIP_X, length, unit
from tutor.model.landmarks import Array
from tutor.model.notation import NOWHERE, Expression, Flourish, Pairing, Segment
from tutor.model.signing import DOMINANT, OTHER, Signing
from tutor.signing.stroke import stroke_of

_TAP, _LIFT, _BOW = 0.15, 0.1, 0.32
"""How far a tap and a return leave the skin, and an arc's height as a share of its length."""
_QUICK, _PER_WIDTH, _CIRCLE, _STILL = 0.26, 0.45, 0.7, 0.6
"""Seconds: for a move, more for each shoulder width of it, for a circle, and for a held posture."""
_PACES = (0.9, 1.5)
_WIGGLE, _WIGGLES_A_SECOND = 20, 3
_FORWARD, _ASIDE = np.array([0, 0, -1]), np.array([-1, 0, -0.4])
"""The ways by which one hand, and each of two, comes to its place."""


class _Move(NamedTuple):
    start: Key
    end: Key
    segment: Segment
    bows: Array
    """(2, 3) for each hand, how far the middle of its path is off the straight line."""
    is_taught: bool
    """Whether it is the sign's own, the first time round."""
    circles: bool = False
    passes: Key | None = None
    """The posture in the middle of a shake."""

    @property
    def seconds(self) -> float:
        if self.circles:
            return _CIRCLE
        pairs = zip(self.start.placed, self.end.placed, strict=True)
        way = max(length(last.limb.points() - first.limb.points()).max() for first, last in pairs)
        return float(_QUICK + _PER_WIDTH * way) if self.start is not self.end else _STILL


def act(segments: Sequence[Segment], takes: Signing | None, expressions: set[Expression]) -> Performance:
    stroke = stroke_of(takes) if takes else None
    moves: list[_Move] = []
    for segment in segments:
        own = _moves(segment, keys_of(segment, stroke.hands if stroke and len(segments) == 1 else None))
        if moves:
            bows = np.array(
                [a.normal + b.normal for a, b in zip(moves[-1].end.placed, own[0].start.placed, strict=True)]
            )
            # Between two held postures, the way from one to the other is all the movement that there is.
            is_taught = moves[-1].start is moves[-1].end and own[0].start is own[0].end
            link = replace(segment, wiggles=False, flourish=None, pairing=Pairing.BOTH)
            moves.append(_Move(moves[-1].end, own[0].start, link, bows * _LIFT / 2, is_taught))
        moves += own
    seconds = np.array([move.seconds for move in moves])
    pace = np.clip(SLOWING * stroke.duration / seconds.sum(), *_PACES) if stroke else 1.1
    counts = np.round(seconds * pace * FPS).astype(int)
    two_handed, limbs = any(segment.other or segment.is_mirrored for segment in segments), []
    for hand in (DOMINANT, OTHER):
        frames = [_frames(move, hand, count) for move, count in zip(moves, counts, strict=True)]
        start = _frames(moves[0], hand, 0)
        ways_out = np.array([moves[0].start.placed[hand].normal, moves[-1].end.placed[hand].normal])
        limbs.append(with_rest(Limb.joined([start, *frames]), unit(ways_out + (_ASIDE if two_handed else _FORWARD))))
    both = cleared(limbs[DOMINANT], limbs[OTHER])
    bounds = (REST + RISE + READY + np.cumsum([0, *counts])).tolist()
    taught = [(move, span) for move, span in zip(moves, pairwise(bounds), strict=True) if move.is_taught]
    expressions = expressions | {segment.expression for segment in segments if segment.expression}
    return Performance(
        both,
        (bounds[0], bounds[-1]),
        faces_for(len(both[OTHER].wrist), (bounds[0], bounds[-1]), expressions),
        tuple(sorted({frame for _, span in taught for frame in span})),
        tuple(arrow for move, span in taught for arrow in _arrows(both, move.segment, span)),
        tuple(_contacts(taught)),
        max(segment.times for segment in segments),
    )


def _moves(segment: Segment, keys: list[Key]) -> list[_Move]:
    straight, flourish = np.zeros((2, 3)), segment.flourish
    if flourish and flourish.kind == "circle":
        return [_Move(keys[0], keys[0], segment, straight, not turn, True) for turn in range(segment.times)]
    passes = keys[0] if flourish and flourish.kind == "shake" else None
    if flourish:
        keys = _flourished(keys[0], segment, flourish)
    if len(keys) == 1:
        return [_Move(keys[0], keys[0], segment, straight, True)]
    if segment.pairing == Pairing.ALTERNATING:
        keys = [_crossed(key, opposite) for key, opposite in zip(keys, reversed(keys), strict=True)]
    there = [
        _Move(start, end, segment, _bows(start, end, segment), True, passes=passes) for start, end in pairwise(keys)
    ]
    # A hand that has slid along the skin, or round an arc, comes back through the air.
    lifts = [a.normal * _LIFT * _slides(a, b) for a, b in zip(keys[0].placed, keys[-1].placed, strict=True)]
    back = _Move(keys[-1], keys[0], segment, np.array(lifts) - there[-1].bows * (len(there) == 1), False)
    return there + [back, *(move._replace(is_taught=False) for move in there)] * (segment.times - 1)


def _crossed(key: Key, opposite: Key) -> Key:
    return Key((key.placed[DOMINANT], opposite.placed[OTHER]), (key.postures[DOMINANT], opposite.postures[OTHER]))


def _slides(first: Placed, last: Placed) -> bool:
    way: Array = last.limb.wrist + last.pivot @ last.limb.axes - first.limb.wrist - first.pivot @ first.limb.axes
    return bool(first.contact is not None and length(way) > _LIFT and abs(unit(way) @ first.normal) < 0.5)


def _flourished(key: Key, segment: Segment, flourish: Flourish) -> list[Key]:
    """The two keys that a tap or a shake goes between."""

    def shifted(sign: float) -> Key:
        placed = list(key.placed)
        for hand, own in enumerate(key.placed):
            way = own.normal * _TAP if flourish.kind == "tap" else np.multiply(flourish.ways[0], -flourish.size)
            shift = way * sign * _joins_in(hand, segment)
            placed[hand] = own._replace(limb=own.limb.moved(shift), contact=None) if shift.any() else own
        return key._replace(placed=(placed[0], placed[1]))

    return [shifted(1), key] if flourish.kind == "tap" else [shifted(1), shifted(-1)]


def _joins_in(hand: int, segment: Segment) -> Array:
    """(3,) multiplies the dominant hand's small movements, to give this hand's."""
    if hand == DOMINANT or segment.pairing in (Pairing.BOTH, Pairing.ALTERNATING):
        return np.ones(3)
    return FLIP_X * (segment.pairing == Pairing.ALONG)


def _bows(start: Key, end: Key, segment: Segment) -> Array:
    bows = np.zeros((2, 3))
    for hand, posture in enumerate(end.postures):
        if posture and posture.arc != NOWHERE:
            way = length(end.placed[hand].limb.wrist - start.placed[hand].limb.wrist)
            bows[hand] = unit(np.array(posture.arc)) * max(_BOW * way, _LIFT)
    if segment.pairing == Pairing.ALONG:
        bows[OTHER] = bows[DOMINANT] * FLIP_X
    return bows


def _frames(move: _Move, hand: int, count: int) -> Limb:
    """The poses after the move's start. With a count of 0, the start itself."""
    start, end, segment = move.start.placed[hand], move.end.placed[hand], move.segment
    even = np.arange(1, count + 1) / count if count else np.zeros(1)
    if move.circles and segment.flourish:
        turns = 2 * np.pi * even + np.pi * (hand == OTHER and segment.pairing == Pairing.ALTERNATING)
        first, second = np.multiply(segment.flourish.ways, segment.flourish.size) * _joins_in(hand, segment)
        limb = held(start.limb, len(even)).moved(np.outer(np.sin(turns), first) - np.outer(np.cos(turns), second))
    else:
        shares = eased(count) if count else even
        limb = between(start.limb, end.limb, shares, (end.pivot, end.pivot))
        limb = limb.moved(np.outer(np.sin(np.pi * shares), move.bows[hand]))
    if segment.wiggles and (hand == DOMINANT or segment.is_mirrored):
        phases = 2 * np.pi * _WIGGLES_A_SECOND * count / FPS * even[:, None] + 2.2 * np.arange(4)
        free = limb.angles[:, 1:, 2] < 80
        swell = np.minimum(4 * np.sin(np.pi * even), 1)[:, None]
        limb.angles[:, 1:, 1] += _WIGGLE * (0.6 + np.sin(phases)) * free * swell
    return limb._replace(angles=np.clip(limb.angles, *LIMITS))


def _arrows(limbs: Sequence[Limb], segment: Segment, span: tuple[int, int]) -> list[Array]:
    both_move = segment.pairing != Pairing.APART or len(segment.other) > 1
    paths = paths_of(limbs[: 1 + both_move], *span)
    kind = segment.flourish and segment.flourish.kind
    if kind == "shake":
        return [arrow for path in paths for arrow in both_ways(path)]
    return list(map(tipped, paths)) if kind == "circle" else paths


def _contacts(taught: Sequence[tuple[_Move, tuple[int, int]]]) -> list[Contact]:
    contacts = {}
    for move, span in taught:
        keys = [(move.passes, round(sum(span) / 2))] if move.passes else zip((move.start, move.end), span, strict=True)
        for key, frame in keys:
            for hand, (placed, posture) in enumerate(zip(key.placed, key.postures, strict=True)):
                if placed.contact is not None and posture:
                    contacts[hand, frame] = Contact(hand, placed.contact, frame, posture)
    return list(contacts.values())
