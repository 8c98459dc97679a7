"""The learner's own picture, mirrored, with the tracked skeleton and what to do about the framing."""

from collections.abc import Callable

from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tutor.live.framing import Framing
from tutor.model.feedback import Hint
from tutor.text import tr
from ui.services.live import Live
from ui.widgets.basics import Icon
from ui.widgets.controls import Button
from ui.widgets.ghost import Ghost
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, holding, row
from ui.widgets.pictures import Canvas, fitted
from ui.widgets.playback.guide import CONTROLS_HEIGHT
from ui.widgets.tracking_overlay import paint_overlay

_NARROWEST_CROP = 1.2
"""A wide picture's sides are cut to fill the view, down to this many heights."""
_FAR_STATUS_HEIGHT = 96


class CameraPicture(Canvas):
    def __init__(self, live: Live) -> None:
        super().__init__(tr("Your picture"), (260, 120))
        self.ghost: Callable[[], Ghost | None] = lambda: None
        """Gives the hands to draw over the learner."""
        self.hint: Hint | None = None
        """Its fingers are marked."""
        self._live = live

    def showEvent(self, event: QShowEvent) -> None:
        self._live.attach(self)

    def hideEvent(self, event: QHideEvent) -> None:
        self._live.detach(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        frame, tracked_frame = self._live.frame, self._live.tracked_frame
        with QPainter(self) as painter:
            size, image = self.device_wh, None
            if frame:
                width, height = frame.wh
                cut = max(0, round(width - height * max(size[0] / size[1], _NARROWEST_CROP)) // 2)
                image = fitted(frame.rgb[:, cut : width - cut], size, mirror=True)
            if image is None or min(image.width() - size[0], image.height() - size[1]) < -2:
                self.paint_backdrop(painter)
            if image is not None:
                box = self.paint_image(painter, image)
                if tracked_frame:
                    paint_overlay(painter, box, tracked_frame, self.ghost(), self.hint)


class CameraView(QWidget):
    """The picture with a line of status beneath, or advice and a retry where there is no picture."""

    def __init__(self, live: Live, go_without: Callable[[], None] | None = None, from_afar: bool = False) -> None:
        super().__init__()
        height = _FAR_STATUS_HEIGHT if from_afar else CONTROLS_HEIGHT
        self.invitation = ""
        """Shown while the framing is good and no sign is under way."""
        self._live = live
        self._shown: object = None
        self.picture = CameraPicture(live)
        self.status, self._icon = (
            Text(kind="far" * from_afar, tallest=height),
            Icon("", "muted", 32 if from_afar else 24),
        )
        self.advice = Text(kind="far" * from_afar, centred=True, tallest=130)
        self.retry = Button(tr("Try the camera again"), lambda: live.use(live.source), icon="again")
        actions = column(self.retry, gap=6)
        if go_without:
            actions.addWidget(Button(tr("Go on without a camera"), go_without, "quiet"))
        self._actions = holding(row(STRETCH, actions, STRETCH))
        self.picture.setLayout(column(STRETCH, self.advice, self._actions, STRETCH, margin=20))
        status = holding(row(self._icon, (self.status, 1), gap=8))
        status.setFixedHeight(height)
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
            return self._live.problem
        return "" if self._live.frame else tr("Starting the camera…")

    def _status(self) -> tuple[str, str, str]:
        tracked_frame = self._live.tracked_frame
        if self._live.judging:
            return "wait", "accent", tr("Checking your sign…")
        if tracked_frame is None:
            return ("wait", "muted", tr("Getting ready…")) if self._live.frame else ("", "muted", "")
        if tracked_frame.signing:
            return "signing", "accent", tr("Watching. Lower your hands when you have finished.")
        if tracked_frame.framing is not Framing.GOOD:
            return "warning", "close", tr(tracked_frame.framing)
        return ("hand", "accent", self.invitation) if self.invitation else ("correct", "correct", tr(Framing.GOOD))
