"""A check: from memory, a fixed number of tries, and no guide or hint until the end."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tutor.learning import pacing
from tutor.learning.assignment_session import CheckSession
from tutor.learning.plans import Step
from tutor.learning.records import Attempt
from tutor.model.feedback import Feedback, Verdict
from tutor.model.landmarks import Landmarks
from tutor.model.lexicon import Sign
from tutor.text import tr, trn
from ui.screens.practice.feedback_view import advice_for
from ui.screens.practice.hands_free import HandsFreeScreen
from ui.screens.practice.summary_view import SummaryView
from ui.services.state import State
from ui.widgets.controls import Button
from ui.widgets.labels import Text
from ui.widgets.layouts import holding, row


class CheckScreen(HandsFreeScreen):
    session: CheckSession

    def __init__(self, state: State, in_kiosk: bool = False) -> None:
        super().__init__(state, in_kiosk)
        self._clips: dict[str, Landmarks | None] = {}
        """By attempt, in memory until the end, when the pupil may ask about one."""

    def _invite(self, step: Step, asked: Sign) -> None:
        self._show(None, self.signing.show_step(step))
        self.signing.parts.hide()
        left = self.session.tries_left
        self.signing.camera.invitation = trn(
            "Sign, then lower your hands. {count} try left.", "Sign, then lower your hands. {count} tries left.", left
        )
        self._offer((tr("I do not know it"), self._give_up))
        self._state.live.watch(asked, self._judged, as_a_whole=True)

    def _is_held(self, feedback: Feedback) -> bool:
        return False

    def _show_feedback(self, feedback: Feedback) -> None:
        session, banner = self.session, self.signing.banner
        if feedback.verdict is Verdict.NOT_SEEN:
            banner.show_verdict(feedback.verdict, advice_for(feedback)[0], tr("This does not count against you."))
            if session.stuck:
                self._offer(primary=(tr("Move on for now"), self.advance))
        else:
            self._clips[session.attempts[-1].id] = self._state.live.clip
            verdict = feedback.verdict if session.passed else Verdict.WRONG
            banner.show_verdict(verdict, tr("Well signed.") if session.passed else tr("Hints come at the end."))
            again, self.signing.camera.invitation = session.tries_left > 0, ""
            self._offer(primary=(tr("Try again"), self.show_step) if again else (tr("Next"), self.advance))
        self._state.live.take_film()
        self.judged.emit(feedback)
        self._count_down(pacing.READING[Verdict.CORRECT])

    def _summary(self) -> QWidget:
        return SummaryView(self.session, has_reviews=False, beneath=self._hint_for)

    def _hint_for(self, sign: Sign) -> QWidget | None:
        tries = self.session.tries_at(sign)
        missed = [attempt for attempt in tries if attempt.hint and not tries[-1].right]
        if not missed:
            return None
        line = row((Text(str(missed[-1].hint), "lead"), 1))
        if self.session.course.can_ask:
            ask = Button(tr("Ask my teacher"))
            ask.clicked.connect(partial(self._ask_about, missed[-1], ask))
            line.addWidget(ask)
        return holding(line)

    def _ask_about(self, attempt: Attempt, button: Button) -> None:
        def told() -> None:
            button.set_label(tr("Asked"))
            button.setEnabled(False)
            self.setFocus()

        self._save(partial(self.session.ask, self._clips.get(attempt.id), attempt), told)

    def _give_up(self) -> None:
        self._state.live.stop_watching()
        self._save(self.session.give_up, self.advance)

    def _hesitation_ends(self) -> None:
        """The sign stays open, with its tries, for another sitting."""
        self.advance()
