"""The verdict, the hint, the replay and the top three."""

from PySide6.QtWidgets import QLayout, QWidget

from tutor.learning.course import Course
from tutor.model.feedback import NOT_MEASURED, Candidate, Feedback, Parameter, Verdict
from tutor.text import tr
from ui.screens.practice.motion_view import MotionView
from ui.screens.practice.replay_view import ReplayView
from ui.widgets.basics import Card, Line, Tag, Text, Toggle
from ui.widgets.candidates import CandidateCards
from ui.widgets.layouts import STRETCH, Scrolled, column, holding, row, stacked
from ui.widgets.playback.guide import Guide
from ui.widgets.verdicts import VerdictBanner


def advice_for(feedback: Feedback) -> list[str]:
    """At least one sentence, the most important first."""
    resemblance = tr("That looked like “{word}”.", word=feedback.instead)
    sentences = [
        resemblance if feedback.instead and hint.parameter is Parameter.SIGN else hint.text for hint in feedback.hints
    ]
    if feedback.verdict is Verdict.WRONG:  # Another sign is the headline, and how it differs is the detail.
        sentences.sort(key=lambda sentence: sentence != resemblance)
    if feedback.verdict is Verdict.CORRECT:
        return sentences or [tr("Well signed.")]
    return sentences or [tr("Compare your replay with the sign, and try again.")]


class FeedbackView(QWidget):
    def __init__(self, feedback: Feedback, course: Course) -> None:
        super().__init__()
        assert feedback.expected is not None
        self.feedback = feedback
        self.banner = VerdictBanner()
        self.top = CandidateCards(feedback.top, feedback.expected, course)
        self.paths = MotionView(feedback.replay) if feedback.replay else None
        summary = holding(column((self.top, 5), *([(self.paths, 4)] if self.paths else []), gap=10))
        side = stacked(summary, Scrolled(_engine_table(feedback)))
        details = Toggle(tr("Details"), lambda shown: side.setCurrentIndex(int(shown)))

        self.comparison: ReplayView | Guide
        if feedback.replay:
            self.comparison = ReplayView(feedback.replay, feedback.hints[0] if feedback.hints else None)
        else:
            self.comparison = Guide()
            self.comparison.show_sign(course.by_gloss[feedback.expected], course)
        heading = row((Line(tr("It looked most like"), "strong"), 1), details)
        body = row((self.comparison, 9), (column(heading, (side, 1), gap=4), 4), gap=24)
        self.setLayout(column(self.banner, (body, 1)))

        word = feedback.expected
        count = len(course.lexicon.letters if word in course.lexicon.letters else course.lexicon.words.signs)
        place = tr("“{word}” was match {place} of {count}.", word=word, place=feedback.rank, count=count)
        place = place if feedback.rank else ""
        unchecked = tr(NOT_MEASURED[feedback.detail]) if feedback.detail in NOT_MEASURED else ""
        self.banner.show_verdict(feedback.verdict, advice_for(feedback)[0], f"{place} {unchecked}".strip())


def _engine_table(feedback: Feedback) -> QLayout:
    def line(candidate: Candidate) -> QLayout:
        score = f"{candidate.score:.2f}"
        note = score if candidate.plausible else tr("unlikely, {score}", score=score)
        return row((Line(candidate.gloss), 1), Tag(note, "muted"))

    cards = [
        Card(column(Line(tr("Engine: {name}", name=name), "strong"), *map(line, top), gap=2, margin=12))
        for name, top in feedback.engines.items()
    ]
    return column(*(Text(advice, "muted") for advice in advice_for(feedback)[1:]), *cards, STRETCH, gap=8)
