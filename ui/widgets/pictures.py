"""From arrays to the screen, one picture pixel to one device pixel."""

import cv2
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QTransform
from PySide6.QtWidgets import QWidget

from tutor.model.landmarks import Array

CORNER = 16


def device_size(widget: QWidget) -> tuple[int, int]:
    size = widget.size() * widget.devicePixelRatioF()
    return max(size.width(), 1), max(size.height(), 1)


def to_image(rgb: Array) -> QImage:
    height, width = rgb.shape[:2]
    return QImage(rgb.data, width, height, 3 * width, QImage.Format.Format_RGB888).convertedTo(
        QImage.Format.Format_RGB32
    )


def fitted(rgb: Array, size_wh: tuple[int, int], mirror: bool) -> QImage:
    """As large as fits whole within the size."""
    height, width = rgb.shape[:2]
    scale = min(size_wh[0] / width, size_wh[1] / height)
    smoothing = cv2.INTER_AREA if scale < 0.4 else cv2.INTER_LINEAR
    resized = cv2.resize(rgb, (max(round(width * scale), 1), max(round(height * scale), 1)), interpolation=smoothing)
    return to_image(cv2.flip(resized, 1) if mirror else resized)


def paint_rounded(painter: QPainter, brush: QBrush, box: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawRoundedRect(box, CORNER, CORNER)


def paint_picture(painter: QPainter, widget: QWidget, image: QImage) -> QRectF:
    """In the middle of the widget, with round corners. Returns where."""
    ratio = widget.devicePixelRatioF()
    width, height = device_size(widget)
    left, top = (width - image.width()) // 2 / ratio, (height - image.height()) // 2 / ratio
    box = QRectF(left, top, image.width() / ratio, image.height() / ratio)
    brush = QBrush(image)
    brush.setTransform(QTransform(1 / ratio, 0, 0, 1 / ratio, left, top))
    paint_rounded(painter, brush, box)
    return box
