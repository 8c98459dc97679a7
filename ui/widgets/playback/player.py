"""A looping clock, and the picture that follows it."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QMetaMethod, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent

from tutor.errors import TutorError
from tutor.lexicon.archive import DamagedPartError
from tutor.model.letters import USUAL_SPEED
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.text import tr
from ui.widgets import theme
from ui.widgets.pictures import Canvas
from ui.widgets.playback.footage import Footage, VideoFootage, footage_of, phrase_footage

SLOW_SPEED = 0.4
TURN_STEP, MOST_TURN = 10, 120
"""Degrees."""
_PIXELS_A_STEP = 16
_LONGEST_TICK = 0.1
"""A stalled window plays on from where it was, instead of skipping part of the sign."""


class Player(Canvas):
    """A picture that loops footage while it is on view."""

    moved = Signal(int)
    looped = Signal()
    dragged = Signal(int)
    """By this many `TURN_STEP`s to the right."""
    playing_changed = Signal(bool)

    def __init__(self, name: str = "", fps: int = 30) -> None:
        super().__init__(name, (80, 40))
        self.footage: Footage | None = None
        self.index = 0
        self.speed = 1.0
        self.mirror = False
        self.playing = True
        self.error = ""
        self._seconds = self._ticked = self._dragged_from = 0.0
        self._timer = QTimer(self, interval=1000 // fps, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def show_sign(
        self,
        sign: Sign,
        left_handed: bool,
        *,
        form: Example | None = None,
        in_full: bool = False,
        is_letter: bool = False,
    ) -> None:
        """Play a figure as the learner's mirror image, or a video as it was filmed, since it may show writing."""
        make = partial(footage_of, sign, form or sign.examples[0], left_handed, in_full=in_full, is_letter=is_letter)
        self._show(sign, make, left_handed)

    def show_phrase(self, phrase: Sign, lexicon: Lexicon, left_handed: bool, speed: float = USUAL_SPEED) -> None:
        self._show(phrase, partial(phrase_footage, phrase, lexicon, left_handed, speed), left_handed)

    def _show(self, sign: Sign, make: Callable[[], Footage], left_handed: bool) -> None:
        try:
            footage = make()
        except DamagedPartError:
            self.show_footage(None)
            named = tr("“{word}” is damaged, and cannot be shown. Tell your teacher.", word=sign.gloss)
            self.error = named if sign.gloss else tr("This take is damaged.")
        except TutorError as error:
            self._fail(error)
        else:
            self.show_footage(footage, mirror=not (isinstance(footage, VideoFootage) or left_handed))

    def show_footage(self, footage: Footage | None, mirror: bool = False) -> None:
        self.footage, self.mirror, self.error = footage, mirror, ""
        self.seek(0)
        self.set_playing(True)

    def set_playing(self, playing: bool) -> None:
        self.playing = playing
        self._run_timer(self.isVisible())
        self.playing_changed.emit(playing)

    def set_mirror(self, mirror: bool) -> None:
        self.mirror = mirror
        self.update()

    def set_turn(self, degrees: int | None) -> None:
        """Turn a figure to the right of the picture. With None, it is seen as the signer sees it."""
        from tutor.guide.figure import OWN_VIEW
        from ui.widgets.playback.figure_footage import FigureFootage

        if isinstance(self.footage, FigureFootage):
            turn = OWN_VIEW if degrees is None else -degrees if self.mirror else degrees
            self.footage.view = self.footage.view._replace(turn=turn)
            self.update()

    def seek(self, index: int) -> None:
        self._seconds = float(self.footage.times[index]) if self.footage else 0.0
        self._move_to(index)

    def step(self, frames: int) -> None:
        if self.footage:
            self.set_playing(False)
            self.seek((self.index + frames) % len(self.footage.times))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = event.position().x()
        event.setAccepted(self.isSignalConnected(QMetaMethod.fromSignal(self.dragged)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if steps := int((event.position().x() - self._dragged_from) / _PIXELS_A_STEP):
            self._dragged_from += steps * _PIXELS_A_STEP
            self.dragged.emit(steps)

    def showEvent(self, event: QShowEvent) -> None:
        self._run_timer(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._run_timer(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        try:
            image = self.footage.picture(self.index, self.device_wh, self.mirror) if self.footage else None
        except TutorError as error:
            image = None
            self._fail(error)
        with QPainter(self) as painter:
            if image is None or (image.width(), image.height()) != self.device_wh:
                self.paint_backdrop(painter)
            if image is not None:
                self.paint_image(painter, image)
            elif self.error:
                painter.setPen(QColor(theme.colours().text))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.error)

    def _fail(self, error: TutorError) -> None:
        self.show_footage(None)
        self.error = tr("This sign cannot be shown. {cause}", cause=str(error))

    def _run_timer(self, visible: bool) -> None:
        self._ticked = time.monotonic()
        if visible and self.playing and self.footage:
            self._timer.start()
        else:
            self._timer.stop()

    def _tick(self) -> None:
        assert self.footage
        now, times = time.monotonic(), self.footage.times
        self._seconds += self.speed * min(now - self._ticked, _LONGEST_TICK)
        self._ticked = now
        if self._seconds > times[-1] + self.footage.rest * self.speed:
            self.seek(0)
            self.looped.emit()
        elif (index := int(np.searchsorted(times, self._seconds, "right")) - 1) != self.index:
            self._move_to(index)

    def _move_to(self, index: int) -> None:
        self.index = index
        self.update()
        self.moved.emit(index)
