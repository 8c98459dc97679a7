"""A sign's picture, which stands beside its word for a learner who does not read yet."""

from contextlib import suppress

from PySide6.QtWidgets import QSizePolicy

from tutor.errors import TutorError
from tutor.model.landmarks import Array
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.widgets.pictures import Picture


def prompt_of(sign: Sign | None) -> Array | None:
    """(height, width, 3), or None where it has no picture that can be read. The word is always there too."""
    if sign and sign.picture:
        from tutor.lexicon.pictures import rgb_of  # Most lexicons have none, and need not load Pillow.

        with suppress(TutorError):
            return rgb_of(sign.picture, sign.gloss)
    return None


class Prompt(Picture):
    """It is hidden for a sign without one."""

    def __init__(self, sign: Sign | None = None, side: int = 0) -> None:
        """With no `side`, it takes all the room that it is given."""
        super().__init__(tr("Picture of the word"), (side or 60, side or 60), mirror=False)
        if side:
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.show_picture(prompt_of(sign))
        if self.rgb is None:
            self.hide()

    def show_sign(self, sign: Sign | None) -> None:
        self.show_picture(prompt_of(sign))
        self.setVisible(self.rgb is not None)
