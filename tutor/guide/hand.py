"""Draws one solid hand, its farthest part first.

The palm's side is pale and creased; the back is darker and has nails.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from tutor.guide import palette
from tutor.guide.canvas import Canvas, Colour, capsules, ellipse, mixed, rounded
from tutor.guide.skeleton import PALM_SIZE
from tutor.model.geometry import FLIP_X, length, palm_axes, unit
from tutor.model.landmarks import FINGERS, FINGERTIPS, HAND_POINTS, PALM, WRIST, Array

_STARTS, _ENDS = FINGERS[:, :-1].ravel(), FINGERS[:, 1:].ravel()
_FROM_PALM, _TO_TIP = np.isin(_STARTS, FINGERS[:, 0]), np.isin(_ENDS, FINGERTIPS)
_THE_PALM = len(_STARTS)
_RADII = PALM_SIZE * np.array(
    [
        0.235,
        *(0.19, 0.15, 0.128, 0.112),
        *(0.128, 0.114, 0.104, 0.094),
        *(0.128, 0.116, 0.106, 0.096),
        *(0.122, 0.110, 0.100, 0.092),
        *(0.114, 0.098, 0.090, 0.082),
    ]
)
_TIP_INSETS = (0.6 * _RADII[_ENDS] * _TO_TIP)[:, None]
"""A fingertip's landmark is on the skin, so its round end is drawn short of it."""
_PALM_POINTS = [*PALM, 1]
_RING = ellipse((0, 0), 1, 1)[::3]
_FACING = 0.6
_FOLDED = -0.25
"""The cosine between two bones in the picture, below which one is seen to lie over the other."""
# Weights of the wrist and the index, middle, ring and little knuckles.
_CREASES = [
    rounded(np.array(weights), closed=False)
    for weights in (
        [(0.24, 0, 0.76, 0, 0), (0.3, 0, 0, 0.7, 0), (0.24, 0, 0, 0, 0.76)],
        [(0.3, 0.7, 0, 0, 0), (0.48, 0, 0.52, 0, 0), (0.86, 0, 0.14, 0, 0)],
    )
]


class _Bones(NamedTuple):
    """The 15 finger bones' outlines in pixels, each (15, 18, 2)."""

    edges: Array
    fills: Array
    # Painted over a bone's round end, a stub of its neighbour joins the two without a seam.
    first_stubs: Array
    last_stubs: Array
    palm_stubs: Array


def draw_hand(canvas: Canvas, hand: Array, left: bool, marked: Sequence[int] = ()) -> None:
    """`hand` is (21, 3), steady. `marked` points are ringed, and their bones tinted."""
    axes = palm_axes(hand * FLIP_X) * FLIP_X if left else palm_axes(hand)
    starts = hand[_STARTS]
    directions = unit(hand[_ENDS] - starts)
    ends = hand[_ENDS] - directions * _TIP_INSETS
    pads = _pad_directions(directions, axes, left)
    flat, from_wrist = unit(directions[:, :2]), unit(starts[:, :2] - hand[WRIST, :2])
    bones = _outline_bones(canvas, starts[:, :2], ends[:, :2], flat, from_wrist)
    joins_next = np.append(((flat[:-1] * flat[1:]).sum(axis=1) > _FOLDED) & (_ENDS[:-1] == _STARTS[1:]), False)
    joins_palm = _FROM_PALM & ((from_wrist * flat).sum(axis=1) > _FOLDED)

    is_marked = np.isin(np.arange(HAND_POINTS), marked)
    palm_facing = float(-axes[2, 2])
    palm_colour = _skin(palm_facing, bool(is_marked[PALM].all()))
    colours = [palm_colour, *map(_skin, (-pads[1:, 2]).tolist(), is_marked[_ENDS[1:]].tolist())]

    if is_marked.any():
        _draw_ring(canvas, hand[is_marked])
    drawn: set[int] = set()
    for part in _farthest_first(hand, axes):
        if part == _THE_PALM:
            _draw_palm(canvas, hand, palm_colour, palm_facing)
            for bone in drawn:
                if joins_palm[bone]:
                    canvas.fill_pixels(bones.first_stubs[bone], mixed(colours[bone], palm_colour, 0.6))
        else:
            canvas.fill_pixels(bones.edges[part], palette.INK)
            if joins_palm[part] and _THE_PALM in drawn:
                canvas.fill_pixels(bones.palm_stubs[part], palm_colour)
            if joins_next[part - 1] and part - 1 in drawn:
                canvas.fill_pixels(bones.last_stubs[part - 1], colours[part - 1])
            if joins_next[part] and part + 1 in drawn:
                canvas.fill_pixels(bones.first_stubs[part + 1], colours[part + 1])
            canvas.fill_pixels(bones.fills[part], colours[part])
            if _TO_TIP[part] and pads[part, 2] > 0.1:
                _draw_nail(canvas, ends[part], directions[part], pads[part], _RADII[_ENDS[part]])
        drawn.add(part)


