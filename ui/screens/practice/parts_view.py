"""The verdict on a phrase or a spelt word, and on each of its parts."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tutor.learning.course import Course
from tutor.live.film import Filmed
from tutor.model.feedback import Feedback, PartFeedback, Verdict
from tutor.model.lexicon import Sign
from tutor.text import mark, tr
from ui.screens.practice.feedback_view import advice_for
from ui.screens.practice.replay_view import ReplayView
from ui.widgets.basics import Icon, set_kind
from ui.widgets.controls import Tile
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, Scrolled, Slot, column, row
from ui.widgets.playback.guide import Guide
from ui.widgets.verdicts import VerdictBanner, verdict_icon, verdict_word


class PartsView(QWidget):
    """Pressing a part shows its replay. The first that needs work is on view."""

    def __init__(self, feedback: Feedback, sign: Sign, course: Course, filmed: Filmed | None = None) -> None:
        super().__init__()
        self.feedback, self._course, self._filmed = feedback, course, filmed
        self.banner, self._shown = VerdictBanner(), Slot()
        self.tiles = [self._tile(place, part) for place, part in enumerate(feedback.parts)]
        listing = Scrolled(column(*self.tiles, STRETCH, gap=8))
        self.setLayout(column(self.banner, (row((self._shown, 9), (listing, 4), gap=24), 1)))
        right = sum(part.verdict is Verdict.CORRECT for part in feedback.parts)
        words = mark("{right} of {count} right at the first try") if sign.spelt else mark("{right} of {count} right")
        detail = tr(words, right=right, count=len(feedback.parts))
        self.banner.show_verdict(feedback.verdict, advice_for(feedback)[0], detail)
        self.show_part(next((place for place, part in enumerate(feedback.parts) if part.hint), 0))

    def show_part(self, place: int) -> None:
        part = self.feedback.parts[place]
        for own, tile in enumerate(self.tiles):
            set_kind(tile, "tile-chosen" if own == place else "tile")
        if part.replay:
            self._shown.fill(ReplayView(part.replay, part.hint, self._course.by_gloss[part.expected], self._filmed))
        else:
            self._shown.fill(guide := Guide())
            guide.show_sign(self._course.by_gloss[part.expected], self._course)

    def _tile(self, place: int, part: PartFeedback) -> Tile:
        said = part.hint.text if part.hint else verdict_word(part.verdict)
        words = column(Line(part.expected.upper(), "far-strong"), Text(said, "muted"), gap=0)
        content = row(Icon(*verdict_icon(part.verdict), 30), (words, 1), margin=10)
        return Tile(f"{part.expected}. {said}", partial(self.show_part, place), content)
