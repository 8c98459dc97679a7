"""Make the small copy of a video that a lexicon stores."""

import io
from fractions import Fraction
from pathlib import Path

import av
from av.container import OutputContainer
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from tutor.video.reader import Orientation, Video, open_video

MAX_SHORT_SIDE = 540

_MAX_COPIED_BIT_RATE = 1_500_000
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


def _is_suitable(video: Video) -> bool:
    stream = video.stream
    return (
        "mp4" in video.container.format.name
        and (stream.codec_context.name, stream.pix_fmt) == ("h264", "yuv420p")
        and min(stream.width, stream.height) <= MAX_SHORT_SIDE
        and (stream.sample_aspect_ratio or 1) == 1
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
    stream = output.add_stream("libx264", options=_X264_OPTIONS, time_base=_TIME_BASE)
    reformatter = VideoReformatter()
    ticks = -1
    for time, picture in video.pictures():
        rgb = video.upright_rgb(picture, MAX_SHORT_SIDE)
        if ticks < 0:
            stream.height, stream.width = (max(2, side - side % 2) for side in rgb.shape[:2])
        frame = reformatter.reformat(
            av.VideoFrame.from_ndarray(rgb, "rgb24"),
            stream.width,
            stream.height,
            "yuv420p",
            dst_colorspace=Colorspace.ITU601,
            dst_color_range=ColorRange.MPEG,
            threads=1,
        )
        ticks = max(ticks + 1, round(time / _TIME_BASE))
        frame.pts, frame.time_base = ticks, _TIME_BASE
        output.mux(stream.encode(frame))
    output.mux(stream.encode())
