"""What is drawn over the learner's mirrored picture: what is tracked, and the ghost hands to follow."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from tutor.guide.palette import MARK
from tutor.live.sign_capture import TrackedFrame
from tutor.model.feedback import Hint
from tutor.model.landmarks import (
    ELBOWS,
    FINGERTIPS,
    HAND_BONES,
    PALM,
    SHOULDERS,
    WRIST,
    WRISTS,
    Array,
    Detail,
    found,
)
from ui.widgets.ghost import Ghost, paint_ghost

_ARM_BONES = np.array([SHOULDERS, *zip(SHOULDERS, ELBOWS, strict=True), *zip(ELBOWS, WRISTS, strict=True)])
_SKELETON, _ARMS = QColor("#3df0cf"), QColor(255, 255, 255, 130)
_MARK, _EDGE, _MARK_WIDTH = QColor(*MARK), QColor(0, 0, 0, 140), 7
_POINT_RADIUS, _BLOB_RADIUS = 5, 22


def paint_overlay(
    painter: QPainter, box: QRectF, tracked_frame: TrackedFrame, ghost: Ghost | None, hint: Hint | None = None
) -> None:
    """`box` shows the picture's full height. For the hint, the higher hand is taken as the dominant one."""
    seen = tracked_frame.observation
    middle = np.array([seen.frame_wh[0] / seen.frame_wh[1], 1]) / 2

    def on_screen(points: Array) -> Array:
        return (points[..., :2] - middle) * [-box.height(), box.height()] + box.center().toTuple()

    painter.setClipRect(box)
    if ghost and (body := tracked_frame.body):
        paint_ghost(painter, ghost, lambda points: on_screen(body.to_picture(points)))
    hands = on_screen(seen.hands[found(seen.hands)])
    palms = hands[:, PALM].mean(axis=1)
    # A tracker fills in what it does not measure, and a guess must not be shown as seen.
    if seen.detail is Detail.JOINTS:
        _paint_bones(painter, on_screen(seen.body)[_ARM_BONES], _ARMS)
        _paint_bones(painter, hands[:, HAND_BONES], _SKELETON)
        if hint and hint.hand < len(hands):
            paint_marked_points(painter, hands[np.argsort(palms[:, 1])[hint.hand]], hint.points)
    elif seen.detail is Detail.TIPS:
        _paint_rings(painter, np.concatenate([palms, *hands[:, [WRIST, *FINGERTIPS]]]), _POINT_RADIUS)
    else:
        _paint_rings(painter, palms, _BLOB_RADIUS)


def paint_marked_points(painter: QPainter, hand: Array, points: Sequence[int]) -> None:
    """Of a (21, 2) hand: the bones between them or, where they share none, a dot on each."""
    bones = HAND_BONES[np.isin(HAND_BONES, points).all(axis=1)]
    ends = hand[bones] if len(bones) else hand[list(points), None] + np.array([(0, 0), (0.1, 0)])
    _paint_bones(painter, ends, _EDGE, _MARK_WIDTH + 3)
    _paint_bones(painter, ends, _MARK, _MARK_WIDTH)


def paint_marked_place(painter: QPainter, centre: Array, radius: float) -> None:
    for colour, width in ((_EDGE, _MARK_WIDTH), (_MARK, _MARK_WIDTH - 3)) if np.isfinite(centre).all() else ():
        painter.setPen(_pen(colour, width))
        painter.drawEllipse(QPointF(*centre.tolist()), radius, radius)


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _paint_bones(painter: QPainter, bones: Array, colour: QColor, width: float = 2.5) -> None:
    ends = bones.reshape(-1, 4)
    lines = [QLineF(*line) for line in ends[np.isfinite(ends).all(axis=1)].tolist()]
    if lines:
        painter.setPen(_pen(colour, width))
        painter.drawLines(lines)


def _paint_rings(painter: QPainter, centres: Array, radius: float) -> None:
    painter.setPen(_pen(_SKELETON, 2.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for centre in centres.tolist():
        painter.drawEllipse(QPointF(*centre), radius, radius)
