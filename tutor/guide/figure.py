"""One frame of the guide: the figure, and beside it a view from the side and a close-up of the handshape."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from tutor.guide.camera import Camera
from tutor.guide.canvas import Colour
from tutor.guide.cues import draw_count, draw_cues
from tutor.guide.limb import Limb, axes_of
from tutor.guide.palette import Look
from tutor.guide.performance import Performance
from tutor.guide.scene import Arm, draw_hands, draw_scene
from tutor.model.landmarks import Array
from tutor.model.signing import DOMINANT, OTHER

Marks = Sequence[tuple[int, Sequence[int]]]
"""(hand, points) pairs."""

SIDE_TURN, OWN_VIEW = 72, 180
_TILTS = (0, 90, 180), (11, 16, 26)
"""By turn. It is seen from a little above, or a level hand would be only a line."""
_LEAST_BOUNDS, _MARGIN = np.array([(-0.62, -1.03, -0.6), (0.62, 0.55, 0.3)]), 0.1
_AROUND_A_HAND = np.array([(-0.25, -0.3, 0), (0.25, 0.3, 0)])
_LOWEST = 1.0
"""Below it a hand is only on its way up."""
_PANEL_SHARE, _SIDE_SHARE, _SMALLEST_PANEL = 0.36, 0.58, 48
_THUMBNAIL = 140
"""A picture that is less high has no room for the chest, or for cues."""
_CLOSE_UP_SPAN = 0.66
_OPEN_HAND, _CURLED_HAND, _SPREAD_HAND = 0.5, 1.7, 0.65
"""How far the close-up is turned. Bent fingers read best from the side, and spread ones from the front."""
_GHOST_SIDE = 1.0


class View(NamedTuple):
    turn: float = 0
    """Degrees round to the figure's dominant side. At `OWN_VIEW` the learner sees what the signer does."""
    mirror: bool = False
    """Unmirrored, the figure is a right-hander."""
    side: bool = False
    """A second view, above the close-up."""
    close_up: bool = False
    cues: bool = False
    hands_only: bool = False
    """For letters, which are too small to read on the whole figure."""
    fineness: float = 1.5
    """It is drawn this much larger and then reduced, which smooths its edges."""


def render_figure(
    performance: Performance, frame: int, size_wh: tuple[int, int], view: View, look: Look, marks: Marks = ()
) -> Array:
    """(height, width, 3) uint8 RGB."""
    width, height = (max(1, side) for side in size_wh)
    side = (
        round(_PANEL_SHARE * width) if view.close_up and min(width * _PANEL_SHARE, height / 3) > _SMALLEST_PANEL else 0
    )
    view = view._replace(cues=view.cues and height >= _THUMBNAIL)
    marked = [[point for own, points in marks if own == hand for point in points] for hand in (DOMINANT, OTHER)]
    arms = [Arm(limb.at(frame), own) for limb, own in zip(performance.limbs, marked, strict=True)]

    def seen(size_wh: tuple[int, int], turn: float, background: Colour) -> Array:
        camera = camera_for(performance, size_wh, turn, view.hands_only)
        picture = draw_scene(camera.finer(view.fineness), arms, performance.faces[frame], look, background)
        picture = _reduced(picture, size_wh)
        if view.cues:
            draw_cues(picture, camera, performance)
        return cv2.flip(picture, 1) if view.mirror else picture

    picture = seen((width - side, height), view.turn, look.theme.background)
    if view.cues and performance.times > 1:
        draw_count(picture, performance.times)
    if not side:
        return picture
    upper = round(_SIDE_SHARE * height) * view.side
    close_up = render_close_up(performance, frame, (side, height - upper), look, arms[DOMINANT].marked)
    panel = cv2.flip(close_up, 1) if view.mirror else close_up
    if view.side:
        panel = np.vstack([seen((side, upper), SIDE_TURN, look.theme.panel), panel])
        cv2.line(panel, (0, upper), (side, upper), look.theme.background, 3)
    return np.hstack([picture, panel])


