"""The one thing to change, the replay and the top three. All else is under Details."""

from PySide6.QtWidgets import QLayout, QWidget

from tutor.learning.course import Course
from tutor.live.film import Filmed
from tutor.model.feedback import NOT_MEASURED, Candidate, Feedback, Parameter, Verdict
from tutor.text import tr
from ui.screens.practice.motion_view import MotionView
from ui.screens.practice.replay_view import ReplayView
from ui.widgets.basics import Card
from ui.widgets.candidates import CandidateCards
from ui.widgets.controls import Toggle
from ui.widgets.labels import Line, Tag, Text
from ui.widgets.layouts import STRETCH, Scrolled, column, holding, row, stacked
from ui.widgets.playback.guide import Guide
from ui.widgets.verdicts import VerdictBanner


def advice_for(feedback: Feedback) -> list[str]:
    """At least one sentence, the thing to change first."""
    resemblance = tr("That looked like “{word}”.", word=feedback.instead)
    sentences = [
        resemblance if feedback.instead and hint.parameter is Parameter.SIGN else hint.text for hint in feedback.hints
    ]
    if feedback.verdict is Verdict.CORRECT:
        return sentences or [tr("Well signed.")]
    return sentences or [tr("Compare your replay with the sign, and try again.")]


class FeedbackView(QWidget):
    def __init__(self, feedback: Feedback, course: Course, filmed: Filmed | None = None) -> None:
        super().__init__()
        assert feedback.expected is not None
        self.feedback, self._course = feedback, course
        self.banner, sign = VerdictBanner(), course.by_gloss[feedback.expected]
        self.top = CandidateCards(feedback.top, feedback.expected, course)
        self.comparison: ReplayView | Guide
        if feedback.replay:
            self.comparison = ReplayView(feedback.replay, next(iter(feedback.hints), None), sign, filmed)
        else:
            self.comparison = Guide()
            self.comparison.show_sign(sign, course)
        self.paths: MotionView | None = None
        self._main = stacked(self.comparison)
        heading = row((Line(tr("It looked most like"), "strong"), 1), Toggle(tr("Details"), self._show_details))
        body = row((self._main, 2), (column(heading, (self.top, 1), gap=4), 1), gap=20)
        self.setLayout(column(self.banner, (body, 1)))
        unchecked = tr(NOT_MEASURED[feedback.detail]) if feedback.detail in NOT_MEASURED else ""
        first, *others = advice_for(feedback)
        self.banner.show_verdict(
            feedback.verdict, first, " ".join([*others[-1:] * bool(feedback.instead), unchecked]).strip()
        )

    def _show_details(self, shown: bool) -> None:
        if self._main.count() == 1:
            feedback, lexicon = self.feedback, self._course.lexicon
            self.paths = MotionView(feedback.replay) if feedback.replay else None
            count = len(lexicon.letters if feedback.expected in lexicon.letters else lexicon.words.signs)
            place = tr(
                "“{word}” was match {place} of {count}.", word=feedback.expected, place=feedback.rank, count=count
            )
            said = [*advice_for(feedback)[1:], *[place] * bool(feedback.rank)]
            words = Scrolled(column(*map(Text, said), _engine_table(feedback), gap=8))
            self._main.addWidget(holding(row(*([(self.paths, 3)] if self.paths else []), (words, 2), gap=16)))
        self._main.setCurrentIndex(int(shown))


def _engine_table(feedback: Feedback) -> QLayout:
    def line(candidate: Candidate) -> QLayout:
        score = f"{candidate.score:.2f}"
        note = score if candidate.plausible else tr("unlikely, {score}", score=score)
        return row((Line(candidate.gloss), 1), Tag(note, "muted"))

    cards = [
        Card(column(Line(tr("Engine: {name}", name=name), "strong"), *map(line, top), gap=2, margin=12))
        for name, top in feedback.engines.items()
    ]
    return column(*cards, STRETCH, gap=8)
