"""Keeping a `close` attempt as a form that the learner's own teacher taught."""

from collections.abc import Callable
from functools import partial

from tutor.learning.kept_forms import KeptForm
from tutor.learning.session import Session
from tutor.model.feedback import Feedback, Parameter, Verdict
from tutor.text import tr
from ui.services.state import State


def can_be_kept(feedback: Feedback, session: Session) -> bool:
    """Never another sign, and not where only the head was amiss, which a form does not hold."""
    return (
        feedback.verdict is Verdict.CLOSE
        and bool(feedback.signing and feedback.signing.source)
        and not (feedback.instead or feedback.parts)
        and feedback.expected not in session.course.lexicon.letters
        and all(hint.parameter is not Parameter.EXPRESSION for hint in feedback.hints[:1])
    )


def keep_form(
    state: State, session: Session, feedback: Feedback, kept: Callable[[KeptForm], None], refused: Callable[[str], None]
) -> None:
    """The attempt then counts as right."""
    assert feedback.signing and feedback.signing.source
    course, sign = session.course, session.step.sign
    form = KeptForm.of(feedback.signing.source(), sign, course.lexicon, course.today)

    def keep() -> str:
        if not form.example:
            return tr("Too little of this try was seen to keep it.")
        if rival := state.live.rival_of(form.example, sign):
            return tr("It was not kept, because “{word}” would then pass for this sign.", word=rival)
        course.own.keep_form(form)
        session.override()
        return ""

    def tell(refusal: str) -> None:
        state.accept_forms()
        (partial(refused, refusal) if refusal else partial(kept, form))()

    state.jobs.run(lambda _: keep(), tell, refused, tr("Saving…"))


def undo_keeping(state: State, session: Session, form: KeptForm, then: Callable[[], None]) -> None:
    def undo() -> None:
        session.course.own.delete(form)
        session.override(False)

    def tell(_: None) -> None:
        state.accept_forms()
        then()

    state.jobs.run(lambda _: undo(), tell, label=tr("Deleting…"))
