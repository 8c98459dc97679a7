"""The learner's motion picture beside the reference's."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tutor.guide.motion_picture import motion_pictures
from tutor.model.feedback import Replay
from tutor.model.landmarks import Array
from ui.text import tr
from ui.widgets.basics import Line
from ui.widgets.layouts import column, row
from ui.widgets.pictures import device_size, fitted, paint_picture


class MotionView(QWidget):
    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self.attempt, self.reference = (
            _Still(rgb, mirror=not replay.left_handed)
            for rgb in motion_pictures((replay.attempt, replay.reference), replay.face)
        )
        panes = []
        for still, title in ((self.attempt, tr("Your path")), (self.reference, tr("The sign's path"))):
            still.setAccessibleName(title)
            panes.append((column(Line(title, "strong"), (still, 1), gap=6), 1))
        self.setLayout(
            column((row(*panes, gap=10), 1), Line(tr("From dark to bright, ending in white"), "muted"), gap=2)
        )


class _Still(QWidget):
    def __init__(self, rgb: Array, mirror: bool) -> None:
        super().__init__()
        self.rgb, self._mirror = rgb, mirror
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 40)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_picture(painter, self, fitted(self.rgb, device_size(self), self._mirror))
