"""A whole sign in one still picture: its motion history, over the outline of a head and shoulders."""

import cv2
import numpy as np

from tutor.engines.mhi.drawing import Area, Stroke, draw
from tutor.engines.mhi.history import motion_history
from tutor.guide import palette
from tutor.guide.canvas import Canvas, ellipse, rounded
from tutor.signing.geometry import interpolate
from tutor.tracking.landmarks import FINGERS, PALM, WRIST, Array

_FRAMES, _SIDE = 48, 224
_AREA = Area(np.array([0, -0.1]), 2.2)
_SHOULDERS = np.array([(-0.62, 1.1), (-0.66, 0.05), (-0.45, -0.1), (0, -0.2), (0.45, -0.1), (0.66, 0.05), (0.62, 1.1)])
_DIMMEST = 70


def motion_picture(poses: Array, face: Array) -> Array:
    """(side, side, 3) RGB of (steps, 2, 21, 3) poses. Later is brighter, so it reads without colour vision too."""
    hands = interpolate(np.linspace(0, 1, len(poses)), poses, np.linspace(0, 1, _FRAMES))[..., :2]
    # From an empty frame, so that a hand that is held still shows too.
    hands = np.concatenate([np.full_like(hands[:1], np.nan), hands])
    strokes = [Stroke(hands[:, hand, line], 255) for hand in (0, 1) for line in (*FINGERS, [*PALM, WRIST, 1])]
    frames = draw(strokes, _AREA, len(hands), _SIDE)
    history = motion_history(frames)
    scale = _SIDE / _AREA.side
    left, top = _SIDE / 2 - _AREA.centre * scale
    canvas = Canvas(np.full((_SIDE, _SIDE, 3), palette.DARK.background, dtype=np.uint8), (left, top), scale)
    canvas.fill(rounded(_SHOULDERS, closed=False), palette.DARK.halo)
    canvas.fill(ellipse(face[0], 0.27, 0.37), palette.DARK.halo)
    colours = cv2.applyColorMap(
        cv2.addWeighted(history, 1 - _DIMMEST / 255, history, 0, _DIMMEST), cv2.COLORMAP_INFERNO
    )
    canvas.picture[history > 0] = colours[history > 0][:, ::-1]
    canvas.picture[frames[-1] > 0] = palette.WHITE
    return canvas.picture
