"""The choice of tracker."""

from PySide6.QtWidgets import QWidget

from tutor.text import tr
from tutor.tracking.gloves.palette import GLOVES
from tutor.tracking.trackers import TRACKER_NAMES, kind_of
from ui.services.state import State
from ui.widgets.controls import Button, Menu
from ui.widgets.labels import Tag, Text
from ui.widgets.layouts import column, row


def tracker_label(name: str) -> str:
    labels = {
        "mediapipe": tr("Bare hands (recommended)"),
        GLOVES: tr("Coloured gloves"),
        "skin": tr("Skin colour only (experimental)"),
        "holistic": tr("Stock MediaPipe Holistic (slow)"),
    }
    return labels.get(kind_of(name), name)


class TrackerChooser(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.menu = Menu(tr("Tracking"), {name: tracker_label(name) for name in TRACKER_NAMES})
        self.menu.activated.connect(lambda: state.choose_tracker(self.menu.currentData()))
        self._calibrate = Button(tr("Calibrate gloves"), self._open_calibration)
        accuracy = tr("Experimental: it recognises the sign 22% of the time, against 90% for bare hands.")
        self._warning = Text(accuracy)
        self.setLayout(
            column(row(Tag(tr("Tracking"), "caption"), (self.menu, 1), self._calibrate), self._warning, gap=4)
        )
        state.tracker_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        kind = kind_of(self._state.tracker)
        self.menu.setCurrentIndex(self.menu.findData(kind))
        self._warning.setVisible(kind == "skin")
        self._calibrate.setHidden(kind != GLOVES)
        self._calibrate.setEnabled(self._state.has_camera)

    def _open_calibration(self) -> None:
        from ui.screens.gloves.screen import GloveScreen

        screen = GloveScreen(self._state, self)
        screen.accepted.connect(lambda: self._state.choose_tracker(GLOVES))
        screen.open()
