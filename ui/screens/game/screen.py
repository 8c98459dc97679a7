"""Runs a game: its clock, the learner's signs, the figure's help and the end."""

import time
from collections.abc import Sequence
from random import Random

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from tutor.learning.game import HEARTS, KINDS_OF_FRIEND, RESCUES_FOR_A_FRIEND, UNTIMED_RESCUES, Game, friends_met
from tutor.live.framing import Framing
from tutor.model.feedback import Feedback, Verdict
from tutor.model.lexicon import Sign
from tutor.text import tr, trn
from ui.screens.game.friends import Collection, friends_in_words
from ui.screens.game.sky import Sky
from ui.screens.practice.feedback_view import advice_for
from ui.screens.shared.camera_view import CameraView
from ui.services.state import State
from ui.widgets.basics import Card, Icon, announce
from ui.widgets.controls import Button, IconButton, Toggle
from ui.widgets.labels import Line, Tag, Text
from ui.widgets.layouts import STRETCH, Slot, column, holding, row
from ui.widgets.playback.player import Player

_FPS, _LONGEST_TICK = 25, 0.2
_MISSES_BEFORE_ANOTHER_WORD = 5


class GameScreen(QWidget):
    left = Signal()

    def __init__(self, state: State, signs: Sequence[Sign], timed: bool) -> None:
        super().__init__()
        self._state, self._signs, self._timed = state, signs, timed
        self._shown: Sign | None = None
        self.sky, self._ending = Sky(), Slot()
        self.sky.setLayout(column(self._ending, STRETCH, margin=16))
        self.message, self._score = Text(kind="far-strong", tallest=64), Tag(kind="title")
        self.message.setFixedHeight(64)
        self._hearts, self._progress = [Icon("heart", "wrong", 32) for _ in range(HEARTS * timed)], Tag(kind="far")
        self.camera, self.help = CameraView(state.live), Player(tr("The sign"), fps=15)
        self._help_word = Line(kind="far-strong", centred=True, tallest=64)
        self._pause = Toggle(tr("Pause"), lambda _: None, icon="pause")
        self._pause.setVisible(timed)
        back = IconButton(tr("Leave the game"), self.leave, "back")
        points = Card(row(Icon("balloon", "accent", 30), self._score, gap=6, margin=4), "hero")
        header = row(
            back, (Line(tr("Balloon rescue"), "heading"), 1), *self._hearts, self._progress, points, self._pause
        )
        side = column((self.camera, 6), self._help_word, (self.help, 5), gap=4)
        self.setLayout(column(header, (row((self.sky, 7), (side, 3), gap=16), 1), self.message, gap=8, margin=16))
        self.setFocusProxy(back)
        QShortcut(Qt.Key.Key_Escape, self, self.leave)
        self._ticked = time.monotonic()
        self.timer = QTimer(self, interval=1000 // _FPS)
        self.timer.timeout.connect(self._tick)
        self.timer.start()
        self.start()

    def start(self) -> None:
        self.game = Game(self._signs, self._timed, self._state.course.own.preferences.rescued, Random())
        self._has_ended, self._misses = False, 0
        self.sky.show_game(self.game)
        self._ending.hide()
        self.camera.invitation = tr("Sign, then lower your hands.")
        self._say(tr("Sign any balloon's word to bring its friend down."))
        self._state.live.watch(lambda: [balloon.sign for balloon in self.game.balloons], self._judged)

    def leave(self) -> None:
        self.timer.stop()
        self._state.live.stop_watching()
        if self.game.rescued and not self._has_ended:
            self._keep_score()
        self.left.emit()

    def play_on(self, seconds: float) -> None:
        if gone := self.game.play_on(seconds):
            self._say(tr("“{word}” floated away. It will come again.", word=gone[0].sign.gloss))
        self._refresh()

    def _tick(self) -> None:
        """The clock runs only while the learner can be seen, and stops for a sign that is under way."""
        live, now = self._state.live, time.monotonic()
        seconds, self._ticked = min(now - self._ticked, _LONGEST_TICK), now
        seen = live.tracked_frame
        is_ready = seen and seen.body and seen.framing is not Framing.BLACK and not (seen.signing or live.judging)
        self.sky.play_on(seconds)
        if not self._timed or (is_ready and not self._pause.isChecked()):
            self.play_on(seconds)

    def _judged(self, feedback: Feedback) -> None:
        game, met = self.game, friends_met(self.game.rescued_in_all)
        if self._pause.isChecked() or game.is_over:
            return
        if balloon := game.take(feedback):
            self._misses = 0
            self.sky.pop(balloon)
            praise = trn("Rescued! {count} in a row.", "Rescued! {count} in a row.", game.streak)
            praise = praise if game.streak > 1 else tr("Rescued!")
            self._say(tr("A new friend is on the way!") if friends_met(game.rescued_in_all) > met else praise)
        elif feedback.verdict is Verdict.WRONG and not feedback.instead:
            self._say(tr("That was none of these. Try again."))
        else:
            advice = advice_for(feedback)[0]
            is_close = feedback.verdict is Verdict.CLOSE
            self.sky.shake(str(feedback.expected) * is_close)
            self._say(tr("Nearly “{word}”. {hint}", word=feedback.expected, hint=advice) if is_close else advice)
        self._misses += not balloon and feedback.verdict is not Verdict.NOT_SEEN
        if self._misses >= _MISSES_BEFORE_ANOTHER_WORD:
            self._misses = 0
            game.swap()
        self._refresh()

    def _refresh(self) -> None:
        game = self.game
        self._score.setText(str(game.score))
        self._score.setAccessibleName(tr("Score: {score}", score=game.score))
        rescued = tr("{count} of {total}", count=len(game.rescued), total=UNTIMED_RESCUES)
        self._progress.setText(tr("Level {number}", number=game.level) if self._timed else rescued)
        for place, heart in enumerate(self._hearts):
            heart.show_icon("heart" * (place < game.hearts), "wrong")
        if (words := ", ".join(balloon.sign.gloss for balloon in game.balloons)) != self.sky.accessibleDescription():
            self.sky.setAccessibleDescription(words)
            announce(self, words)
        if not game.is_over:
            self._show_sign(game.shown.sign if game.shown else None)
        elif not self._has_ended:
            self._end()

    def _show_sign(self, sign: Sign | None) -> None:
        if sign is not self._shown:
            self._shown = sign
            self._help_word.setText(sign.gloss if sign else "")
            self.help.show_footage(None)
            if sign:
                course = self._state.course
                self.help.show_sign(sign, course.profile.left_handed, is_letter=sign.gloss in course.lexicon.letters)

    def _end(self) -> None:
        """The next game starts with a sign too, so that the learner need not come to the keyboard."""
        game, best = self.game, self._keep_score()
        self._has_ended, met = True, friends_met(game.rescued_in_all)
        title = tr("A new best score!") if game.score > best else tr("Your best: {score}", score=best)
        left = RESCUES_FOR_A_FRIEND - game.rescued_in_all % RESCUES_FOR_A_FRIEND
        more = trn("Rescue {count} more to meet the next.", "Rescue {count} more to meet the next.", left)
        again = Button(tr("Play again"), self.start, "primary")
        words = column(
            Text(
                trn("You rescued {count} friend.", "You rescued {count} friends.", len(game.rescued)),
                "title",
                centred=True,
            ),
            Text(title, "far", centred=True),
            Collection(met),
            Text(f"{friends_in_words(met)}. {more * (met < KINDS_OF_FRIEND)}", "lead", centred=True),
            row(STRETCH, Button(tr("Done"), self.leave), again, STRETCH),
            gap=8,
            margin=16,
        )
        self._ending.fill(holding(column(Card(words))))
        self._ending.show()
        again.setFocus()
        sign = game.rescued[0].sign if game.rescued else self._signs[0]
        self._show_sign(sign)
        self._say(tr("Sign “{word}” to play again.", word=sign.gloss))
        self._state.live.watch(lambda: [sign], lambda said: self.start() if said.verdict is Verdict.CORRECT else None)

    def _keep_score(self) -> int:
        """Return the best score before this one."""
        name = "best_score" if self._timed else "best_untimed_score"
        best: int = getattr(self._state.course.own.preferences, name)
        self._state.prefer(rescued=self.game.rescued_in_all, **{name: max(best, self.game.score)})
        return best

    def _say(self, words: str) -> None:
        self.message.setText(words)
        announce(self, words)
