"""One frame of the guide: a figure that faces the learner, and a close-up of its hands."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import cv2
import numpy as np

from tutor.guide import palette
from tutor.guide.body import draw_forearm, draw_torso_and_head, draw_upper_arms, draw_wrist
from tutor.guide.canvas import Canvas, rounded
from tutor.guide.hand import draw_hand
from tutor.guide.palette import Theme
from tutor.guide.skeleton import elbows, steady, with_resting_hands
from tutor.model.geometry import palm_axes
from tutor.model.landmarks import WRIST, Array
from tutor.model.signing import DOMINANT, OTHER, USUAL_FACE

Marks = Iterable[tuple[int, Sequence[int]]]
"""(hand, points) pairs."""

_TOP, _HEIGHT, _WIDTH = -1.25, 2.6, 2.6
_PANEL_SHARE = 0.31
_SMALLEST_PANEL = 24
_ZOOM_SPAN, _FAR_SIDE_SPAN = 0.82, 0.66
_ZOOM_WORLD = 3.7
_FAR = 10.0
_HALF_TURN = np.array([-1.0, 1.0, -1.0])
_OPENING = np.radians(32)


def render_figure(
    hands: Array,
    size_wh: tuple[int, int],
    *,
    face: Array | None = None,
    mirror: bool = False,
    dark: bool = False,
    close_up: bool = False,
    marks: Marks = (),
) -> Array:
    """(height, width, 3) uint8 RGB for one (2, 21, 3) frame of `Signing.hands`, where NaN is a resting hand.

    Unmirrored, the figure is a right-hander seen from the front. `close_up` adds two panels: the dominant
    hand enlarged with what it touches, and the same hand from its far side.
    """
    width, height = (max(1, side) for side in size_wh)
    theme = palette.DARK if dark else palette.LIGHT
    usable_face = face is not None and np.isfinite(face).all()
    face_key = tuple(np.round(face if face is not None and usable_face else USUAL_FACE, 3).ravel().tolist())
    posed = steady(np.clip(with_resting_hands(hands), -_FAR, _FAR))
    marked: list[list[int]] = [[], []]
    for hand, points in marks:
        marked[hand].extend(points)

    gap = round(0.02 * min(width, height))
    side = min(round(_PANEL_SHARE * width), (height - 3 * gap) // 2) if close_up else 0
    side = side if side >= _SMALLEST_PANEL else 0
    stage = width - side - gap if side else width
    origin, scale = stage_of(stage, height)
    canvas = Canvas(_backdrop((width, height), origin, scale, face_key, theme).copy(), origin, scale)
    _draw_limbs(canvas, posed, marked, theme)
    if side:
        top = (height - 2 * side - gap) // 2
        panels = _zoomed(posed, marked, face_key, side, theme), render_far_side(posed, side, theme, marked[DOMINANT])
        for row, panel in zip((top, top + side + gap), panels, strict=True):
            _paste(canvas.picture[row : row + side, stage : stage + side], panel, theme)
    return np.ascontiguousarray(canvas.picture[:, ::-1]) if mirror else canvas.picture


def stage_of(width: int, height: int) -> tuple[tuple[float, float], float]:
    """The pixel of the body frame's origin, and the pixels to a shoulder width, in a picture with no close-up."""
    scale = min(height / _HEIGHT, width / _WIDTH)
    return (width / 2, (height - _HEIGHT * scale) / 2 - _TOP * scale), scale


@lru_cache(maxsize=8)
def _backdrop(
    size_wh: tuple[int, int], origin: tuple[float, float], scale: float, face: tuple[float, ...], theme: Theme
) -> Array:
    """The torso and head, which never move. The picture is shared between calls: copy it before drawing."""
    canvas = Canvas(np.full((*size_wh[::-1], 3), theme.background, dtype=np.uint8), origin, scale)
    draw_torso_and_head(canvas, np.reshape(face, (3, 2)), theme)
    return canvas.picture


