"""The attempt beside the reference, step for step, with the hint marked on both."""

from contextlib import suppress

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from tutor.errors import TutorError
from tutor.live.film import Filmed
from tutor.model.feedback import Hint, Parameter, Replay
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.widgets.basics import side_by_side
from ui.widgets.controls import Button
from ui.widgets.layouts import column, row
from ui.widgets.playback.controls import PlayButton, slow_button
from ui.widgets.playback.footage import Footage
from ui.widgets.playback.marked_footage import Pace, learners_footage, teachers_footage
from ui.widgets.playback.player import Player

_SHORTEST_SECONDS = 1.5
_REST_SECONDS = 0.7


class ReplayView(QWidget):
    """Each side is a real video where there is one, and the figure otherwise. Both are the learner's mirror image."""

    def __init__(self, replay: Replay, hint: Hint | None, sign: Sign, filmed: Filmed | None) -> None:
        super().__init__()
        pace = Pace(max(replay.duration, _SHORTEST_SECONDS), _REST_SECONDS)
        self.attempt, self.reference = Player(tr("You")), Player(tr("The sign"))
        if filmed and (own := learners_footage(*filmed, replay, hint, pace)):
            self.attempt.show_footage(own, mirror=True)
        with suppress(TutorError):  # The figure stands in for a damaged video.
            if teachers := teachers_footage(sign, replay, hint, pace):
                self.reference.show_footage(teachers[0], mirror=teachers[1] == replay.left_handed)
        for player, figure in ((self.attempt, 0), (self.reference, 1)):
            if not player.footage:
                player.show_footage(_figure(replay, figure, hint, pace), mirror=not replay.left_handed)
        self.reference.set_playing(False)

        last = len(replay.attempt) - 1
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setMaximum(last)
        self.scrubber.setPageStep(max(1, last // 5))
        self.scrubber.setAccessibleName(tr("Position in the replay"))
        self.scrubber.valueChanged.connect(self._stop_at)
        self.attempt.moved.connect(self._follow)
        controls = row(PlayButton(self.attempt), (self.scrubber, 1), slow_button(self.attempt), gap=6)
        if hint and hint.points:
            moment = round(hint.moment * last)
            self.to_hint = Button(tr("Show the difference"), lambda: self._stop_at(moment), "quiet", "signing")
            controls.addWidget(self.to_hint)
        self.setLayout(column((side_by_side(self.attempt, self.reference), 1), controls, gap=8))

    def _stop_at(self, index: int) -> None:
        self.attempt.set_playing(False)
        self.attempt.seek(index)

    def _follow(self, index: int) -> None:
        self.reference.seek(index)
        with QSignalBlocker(self.scrubber):
            self.scrubber.setValue(index)


def _figure(replay: Replay, side: int, hint: Hint | None, pace: Pace) -> Footage:
    from tutor.guide.figure import View  # By now `load_figure` has loaded them.
    from tutor.guide.showing import replayed_attempt, replayed_form
    from ui.widgets.playback.figure_footage import FigureFootage

    performance, frames = (replayed_attempt, replayed_form)[side](replay)
    close_up = hint is not None and hint.parameter in (Parameter.HANDSHAPE, Parameter.ORIENTATION)
    marks = [(hint.hand, hint.points)] if hint else []
    return FigureFootage(performance, View(close_up=close_up), frames, pace.seconds, marks, pace.rest)
