"""The attempt beside the reference, step for step, with the hint marked on both."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from tutor.model.feedback import Hint, Parameter, Replay
from ui.text import tr
from ui.widgets.basics import Button, Line
from ui.widgets.layouts import column, row
from ui.widgets.playback.controls import PlayButton, SlowButton
from ui.widgets.playback.footage import FigureFootage
from ui.widgets.playback.player import Player

_SHORTEST_SECONDS = 1.5
_REST_SECONDS = 0.7


class ReplayView(QWidget):
    def __init__(self, replay: Replay, hint: Hint | None) -> None:
        super().__init__()
        marks = [(hint.hand, hint.points)] if hint else []
        close_up = hint is not None and hint.parameter in (Parameter.HANDSHAPE, Parameter.ORIENTATION)
        seconds = max(replay.duration, _SHORTEST_SECONDS)
        self.attempt, self.reference = Player(), Player()
        panes = []
        for player, poses, title in (
            (self.attempt, replay.attempt, tr("You")),
            (self.reference, replay.reference, tr("The sign")),
        ):
            footage = FigureFootage(
                poses, seconds, face=replay.face, close_up=close_up, marks=marks, rest=_REST_SECONDS
            )
            player.show_footage(footage, mirror=not replay.left_handed)
            player.setAccessibleName(title)
            panes.append((column(Line(title, "strong"), (player, 1), gap=6), 1))
        self.reference.set_playing(False)

        last = len(replay.attempt) - 1
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setMaximum(last)
        self.scrubber.setPageStep(max(1, last // 5))
        self.scrubber.setAccessibleName(tr("Position in the replay"))
        self.scrubber.valueChanged.connect(self._stop_at)
        self.attempt.moved.connect(self._follow)
        controls = row(PlayButton(self.attempt), (self.scrubber, 1), SlowButton(self.attempt), gap=6)
        if hint and hint.points:
            moment = round(hint.moment * last)
            self.to_hint = Button(tr("Show the difference"), lambda: self._stop_at(moment), "quiet", "signing")
            controls.addWidget(self.to_hint)
        self.setLayout(column((row(*panes), 1), controls, gap=8))

    def _stop_at(self, index: int) -> None:
        self.attempt.set_playing(False)
        self.attempt.seek(index)

    def _follow(self, index: int) -> None:
        self.reference.seek(index)
        with QSignalBlocker(self.scrubber):
            self.scrubber.setValue(index)
