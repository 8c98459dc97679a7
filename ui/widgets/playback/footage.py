"""Pictures of a sign by frame number, made when they are asked for."""

import io
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

import numpy as np
from PySide6.QtGui import QImage

from tutor.errors import TutorError
from tutor.model.landmarks import Array
from tutor.model.letters import USUAL_SPEED
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.signing.extract import signing_of
from tutor.video.reader import open_video, unconverted_frames
from ui.widgets.pictures import fitted

if TYPE_CHECKING:
    from tutor.guide.performance import Performance

_GHOST_MARGIN_SECONDS = 0.4


class Footage(Protocol):
    times: Array
    """(frames,) seconds from the first."""
    rest: float
    """How long the last frame stays before it loops."""

    def picture(self, index: int, size_wh: tuple[int, int], mirror: bool) -> QImage: ...

    def pose(self, index: int) -> "tuple[Performance, int] | None":
        """The figure's performance and its frame, or None between signs."""


class VideoFootage:
    """Decodes as it plays, so that a long video costs no more memory than a short one."""

    rest = 0.8
    _current: tuple[float, Callable[[], Array]]

    def __init__(self, sign: Sign, form: Example) -> None:
        assert form.video
        signing_of(form)  # Damaged landmarks are reported now, and not while the ghost is painted.
        self._mp4, self._sign, self._form = form.video.read(), sign, form
        with open_video(io.BytesIO(self._mp4)) as video:
            packets = video.container.demux(video.stream)
            stamps = [float(p.pts * p.time_base) for p in packets if p.pts is not None and p.time_base]
        self.times = np.sort(stamps or [0.0]) - min(stamps, default=0)
        self._rewind()

    def picture(self, index: int, size_wh: tuple[int, int], mirror: bool) -> QImage:
        return fitted(self.rgb(index), size_wh, mirror)

    def rgb(self, index: int) -> Array:
        if index < self._index:
            self._rewind()
        while self._index < index:
            self._current = next(self._decoder, self._current)
            self._index += 1
        _, convert = self._current
        return convert()

    def pose(self, index: int) -> "tuple[Performance, int] | None":
        performance, times = self._figure
        if not times[0] - _GHOST_MARGIN_SECONDS <= self.times[index] <= times[-1] + _GHOST_MARGIN_SECONDS:
            return None
        return performance, int(np.abs(times - self.times[index]).argmin())

    @cached_property
    def _figure(self) -> "tuple[Performance, Array]":
        from tutor.guide.showing import over_video

        return over_video(self._sign, self._form)

    def _rewind(self) -> None:
        self._decoder = unconverted_frames(io.BytesIO(self._mp4))
        self._index, self._current = 0, next(self._decoder)


def load_figure() -> None:
    """Import the figure's code, in a job. Its SciPy is too slow to load on Qt's thread, or before the first screen."""
    import tutor.guide.instruction
    import tutor.guide.showing  # noqa: F401
    import ui.widgets.playback.figure_footage  # noqa: F401


def footage_of(sign: Sign, form: Example, left_handed: bool, *, in_full: bool, is_letter: bool = False) -> Footage:
    """A teacher's video where there is one, and the figure otherwise. `in_full` adds its side view and close-up."""
    if form.video:
        return VideoFootage(sign, form)
    from tutor.guide.figure import View
    from tutor.guide.showing import performance_of
    from ui.widgets.playback.figure_footage import FigureFootage

    footage = FigureFootage(
        performance_of(sign, form), View(side=in_full, close_up=in_full, cues=True, hands_only=is_letter)
    )
    footage.left_handed = left_handed
    return footage


def phrase_footage(phrase: Sign, lexicon: Lexicon, left_handed: bool, speed: float) -> Footage:
    """A teacher's film where there is one, and the figure otherwise. It spells at `speed`."""
    if phrase.video:
        return VideoFootage(phrase, phrase.examples[0])
    from tutor.guide.figure import View
    from tutor.guide.showing import phrase_performance
    from ui.widgets.playback.figure_footage import FigureFootage

    footage = FigureFootage(phrase_performance(phrase, lexicon, speed), View(hands_only=bool(phrase.spelt)))
    footage.left_handed = left_handed
    return footage


def attempt_footage(attempt: Example) -> Footage:
    """The figure doing just what was done, at its own pace, as a right-hander. Raises TutorError."""
    from tutor.guide.figure import View
    from tutor.guide.showing import as_signed
    from ui.widgets.playback.figure_footage import FigureFootage

    return FigureFootage(as_signed(signing_of(attempt)), View(close_up=True), rest=VideoFootage.rest)


def prepare_phrase(phrase: Sign, lexicon: Lexicon) -> None:
    """Work out its figure in a job, so that showing it does not stall. Showing it also tells what is wrong with it."""
    with suppress(TutorError):
        phrase_footage(phrase, lexicon, False, USUAL_SPEED)
