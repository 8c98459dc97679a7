"""The camera's picture on the calibration screen, to pick colours from."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from ui.widgets.pictures import Picture

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_KEY_STEP = 0.008


class Picker(Picture):
    """A click picks a place. So does Space, at a ring that the arrow keys move."""

    picked = Signal(float, float)
    """The place, in frame heights, not mirrored."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._ring = QPointF(0.5, 0.5)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.box.contains(event.position()):
            inside = event.position() - self.box.topLeft()
            self._ring = QPointF(inside.x() / self.box.width(), inside.y() / self.box.height())
            self._pick()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._pick()
        elif step := _ARROWS.get(Qt.Key(event.key())):
            moved = self._ring + QPointF(*step) * _KEY_STEP
            self._ring = moved if QRectF(0, 0, 1, 1).contains(moved) else self._ring
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus() and self.rgb is not None:
            at = self.box.topLeft() + QPointF(self._ring.x() * self.box.width(), self._ring.y() * self.box.height())
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                for colour, radius in (Qt.GlobalColor.black, 9), (Qt.GlobalColor.white, 7):
                    painter.setPen(QPen(colour, 2))
                    painter.drawEllipse(at, radius, radius)

    def _pick(self) -> None:
        if self.rgb is not None:
            self.picked.emit((1 - self._ring.x()) * self.rgb.shape[1] / self.rgb.shape[0], self._ring.y())