def render_close_up(
    performance: Performance, frame: int, size_wh: tuple[int, int], look: Look, marked: Sequence[int] = ()
) -> Array:
    """The dominant handshape alone, upright and from the palm's side, whichever way the hand is held."""
    angles = performance.limbs[DOMINANT].angles[np.clip(frame, *performance.stroke)]
    return _close_up((np.round(angles / 2) * 2).tobytes(), size_wh, look, tuple(marked))


def render_ghost(performance: Performance, frame: int, scale: float, look: Look) -> list[tuple[Array, Array]]:
    """For each raised hand, (side, side, 4) RGBA from the front, and (2, 2) its corners in the body frame."""
    ghosts, side = [], max(1, round(_GHOST_SIDE * scale))
    for hand in (OTHER, DOMINANT):
        if performance.raised()[frame, hand]:
            limb = performance.limbs[hand].at(frame)
            x, y, z = limb.points().mean(axis=0) * (-1 if hand == OTHER else 1, 1, 1)
            arms = [Arm(limb) if own == hand else None for own in (DOMINANT, OTHER)]
            picture, mask = draw_hands(Camera((side, side), side / _GHOST_SIDE, (x, y, z)), arms, look, (255, 255, 255))
            edged = cv2.blur(cv2.dilate(mask, np.ones((5, 5), np.uint8)), (3, 3))
            ghosts.append((np.dstack([picture, edged]), np.array([(x, y)]) + np.array([[-0.5], [0.5]]) * _GHOST_SIDE))
    return ghosts


@lru_cache(maxsize=16)
def camera_for(performance: Performance, size_wh: tuple[int, int], turn: float, hands_only: bool = False) -> Camera:
    """It holds the whole sign and, unless `hands_only`, the head and the chest."""
    first, last = performance.stroke
    points = performance.hands()[first : last + 1].reshape(-1, 3)
    points = points[points[:, 1] < _LOWEST]
    camera = Camera((0, 0), 1, (0, 0, 0), turn, float(np.interp(abs(turn), *_TILTS)))
    least = np.array(np.meshgrid(*_LEAST_BOUNDS.T)).reshape(3, -1).T * (abs(np.cos(np.radians(turn))), 1, 0.5)
    least[:, 1] = np.minimum(least[:, 1], 0.1) if size_wh[1] < _THUMBNAIL else least[:, 1]
    if hands_only and len(points):
        least = np.nanmean(points, axis=0) + _AROUND_A_HAND
    seen = camera.pixels(np.concatenate([points, least]))
    low, high = np.nanmin(seen, axis=0) - _MARGIN, np.nanmax(seen, axis=0) + _MARGIN
    scale = (np.array(size_wh) / (high - low)[:2]).min()
    spare = size_wh[1] / scale - (high - low)[1]
    middle = (low + high) / 2 + (0, 0.2 * spare, 0)  # Most spare height goes below, where the body is.
    x, y, z = (camera.axes @ middle).round(2).tolist()
    return camera._replace(size_wh=size_wh, scale=round(float(scale), 1) or 0.1, target=(x, y, z))


@lru_cache(maxsize=48)
def _close_up(stored_angles: bytes, size_wh: tuple[int, int], look: Look, marked: tuple[int, ...]) -> Array:
    angles = np.frombuffer(stored_angles).reshape(5, 4)
    least_bent = angles[1:, 1:].sum(axis=1).min()
    turn = float(np.interp(least_bent, [10, 60, 170, 205], [_OPEN_HAND, _CURLED_HAND, _CURLED_HAND, 0.2]))
    is_spread = angles[1, 0] - angles[2, 0] > 10 or (angles[0, 0] < 20 and angles[0, 1] > 36)
    turn = min(turn, _SPREAD_HAND) if is_spread else turn
    limb = Limb(np.zeros(3), axes_of(np.array([turn, 0, -1]), np.array([0, -1.0, 0])), angles)
    camera = Camera(size_wh, min(size_wh) / _CLOSE_UP_SPAN, (0.05, -0.26, 0))
    return _reduced(draw_hands(camera.finer(2), [Arm(limb, marked)], look, look.theme.panel)[0], size_wh)


def _reduced(picture: Array, size_wh: tuple[int, int]) -> Array:
    return cv2.resize(picture, size_wh, interpolation=cv2.INTER_LINEAR)
