"""The learner's own picture, mirrored, with the tracked skeleton and what to do about the framing."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QHideEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QShowEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from tutor.live.framing import Framing
from tutor.live.pipeline import Sight
from tutor.tracking.landmarks import ELBOWS, FINGERS, HAND_BONES, PALM, SHOULDERS, WRIST, WRISTS, Array, found
from ui import theme
from ui.live import Live
from ui.playback.guide import CONTROLS_HEIGHT
from ui.text import tr
from ui.widgets.basics import Button, Icon, Text
from ui.widgets.layouts import STRETCH, column, holding, row
from ui.widgets.pictures import device_size, fitted, paint_picture, paint_rounded

_ARM_BONES = np.array([SHOULDERS, *zip(SHOULDERS, ELBOWS, strict=True), *zip(ELBOWS, WRISTS, strict=True)])
_NARROWEST_CROP = 1.2
"""A wide picture's sides are cut to fill the view, down to this many heights."""
_SKELETON, _ARMS = QColor("#3df0cf"), QColor(255, 255, 255, 130)
_GHOST, _GHOST_EDGE = QColor(255, 255, 255, 120), QColor(70, 40, 170, 120)
_GHOST_FINGER = 0.05
"""In shoulder widths."""


class CameraPicture(QWidget):
    def __init__(self, live: Live) -> None:
        super().__init__()
        self.ghost: Callable[[], Array | None] = lambda: None
        """Gives (2, 21, 3) hands in the body frame to draw over the learner."""
        self._live = live
        self._attached = False
        self.setAccessibleName(tr("Your picture"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(260, 190)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._attached:
            self._attached = True
            self._live.attach()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._attached:
            self._attached = False
            self._live.detach()

    def paintEvent(self, event: QPaintEvent) -> None:
        frame, sight = self._live.frame, self._live.sight
        with QPainter(self) as painter:
            size = device_size(self)
            image = None
            if frame:
                width, height = frame.wh
                cut = max(0, round(width - height * max(size[0] / size[1], _NARROWEST_CROP)) // 2)
                image = fitted(frame.rgb[:, cut : width - cut], size, mirror=True)
            if image is None or min(image.width() - size[0], image.height() - size[1]) < -2:
                paint_rounded(painter, QBrush(QColor(theme.colours().line)), QRectF(self.rect()))
            if image is not None:
                box = paint_picture(painter, self, image)
                if sight:
                    painter.setClipRect(box)
                    self._paint_overlay(painter, sight, box)

    def _paint_overlay(self, painter: QPainter, sight: Sight, box: QRectF) -> None:
        seen = sight.observation
        middle = np.array([seen.frame_wh[0] / seen.frame_wh[1], 1]) / 2

        def on_screen(points: Array) -> Array:
            return (points[..., :2] - middle) * [-box.height(), box.height()] + box.center().toTuple()

        ghost = self.ghost()
        if ghost is not None and sight.body:
            for hand in on_screen(sight.body.to_picture(ghost[found(ghost)])):
                _paint_ghost(painter, hand, _GHOST_FINGER * sight.body.width * box.height())
        _paint_bones(painter, on_screen(seen.body)[_ARM_BONES], _ARMS)
        _paint_bones(painter, on_screen(seen.hands)[:, HAND_BONES], _SKELETON)


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _paint_bones(painter: QPainter, bones: Array, colour: QColor) -> None:
    ends = bones.reshape(-1, 4)
    lines = [QLineF(*line) for line in ends[np.isfinite(ends).all(axis=1)].tolist()]
    if lines:
        painter.setPen(_pen(colour, 2.5))
        painter.drawLines(lines)


def _paint_ghost(painter: QPainter, hand: Array, finger_width: float) -> None:
    points = [QPointF(*point) for point in hand.tolist()]
    painter.setPen(_pen(_GHOST_EDGE, 2))
    painter.setBrush(_GHOST)
    painter.drawPolygon(QPolygonF([points[index] for index in (WRIST, FINGERS[0, 0], *PALM[1:])]))
    for finger in FINGERS:
        for pen in (_pen(_GHOST_EDGE, finger_width + 3), _pen(_GHOST, finger_width)):
            painter.setPen(pen)
            painter.drawPolyline(QPolygonF([points[index] for index in finger]))


class CameraView(QWidget):
    """The picture with a line of status beneath, or advice and a retry where there is no picture."""

    def __init__(self, live: Live, go_without: Callable[[], None] | None = None) -> None:
        super().__init__()
        self.invitation = ""
        """Shown while the framing is good and no sign is under way."""
        self._live = live
        self._shown: object = None
        self.picture = CameraPicture(live)
        self.status, self._icon = Text(), Icon("", "muted")
        self.advice = Text(centred=True)
        self.retry = Button(tr("Try the camera again"), lambda: live.use(live.source), icon="again")
        actions = column(self.retry, gap=6)
        if go_without:
            actions.addWidget(Button(tr("Go on without a camera"), go_without, "quiet"))
        self._actions = holding(row(STRETCH, actions, STRETCH))
        self.picture.setLayout(column(STRETCH, self.advice, self._actions, STRETCH, margin=20))
        status = holding(row(self._icon, (self.status, 1), gap=8))
        status.setFixedHeight(CONTROLS_HEIGHT)
        self.setLayout(column((self.picture, 1), status, gap=8))
        live.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self.picture.update()
        shown = self._advice(), bool(self._live.problem), self._status()
        if shown != self._shown:
            self._shown = shown
            advice, problem, (icon, colour, status) = shown
            self.advice.setText(advice)
            self._actions.setVisible(problem)
            self._icon.show_icon(icon, colour)
            self.status.setText(status)

    def _advice(self) -> str:
        if self._live.source is None:
            return tr("No camera is in use. You can still watch signs and answer quizzes.")
        if self._live.problem:
            return tr(self._live.problem)
        return "" if self._live.frame else tr("Starting the camera…")

    def _status(self) -> tuple[str, str, str]:
        sight = self._live.sight
        if self._live.judging:
            return "wait", "accent", tr("Checking your sign…")
        if sight is None:
            return ("wait", "muted", tr("Getting ready…")) if self._live.frame else ("", "muted", "")
        if sight.signing:
            return "signing", "accent", tr("Watching. Lower your hands when you have finished.")
        if sight.framing is not Framing.GOOD:
            return "warning", "close", tr(sight.framing)
        return ("hand", "accent", self.invitation) if self.invitation else ("correct", "correct", tr(Framing.GOOD))
