"""The small creatures of the game, drawn from circles."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from tutor.learning.game import KINDS_OF_FRIEND
from tutor.text import tr
from ui.widgets import theme

_COLOURS = (
    "#ffb347", "#ff9ec4", "#7ed37e", "#b98a62", "#b79cff", "#ffe15a",
    "#6ec6ff", "#f5f0e6", "#ff7b6b", "#5fd9c9", "#9aa7b8", "#ffd700",
)  # fmt: skip
_INK, _CHEEK = QColor("#26303b"), QColor(255, 90, 120, 90)
_HEADS = ("cat", "rabbit", "frog", "bear", "antennae", "tuft")
"""What a kind has on its head. The second six have spots too, and the last a crown."""


def paint_friend(painter: QPainter, kind: int, at: QPointF, radius: float, joy: float = 1, shade: str = "") -> None:
    """`joy` is from -1 to 1. With a `shade`, it is only an outline of that colour."""
    colour = QColor(shade or _COLOURS[kind])
    painter.save()
    painter.translate(at)
    painter.scale(radius, radius)
    painter.setPen(Qt.PenStyle.NoPen if shade else QPen(colour.darker(150), 0.06))
    painter.setBrush(colour)
    for side in (-1, 1):
        _paint_ear(painter, "crown" if kind == KINDS_OF_FRIEND - 1 else _HEADS[kind % len(_HEADS)], side)
        painter.drawEllipse(QPointF(0.45 * side, 0.92), 0.3, 0.18)
        painter.drawEllipse(QPointF(0.98 * side, 0.15 - 0.3 * abs(joy)), 0.17, 0.28)
    painter.drawEllipse(QPointF(0, 0), 1, 0.95)
    if not shade:
        _paint_face(painter, colour, joy, spotted=kind >= len(_HEADS))
    painter.restore()


def _paint_ear(painter: QPainter, head: str, side: int) -> None:
    def spike(*corners: tuple[float, float]) -> None:
        painter.drawPolygon(QPolygonF([QPointF(x * side, y) for x, y in corners]))

    match head:
        case "cat":
            spike((0.2, -0.85), (0.85, -1.35), (0.9, -0.35))
        case "rabbit":
            painter.drawEllipse(QPointF(0.42 * side, -1.2), 0.23, 0.62)
        case "frog":
            painter.drawEllipse(QPointF(0.42 * side, -0.82), 0.36, 0.36)
        case "bear":
            painter.drawEllipse(QPointF(0.74 * side, -0.74), 0.32, 0.32)
        case "antennae":
            spike((0.25, -0.85), (0.55, -1.4), (0.38, -0.8))
            painter.drawEllipse(QPointF(0.56 * side, -1.42), 0.16, 0.16)
        case "tuft":
            spike((0, -0.85), (0.3, -1.4), (0.3, -0.85))
        case _:
            spike((0, -0.8), (0, -1.6), (0.28, -1.15), (0.6, -1.5), (0.55, -0.7))


def _paint_face(painter: QPainter, colour: QColor, joy: float, spotted: bool) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour.darker(122))
    for x, y, size in ((-0.5, -0.58, 0.13), (0.1, -0.72, 0.1), (0.55, 0.6, 0.12)) if spotted else ():
        painter.drawEllipse(QPointF(x, y), size, size)
    for side in (-1, 1):
        parts = ((_CHEEK, 0.6, 0.2, 0.17), (_INK, 0.34, -0.14, 0.15), (QColor("white"), 0.34 + 0.05 * side, -0.2, 0.05))
        for fill, x, y, size in parts:
            painter.setBrush(fill)
            painter.drawEllipse(QPointF(x * side, y), size, size)
    painter.setPen(QPen(_INK, 0.08, c=Qt.PenCapStyle.RoundCap))
    depth = 0.1 + 0.3 * abs(joy)
    painter.drawArc(
        QRectF(-0.24, 0.26 - depth / 2 * math.copysign(1, joy), 0.48, depth), 0, -180 * 16 * (1 if joy >= 0 else -1)
    )


class Collection(QWidget):
    """Every kind in a row. Those not yet met are outlines."""

    def __init__(self, met: int) -> None:
        super().__init__()
        self._met = met
        self.setFixedHeight(72)
        self.setAccessibleName(friends_in_words(met))

    def paintEvent(self, event: QPaintEvent) -> None:
        step = min(self.width() / KINDS_OF_FRIEND, 64)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for kind in range(KINDS_OF_FRIEND):
                at = QPointF(self.width() / 2 + step * (kind + 0.5 - KINDS_OF_FRIEND / 2), 44)
                paint_friend(painter, kind, at, step * 0.36, shade=theme.colours().muted * (kind >= self._met))


def friends_in_words(met: int) -> str:
    return tr("Friends met: {met} of {all}", met=met, all=KINDS_OF_FRIEND)
