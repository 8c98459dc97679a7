"""Checks the head shake, nod or raised brows that a teacher has marked a sign as needing."""

from collections.abc import Collection
from dataclasses import replace

from tutor.model.feedback import NOT_GRADED, Feedback, Hint, Parameter, Verdict
from tutor.model.landmarks import Landmarks
from tutor.model.lexicon import Mark
from tutor.model.message import Message
from tutor.signing.ability import Ability
from tutor.text import mark

_NEEDS = {
    Mark.SHAKE: mark("This sign needs a head shake."),
    Mark.NOD: mark("This sign needs a nod."),
    Mark.BROWS: mark("This sign needs raised eyebrows."),
}
_GRADED_WITH_MARKS = mark("The hands are graded, and what your teacher marked for the head or eyebrows.")


def needs(marks: Collection[Mark]) -> list[str]:
    """What to tell a learner who is shown the sign. The caller translates it."""
    return [sentence for needed, sentence in _NEEDS.items() if needed in marks]


def what_is_graded(marks: Collection[Mark], ability: Ability) -> str:
    """A sentence for the caller to translate. It names no mark, which would give away part of a sign to recall."""
    return _GRADED_WITH_MARKS if marks and ability.head else NOT_GRADED


def with_expression(feedback: Feedback, marks: Collection[Mark], clip: Landmarks) -> Feedback:
    """A missing mark makes `correct` into `close`, and comes after the hands' hints. An unseen face costs nothing."""
    if not marks or feedback.signing is None or feedback.verdict not in (Verdict.CORRECT, Verdict.CLOSE):
        return feedback
    from tutor.head.movements import marks_made  # It brings SciPy, which a lexicon without marks can do without.

    made = {name: outcome for name, outcome in marks_made(clip, feedback.signing).items() if name in marks}
    hints = [Hint(Parameter.EXPRESSION, Message(f"missing.{name}")) for name in made if made[name] is False]
    verdict = Verdict.CLOSE if hints else feedback.verdict
    if verdict == Verdict.CORRECT:
        hints = [Hint(Parameter.VISIBILITY, Message(f"unchecked.{name}")) for name in made if made[name] is None]
    return replace(feedback, verdict=verdict, hints=(*feedback.hints, *hints) if feedback.expected else feedback.hints)
