"""How the hands are followed."""

from PySide6.QtWidgets import QWidget

from tutor.tracking.gloves.palette import GLOVES
from tutor.tracking.trackers import TRACKER_NAMES, kind_of
from ui.services.state import State
from ui.text import tr
from ui.widgets.basics import Button, Menu, Tag
from ui.widgets.layouts import row


def tracker_label(name: str) -> str:
    labels = {
        "mediapipe": tr("Bare hands (recommended)"),
        GLOVES: tr("Coloured gloves"),
        "skin": tr("Skin colour only (lightest, least exact)"),
        "holistic": tr("Stock MediaPipe Holistic (slow)"),
    }
    return labels.get(kind_of(name), name)


class TrackerChooser(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.menu = Menu(tr("Tracking"))
        for name in TRACKER_NAMES:
            self.menu.addItem(tracker_label(name), name)
        self.menu.activated.connect(lambda: state.choose_tracker(self.menu.currentData()))
        self._calibrate = Button(tr("Calibrate gloves"), self._open_calibration)
        self.setLayout(row(Tag(tr("Tracking"), "caption"), (self.menu, 1), self._calibrate))
        state.tracker_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        kind = kind_of(self._state.tracker)
        self.menu.setCurrentIndex(self.menu.findData(kind))
        self._calibrate.setHidden(kind != GLOVES)
        self._calibrate.setEnabled(self._state.has_camera)

    def _open_calibration(self) -> None:
        from ui.screens.gloves.screen import GloveScreen

        screen = GloveScreen(self._state, self)
        screen.accepted.connect(lambda: self._state.choose_tracker(GLOVES))
        screen.open()
