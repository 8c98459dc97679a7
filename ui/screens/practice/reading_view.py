"""The figure spells a word, and the learner types it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from tutor.learning.course import Course
from tutor.model.feedback import PartFeedback, Verdict
from tutor.model.letters import FASTEST, LONGEST_SPELLING, SLOWEST
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.widgets.basics import TextField
from ui.widgets.controls import Button
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, row
from ui.widgets.parts import PartsRow
from ui.widgets.playback.player import Player
from ui.widgets.verdicts import VerdictBanner

_STEPS_TO_A_LETTER = 10


class ReadingView(QWidget):
    answered = Signal(str)

    def __init__(self, word: Sign, course: Course, speed: float) -> None:
        super().__init__()
        self._word, self._course = word, course
        self.player = Player(tr("The word, as the figure spells it"))
        self.player.looped.connect(lambda: self.player.set_playing(False))
        self.answer = TextField(tr("Type the word"), 2 * LONGEST_SPELLING)
        self.answer.setProperty("kind", "title")
        self.answer.returnPressed.connect(self._answer)
        self._check = Button(tr("Check"), self._answer, "primary")
        self.slider, self._speed_in_words = QSlider(Qt.Orientation.Horizontal), Text(kind="muted")
        self.slider.setAccessibleName(tr("Speed"))
        self.slider.setRange(round(SLOWEST * _STEPS_TO_A_LETTER), round(FASTEST * _STEPS_TO_A_LETTER))
        self.slider.setValue(round(speed * _STEPS_TO_A_LETTER))
        self.slider.setTracking(False)
        self.slider.valueChanged.connect(self.spell)
        self.letters, self.banner = PartsRow(), VerdictBanner()
        again = Button(tr("Spell it again"), self.spell, icon="again")
        pace = column(Text(tr("Speed"), "strong"), self.slider, self._speed_in_words, gap=2)
        side = column(self.answer, row((again, 1), (self._check, 1)), pace, STRETCH, gap=16)
        self.setLayout(column(self.banner, self.letters, (row((self.player, 6), (side, 5), gap=28), 1)))
        self.banner.hide()
        self.spell()

    @property
    def speed(self) -> float:
        return self.slider.value() / _STEPS_TO_A_LETTER

    def spell(self) -> None:
        """Once, and as someone facing the learner would."""
        self._speed_in_words.setText(
            tr("Letters a second: {speed:.1f}. It rises as you get words right.", speed=self.speed)
        )
        self.player.show_phrase(self._word, self._course.lexicon, left_handed=True, speed=self.speed)
        if not self.slider.hasFocus():
            self.answer.setFocus()

    def show_answer(self, parts: Sequence[PartFeedback], verdict: Verdict) -> None:
        self.answer.setEnabled(False)
        self._check.setEnabled(False)
        self.letters.show_parts([part.expected for part in parts])
        self.letters.mark([part.verdict for part in parts])
        self.banner.show_verdict(verdict, tr("This is “{word}”.", word=self._word.spelt))
        self.spell()

    def _answer(self) -> None:
        if self.answer.text().strip():
            self.answered.emit(self.answer.text())
