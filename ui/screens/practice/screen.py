"""Runs a session: shows each step, passes on what the learner does, and offers what comes next."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from tutor.assessment.expression import what_is_graded
from tutor.learning.kept_forms import KeptForm
from tutor.learning.plans import CHOICES, Step, choices
from tutor.learning.records import Task
from tutor.learning.session import Session
from tutor.learning.spelling import letters_read, next_speed
from tutor.model.feedback import Feedback, Verdict
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.screens.practice.choice_view import ChoiceView
from ui.screens.practice.contrast_view import ContrastView
from ui.screens.practice.feedback_view import FeedbackView, advice_for
from ui.screens.practice.header import Header
from ui.screens.practice.own_form import can_be_kept, keep_form, undo_keeping
from ui.screens.practice.parts_view import PartsView
from ui.screens.practice.reading_view import ReadingView
from ui.screens.practice.signing_view import SigningView
from ui.screens.practice.summary_view import SummaryView
from ui.services.jobs import Action
from ui.services.notices import Topic
from ui.services.state import State
from ui.widgets.basics import announce
from ui.widgets.controls import Button
from ui.widgets.layouts import STRETCH, Slot, column, holding, row, stacked
from ui.widgets.playback.footage import prepare_phrase
from ui.widgets.playback.guide import Footnote, caveat_of, origin_of
from ui.widgets.verdicts import VerdictBanner

if TYPE_CHECKING:
    from tutor.live.letters import Spelt

Plan = Callable[[bool], Session]
"""Makes the session, given whether there is a camera."""
Offer = tuple[str, Action]
"""A button's label, and what it does."""


