"""Read video files as people really have them."""

import io
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.reformatter import ColorPrimaries, ColorTrc, VideoReformatter

from tutor.errors import FileError, unreadable
from tutor.text import mark, tr, trn
from tutor.video.frame import Frame
from tutor.video.truncation import is_cut_short

VIDEO_SUFFIXES = frozenset({".mp4", ".m4v", ".mov", ".3gp", ".webm", ".mkv", ".avi", ".gif", ".wmv", ".mpg"})
"""In lower case. Reading goes by a file's content, not by its ending."""

MAX_SECONDS = 15 * 60
LONGEST_RECORDING = 2 * 60 * 60
"""Seconds, for a reader that does not keep what it has seen."""
_FASTEST_RATE = 120
MAX_FRAMES = MAX_SECONDS * _FASTEST_RATE
MAX_SIDE = 8192

# Playlists and concat scripts name other files and hosts, so only self-contained formats are opened.
# Sound and picture formats are among them only so that they can be refused for the right reason.
_OPEN_OPTIONS = {
    "format_whitelist": "mov,matroska,avi,gif,asf,mpeg,mpegts,wav,mp3,png_pipe,jpeg_pipe",
    "protocol_whitelist": "none",
    "max_pixels": str(MAX_SIDE**2),
}
_HDR_TRANSFERS = (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)
_TO_STANDARD_RANGE = {"dst_color_trc": ColorTrc.BT709, "dst_color_primaries": ColorPrimaries.BT709}
_DURATION_SLACK = 0.5
_USUAL_FRAME_RATE = 25
_DAMAGED = mark("is damaged: only part of it can be played")


def read_frames(source: Path | str | BinaryIO) -> Generator[Frame, None, None]:
    """Every frame, with rising times counted from the first. A bad file raises FileError, perhaps partway."""
    with open_video(source) as video:
        for time, picture in video.pictures():
            yield Frame(time, video.upright_rgb(picture))


def unconverted_frames(source: Path | BinaryIO, max_short_side: int = MAX_SIDE) -> Iterator[tuple[float, Callable]]:
    """Every frame of even a long recording, for a reader that skips some and need not pay for converting those."""
    with open_video(source, LONGEST_RECORDING) as video:
        for time, picture in video.pictures():
            yield time, partial(video.upright_rgb, picture, max_short_side)


