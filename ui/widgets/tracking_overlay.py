"""What is drawn over the learner's mirrored picture: what is tracked, and the ghost hands to follow."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from tutor.live.sign_capture import TrackedFrame
from tutor.model.landmarks import (
    ELBOWS,
    FINGERS,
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

_ARM_BONES = np.array([SHOULDERS, *zip(SHOULDERS, ELBOWS, strict=True), *zip(ELBOWS, WRISTS, strict=True)])
_SKELETON, _ARMS = QColor("#3df0cf"), QColor(255, 255, 255, 130)
_GHOST, _GHOST_EDGE = QColor("#ffffff"), QColor("#5b3fd1")
_POINT_RADIUS, _BLOB_RADIUS = 5, 22
_GHOST_OPACITY = 0.7
_GHOST_FINGER = 0.05
"""In shoulder widths."""


def paint_overlay(painter: QPainter, box: QRectF, tracked_frame: TrackedFrame, ghost: Array | None) -> None:
    """`box` shows the picture's full height. `ghost` is (2, 21, 3) in the body frame."""
    seen = tracked_frame.observation
    middle = np.array([seen.frame_wh[0] / seen.frame_wh[1], 1]) / 2

    def on_screen(points: Array) -> Array:
        return (points[..., :2] - middle) * [-box.height(), box.height()] + box.center().toTuple()

    painter.setClipRect(box)
    if ghost is not None and tracked_frame.body:
        for hand in tracked_frame.body.to_picture(ghost[found(ghost)]):
            _paint_ghost(painter, on_screen(hand), hand[:, 2], _GHOST_FINGER * tracked_frame.body.width * box.height())
    hands = on_screen(seen.hands[found(seen.hands)])
    palms = hands[:, PALM].mean(axis=1)
    # A tracker fills in what it does not measure, and a guess must not be shown as seen.
    if seen.detail is Detail.JOINTS:
        _paint_bones(painter, on_screen(seen.body)[_ARM_BONES], _ARMS)
        _paint_bones(painter, hands[:, HAND_BONES], _SKELETON)
    elif seen.detail is Detail.TIPS:
        _paint_rings(painter, np.concatenate([palms, *hands[:, [WRIST, *FINGERTIPS]]]), _POINT_RADIUS)
    else:
        _paint_rings(painter, palms, _BLOB_RADIUS)


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _paint_bones(painter: QPainter, bones: Array, colour: QColor) -> None:
    ends = bones.reshape(-1, 4)
    lines = [QLineF(*line) for line in ends[np.isfinite(ends).all(axis=1)].tolist()]
    if lines:
        painter.setPen(_pen(colour, 2.5))
        painter.drawLines(lines)


def _paint_rings(painter: QPainter, centres: Array, radius: float) -> None:
    painter.setPen(_pen(_SKELETON, 2.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for centre in centres.tolist():
        painter.drawEllipse(QPointF(*centre), radius, radius)


def _paint_ghost(painter: QPainter, hand: Array, depths: Array, finger_width: float) -> None:
    """Drawn solid and then faded as a whole, so that one finger hides another."""
    points = [QPointF(*point) for point in hand.tolist()]
    margin, ratio = finger_width + 2, painter.device().devicePixelRatioF()
    bounds = QPolygonF(points).boundingRect().adjusted(-margin, -margin, margin, margin)
    area = bounds.intersected(painter.clipBoundingRect()).toAlignedRect()
    if area.isEmpty():
        return
    layer = QImage(area.size() * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    layer.setDevicePixelRatio(ratio)
    layer.fill(Qt.GlobalColor.transparent)
    palm = [WRIST, FINGERS[0, 0], *PALM[1:]]
    with QPainter(layer) as solid:
        solid.setRenderHint(QPainter.RenderHint.Antialiasing)
        solid.translate(-area.topLeft())
        solid.setBrush(_GHOST)
        for part in sorted([palm, *FINGERS.tolist()], key=lambda part: -depths[part].mean()):
            for pen in (_pen(_GHOST_EDGE, finger_width + 3), _pen(_GHOST, finger_width)):
                solid.setPen(pen)
                draw = solid.drawPolygon if part is palm else solid.drawPolyline
                draw(QPolygonF([points[index] for index in part]))
    painter.setOpacity(_GHOST_OPACITY)
    painter.drawImage(area.topLeft(), layer)
    painter.setOpacity(1)
