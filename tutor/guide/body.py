"""Draws the figure's torso, head and arms."""

import numpy as np

from tutor.guide import palette
from tutor.guide.canvas import Canvas, capsules, ellipse, mixed, rounded
from tutor.guide.palette import Theme
from tutor.guide.skeleton import SHOULDER_JOINTS
from tutor.model.landmarks import Array
from tutor.model.signing import USUAL_FACE

_MIRROR = np.array([-1, 1])
# Right halves, from the top down. The head's are relative to the middle of the eyes.
_TORSO = [(0.13, -0.15), (0.3, -0.09), (0.57, -0.05), (0.58, 0.25), (0.47, 0.6), (0.43, 1.2), (0.5, 1.8), (0.5, 4)]
_HEAD = [(0.12, -0.3), (0.235, -0.19), (0.24, 0.05), (0.205, 0.245), (0.075, 0.375)]
_HAIR = [(0.13, -0.37), (0.275, -0.25), (0.285, -0.03), (0.22, 0.1)]
_FRINGE = [
    (-0.245, 0.02), (-0.275, -0.16), (-0.17, -0.34), (0.17, -0.34), (0.275, -0.16), (0.245, 0.02),
    (0.215, -0.03), (0.19, -0.17), (0.11, -0.24), (0.07, -0.235),
    (-0.06, -0.19), (-0.19, -0.17), (-0.215, -0.03),
]  # fmt: skip


def draw_torso_and_head(canvas: Canvas, face: Array, theme: Theme) -> None:
    """`face` is (3, 2): the middle of the eyes, the nose and the mouth."""
    eyes, nose, mouth = face
    usual_drop = USUAL_FACE[2, 1] - USUAL_FACE[0, 1]
    size = float(np.clip((mouth[1] - eyes[1]) / usual_drop, 0.85, 1.25))
    canvas.fill(rounded(ellipse((0, 0.1), 1.2, 1.2)), theme.halo)
    canvas.outlined(_whole(_TORSO), theme.top, theme.seam)
    canvas.outlined(_whole(_HAIR) * size + eyes, palette.HAIR, palette.INK)
    neck = capsules(np.array([eyes[0], eyes[1] + 0.2]), np.array([0, -0.14]), 0.115, 0.135)
    canvas.fill(ellipse((0, -0.125), 0.175, 0.155), theme.sleeve)
    canvas.outlined(neck, palette.FACE_SHADE, palette.INK)
    for side in (-1, 1):
        ear = ellipse((side * 0.24, 0.055), 0.038, 0.062)
        canvas.outlined(ear * size + eyes, palette.FACE, palette.INK)
    canvas.outlined(_whole(_HEAD) * size + eyes, palette.FACE, palette.INK)
    canvas.fill(rounded(np.array(_FRINGE)) * size + eyes, palette.HAIR)
    _draw_features(canvas, eyes, nose, mouth, size)


def draw_upper_arms(canvas: Canvas, elbows: Array, theme: Theme) -> None:
    for arm in capsules(SHOULDER_JOINTS, elbows, 0.125, 0.108):
        canvas.outlined(arm, mixed(theme.top, theme.sleeve, 0.5), theme.seam)


def draw_forearm(canvas: Canvas, elbow: Array, wrist: Array, theme: Theme) -> None:
    cuff = wrist + 0.24 * (elbow - wrist)
    canvas.outlined(capsules(elbow, cuff, 0.108, 0.088), theme.sleeve, theme.seam)
    draw_wrist(canvas, cuff + 0.2 * (wrist - cuff), wrist)


def draw_wrist(canvas: Canvas, cuff: Array, wrist: Array) -> None:
    canvas.outlined(capsules(cuff, wrist, 0.064, 0.056), palette.HAND_BACK, palette.INK)


def _draw_features(canvas: Canvas, eyes: Array, nose: Array, mouth: Array, size: float) -> None:
    def curve(at: Array, *points: tuple[float, float]) -> Array:
        return rounded(np.array(points), closed=False) * size + at

    for side in (-1, 1):
        eye = eyes + np.array([side * 0.098 * size, 0])
        cheek = ellipse((side * 0.04, 0.125), 0.042, 0.028) * size + eye
        canvas.fill(cheek, mixed(palette.FACE, (226, 110, 100), 0.25))
        canvas.fill(ellipse(eye, 0.04 * size, 0.024 * size), palette.WHITE)
        canvas.fill(ellipse(eye, 0.02 * size, 0.022 * size), palette.HAIR)
        canvas.stroke(curve(eye, (-0.043, 0.002), (0, -0.036), (0.043, 0.002)), palette.INK)
        brow = curve(eye, (-side * 0.042, -0.066), (side * 0.01, -0.085), (side * 0.052, -0.06))
        canvas.stroke(brow, palette.HAIR, pens=1.6)
    nostrils = curve(nose, (-0.034, 0.008), (-0.018, 0.03), (0.018, 0.03), (0.034, 0.008))
    canvas.stroke(nostrils, mixed(palette.FACE, palette.INK, 0.6))
    upper = curve(mouth, (-0.07, -0.012), (0, 0.002), (0.07, -0.012))
    lower = curve(mouth, (0.07, -0.012), (0.035, 0.028), (-0.035, 0.028), (-0.07, -0.012))
    canvas.fill(np.concatenate([upper, lower]), palette.LIPS)


def _whole(right_half: list[tuple[float, float]]) -> Array:
    half = np.array(right_half)
    return rounded(np.concatenate([half, half[::-1] * _MIRROR]))
