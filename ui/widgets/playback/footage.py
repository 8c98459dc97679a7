"""Pictures of a sign by frame number, made when they are asked for."""

import io
import zlib
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from PySide6.QtGui import QImage

from tutor.model.geometry import interpolate
from tutor.model.landmarks import Array
from tutor.model.lexicon import Sign
from tutor.model.signing import Signing
from tutor.signing.extract import signing_of
from tutor.video.reader import open_video, unconverted_frames
from ui.widgets import theme
from ui.widgets.pictures import fitted, to_image

_FIGURE_FPS = 25
_GHOST_MARGIN_SECONDS = 0.4


class Footage(Protocol):
    times: Array
    """(frames,) seconds from the first."""
    rest: float
    """How long the last frame stays before it loops."""

    def picture(self, index: int, size_wh: tuple[int, int], mirror: bool) -> QImage: ...

    def hands(self, index: int) -> Array | None:
        """(2, 21, 3) as `Signing.hands`, or None between signs."""


class VideoFootage:
    """Decodes as it plays, so that a long video costs no more memory than a short one."""

    rest = 0.8
    _current: tuple[float, Callable[[], Array]]

    def __init__(self, mp4: bytes, signing: Signing) -> None:
        self._mp4, self._signing = mp4, signing
        with open_video(io.BytesIO(mp4)) as video:
            packets = video.container.demux(video.stream)
            stamps = [float(p.pts * p.time_base) for p in packets if p.pts is not None and p.time_base]
        self.times = np.sort(stamps or [0.0]) - min(stamps, default=0)
        self._rewind()

    def picture(self, index: int, size_wh: tuple[int, int], mirror: bool) -> QImage:
        if index < self._index:
            self._rewind()
        while self._index < index:
            self._current = next(self._decoder, self._current)
            self._index += 1
        _, convert = self._current
        return fitted(convert(), size_wh, mirror)

    def hands(self, index: int) -> Array | None:
        times, now = self._signing.times, self.times[index : index + 1]
        if not times[0] - _GHOST_MARGIN_SECONDS <= now[0] <= times[-1] + _GHOST_MARGIN_SECONDS:
            return None
        return interpolate(times, self._signing.hands, now)[0]

    def _rewind(self) -> None:
        self._decoder = unconverted_frames(io.BytesIO(self._mp4))
        self._index, self._current = 0, next(self._decoder)


class FigureFootage:
    """Draws each frame once for as long as it loops unchanged."""

    def __init__(
        self,
        poses: Array,
        seconds: float,
        *,
        face: Array | None = None,
        close_up: bool = False,
        marks: Sequence[tuple[int, Sequence[int]]] = (),
        rest: float = 0.0,
    ) -> None:
        self.times = np.linspace(0, seconds, len(poses))
        self.rest = rest
        self._poses, self._face, self._close_up, self._marks = poses, face, close_up, marks
        self._drawn: dict[int, bytes] = {}
        self._look: object = None

    def picture(self, index: int, size_wh: tuple[int, int], mirror: bool) -> QImage:
        from tutor.guide.figure import render_figure

        dark = theme.is_dark()
        if self._look != (size_wh, mirror, dark):
            self._look, self._drawn = (size_wh, mirror, dark), {}
        if index in self._drawn:
            rgb = np.frombuffer(zlib.decompress(self._drawn[index]), np.uint8).reshape(*size_wh[::-1], 3)
        else:
            rgb = render_figure(
                self._poses[index],
                size_wh,
                face=self._face,
                mirror=mirror,
                dark=dark,
                close_up=self._close_up,
                marks=self._marks,
            )
            self._drawn[index] = zlib.compress(rgb.data, 1)  # Flat colours shrink about fifteen times.
        return to_image(rgb)

    def hands(self, index: int) -> Array:
        return self._poses[index]


def load_figure() -> None:
    """Import the figure's code, in a job. Its SciPy is too slow to load on Qt's thread, or before the first screen."""
    import tutor.guide.animation
    import tutor.guide.figure  # noqa: F401


def footage_of(sign: Sign, *, close_up: bool) -> Footage:
    """A teacher's video where there is one, and the computed guide otherwise."""
    signing = signing_of(sign.examples[0])
    if sign.video:
        return VideoFootage(sign.video.read(), signing)
    from tutor.guide.animation import guide_poses

    poses = guide_poses(signing, _FIGURE_FPS)
    return FigureFootage(poses, len(poses) / _FIGURE_FPS, face=signing.face, close_up=close_up)
