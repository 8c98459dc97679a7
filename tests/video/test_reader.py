import io
import shutil
import zipfile
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.errors import FileError
from tutor.video import reader
from tutor.video.encode import encode_instruction_video
from tutor.video.reader import read_frames

MILLISECOND = Fraction(1, 1000)


@pytest.fixture(scope="module")
def pictures(video):
    """Twenty 320x240 frames from the middle of a real sign."""
    return [frame.rgb for frame in read_frames(video("00623"))][30:70:2]


def write(path, pictures, codec="libx264", pix_fmt="yuv420p", rate=10, times=None, prepare=None, options=None):
    with av.open(str(path), "w", options=options) as output:
        stream = output.add_stream(codec, rate=rate, time_base=MILLISECOND if times else Fraction(1, rate))
        stream.height, stream.width = pictures[0].shape[:2]
        stream.pix_fmt, stream.bit_rate = pix_fmt, 600_000
        stream.options = {"x265-params": "log-level=none", "preset": "superfast", "cpu-used": "8"}
        if prepare:
            prepare(stream)
        for index, rgb in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(rgb), "rgb24")
            frame.pts, frame.time_base = (times[index], MILLISECOND) if times else (index, Fraction(1, rate))
            output.mux(stream.encode(frame))
        output.mux(stream.encode())
    return path


def add_sound(output, seconds):
    stream = output.add_stream("aac", rate=8000, layout="mono")
    sound = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * seconds), np.float32), "fltp", "mono")
    sound.rate, sound.pts = 8000, 0
    output.mux(stream.encode(sound) + stream.encode())


def assert_shows(source, pictures, times, within=4):
    frames = list(read_frames(source))
    assert [frame.time for frame in frames] == pytest.approx(list(times), abs=0.002)
    for frame, rgb in zip(frames, pictures, strict=True):
        assert frame.rgb.shape == rgb.shape and frame.rgb.dtype == np.uint8 and frame.rgb.flags.c_contiguous
        assert np.abs(cv2.blur(frame.rgb, (3, 3)) - cv2.blur(rgb, (3, 3)).astype(int)).mean() < within


def assert_reads_and_stores(path, pictures, times, within=4):
    assert_shows(path, pictures, times, within)
    assert_shows(io.BytesIO(encode_instruction_video(path)), pictures, times, within + 1)


def cause(source):
    with pytest.raises(FileError) as caught:
        list(read_frames(source))
    return caught.value.cause


FORMATS = [
    ("a.mp4", "libx264", "yuv420p"),
    ("a.MOV", "libx265", "yuv420p10le"),
    ("a.webm", "libvpx-vp9", "yuv420p"),
    ("a.avi", "mjpeg", "yuvj420p"),
    ("b.avi", "libx264", "yuv420p"),
    ("çok güzel 手話.mkv", "libx264", "yuv444p"),
    ("a.gif", "gif", "rgb8"),
]


@pytest.mark.parametrize(
    ("name", "codec", "pix_fmt"),
    [*FORMATS, ("a.wmv", "wmv2", "yuv420p"), ("a.mpg", "mpeg2video", "yuv420p"), ("a.3gp", "mpeg4", "yuv420p")],
)
def test_formats_give_the_same_frames(tmp_path, pictures, name, codec, pix_fmt):
    path = write(tmp_path / name, pictures, codec, pix_fmt, rate=25)
    assert path.suffix.lower() in reader.VIDEO_SUFFIXES
    assert_reads_and_stores(path, pictures, np.arange(20) / 25, within=12 if codec == "gif" else 4)


@pytest.mark.parametrize("quarter_turns", range(4))
@pytest.mark.parametrize("mirrored", [False, True])
def test_the_display_matrix_is_obeyed(tmp_path, pictures, quarter_turns, mirrored):
    # FFmpeg shows a picture turned anticlockwise, then flipped.
    stored = [np.rot90(rgb[:, ::-1] if mirrored else rgb, -quarter_turns) for rgb in pictures[:3]]
    path = write(tmp_path / "a.mp4", stored, prepare=lambda s: s.set_display_rotation(90 * quarter_turns, mirrored))
    assert_reads_and_stores(path, pictures[:3], [0, 0.1, 0.2])


