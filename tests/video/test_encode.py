import io
import struct
from itertools import islice

import av
import numpy as np
import pytest

from tutor.errors import FileError
from tutor.video.encode import StoredFrames, encode_instruction_video, encode_spans
from tutor.video.frame import Frame
from tutor.video.reader import read_frames


def remux(source, path, hidden_seconds=0):
    """A copy with a place in its metadata, and with its start trimmed the way phones do it."""
    with av.open(str(source)) as original, av.open(str(path), "w") as output:
        stream = output.add_stream_from_template(original.streams.video[0])
        output.metadata["comment"] = stream.metadata["handler_name"] = "12 Home Street"
        output.metadata["location"] = "+48.8577+002.2950/"
        for packet in original.demux(video=0):
            if packet.size:
                hidden = round(hidden_seconds / packet.time_base)
                packet.pts, packet.dts, packet.stream = packet.pts - hidden, packet.dts - hidden, stream
                output.mux(packet)
    return path


def test_a_small_file_keeps_its_pixels_and_loses_its_metadata(tmp_path, video):
    path = remux(video("00623"), tmp_path / "a.mp4")
    stored = encode_instruction_video(path)
    for private in b"Home Street", b"loci":
        assert private in path.read_bytes() and private not in stored
    for before, after in zip(read_frames(path), read_frames(io.BytesIO(stored)), strict=True):
        assert before.time == after.time and np.array_equal(before.rgb, after.rgb)


def with_notes(source, path, note):
    """A copy with user data, and a unit of a maker's own kind, before each picture."""
    message = b"\x06\x05" + bytes([16 + len(note)]) + b"\x11" * 16 + note + b"\x80"
    units = b"".join(struct.pack(">I", len(unit)) + unit for unit in (message, b"\x1e" + note))
    with av.open(str(source)) as original, av.open(str(path), "w") as output:
        stream = output.add_stream_from_template(original.streams.video[0])
        for packet in original.demux(video=0):
            if packet.size:
                noted = av.Packet(units + bytes(packet))
                for name in ("pts", "dts", "duration", "time_base", "is_keyframe"):
                    setattr(noted, name, getattr(packet, name))
                noted.stream = stream
                output.mux(noted)
    return path


def test_a_copied_stream_loses_its_user_data(tmp_path, video):
    path = with_notes(video("00623"), tmp_path / "a.mp4", b"12 Home Street")
    stored = encode_instruction_video(path)
    assert b"Home Street" in path.read_bytes() and b"Home Street" not in stored
    for before, after in zip(read_frames(path), read_frames(io.BytesIO(stored)), strict=True):
        assert before.time == after.time and np.array_equal(before.rgb, after.rgb)


def test_a_stream_whose_key_frames_need_their_notes_is_encoded_again(tmp_path, video):
    with av.open(str(path := tmp_path / "a.mp4"), "w") as output:
        stream = output.add_stream("libx264", 25, {"x264-params": "open-gop=1:keyint=10:scenecut=0:b-adapt=0"})
        stream.width, stream.height = 320, 240
        for frame in islice(read_frames(video("00623")), 40):
            output.mux(stream.encode(av.VideoFrame.from_ndarray(frame.rgb, "rgb24")))
        output.mux(stream.encode())
    assert encode_instruction_video(path) == encode_spans(path, [(0, 100)])[0]


def test_frames_that_were_trimmed_away_are_not_stored(tmp_path, video):
    path = remux(video("00623"), tmp_path / "a.mp4", hidden_seconds=1)
    shown = len(list(read_frames(path)))
    with av.open(io.BytesIO(encode_instruction_video(path))) as stored:
        assert stored.streams.video[0].frames == shown < 104


def test_a_large_file_is_shrunk(data):
    path = min((data / "lsa64-gloves").glob("*.mp4"))
    stored = encode_instruction_video(path)
    shrunk = [(frame.time, frame.wh) for frame in read_frames(io.BytesIO(stored))]
    assert len(stored) < path.stat().st_size
    assert {wh for _, wh in shrunk} == {(960, 540)}
    assert [time for time, _ in shrunk] == pytest.approx([frame.time for frame in read_frames(path)], abs=1e-4)


def test_a_bad_file_is_named(tmp_path, video):
    (tmp_path / "half.mp4").write_bytes(video("00623").read_bytes()[:20_000])
    with pytest.raises(FileError, match=r"half\.mp4: is cut short"):
        encode_instruction_video(tmp_path / "half.mp4")


def test_a_reel_gives_what_decoding_again_would_and_lets_a_long_video_go(data, monkeypatch):
    path, stored_frames, spans = min((data / "lsa64-gloves").glob("*.mp4")), StoredFrames(), [(0.02, 0.06), (0.1, 0.15)]
    for frame in islice(read_frames(path), 12):
        stored_frames.add(frame)
    assert stored_frames.encode(spans, lambda time: None) == encode_spans(path, spans)
    monkeypatch.setattr("tutor.video.encode._LARGEST_STORE", 1 << 20)
    stored_frames = StoredFrames()
    for time in range(3):
        stored_frames.add(Frame(time, frame.rgb))
    assert not stored_frames.pictures
