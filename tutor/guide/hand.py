"""Draws one solid hand, its farthest part first.

The palm's side is pale and creased; the back is darker and has nails.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from tutor.guide import palette
from tutor.guide.canvas import Canvas, Colour, capsules, ellipse, mixed, rounded
from tutor.guide.skeleton import PALM_SIZE
from tutor.signing.geometry import FLIP_X, length, palm_axes, unit
from tutor.tracking.landmarks import FINGERS, FINGERTIPS, HAND_POINTS, PALM, WRIST, Array

_STARTS, _ENDS = FINGERS[:, :-1].ravel(), FINGERS[:, 1:].ravel()
_PHALANGES = len(_STARTS)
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
_TIP_INSETS = (0.6 * _RADII[_ENDS] * np.isin(_ENDS, FINGERTIPS))[:, None]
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


def draw_hand(canvas: Canvas, hand: Array, left: bool, marked: Sequence[int] = ()) -> None:
    """`hand` is (21, 3), steady. `marked` points are ringed, and their bones tinted."""
    across, along, out = palm_axes(hand * FLIP_X) * FLIP_X if left else palm_axes(hand)
    starts = hand[_STARTS]
    directions = unit(hand[_ENDS] - starts)
    ends = hand[_ENDS] - directions * _TIP_INSETS
    pads = _pad_directions(directions, across, along, out, left)
    inner = _RADII - 0.35 * canvas.pen
    outer = inner + canvas.pen
    edges = canvas.pixels(capsules(starts, ends, outer[_STARTS], outer[_ENDS]))
    fills = canvas.pixels(capsules(starts, ends, inner[_STARTS], inner[_ENDS]))
    flat = unit(directions[:, :2])
    # Painted over a bone's round end, a stub of its neighbour joins the two without a seam.
    stubs_back = canvas.pixels(
        capsules(ends[:, :2] - flat * _stub(starts, ends, canvas), ends, inner[_ENDS], inner[_ENDS])
    )
    stubs_on = canvas.pixels(
        capsules(starts, starts[:, :2] + flat * _stub(starts, ends, canvas), inner[_STARTS], inner[_STARTS])
    )
    smooth = ((flat[:-1] * flat[1:]).sum(axis=1) > _FOLDED) & (_ENDS[:-1] == _STARTS[1:])
    is_marked = np.isin(np.arange(HAND_POINTS), marked)
    colours = [
        _skin(facing, tinted) for facing, tinted in zip((-pads[:, 2]).tolist(), is_marked[_ENDS].tolist(), strict=True)
    ]
    palm_colour = _skin(float(-out[2]), bool(is_marked[PALM].all()))
    from_wrist = unit(starts[:, :2] - hand[WRIST, :2])
    joins_palm = np.isin(_STARTS, FINGERS[:, 0]) & ((from_wrist * flat).sum(axis=1) > _FOLDED)
    colours[0] = palm_colour
    roots = canvas.pixels(
        capsules(starts[:, :2] - from_wrist * 2.5 * canvas.pen, starts, inner[_STARTS], inner[_STARTS])
    )

    drawn: set[int] = set()
    for part in _farthest_first(hand, np.stack([across, along, out])):
        if part == _PHALANGES:
            _draw_palm(canvas, hand, palm_colour, float(-out[2]))
            for bone in drawn:
                if joins_palm[bone]:
                    canvas.fill_pixels(stubs_on[bone], mixed(colours[bone], palm_colour, 0.6))
        else:
            canvas.fill_pixels(edges[part], palette.INK)
            if joins_palm[part] and _PHALANGES in drawn:
                canvas.fill_pixels(roots[part], palm_colour)
            if part - 1 in drawn and smooth[part - 1]:
                canvas.fill_pixels(stubs_back[part - 1], colours[part - 1])
            if part + 1 in drawn and part + 1 < _PHALANGES and smooth[part]:
                canvas.fill_pixels(stubs_on[part + 1], colours[part + 1])
            canvas.fill_pixels(fills[part], colours[part])
            if _ENDS[part] in FINGERTIPS and pads[part, 2] > 0.1:
                _draw_nail(canvas, ends[part], directions[part], pads[part], _RADII[_ENDS[part]])
        drawn.add(part)
    _draw_rings(canvas, hand, is_marked)


def _stub(starts: Array, ends: Array, canvas: Canvas) -> Array:
    return np.minimum(length(ends[:, :2] - starts[:, :2]), 2.5 * canvas.pen)[:, None]


def _pad_directions(directions: Array, across: Array, along: Array, out: Array, left: bool) -> Array:
    """(15, 3) out of each bone's palm side. Fingers hinge about the knuckles; the thumb faces inwards."""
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
    if abs(axes[2, 2]) > _FACING:
        behind[3:] = axes[2, 2] > 0
    order = np.argsort(-middles[:, 2])
    return [*order[behind[order]].tolist(), _PHALANGES, *order[~behind[order]].tolist()]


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


def _draw_rings(canvas: Canvas, hand: Array, is_marked: Array) -> None:
    """One ring round each marked finger, or one round all the points where the palm is among them."""
    if not is_marked.any():
        return
    groups = [np.arange(HAND_POINTS)] if is_marked[WRIST] else list(FINGERS)
    for group in groups:
        points = hand[group[is_marked[group]], :2]
        if len(points):
            (x, y), radius = cv2.minEnclosingCircle(np.ascontiguousarray(points, dtype=np.float32))
            ring = ellipse((x, y), radius + 0.06, radius + 0.06)
            canvas.stroke(ring, palette.INK, pens=3.4, closed=True)
            canvas.stroke(ring, palette.MARK, pens=1.8, closed=True)