def test_pixels_are_made_square(tmp_path, pictures):
    def wide_pixels(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(4, 3)

    path = write(tmp_path / "a.mp4", [cv2.resize(rgb, (240, 240)) for rgb in pictures], prepare=wide_pixels)
    assert_reads_and_stores(path, pictures, np.arange(20) / 10)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_uneven_timestamps_are_kept(tmp_path, pictures, name):
    times = np.cumsum([500, *[17] * 8, 900, *[100] * 9, 700])
    path = write(tmp_path / name, pictures, times=times.tolist())
    assert_reads_and_stores(path, pictures, (times - 500) / 1000)


def test_a_phones_hdr_comes_out_in_ordinary_colours(tmp_path, pictures):
    def hlg_tags(stream):
        stream.color_trc, stream.color_primaries = 18, 9

    # BT.2100's HLG signal, with white at BT.2408's 75%.
    to_bt2020 = np.array([[0.627, 0.329, 0.043], [0.069, 0.920, 0.011], [0.016, 0.088, 0.896]])
    display = (np.array(pictures[:5]) / 255) ** 2.4 @ to_bt2020.T + 1e-9
    scene = 0.265 * display * (display @ [0.2627, 0.678, 0.0593])[..., None] ** (1 / 1.2 - 1)
    signal = np.where(scene < 1 / 12, np.sqrt(3 * scene), 0.1788 * np.log(np.abs(12 * scene - 0.2847)) + 0.5599)
    stored = (255 * signal).round().astype(np.uint8)
    path = write(tmp_path / "a.mov", stored, "libx265", "yuv420p10le", prepare=hlg_tags)
    untouched = np.abs(stored[0].astype(int) - pictures[0]).mean()
    assert_shows(path, pictures[:5], np.arange(5) / 10, within=untouched / 2)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_sound_that_outlasts_the_picture_is_not_damage(tmp_path, video, name):
    with av.open(str(video("00623"))) as source, av.open(str(tmp_path / name), "w") as output:
        stream = output.add_stream_from_template(source.streams.video[0])
        add_sound(output, 8)
        for packet in source.demux(video=0):
            if packet.size:
                packet.stream = stream
                output.mux(packet)
    assert len(list(read_frames(tmp_path / name))) == 104


def test_a_video_is_read_from_inside_a_zip(tmp_path, video):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as pack:
        pack.write(video("00623"), "a.mp4")
        pack.writestr("b.mp4", "words")
    with zipfile.ZipFile(tmp_path / "a.zip") as pack:
        assert len(list(read_frames(pack.open("a.mp4")))) == 104
        with pytest.raises(FileError, match=r"b\.mp4: is not a video"):
            list(read_frames(pack.open("b.mp4")))


@pytest.mark.parametrize(("name", "codec", "pix_fmt"), FORMATS)
def test_a_cut_off_file_is_refused(tmp_path, pictures, name, codec, pix_fmt):
    path = write(tmp_path / name, pictures, codec, pix_fmt, options={"movflags": "faststart"})
    whole = path.read_bytes()
    for share in 0.1, 0.5, 0.97:
        assert "cut short" in cause(io.BytesIO(whole[: int(share * len(whole))]))


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_a_download_that_stopped_halfway_is_refused(tmp_path, pictures, name):
    whole = write(tmp_path / name, pictures, options={"movflags": "faststart"}).read_bytes()
    assert "damaged" in cause(io.BytesIO(whole[: len(whole) // 2].ljust(len(whole), b"\0")))


def test_what_is_not_a_video_is_named_for_what_it_is(tmp_path, pictures):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "text.mp4").write_text("Dear class,\n" * 100)
    for name in "photo.jpg", "photo.png":
        cv2.imwrite(str(tmp_path / name), pictures[0])
    (tmp_path / "photo.jpg").rename(tmp_path / "photo.mp4")
    write(tmp_path / "photo.gif", pictures[:1], "gif", "rgb8")
    with av.open(str(tmp_path / "sound.mp4"), "w") as output:
        add_sound(output, 1)
    assert cause(tmp_path / "missing.mp4") == "does not exist"
    assert "could not be read" in cause(tmp_path)
    assert cause(tmp_path / "empty.mp4") == "is empty"
    assert "is not a video" in cause(tmp_path / "text.mp4")
    assert cause(tmp_path / "sound.mp4") == "has sound but no picture"
    for name in "photo.mp4", "photo.png", "photo.gif":
        assert "still image" in cause(tmp_path / name)


@pytest.mark.parametrize(
    "script",
    [
        "ffconcat version 1.0\nfile real.mp4\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:5\n#EXTINF:5,\nreal.mp4\n#EXT-X-ENDLIST\n",
    ],
)
@pytest.mark.parametrize("name", ["list.mp4", "list.m3u8"])
def test_a_file_cannot_have_another_opened(tmp_path, monkeypatch, video, script, name):
    monkeypatch.chdir(tmp_path)
    shutil.copy(video("00623"), "real.mp4")
    (tmp_path / name).write_text(script)
    assert "is not a video" in cause(tmp_path / name)


def test_a_name_is_never_taken_for_a_protocol(tmp_path, monkeypatch, video):
    monkeypatch.chdir(tmp_path)
    shutil.copy(video("00623"), "real.mp4")
    with pytest.raises(FileError):
        list(read_frames(Path("file:real.mp4")))


def test_limits_are_refused_before_any_frame(tmp_path, pictures):
    long = write(tmp_path / "long.mkv", pictures[:2], times=[0, 16 * 60_000])
    wide = write(tmp_path / "wide.mp4", [np.zeros((16, 8200, 3), np.uint8)] * 2)
    for path, limit in (long, "15 minutes"), (wide, "8K"):
        with pytest.raises(FileError, match=limit):
            next(read_frames(path))


@pytest.fixture(scope="module")
def small_files(tmp_path_factory, pictures):
    small = [cv2.resize(rgb, (64, 48)) for rgb in pictures[:6]]
    folder = tmp_path_factory.mktemp("small")
    return [write(folder / name, small, codec, pix_fmt).read_bytes() for name, codec, pix_fmt in FORMATS]


@given(seed=st.integers(0, 2**32))
def test_damage_gives_rising_frames_or_a_file_error(small_files, seed):
    random = np.random.default_rng(seed)
    for content in small_files:
        damaged = np.frombuffer(content, np.uint8).copy()
        damaged[random.integers(-900, 900, 6)] = random.integers(0, 256, 6)
        try:
            times = [frame.time for frame in read_frames(io.BytesIO(damaged.tobytes()))]
        except FileError as error:
            assert error.cause
        else:
            assert len(times) > 1 and times[0] == 0 and (np.diff(times) > 0).all()


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [("a.webm", "libvpx", {"live": "1"}), ("a.mp4", "libx264", {"movflags": "frag_keyframe+empty_moov"})],
)
def test_a_browsers_live_recording_is_read(tmp_path, pictures, name, codec, options):
    assert_reads_and_stores(write(tmp_path / name, pictures, codec, options=options), pictures, np.arange(20) / 10)


LATE = [
    ("mkv", "libx264", None),
    ("webm", "libvpx", None),
    ("wmv", "wmv2", None),
    ("mov", "libx264", None),
    ("ts", "libx264", None),
    ("mp4", "libx264", {"movflags": "frag_keyframe+delay_moov+frag_discont", "avoid_negative_ts": "disabled"}),
]


@pytest.mark.parametrize(("ending", "codec", "options"), LATE)
def test_a_clock_that_starts_late_adds_nothing_to_the_length(tmp_path, pictures, ending, codec, options):
    times = range(3_600_000, 3_602_000, 100)
    path = write(tmp_path / f"late.{ending}", pictures, codec, times=times, options=options)
    assert_reads_and_stores(path, pictures, np.arange(20) / 10, within=6)
    times = range(3_600_000, 5_600_000, 100_000)
    path = write(tmp_path / f"long.{ending}", pictures, codec, times=times, options=options)
    assert "longer than 15 minutes" in cause(path)
