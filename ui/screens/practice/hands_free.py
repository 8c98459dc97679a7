"""A sitting that goes on by itself, at home and in the kiosk, so that hands are needed only for signing."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent

from tutor.learning import pacing
from tutor.learning.records import Task
from tutor.model.feedback import Feedback, Verdict
from tutor.text import tr
from ui.screens.practice.screen import Offer, PracticeScreen
from ui.services.state import State
from ui.widgets.controls import IconButton
from ui.widgets.labels import Line
from ui.widgets.layouts import holding, row
from ui.widgets.user_input import UserInput

SECOND = 1000


class HandsFreeScreen(PracticeScreen):
    """Any key or click stops its clocks, until the next try or step."""

    finished = Signal()
    """In the kiosk, the summary has been on view for long enough."""

    def __init__(self, state: State, in_kiosk: bool = False) -> None:
        super().__init__(state, in_kiosk)
        self._primary: Offer | None = None
        self._seconds = self._hesitated = 0
        self._taken_over = False
        self._notice = Line(kind="far-strong", tallest=64)
        self._countdown = holding(row(IconButton(tr("Wait"), self._take_over, "pause"), (self._notice, 1), gap=4))
        self._countdown.hide()
        self._footer.insertWidget(0, self._countdown, 100)
        self._input = UserInput(self)
        self._input.came.connect(self._take_over)
        self.timer = QTimer(self, interval=SECOND)
        self.timer.timeout.connect(self._tick)
        self.timer.start()
        self.judged.connect(self._read)
        self.asked.connect(lambda: self._count_down(pacing.READING[Verdict.WRONG]))
        self.progressed.connect(self._go_on)

    def showEvent(self, event: QShowEvent) -> None:
        self._input.watch(self)

    def leave(self) -> None:
        self.timer.stop()
        super().leave()

    def show_step(self) -> None:
        super().show_step()
        session = self.session
        if not session.finished:
            self._count_down(pacing.COMPARING if session.step.beside and self._state.has_camera else 0)
        elif self._in_kiosk:
            others, finish = [(tr("Another lesson"), self.leave)], (tr("Finish"), self.finished.emit)
            if session.assignment and session.has_more and session.attempts:
                self._offer(*others, finish, primary=(tr("Go on"), partial(self.begin, self._title, self._plan)))
            else:
                self._offer(*others, primary=finish)
            self._count_down(pacing.SUMMARY * (3 if session.assignment and session.assignment.is_check else 1))
        elif session.has_more and session.attempts and self._state.has_camera:
            self._count_down(pacing.SUMMARY)

    def _offer(self, *others: Offer, primary: Offer | None = None) -> None:
        self._count_down(0)
        self._go_on()
        self._primary = primary
        super()._offer(*others, primary=primary)

    def _read(self, feedback: Feedback) -> None:
        self._go_on()
        self._count_down(pacing.READING[feedback.verdict])

    def _count_down(self, seconds: int) -> None:
        self._seconds = seconds if self._primary else 0
        if self._primary and seconds:
            self._notice.setText(tr("{action} in {seconds} s", action=self._primary[0], seconds=seconds))
        self._countdown.setVisible(bool(self._seconds))

    def _go_on(self) -> None:
        self._hesitated, self._taken_over = 0, False

    def _take_over(self) -> None:
        self._taken_over, self._seconds = True, 0
        self._notice.setText(tr("Waiting for you"))  # It stays, or buttons would move from under the click.

    def _watched(self) -> None:
        if not self._taken_over:
            super()._watched()

    def _tick(self) -> None:
        live = self._state.live
        if self._taken_over or self._state.jobs.busy or not self._state.has_camera:
            return
        if live.judging or (live.tracked_frame and live.tracked_frame.signing):
            return
        if self._primary and self._seconds == 1:
            self._count_down(0)
            self._primary[1]()
        elif self._seconds:
            self._count_down(self._seconds - 1)
        elif self.view is None and self.session.step.task is Task.WATCH:
            if self.signing.guide.player.error:  # A video that cannot be played never ends.
                self._count_down(pacing.READING[Verdict.NOT_SEEN])
        elif self.view is None and self._primary is None and live.tracked_frame and live.tracked_frame.body:
            self._hesitate()

    def _hesitate(self) -> None:
        """Count a second without signing, and in the end go on unrecorded: the learner may have been listening."""
        self._hesitated += 1
        task = self.session.step.task
        if self._hesitated >= pacing.HESITATION[task]:
            self._hesitation_ends()

    def _hesitation_ends(self) -> None:
        if self.session.step.task is Task.RECALL:
            self.session.reveal(asked=False)
            self.show_step()
        else:
            self._skip()