def longer_than(seconds: int) -> str:
    return trn("is longer than {count} minute", "is longer than {count} minutes", seconds // 60)


@dataclass(frozen=True)
class Orientation:
    """What turns a stored picture upright: a transpose, then flips."""

    transposed: bool = False
    flip_x: bool = False
    flip_y: bool = False

    @classmethod
    def of(cls, picture: av.VideoFrame) -> "Orientation":
        matrix = picture.side_data.get("DISPLAYMATRIX")
        if matrix is None:
            return cls()
        # The matrix shows the stored point (x, y) at (a x + c y, b x + d y).
        a, b, _, c, d = np.frombuffer(matrix, np.int32)[:5].tolist()
        return cls(True, c < 0, b < 0) if abs(b) > abs(a) else cls(False, a < 0, d < 0)

    def apply(self, rgb: Any) -> Any:
        if self.transposed:
            rgb = cv2.transpose(rgb)
        if self.flip_x:
            rgb = cv2.flip(rgb, 1)
        if self.flip_y:
            rgb = cv2.flip(rgb, 0)
        return np.ascontiguousarray(rgb)


class Video:
    """An open file's video stream."""

    def __init__(self, name: Path | str, container: InputContainer, longest: int = MAX_SECONDS) -> None:
        self._name, self._longest = name, longest
        self.container = container
        streams = [s for s in container.streams.video if not s.disposition & Disposition.attached_pic]
        if not streams:
            raise FileError(name, tr("has sound but no picture") if container.streams.audio else tr("holds no video"))
        self.stream = streams[0]
        if self.stream.codec_context is None:
            raise FileError(name, tr("uses a video codec that cannot be played"))
        self._declared_seconds = (container.duration or 0) / av.time_base
        # Matroska, ASF and fragmented MP4 may declare when the clock ends, and it need not start at zero.
        start = float((self.stream.start_time or 0) * (self.stream.time_base or 0))
        late = 0 < start < self._declared_seconds and container.format.name not in ("mpeg", "mpegts")
        self.seconds = self._declared_seconds - start if late else self._declared_seconds
        """The least length that the file declares, or 0."""
        if self.seconds > longest:
            raise self._too_long()
        self._pixel_aspect = float(self.stream.sample_aspect_ratio or 1)
        self._square_wh(self.stream.width, self.stream.height)
        self.stream.codec_context.options = {"max_pixels": _OPEN_OPTIONS["max_pixels"]}
        self.stream.thread_count = 1  # Clips are read side by side, which costs less than threads within one.
        self._reformatter = VideoReformatter()

    def pictures(self) -> Iterator[tuple[float, av.VideoFrame]]:
        """Each picture as stored, with its time."""
        usual_step = 1 / float(self.stream.guessed_rate or _USUAL_FRAME_RATE)
        count, origin, time = 0, 0.0, -usual_step
        for count, picture in enumerate(self._decode(), 1):
            # AVI stores no presentation times, and FFmpeg's guesses at them are wrong around B-frames.
            ticks = picture.dts if self.container.format.name == "avi" else picture.best_effort_timestamp
            stamp = None if ticks is None else float(ticks * (self.stream.time_base or 0))
            if count == 1:
                origin = stamp or 0.0
            time = stamp - origin if stamp is not None and stamp - origin > time else time + usual_step
            if time > self._longest:
                raise self._too_long()
            if count > self._longest * _FASTEST_RATE:
                raise FileError(self._name, tr("has more than {most:,} frames", most=count - 1))
            yield time, picture
        if count < 2:
            raise FileError(self._name, tr("is a still image, not a video") if count else tr("holds no pictures"))

    def upright_rgb(self, picture: av.VideoFrame, max_short_side: int = MAX_SIDE) -> Any:
        """(height, width, 3) uint8, as a player would show it."""
        width, height = self._square_wh(picture.width, picture.height)
        scale = min(1.0, max_short_side / min(width, height))
        colour: dict[str, Any] = _TO_STANDARD_RANGE if picture.color_trc in _HDR_TRANSFERS else {}
        converted = self._reformatter.reformat(
            picture, round(width * scale), round(height * scale), "rgb24", threads=1, **colour
        )
        return Orientation.of(picture).apply(converted.to_ndarray())

    def _too_long(self) -> FileError:
        advice = ". " + tr("To find the signs in it, use sign-tutor spot") if self._longest < LONGEST_RECORDING else ""
        return FileError(self._name, longer_than(self._longest) + advice)

    def _square_wh(self, width: int, height: int) -> tuple[int, int]:
        width = max(1, round(width * self._pixel_aspect))
        if max(width, height) > MAX_SIDE:
            cause = tr("is larger than 8K ({width} by {height} pixels)", width=width, height=height)
            raise FileError(self._name, cause)
        return width, height

    def _decode(self) -> Iterator[av.VideoFrame]:
        reached = 0.0
        # Sound is read too, because the declared duration is that of the longest stream.
        for packet in self.container.demux():
            if packet.pts is not None and packet.time_base:
                reached = max(reached, float((packet.pts + (packet.duration or 0)) * packet.time_base))
            if packet.stream is not self.stream:
                continue
            for picture in self.stream.decode(packet):
                if picture.is_corrupt:
                    raise FileError(self._name, tr(_DAMAGED))
                yield picture
        if reached < self._declared_seconds - _DURATION_SLACK:
            raise FileError(self._name, tr(_DAMAGED))


@contextmanager
def open_video(source: Path | str | BinaryIO, longest: int = MAX_SECONDS) -> Iterator[Video]:
    """Open an untrusted file, and turn whatever goes wrong in reading it into a FileError."""
    source = Path(source) if isinstance(source, str) else source
    name = source if isinstance(source, Path) else str(getattr(source, "name", "video"))
    cause = tr("is not a video, or is too damaged to open")
    try:
        with ExitStack() as stack:
            # FFmpeg gets an open file and never a name, which it could take for a URL.
            file = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
            if file.seek(0, io.SEEK_END) == 0:
                raise FileError(name, tr("is empty"))
            if is_cut_short(file):
                raise FileError(name, tr("is cut short: its end is missing"))
            file.seek(0)
            container = stack.enter_context(av.open(file, "r", options=_OPEN_OPTIONS, metadata_errors="ignore"))
            cause = tr(_DAMAGED)
            yield Video(name, container, longest)
    except (av.FFmpegError, ValueError, OverflowError) as error:
        raise FileError(name, cause) from error
    except OSError as error:
        raise unreadable(name, error) from error
