"""Two signs that the learner confuses, side by side, each over what sets it apart."""

from PySide6.QtWidgets import QLayout, QWidget

from tutor.learning.course import Course
from tutor.learning.plans import Step
from tutor.model.description import LABELS
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.widgets.basics import Card
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import column, row
from ui.widgets.playback.player import Player
from ui.widgets.prompt import Prompt

_MOST_SHOWN = 2


class ContrastView(QWidget):
    def __init__(self, step: Step, course: Course) -> None:
        super().__init__()
        assert step.beside
        shown = step.differences[:_MOST_SHOWN]
        sides = [
            _side(sign, [f"{tr(LABELS[own.part])}: {own.words[place]}" for own in shown], course)
            for place, sign in enumerate((step.sign, step.beside))
        ]
        lead = tr("These two differ in small ways. Watch both closely.")
        lead = tr("What tells them apart is written under each.") if shown else lead
        self.setLayout(column(Text(lead, "far", centred=True), (row(*((side, 1) for side in sides), gap=24), 1)))


def _side(sign: Sign, differences: list[str], course: Course) -> QLayout:
    player = Player(sign.gloss, fps=20)
    player.show_sign(sign, course.profile.left_handed, in_full=True, is_letter=sign.gloss in course.lexicon.letters)
    side = column(row(Prompt(sign, 64), (Line(sign.gloss, "title", centred=True), 1)), (player, 1), gap=8)
    if differences:
        words = Text("\n".join(differences), "far-strong", centred=True, tallest=124)
        words.setFixedHeight(124)
        side.addWidget(Card(column(words, margin=8), "close"))
    return side
