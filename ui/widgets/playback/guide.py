"""A sign's instruction, with its controls and where it comes from."""

from PySide6.QtWidgets import QWidget

from tutor.assessment.expression import needs
from tutor.learning.course import Course
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.widgets.basics import IconButton, Text, Toggle
from ui.widgets.layouts import STRETCH, column, row
from ui.widgets.playback.controls import PlayButton, slow_button
from ui.widgets.playback.player import Player

CONTROLS_HEIGHT = 44


def caveat_of(sign: Sign) -> str:
    if sign.video:
        return ""
    if sign.approved:
        return tr("The figure is a computed guide, approved by your teacher.")
    return tr("The figure is a computed guide that no Deaf signer has reviewed.")


def origin_of(sign: Sign, course: Course) -> str:
    return f"{caveat_of(sign)} {course.lexicon.credit}".strip()


def notes_of(sign: Sign) -> str:
    """What the sign needs beside the hands, then the teacher's own words."""
    return "\n".join(filter(None, [*map(tr, needs(sign.marks)), sign.notes]))


class Guide(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.player = player = Player(tr("The sign"))
        self._mirror = Toggle(tr("Mirror"), player.set_mirror, icon="mirror")
        self._mirror.clicked.connect(self._keep_mirror)
        self._chosen_mirror: bool | None = None
        controls = row(
            IconButton(tr("Previous frame"), lambda: player.step(-1), "step-back"),
            PlayButton(player),
            IconButton(tr("Next frame"), lambda: player.step(1), "step-on"),
            STRETCH,
            slow_button(player),
            self._mirror,
            gap=4,
        )
        controls.addStrut(CONTROLS_HEIGHT)
        self.setLayout(column((player, 1), controls, gap=8))

    def show_sign(self, sign: Sign, course: Course) -> None:
        self.player.show_sign(sign, course.profile.left_handed, close_up=True)
        if self._chosen_mirror is not None:
            self.player.set_mirror(self._chosen_mirror)
        self._mirror.setChecked(self.player.mirror)

    def _keep_mirror(self) -> None:
        self._chosen_mirror = self._mirror.isChecked()


class Footnote(Text):
    """Small print that a long credit cannot push the pictures aside with."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, "small")
        self.setMaximumHeight(54)