def _outline_bones(canvas: Canvas, starts: Array, ends: Array, flat: Array, from_wrist: Array) -> _Bones:
    """All arrays are (15, 2). `flat` and `from_wrist` are unit directions in the picture."""
    first, last = _RADII[_STARTS] - 0.35 * canvas.pen, _RADII[_ENDS] - 0.35 * canvas.pen
    seam = 2.5 * canvas.pen
    stub = flat * np.minimum(length(ends - starts), seam)[:, None]
    return _Bones(
        edges=canvas.pixels(capsules(starts, ends, first + canvas.pen, last + canvas.pen)),
        fills=canvas.pixels(capsules(starts, ends, first, last)),
        first_stubs=canvas.pixels(capsules(starts, starts + stub, first, first)),
        last_stubs=canvas.pixels(capsules(ends - stub, ends, last, last)),
        palm_stubs=canvas.pixels(capsules(starts - from_wrist * seam, starts, first, first)),
    )


def _pad_directions(directions: Array, axes: Array, left: bool) -> Array:
    """(15, 3) out of each bone's palm side. Fingers hinge about the knuckles; the thumb faces inwards."""
    across, along, out = axes
    pads = np.cross(-across if left else across, directions)
    inwards = 0.75 * out - 0.65 * across - 0.2 * along
    pads[:3] = inwards - directions[:3] * (directions[:3] @ inwards)[:, None]
    return unit(pads)


def _farthest_first(hand: Array, axes: Array) -> list[int]:
    """The bones' numbers, and 15 for the palm: a slab, with each bone before or behind it."""
    middles = 0.4 * hand[_STARTS] + 0.6 * hand[_ENDS]
    local = (middles - hand[WRIST]) @ axes.T
    palm = (hand[PALM] - hand[WRIST]) @ axes.T
    on_palm = np.clip(local, palm.min(axis=0), palm.max(axis=0)) * (1, 1, 0)
    behind = (local - on_palm) @ axes[:, 2] > 0
    if abs(axes[2, 2]) > _FACING:  # Seen flat on, a finger can only be on the palm's side of it.
        behind[1:] = axes[2, 2] > 0
    order = np.argsort(-middles[:, 2])
    return [*order[behind[order]].tolist(), _THE_PALM, *order[~behind[order]].tolist()]


def _skin(palm_facing: float, tinted: bool) -> Colour:
    colour = mixed(palette.HAND_BACK, palette.HAND_PALM, min(1, max(0, 0.45 + 1.1 * palm_facing)))
    return mixed(colour, palette.MARK, 0.7) if tinted else colour


def _draw_palm(canvas: Canvas, hand: Array, colour: Colour, facing: float) -> None:
    # The heel of the hand bulges on the little finger's side.
    heel = 0.62 * hand[WRIST] + 0.55 * hand[PALM[-1]] - 0.17 * hand[PALM[1]]
    centres = np.concatenate([hand[_PALM_POINTS], heel[None]])[:, None, :2]
    radii = np.append(_RADII[_PALM_POINTS], 0.17 * PALM_SIZE)[:, None, None]
    for grow, paint in ((0.65, palette.INK), (-0.35, colour)):
        discs = canvas.pixels(centres + _RING * (radii + grow * canvas.pen))
        canvas.fill_pixels(cv2.convexHull(discs.reshape(-1, 2)), paint)
    if facing > 0.3:
        for crease in _CREASES:
            canvas.stroke(crease @ hand[PALM], palette.CREASE, pens=0.7)


def _draw_nail(canvas: Canvas, tip: Array, direction: Array, pad: Array, radius: float) -> None:
    centre = tip - radius * (0.25 * direction + 0.45 * pad)
    nail = centre + radius * _RING @ np.stack([0.72 * direction, 0.56 * np.cross(direction, pad)])
    canvas.fill_pixels(canvas.pixels(nail), palette.NAIL)


def _draw_ring(canvas: Canvas, points: Array) -> None:
    """Round the marked points. It goes behind the hand, so that it hides no finger."""
    (x, y), radius = cv2.minEnclosingCircle(np.ascontiguousarray(points[:, :2], dtype=np.float32))
    ring = ellipse((x, y), radius + 0.11, radius + 0.11)
    canvas.stroke(ring, palette.INK, pens=3.4, closed=True)
    canvas.stroke(ring, palette.MARK, pens=1.8, closed=True)