class PracticeScreen(QWidget):
    left = Signal()
    judged = Signal(Feedback)
    asked = Signal()
    """The pupil has put a try before their teacher."""
    progressed = Signal()
    """A letter of a word has been made."""

    def __init__(self, state: State, in_kiosk: bool = False) -> None:
        """`in_kiosk` leaves out what a kiosk lacks: its pupils cannot turn the camera off."""
        super().__init__()
        self._state, self._in_kiosk = state, in_kiosk
        self.session = Session(state.course, [])
        self._spelt: Spelt | None = None
        self.view: QWidget | None = None
        """The feedback, question or summary that stands in place of `signing`."""
        self.signing = SigningView(state, None if in_kiosk else self._go_without_camera)
        self.signing.guide.player.looped.connect(self._watched)
        self.header = Header(self.leave)
        self._slot, self._buttons, self._footnote = Slot(), Slot(), Footnote()
        self._body = stacked(self.signing, self._slot)
        self._footer = row(STRETCH, self._buttons, gap=16)
        layout = column(self.header, (self._body, 1), self._footer, self._footnote, gap=8)
        layout.setContentsMargins(24, 12, 24, 8)
        self.setLayout(layout)
        QShortcut(Qt.Key.Key_Escape, self, self.leave)

    def begin(self, title: str, plan: Plan) -> None:
        self._title, self._plan = title, plan
        self.session = plan(self._state.has_camera)
        self.show_step()

    def leave(self) -> None:
        self._state.live.stop_watching()
        self._state.live.take_film()
        self.signing.forget()
        self.view = None
        self._slot.fill(QWidget())
        self.left.emit()

    def advance(self) -> None:
        self.session.advance()
        self.show_step()

    def show_step(self) -> None:
        """Show the current step from its start, which is also how it is tried again."""
        self._state.live.stop_watching()
        if not self.session.steps:
            self.leave()
            return
        self.header.show_session(self._title, self.session)
        if self.session.finished:
            self._show(
                self._summary(),
                self._about_asking if self.session.assignment and self.session.assignment.is_check else "",
            )
            done, more = (tr("Done"), self.leave), (tr("Go on"), partial(self.begin, self._title, self._plan))
            self._offer(*[done] * self.session.has_more, primary=more if self.session.has_more else done)
        elif self.session.step.beside:
            self._show(ContrastView(self.session.step, self.session.course), caveat_of(self.session.step.sign))
            self._offer(primary=(tr("My turn") if self._state.has_camera else tr("Next"), self.advance))
        elif (sign := self.session.course.as_asked(self.session.step.sign)).parts:
            self._state.jobs.run(lambda _: prepare_phrase(sign, self._state.lexicon), lambda _: self._pose(sign))
        else:
            self._pose(sign)

    @property
    def _about_asking(self) -> str:
        """What a pupil is told before they ask their teacher."""
        work = self.session.course.work
        told = tr("If you ask your teacher, the points of your hands and body are kept for them to look at.")
        return told if work and work.keeps_queries else ""

    def _summary(self) -> QWidget:
        return SummaryView(self.session, has_reviews=self.session.course.can_ask or not self._in_kiosk)

    def _pose(self, sign: Sign) -> None:
        step, self._spelt = self.session.step, None
        if step.task is not Task.RECOGNISE:
            self._invite(step, sign)
        elif sign.spelt:
            self._spell_out(sign)
        else:
            self._ask(step)

    def _invite(self, step: Step, asked: Sign) -> None:
        self._show(None, self.signing.show_step(step))
        announce(self, f"{self.header.word.text()}. {self.signing.camera.invitation}")
        if step.task is Task.WATCH:
            self._offer(primary=(tr("My turn") if self._state.has_camera else tr("Next"), self.advance))
            return
        reveal = [(tr("Show me the sign"), self._reveal)] if step.task is Task.RECALL else []
        self._offer(*reveal, (tr("Skip"), self._skip))
        self._state.live.watch(asked, self._judged, self._follow_spelling)

    def _follow_spelling(self, spelt: "Spelt") -> None:
        self._spelt = spelt
        self.signing.show_spelt(spelt)
        self.progressed.emit()
        if all(spelt.lit):
            self._judged(self._as_far_as_spelt(spelt))

    def _as_far_as_spelt(self, spelt: "Spelt") -> Feedback:
        return spelt.feedback(self.session.step.sign.gloss, [card.gloss for card in self.signing.parts.cards])

    def _skip(self) -> None:
        """The letters that were missed so far are kept for review."""
        self._state.live.stop_watching()
        if self._spelt and self._spelt.misses:
            self._save(partial(self.session.record, self._as_far_as_spelt(self._spelt)), self.advance)
        else:
            self.advance()

    def _watched(self) -> None:
        watching = not self.session.finished and self.session.step.task is Task.WATCH
        if watching and self._state.has_camera:
            self.advance()

    def _reveal(self) -> None:
        self._state.live.stop_watching()
        self._save(self.session.reveal, self.show_step)

    def _judged(self, feedback: Feedback) -> None:
        if feedback.verdict is Verdict.CORRECT or not (feedback.verdict is Verdict.NOT_SEEN or self._is_held(feedback)):
            self._state.live.stop_watching()
        self._save(partial(self.session.record, feedback), partial(self._show_feedback, feedback))

    def _is_held(self, feedback: Feedback) -> bool:
        """Whether it is about a letter that the learner can mend without lowering their hand."""
        return feedback.expected in self._state.lexicon.letters and not feedback.replay

    def _show_feedback(self, feedback: Feedback) -> None:
        session = self.session
        retry, claims = (tr("Try again"), self.show_step), self._claims()
        if self._is_held(feedback):
            self.signing.show_letter(feedback)
            if feedback.verdict is Verdict.CORRECT:
                self._offer(retry, primary=(tr("Next"), self.advance))
            elif session.stuck:
                self._offer(*claims, primary=(tr("Move on for now"), self.advance))
        elif feedback.verdict is Verdict.NOT_SEEN:
            self.signing.banner.show_verdict(
                feedback.verdict, advice_for(feedback)[0], tr("This does not count against you.")
            )
            if session.stuck:
                self._offer(*claims, primary=(tr("Move on for now"), self.advance))
        else:
            graded = what_is_graded(session.step.sign.marks, session.course.profile.ability)
            footnote = f"{tr(graded)} {caveat_of(session.step.sign)} {self._about_asking}"
            sign, course = session.course.as_asked(session.step.sign), session.course
            filmed = self._state.live.take_film()
            view = (
                PartsView(feedback, sign, course, filmed) if feedback.parts else FeedbackView(feedback, course, filmed)
            )
            self._show(view, footnote)
            if not (self._in_kiosk or course.work) and can_be_kept(feedback, session):
                claims.append((tr("My teacher taught this"), partial(self._keep_form, feedback, view.banner)))
            if feedback.verdict is Verdict.CORRECT:
                self._offer(retry, primary=(tr("Next"), self.advance))
            elif session.stuck:
                self._offer(*claims, retry, primary=(tr("Move on for now"), self.advance))
            else:
                self._offer(*claims, (tr("Next"), self.advance), primary=retry)
        self.judged.emit(feedback)

    def _claims(self) -> list[Offer]:
        """How to disagree with a verdict. Only a learner with no teacher has the last word."""
        course = self.session.course
        if course.can_ask:
            return [(tr("Ask my teacher"), self._ask_teacher)]
        return [] if self._in_kiosk or course.work else [(tr("I signed it right"), self._override)]

    def _ask_teacher(self) -> None:
        def ask() -> None:
            kept.append(self.session.ask(clip))

        def tell() -> None:
            told = tr(
                "The points of your hands and body are kept until then, or longer as an example. No video is."
            ) * any(kept)
            banner = self.view.findChild(VerdictBanner) if self.view else self.signing.banner
            assert banner
            banner.show_notice(tr("Your teacher will look at this."), told)
            self._offer(primary=(tr("Next"), self.advance))
            self.asked.emit()

        clip, kept = self._state.live.clip, list[bool]()
        self._state.live.stop_watching()
        self._save(ask, tell)

    def _keep_form(self, feedback: Feedback, banner: VerdictBanner) -> None:
        def kept(form: KeptForm) -> None:
            stored = tr("The points of your hands and body are stored, with no video. It passes only for you.")
            banner.show_verdict(Verdict.CORRECT, tr("Kept as your teacher's form."), stored)
            undo = partial(undo_keeping, self._state, self.session, form, self.show_step)
            self._offer((tr("Undo"), undo), primary=(tr("Next"), self.advance))

        refused = partial(banner.show_verdict, feedback.verdict, advice_for(feedback)[0])
        keep_form(self._state, self.session, feedback, kept, refused)

    def _override(self) -> None:
        self._state.live.stop_watching()
        self._save(self.session.override, self.advance)

    def _ask(self, step: Step) -> None:
        view = ChoiceView(step.sign, self.session.course)
        view.chosen.connect(partial(self._answered, view), Qt.ConnectionType.SingleShotConnection)
        self._show(view, origin_of(step.sign, self.session.course))
        self._offer((tr("Skip"), self.advance))

        def offer(lookalikes: list[str]) -> None:
            if self.view is view:
                view.offer(choices(step.sign, lookalikes, Random()))

        self._state.live.find_lookalikes(step.sign.gloss, CHOICES - 1, offer)

    def _spell_out(self, word: Sign) -> None:
        course = self.session.course
        view = ReadingView(word, course, course.own.preferences.spelling_speed)
        view.answered.connect(partial(self._typed, view), Qt.ConnectionType.SingleShotConnection)
        self._show(view, origin_of(word, course))
        self._offer((tr("Skip"), self.advance))
        view.answer.setFocus()

    def _typed(self, view: ReadingView, typed: str) -> None:
        course, speed = self.session.course, view.speed
        parts, is_right = letters_read(course.as_asked(self.session.step.sign), typed, course.lexicon)

        def record() -> None:
            self.session.record(Feedback(None, verdict, parts=tuple(parts)))
            course.own.prefer(spelling_speed=next_speed(speed, is_right))

        def show_answer() -> None:
            view.show_answer(parts, verdict)
            self._offer(primary=(tr("Next"), self.advance))

        verdict = Verdict.CORRECT if is_right else Verdict.WRONG
        self._save(record, show_answer)

    def _answered(self, view: ChoiceView, word: str) -> None:
        def show_answer() -> None:
            view.show_answer(word, Verdict.CORRECT if self.session.passed else Verdict.WRONG)
            self._offer(primary=(tr("Next"), self.advance))

        self._save(partial(self.session.choose, word), show_answer)

    def _save(self, record: Action, then: Action) -> None:
        """Record a try. Where that fails the lesson goes on, and the store saves it with the next that it can."""

        def go_on(cause: str = "") -> None:
            lead = tr("Tries are not being saved. They are kept while Sign Tutor is open, so put this right first:")
            self._state.notices.post(cause and f"{lead} {cause}", Topic.TRIES)
            then()

        self._state.jobs.run(lambda _: record(), lambda _: go_on(), go_on, tr("Saving…"))

    def _go_without_camera(self) -> None:
        self._state.live.use(None)
        self.begin(self._title, self._plan)

    def _show(self, view: QWidget | None, footnote: str) -> None:
        self.view = view
        self._slot.fill(view or QWidget())
        self._body.setCurrentWidget(self._slot if view else self.signing)
        self._footnote.setText(footnote)

    def _offer(self, *others: Offer, primary: Offer | None = None) -> None:
        """Enter presses the primary action. Without one it does nothing, so a second press skips no step."""
        buttons = [Button(*offer, kind="narrow") for offer in others]
        if primary:
            buttons.append(Button(*primary, kind="primary"))
        holder = holding(row(*buttons, gap=8))
        holder.setMinimumHeight(50)
        self.setFocus()
        self._buttons.fill(holder)
        if primary:
            buttons[-1].setFocus()
