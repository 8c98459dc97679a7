"""A sign, and words to pick from."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from tutor.learning.course import Course
from tutor.model.feedback import Verdict
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.widgets.basics import Icon, set_kind
from ui.widgets.controls import Tile
from ui.widgets.labels import Tag, Text
from ui.widgets.layouts import Slot, column, holding, row
from ui.widgets.playback.guide import Guide
from ui.widgets.prompt import Prompt
from ui.widgets.verdicts import VerdictBanner, verdict_icon


class ChoiceView(QWidget):
    chosen = Signal(str)

    def __init__(self, sign: Sign, course: Course) -> None:
        super().__init__()
        self._sign, self._course = sign, course
        self.tiles: dict[str, Tile] = {}
        self._marks: dict[str, Icon] = {}
        guide = Guide()
        guide.show_sign(sign, course)
        self.banner = VerdictBanner()
        self._choices = Slot()
        self._choices.fill(Text(tr("Getting ready…"), "muted", centred=True))
        self.setLayout(column(self.banner, (row((guide, 6), (self._choices, 5), gap=28), 1)))
        self.banner.hide()

    def offer(self, words: Sequence[str]) -> None:
        self.tiles = {}
        for number, word in enumerate(words, 1):
            self._marks[word] = Icon("", "muted", 28)
            prompt = Prompt(self._course.by_gloss[word], 72)
            content = row(
                Tag(str(number), "muted"), prompt, (Text(word, "far-strong", tallest=64), 1), self._marks[word], gap=18
            )
            content.setContentsMargins(22, 4, 22, 4)
            self.tiles[word] = Tile(word, partial(self.chosen.emit, word), content)
            self.tiles[word].setShortcut(QKeySequence(str(number)))
        self._choices.fill(holding(column(*self.tiles.values())))
        self.tiles[words[0]].setFocus()

    def show_answer(self, word: str, verdict: Verdict) -> None:
        for tile in self.tiles.values():
            tile.setEnabled(False)
        for marked, mark in {word: verdict, self._sign.gloss: Verdict.CORRECT}.items():
            self._marks[marked].show_icon(*verdict_icon(mark))
            set_kind(self.tiles[marked], f"tile-{mark.value}")
        self.banner.show_verdict(verdict, tr("This is “{word}”.", word=self._sign.gloss))
