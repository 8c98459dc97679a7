"""Make the small copy of a video that a lexicon stores."""

import io
import math
import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, BinaryIO

import av
import cv2
from av.bitstream import BitStreamFilterContext
from av.container import OutputContainer

from tutor.video.frame import Frame
from tutor.video.reader import Orientation, Video, open_video

Span = tuple[float, float]
"""The times of a first and a last frame."""
_Picture = tuple[float, av.VideoFrame]

MAX_SHORT_SIDE = 540

_LARGEST_STORE = 150 << 20
"""Bytes. That is 200 frames of a wide picture."""
_MAX_COPIED_BIT_RATE = 1_500_000
_PICTURES_ONLY = "filter_units=pass_types=1-5|7-8"
"""H.264's slices and parameter sets."""
_IDR = re.compile(rb"\0\0\x01[\x25\x45\x65]")
_SAME_MOMENT = 0.001
_TIME_BASE = Fraction(1, 90_000)
# Without B-frames, stepping and uneven timestamps stay simple.
_X264_OPTIONS = {"preset": "superfast", "crf": "26", "bf": "0", "threads": "1"}


class StoredFrames:
    """Keeps a large video's frames at the stored size while it is tracked, which saves decoding it again."""

    def __init__(self) -> None:
        self.pictures: list[_Picture] = []
        """All of them, or none."""
        self._room = _LARGEST_STORE

    def add(self, frame: Frame) -> None:
        wh = _stored_wh(frame.wh, MAX_SHORT_SIDE)
        self._room -= wh[0] * wh[1] * 3 // 2
        if self._room < 0 or min(frame.wh) <= MAX_SHORT_SIDE:
            self.pictures, self._room = [], 0
        else:
            self.pictures.append((frame.time, _shrunk(frame.rgb, wh)))

    def encode(self, spans: Sequence[Span], on_frame: Callable[[float], None]) -> list[bytes]:
        return _encode(iter(self.pictures), spans, on_frame)


def encode_instruction_video(path: Path, on_frame: Callable[[float], None] = lambda time: None) -> bytes:
    """An upright, silent H.264 MP4 with the same frame times and none of the file's metadata."""
    with open_video(path) as video:
        suitable = _is_suitable(video)
    return (suitable and _copy(path)) or encode_spans(path, [(0, math.inf)], on_frame)[0]


def encode_spans(
    source: Path | BinaryIO, spans: Sequence[Span], on_frame: Callable[[float], None] = lambda time: None
) -> list[bytes]:
    """An instruction video for each span, in one pass. The spans are in order and do not overlap."""
    with open_video(source) as video:

        def shrink(picture: av.VideoFrame) -> av.VideoFrame:
            rgb = video.upright_rgb(picture)
            return _shrunk(rgb, _stored_wh(rgb.shape[1::-1], MAX_SHORT_SIDE))

        return _encode(video.pictures(), spans, on_frame, shrink)


def _encode(
    pictures: Iterator[_Picture],
    spans: Sequence[Span],
    on_frame: Callable[[float], None],
    shrink: Callable[[av.VideoFrame], av.VideoFrame] = lambda picture: picture,
) -> list[bytes]:
    videos = []
    shown = next(pictures, None)
    for start, stop in spans:
        buffer = io.BytesIO()
        with av.open(buffer, "w", format="mp4") as output:
            writer = VideoWriter(output)
            while shown and shown[0] <= stop + _SAME_MOMENT:
                on_frame(shown[0])
                if shown[0] >= start - _SAME_MOMENT:
                    writer.add_picture(shown[0], shrink(shown[1]))
                shown = next(pictures, None)
            writer.finish()
        videos.append(buffer.getvalue())
    return videos


def _is_suitable(video: Video) -> bool:
    stream = video.stream
    return (
        "mp4" in video.container.format.name
        and (stream.codec_context.name, stream.pix_fmt) == ("h264", "yuv420p")
        and min(stream.width, stream.height) <= MAX_SHORT_SIDE
        and (stream.bit_rate or 0) <= _MAX_COPIED_BIT_RATE
        and Orientation.of(next(video.pictures())[1]) == Orientation()
        # Trimming without re-encoding only hides frames. They must not travel with the lexicon.
        and not any(entry.is_discard for entry in stream.index_entries)
    )


def _copy(path: Path) -> bytes | None:
    """The pictures alone, without the notes among them (SEI), where cameras put the time, the place and the owner.

    None where playing or seeking needs those notes: a key frame that is not a clean start is marked only there.
    """
    buffer = io.BytesIO()
    with open_video(path) as video, av.open(buffer, "w", format="mp4") as output:
        stream = output.add_stream_from_template(video.stream)
        pictures_only = BitStreamFilterContext(_PICTURES_ONLY, video.stream, stream)
        start = video.stream.start_time or 0
        for stored in video.container.demux(video.stream):
            for packet in pictures_only.filter(stored if stored.size else None):
                if packet.pts is None or packet.dts is None or (packet.is_keyframe and not _IDR.search(bytes(packet))):
                    return None
                packet.pts, packet.dts, packet.stream = packet.pts - start, packet.dts - start, stream
                output.mux(packet)
    return buffer.getvalue()


def _stored_wh(wh: tuple[int, int], short_side: int) -> tuple[int, int]:
    scale = min(1.0, short_side / min(wh))
    width, height = (max(2, round(side * scale) // 2 * 2) for side in wh)
    return width, height


def _shrunk(rgb: Any, wh: tuple[int, int]) -> av.VideoFrame:
    """The picture at this size, in BT.601's colours and limited range, which players assume unless told."""
    if rgb.shape[1::-1] != wh:
        # Down to half, the quick way skips no pixel.
        rgb = cv2.resize(rgb, wh, interpolation=cv2.INTER_AREA if rgb.shape[0] > 2 * wh[1] else cv2.INTER_LINEAR)
    planes: Any = cv2.cvtColor(rgb, cv2.COLOR_RGB2YUV_I420)
    return av.VideoFrame.from_ndarray(planes, "yuv420p")


class VideoWriter:
    """Encodes pictures of any size at the size of the first, with times counted from the first."""

    def __init__(self, output: OutputContainer, short_side: int = MAX_SHORT_SIDE, *, live: bool = False) -> None:
        """A `live` writer holds no frame back."""
        self._output, self._short_side = output, short_side
        options = _X264_OPTIONS | ({"tune": "zerolatency"} if live else {})
        self._stream = output.add_stream("libx264", options=options, time_base=_TIME_BASE)
        self._ticks, self._origin = -1, 0.0

    def add(self, time: float, rgb: Any) -> None:
        started, stream = self._ticks >= 0, self._stream
        wh = (stream.width, stream.height) if started else _stored_wh(rgb.shape[1::-1], self._short_side)
        self.add_picture(time, _shrunk(rgb, wh))

    def add_picture(self, time: float, picture: av.VideoFrame) -> None:
        stream = self._stream
        if self._ticks < 0:
            stream.width, stream.height, self._origin = picture.width, picture.height, time
        self._ticks = max(self._ticks + 1, round((time - self._origin) / _TIME_BASE))
        picture.pts, picture.time_base = self._ticks, _TIME_BASE
        self._output.mux(stream.encode(picture))

    def finish(self) -> None:
        self._output.mux(self._stream.encode())
