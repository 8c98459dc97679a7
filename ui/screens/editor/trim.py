"""Choose a take's first and last frame."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from tutor.model.lexicon import Example
from tutor.text import tr
from ui.screens.editor.controls import TakePlayer
from ui.screens.editor.draft_session import DraftSession
from ui.widgets.controls import Button
from ui.widgets.labels import Text
from ui.widgets.layouts import column, row
from ui.widgets.playback.controls import PlayButton


class TrimPage(QWidget):
    done = Signal()

    def __init__(self, session: DraftSession) -> None:
        super().__init__()
        self._session = session
        self._subject: tuple[str, Example] | None = None
        self.player = TakePlayer()
        self.player.moved.connect(self._stay_within)
        self.first, self.last = QSlider(Qt.Orientation.Horizontal), QSlider(Qt.Orientation.Horizontal)
        self.first.setProperty("kind", "start")
        sliders = []
        for slider, name in ((self.first, tr("Start")), (self.last, tr("End"))):
            slider.setAccessibleName(name)
            slider.valueChanged.connect(self._show_frame)
            label = Text(name, "strong")
            label.setFixedWidth(64)
            sliders.append(row(label, (slider, 1)))
        self._kept = Text(kind="muted")
        keep, cancel = Button(tr("Keep this part"), self._trim, "primary"), Button(tr("Cancel"), self.done.emit)
        actions = row(PlayButton(self.player), (self._kept, 1), cancel, keep, gap=8)
        self.setLayout(column((self.player, 1), *sliders, actions, gap=6))

    def prepare(self, sign_id: str, take: Example) -> None:
        self._subject = sign_id, take
        self.player.show_take(take)
        last = len(self.player.footage.times) - 1 if self.player.footage else 0
        for slider in (self.first, self.last):
            slider.setRange(0, last)
        self.first.setValue(0)
        self.last.setValue(last)
        self._show_frame(0)
        self.first.setFocus()

    def _show_frame(self, frame: int) -> None:
        if self.first.value() > self.last.value():
            (self.last if frame == self.first.value() else self.first).setValue(frame)
        if footage := self.player.footage:
            self.player.set_playing(False)
            self.player.seek(frame)
            seconds = footage.times[self.last.value()] - footage.times[self.first.value()]
            self._kept.setText(tr("{seconds:.1f} seconds are kept. Play shows them.", seconds=seconds))

    def _stay_within(self, frame: int) -> None:
        if self.player.playing and not self.first.value() <= frame <= self.last.value():
            self.player.seek(self.first.value())

    def _trim(self) -> None:
        if self._subject:
            self._session.trim(*self._subject, self.first.value(), self.last.value(), self.done.emit)