def _draw_limbs(canvas: Canvas, hands: Array, marked: list[list[int]], theme: Theme) -> None:
    bends = elbows(hands)
    draw_upper_arms(canvas, bends, theme)
    # The depth between two hands is not measured. The dominant one has more to teach, so it is never hidden.
    for hand in (OTHER, DOMINANT):
        draw_forearm(canvas, bends[hand], hands[hand, WRIST], theme)
    for hand in (OTHER, DOMINANT):
        if hands[hand, :, 1].min() * canvas.scale + canvas.origin[1] < len(canvas.picture) + 0.1 * canvas.scale:
            draw_hand(canvas, hands[hand], hand == OTHER, marked[hand])


def _zoomed(hands: Array, marked: list[list[int]], face: tuple[float, ...], side: int, theme: Theme) -> Array:
    """The dominant hand with whatever it touches, cut from a larger figure."""
    scale = side / _ZOOM_SPAN
    whole = round(_ZOOM_WORLD * scale)
    origin = (whole / 2, 0.4 * whole)
    backdrop = _backdrop((whole, whole), origin, scale, face, theme)
    corner = origin + _middle(hands[DOMINANT])[:2] * scale - side / 2
    left, top = np.clip(corner.round(), 0, whole - side).astype(int).tolist()
    cut = backdrop[top : top + side, left : left + side].copy()
    _draw_limbs(Canvas(cut, (origin[0] - left, origin[1] - top), scale), hands, marked, theme)
    return cut


def render_far_side(hands: Array, side: int, theme: Theme, marked: Sequence[int] = ()) -> Array:
    """(side, side, 3): the dominant one of (2, 21, 3) steady hands, from the side that the figure hides.

    A half turn keeps the outline that the tracker measured. Other angles lean on its guess at depth, so a hand
    that is seen edge-on is opened out only a little.
    """
    picture = np.empty((side, side, 3), dtype=np.uint8)
    picture[0] = theme.top
    picture[1:] = picture[0]
    hand = hands[DOMINANT] * _HALF_TURN
    opening = np.cross(palm_axes(hand)[2], (0, 0, -1))
    hand = hand @ cv2.Rodrigues(opening * _OPENING * (opening @ opening))[0].T
    hand -= _middle(hand)
    canvas = Canvas(picture, (side / 2, side / 2), side / _FAR_SIDE_SPAN)
    draw_wrist(canvas, hand[WRIST] - 0.1 * palm_axes(hand)[1], hand[WRIST])
    draw_hand(canvas, hand, left=False, marked=marked)
    return picture


def _middle(hand: Array) -> Array:
    """(3,) a point to centre on that moves calmly as fingers open and close."""
    return (hand.mean(axis=0) + 2 * (hand.min(axis=0) + hand.max(axis=0))) / 5


def _paste(into: Array, panel: Array, theme: Theme) -> None:
    """Copy a square panel in, with round corners and an edge."""
    side = len(panel)
    outline, outside = _panel_frame(side)
    panel[outside] = into[outside]
    Canvas(panel, (0, 0), 1).stroke(outline, theme.panel_edge, pens=2, closed=True)
    into[:] = panel


@lru_cache(maxsize=4)
def _panel_frame(side: int) -> tuple[Array, tuple[Array, ...]]:
    """A panel's outline in pixels, and the indices of the pixels beyond it."""
    edge = np.array([(-1, -1), (-0.8, -1), (0.8, -1)])
    quarter_turn = np.array([(0, 1), (-1, 0)])
    corners = np.concatenate([edge @ np.linalg.matrix_power(quarter_turn, turn) for turn in range(4)])
    outline = rounded(corners) * (side / 2 - 2) + (side - 1) / 2
    mask = Canvas(np.zeros((side, side, 3), dtype=np.uint8), (0, 0), 1)
    mask.fill(outline, palette.WHITE)
    return outline, np.nonzero(mask.picture[..., 0] == 0)
