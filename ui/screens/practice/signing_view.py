"""The instruction, or the word to recall, beside the learner's picture."""

from bisect import bisect
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from tutor.assessment.expression import what_is_graded
from tutor.learning.plans import Step
from tutor.learning.records import Task
from tutor.model.feedback import Feedback, Verdict
from tutor.text import tr
from ui.screens.practice.feedback_view import advice_for
from ui.screens.shared.camera_view import CameraView
from ui.services.state import State
from ui.widgets.basics import Card, announce
from ui.widgets.ghost import Ghost
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, holding, row, stacked
from ui.widgets.parts import PartsRow
from ui.widgets.playback.footage import VideoFootage
from ui.widgets.playback.guide import Guide, Instructions, origin_of
from ui.widgets.prompt import Prompt
from ui.widgets.verdicts import VerdictBanner

if TYPE_CHECKING:
    from tutor.live.letters import Spelt

_EMPTY_ROOM_MILLISECONDS = 20_000


class SigningView(QWidget):
    def __init__(self, state: State, go_without_camera: Callable[[], None] | None) -> None:
        super().__init__()
        self._state = state
        self._step: Step | None = None
        self.guide = Guide()
        self.camera = CameraView(state.live, go_without_camera, from_afar=True)
        self.camera.picture.ghost = self._ghost
        self.banner = VerdictBanner()
        self._word = Text(kind="word", centred=True, tallest=190)
        self.picture = Prompt()
        self._request, self.parts = Text(kind="far", centred=True), PartsRow()
        self.guide.player.moved.connect(self._follow_figure)
        self._is_spelling = False
        prompt = column(STRETCH, self._request, (self.picture, 20), self._word, STRETCH, margin=20)
        self._prompt = holding(column(Card(prompt, "hero")))
        self._left = stacked(self.guide, self._prompt)
        self.instructions = Instructions(self.guide, from_afar=True)
        self.setLayout(
            column(self.banner, self.parts, (row((self._left, 1), (self.camera, 1), gap=20), 1), self.instructions)
        )

        self.paused_for_nobody = False
        """Whether the guide has stopped itself, because it was playing to an empty room."""
        self._empty = QTimer(self, singleShot=True, interval=_EMPTY_ROOM_MILLISECONDS)
        self._empty.timeout.connect(self._pause_guide)
        self.guide.player.playing_changed.connect(self._forget_pause)
        state.live.tracked.connect(self._notice_learner)

    def show_step(self, step: Step) -> str:
        """Show a step, and return the small print that goes with it."""
        recall, course = step.task is Task.RECALL, self._state.course
        asked, is_letter = course.as_asked(step.sign), step.sign.gloss in course.lexicon.letters
        self._is_spelling = bool(asked.spelt) and step.task is not Task.WATCH
        self.parts.show_parts([sign.gloss for sign in course.lexicon.signs_in(asked)])
        self.parts.mark([], 0 if self._is_spelling else -1)
        self.camera.picture.hint = None
        if recall:
            self.guide.player.show_footage(None)
            self._request.setText(tr("Spell this from memory") if asked.spelt else tr("Sign this from memory"))
            self.picture.show_sign(step.sign)
            self._word.setText(asked.spelt or course.title_of(step.sign))
        elif not (self._step and self._step.sign is step.sign and self.guide.player.footage):
            self.guide.show_sign(step.sign, course)
        self._step = step
        self.guide.player.set_playing(self.guide.player.playing or self.paused_for_nobody)
        self._left.setCurrentWidget(self._prompt if recall else self.guide)
        self.instructions.show_note(step.sign)
        self.instructions.setVisible(not recall)
        if step.task is Task.WATCH:
            announce(self, self.instructions.written.text())
        self.banner.hide()
        self.camera.invitation = {
            Task.WATCH: tr("Watch first. Your turn comes next."),
            Task.COPY: tr("Your turn. Follow the ghost hands, then lower yours."),
            Task.RECALL: tr("Your turn. Sign, then lower your hands."),
        }[step.task]
        if step.task is not Task.WATCH and (self._is_spelling or (is_letter and course.can_spell)):
            words = (
                tr("Your turn. Make the letter, and hold it.")
                if is_letter
                else tr("Your turn. Each letter lights up as you make it.")
            )
            self.camera.invitation = words
        self.camera.setVisible(self._state.has_camera)
        return tr(what_is_graded(step.sign.marks, course.profile.ability)) if recall else origin_of(step.sign, course)

    def show_spelt(self, spelt: "Spelt") -> None:
        due = spelt.lit.index(False) if not all(spelt.lit) else -1
        marks = (spelt.misses[place].verdict if place in spelt.misses else None for place in range(len(spelt.lit)))
        self.parts.mark([Verdict.CORRECT if lit else mark for lit, mark in zip(spelt.lit, marks, strict=True)], due)
        if spelt.advice:
            self.show_letter(spelt.advice, tr("Try “{letter}” again. The rest stay lit.", letter=spelt.advice.expected))
        else:
            self.banner.hide()
            self.camera.picture.hint = None

    def show_letter(self, feedback: Feedback, detail: str = "") -> None:
        """Beside the live picture, so that the learner can mend the letter while they hold it."""
        first, *more = advice_for(feedback)
        top = ", ".join(candidate.gloss for candidate in feedback.top)
        detail = detail or (top and tr("Closest letters: {letters}.", letters=top))
        self.instructions.hide()  # The hint takes its room.
        self.banner.show_verdict(feedback.verdict, first, " ".join([*more, detail]).strip())
        self.camera.picture.hint = next((hint for hint in feedback.hints if hint.points), None)

    def forget(self) -> None:
        self._step = None
        self.guide.player.show_footage(None)

    def _follow_figure(self, index: int) -> None:
        footage = self.guide.player.footage
        if (
            self.parts.cards
            and not self._is_spelling
            and footage
            and not isinstance(footage, VideoFootage)
            and (pose := footage.pose(index))
        ):
            self.parts.mark([], bisect(pose[0].turns, index) - 1)

    def _notice_learner(self) -> None:
        tracked_frame = self._state.live.tracked_frame
        if tracked_frame and tracked_frame.body:
            self._empty.stop()
            if self.paused_for_nobody:
                self.guide.player.set_playing(True)
        elif not self._empty.isActive():
            self._empty.start()

    def _pause_guide(self) -> None:
        if self.guide.player.playing:
            self.guide.player.set_playing(False)
            self.paused_for_nobody = True

    def _forget_pause(self) -> None:
        self.paused_for_nobody = False
        self._empty.stop()

    def _ghost(self) -> Ghost | None:
        player = self.guide.player
        # A letter is made wherever the learner holds it, and ghost hands would hide their fingers.
        if (
            not (self._step and self._step.task is Task.COPY and player.footage)
            or self._is_spelling
            or self._step.sign.gloss in self._state.lexicon.letters
        ):
            return None
        pose = player.footage.pose(player.index)
        return pose and Ghost(*pose, self._state.course.profile.left_handed)
