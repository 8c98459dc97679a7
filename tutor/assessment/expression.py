"""Checks the head shake, nod or raised brows that a teacher has marked a sign as needing."""

from collections.abc import Collection
from dataclasses import replace

from tutor.model.feedback import NOT_GRADED, Feedback, Hint, Parameter, Verdict
from tutor.model.landmarks import Landmarks
from tutor.model.lexicon import Mark
from tutor.signing.ability import Ability

_NEEDS = {
    Mark.SHAKE: "This sign needs a head shake.",
    Mark.NOD: "This sign needs a nod.",
    Mark.BROWS: "This sign needs raised eyebrows.",
}
_HINTS = {
    Mark.SHAKE: "Shake your head from side to side as you sign.",
    Mark.NOD: "Nod as you sign: down and straight up again, with your eyes on the screen.",
    Mark.BROWS: "Start with a relaxed face, and raise your eyebrows as you sign.",
}
_UNCHECKED = {
    Mark.SHAKE: "Your hands were right. Your face was not seen well enough to check the head shake.",
    Mark.NOD: "Your hands were right. Your face was not seen well enough to check the nod.",
    Mark.BROWS: "Your hands were right. Your face was not seen well enough to check the eyebrows.",
}
_GRADED_WITH_MARKS = "The hands are graded, and what your teacher marked for the head or eyebrows. Sentences are not."
SENTENCES = (*_NEEDS.values(), *_HINTS.values(), *_UNCHECKED.values(), _GRADED_WITH_MARKS)
"""For translators."""


def needs(marks: Collection[Mark]) -> list[str]:
    """What to tell a learner who is shown the sign."""
    return [sentence for mark, sentence in _NEEDS.items() if mark in marks]


def what_is_graded(marks: Collection[Mark], ability: Ability) -> str:
    """It does not say which marks, as that would give away part of a sign that is to be recalled."""
    return _GRADED_WITH_MARKS if marks and ability.head else NOT_GRADED


def with_expression(feedback: Feedback, marks: Collection[Mark], clip: Landmarks) -> Feedback:
    """A missing mark makes `correct` into `close`, and comes after the hands' hints. An unseen face costs nothing."""
    if not marks or feedback.signing is None or feedback.verdict not in (Verdict.CORRECT, Verdict.CLOSE):
        return feedback
    from tutor.head.movements import marks_made  # It brings SciPy, which a lexicon without marks can do without.

    made = {mark: outcome for mark, outcome in marks_made(clip, feedback.signing).items() if mark in marks}
    hints = [Hint(Parameter.EXPRESSION, _HINTS[mark]) for mark in made if made[mark] is False]
    verdict = Verdict.CLOSE if hints else feedback.verdict
    if verdict == Verdict.CORRECT:
        hints = [Hint(Parameter.VISIBILITY, _UNCHECKED[mark]) for mark in made if made[mark] is None]
    return replace(feedback, verdict=verdict, hints=(*feedback.hints, *hints) if feedback.expected else feedback.hints)
