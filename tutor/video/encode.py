"""Make the small copy of a video that a lexicon stores."""

import io
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, BinaryIO

import av
from av.container import OutputContainer
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from tutor.video.reader import Orientation, Video, open_video

Span = tuple[float, float]
"""The times of a first and a last frame."""

MAX_SHORT_SIDE = 540

_MAX_COPIED_BIT_RATE = 1_500_000
_SAME_MOMENT = 0.001
_TIME_BASE = Fraction(1, 90_000)
# Without B-frames, stepping and uneven timestamps stay simple.
_X264_OPTIONS = {"preset": "superfast", "crf": "26", "bf": "0", "threads": "1"}


def encode_instruction_video(path: Path) -> bytes:
    """An upright, silent H.264 MP4 with the same frame times and none of the file's metadata."""
    with open_video(path) as video:
        write = _copy if _is_suitable(video) else _encode
    buffer = io.BytesIO()
    with open_video(path) as video, av.open(buffer, "w", format="mp4") as output:
        write(video, output)
    return buffer.getvalue()


def encode_spans(
    source: Path | BinaryIO, spans: Sequence[Span], on_frame: Callable[[float], None] = lambda time: None
) -> list[bytes]:
    """An instruction video for each span, in one pass. The spans are in order and do not overlap."""
    videos = []
    with open_video(source) as video:
        pictures = video.pictures()
        shown = next(pictures, None)
        for start, stop in spans:
            buffer = io.BytesIO()
            with av.open(buffer, "w", format="mp4") as output:
                writer = VideoWriter(output)
                while shown and shown[0] <= stop + _SAME_MOMENT:
                    on_frame(shown[0])
                    if shown[0] >= start - _SAME_MOMENT:
                        writer.add(shown[0], video.upright_rgb(shown[1], MAX_SHORT_SIDE))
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


def _copy(video: Video, output: OutputContainer) -> None:
    stream = output.add_stream_from_template(video.stream)
    for packet in video.container.demux(video.stream):
        if packet.size:
            packet.stream = stream
            output.mux(packet)


def _encode(video: Video, output: OutputContainer) -> None:
    writer = VideoWriter(output)
    for time, picture in video.pictures():
        writer.add(time, video.upright_rgb(picture, MAX_SHORT_SIDE))
    writer.finish()


class VideoWriter:
    """Encodes pictures of any size at the stored size, with times counted from the first."""

    def __init__(self, output: OutputContainer, short_side: int = MAX_SHORT_SIDE) -> None:
        self._output, self._short_side = output, short_side
        self._stream = output.add_stream("libx264", options=_X264_OPTIONS, time_base=_TIME_BASE)
        self._reformatter = VideoReformatter()
        self._ticks, self._origin = -1, 0.0

    def add(self, time: float, rgb: Any) -> None:
        stream = self._stream
        if self._ticks < 0:
            scale = min(1.0, self._short_side / min(rgb.shape[:2]))
            stream.height, stream.width = (max(2, round(side * scale) // 2 * 2) for side in rgb.shape[:2])
            self._origin = time
        frame = self._reformatter.reformat(
            av.VideoFrame.from_ndarray(rgb, "rgb24"),
            stream.width,
            stream.height,
            "yuv420p",
            dst_colorspace=Colorspace.ITU601,
            dst_color_range=ColorRange.MPEG,
            threads=1,
        )
        self._ticks = max(self._ticks + 1, round((time - self._origin) / _TIME_BASE))
        frame.pts, frame.time_base = self._ticks, _TIME_BASE
        self._output.mux(stream.encode(frame))

    def finish(self) -> None:
        self._output.mux(self._stream.encode())
