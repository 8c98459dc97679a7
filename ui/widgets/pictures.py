"""From arrays to the screen, one picture pixel to one device pixel."""

import cv2
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from tutor.model.landmarks import Array
from ui.widgets import theme

_CORNER = 16


def to_image(rgb: Array) -> QImage:
    height, width = rgb.shape[:2]
    image = QImage(rgb.data, width, height, 3 * width, QImage.Format.Format_RGB888)
    return image.convertedTo(QImage.Format.Format_RGB32)


def fitted(rgb: Array, size_wh: tuple[int, int], mirror: bool) -> QImage:
    """The picture, as large as fits whole within the size."""
    height, width = rgb.shape[:2]
    scale = min(size_wh[0] / width, size_wh[1] / height)
    smoothing = cv2.INTER_AREA if scale < 0.4 else cv2.INTER_LINEAR
    resized = cv2.resize(rgb, (max(round(width * scale), 1), max(round(height * scale), 1)), interpolation=smoothing)
    return to_image(cv2.flip(resized, 1) if mirror else resized)


class Canvas(QWidget):
    """A widget that paints a picture with round corners, and takes all the room that it is given."""

    def __init__(self, name: str, smallest_wh: tuple[int, int]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(*smallest_wh)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def device_wh(self) -> tuple[int, int]:
        size = self.size() * self.devicePixelRatioF()
        return max(size.width(), 1), max(size.height(), 1)

    def paint_backdrop(self, painter: QPainter) -> None:
        _paint_rounded(painter, QBrush(QColor(theme.colours().line)), QRectF(self.rect()))

    def paint_image(self, painter: QPainter, image: QImage) -> QRectF:
        """Paint it in the middle, and return where."""
        ratio, (width, height) = self.devicePixelRatioF(), self.device_wh
        left, top = (width - image.width()) // 2 / ratio, (height - image.height()) // 2 / ratio
        box = QRectF(left, top, image.width() / ratio, image.height() / ratio)
        brush = QBrush(image)
        brush.setTransform(QTransform(1 / ratio, 0, 0, 1 / ratio, left, top))
        _paint_rounded(painter, brush, box)
        return box


class Picture(Canvas):
    """One still picture. By default it is mirrored, like every picture of the learner."""

    def __init__(self, name: str, smallest_wh: tuple[int, int] = (240, 140), mirror: bool = True) -> None:
        super().__init__(name, smallest_wh)
        self.rgb: Array | None = None
        self.box = QRectF()
        """Where it was last drawn."""
        self._mirror = mirror

    def show_picture(self, rgb: Array | None) -> None:
        self.rgb = rgb
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.rgb is None:
                self.paint_backdrop(painter)
            else:
                self.box = self.paint_image(painter, fitted(self.rgb, self.device_wh, self._mirror))


def _paint_rounded(painter: QPainter, brush: QBrush, box: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawRoundedRect(box, _CORNER, _CORNER)
