"""The signs that an attempt looked most like, as cards that play them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from tutor.learning.course import Course
from tutor.model.feedback import Candidate
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.widgets.controls import Tile
from ui.widgets.labels import Line
from ui.widgets.layouts import STRETCH, column, row
from ui.widgets.playback.player import Player

_PLACES = 3
_STAGGER_MILLISECONDS = 60


class CandidateCard(Tile):
    """Pressing it opens its sign, or where there is nowhere to open it, pauses and plays it."""

    def __init__(
        self,
        place: int,
        candidate: Candidate,
        asked_for: bool,
        course: Course,
        open_sign: Callable[[Sign], None] | None,
    ) -> None:
        self.gloss = candidate.gloss
        sign = course.by_gloss[candidate.gloss]
        self.player = player = Player(fps=15)
        # One after another, and after the verdict, which would otherwise wait for all three.
        QTimer.singleShot(
            _STAGGER_MILLISECONDS * place, player, partial(player.show_sign, sign, course.profile.left_handed)
        )
        notes = [
            tr("Match {place}", place=place) if candidate.plausible else tr("Match {place}, unlikely", place=place)
        ]
        words = column(STRETCH, Line(notes[0], "muted"), Line(sign.gloss, "far-strong", tallest=64), gap=0)
        if asked_for:
            notes.append(tr("The sign asked for"))
            words.addWidget(Line(notes[1], "strong"))
        words.addStretch(1)
        action = partial(open_sign, sign) if open_sign else lambda: player.set_playing(not player.playing)
        super().__init__(". ".join([sign.gloss, *notes]), action, row((player, 2), (words, 3), gap=12, margin=8))


class CandidateCards(QWidget):
    def __init__(
        self,
        top: Sequence[Candidate],
        expected: str | None,
        course: Course,
        open_sign: Callable[[Sign], None] | None = None,
    ) -> None:
        super().__init__()
        self.cards = [
            CandidateCard(place, candidate, candidate.gloss == expected, course, open_sign)
            for place, candidate in enumerate(top, 1)
        ]
        self.setLayout(column(*((card, 1) for card in self.cards), *[STRETCH] * (_PLACES - len(top)), gap=10))
