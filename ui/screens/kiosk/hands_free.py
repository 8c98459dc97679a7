"""A lesson that goes on by itself, so that a pupil's hands are needed only for signing."""

from functools import partial

from PySide6.QtCore import QTimer, Signal

from tutor.classroom import pacing
from tutor.learning.records import Task
from tutor.model.feedback import Feedback, Verdict
from tutor.text import tr
from ui.screens.practice.screen import Offer, PracticeScreen
from ui.services.state import State
from ui.widgets.basics import Button, Tag
from ui.widgets.layouts import holding, row


class HandsFreeScreen(PracticeScreen):
    finished = Signal()
    """The summary has been on view for long enough."""

    def __init__(self, state: State) -> None:
        super().__init__(state, in_kiosk=True)
        self._primary: Offer | None = None
        self._seconds = self._hesitated = 0
        self._notice = Tag(kind="strong")
        self._countdown = holding(row(self._notice, Button(tr("Wait"), self._hold, icon="pause")))
        self._footer.insertWidget(1, self._countdown)
        self.timer = QTimer(self, interval=1000)
        self.timer.timeout.connect(self._tick)
        self.timer.start()
        self.judged.connect(self._read)
        self.progressed.connect(partial(setattr, self, "_hesitated", 0))

    def leave(self) -> None:
        self.timer.stop()
        super().leave()

    def show_step(self) -> None:
        super().show_step()
        if self.session.finished:
            self._offer((tr("Another lesson"), self.leave), primary=(tr("Finish"), self.finished.emit))
            self._count_down(pacing.SUMMARY)

    def _offer(self, *others: Offer, primary: Offer | None = None) -> None:
        self._hold()
        self._primary, self._hesitated = primary, 0
        super()._offer(*others, primary=primary)

    def _read(self, feedback: Feedback) -> None:
        self._hesitated = 0
        self._count_down(pacing.READING[feedback.verdict])

    def _count_down(self, seconds: int) -> None:
        if self._primary:
            self._seconds = seconds
            self._notice.setText(tr("{action} in {seconds} s", action=self._primary[0], seconds=seconds))
            self._countdown.show()

    def _hold(self) -> None:
        self._seconds = 0
        self._countdown.hide()

    def _tick(self) -> None:
        live = self._state.live
        if self._state.jobs.busy or live.judging or (live.tracked_frame and live.tracked_frame.signing):
            return
        if self._primary and self._seconds == 1:
            self._primary[1]()
        elif self._seconds:
            self._count_down(self._seconds - 1)
        elif self.view is None and self.session.step.task is Task.WATCH:
            if self.signing.guide.player.error:  # A video that cannot be played never ends.
                self._count_down(pacing.READING[Verdict.NOT_SEEN])
        elif self.view is None and self._primary is None and live.tracked_frame and live.tracked_frame.body:
            self._hesitate()

    def _hesitate(self) -> None:
        """Count a second without signing, and in the end go on unrecorded: the pupil may have been listening."""
        self._hesitated += 1
        task = self.session.step.task
        if self._hesitated < pacing.HESITATION[task]:
            return
        if task is Task.RECALL:
            self.session.reveal(asked=False)
            self.show_step()
        else:
            self._skip()
