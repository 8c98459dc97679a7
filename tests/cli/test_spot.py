import json

import av
import cv2
import numpy as np
import pytest

from tests.takes import BOOK, DRINK, take
from tutor.tracking.pose_file import write_pose
from tutor.video.encode import VideoWriter
from tutor.video.reader import read_frames


@pytest.fixture(scope="module")
def recording(video, tmp_path_factory):
    """Two real videos, one after the other, and the time of the cut."""
    path, clock = tmp_path_factory.mktemp("recording") / "lesson.mp4", 0.0
    with av.open(path, "w") as container:
        writer = VideoWriter(container)
        for clip in (DRINK, BOOK):
            cut = clock
            for frame in read_frames(video(clip)):
                matrix = np.array([[360 / frame.wh[1], 0, 320 - 180 * frame.aspect], [0, 360 / frame.wh[1], 0]])
                writer.add(cut + frame.time, cv2.warpAffine(frame.rgb, matrix, (640, 360)))
                clock = cut + frame.time + 0.04
        writer.finish()
    return path, cut


def test_signs_are_listed_and_drawn(tutor, pack, recording, tmp_path):
    path, cut = recording
    result = tutor("spot", path, "--lexicon", pack, "--json", "-o", tmp_path / "drawn.mp4")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["gloss"], second["gloss"]) == ("drink", "Book") and first["end"] < cut < second["start"]
    for plain, drawn in zip(read_frames(path), read_frames(tmp_path / "drawn.mp4"), strict=True):
        changed = (cv2.absdiff(plain.rgb, drawn.rgb).max(axis=2) > 80).sum()
        assert (changed > 500) == any(s["start"] - 0.001 <= plain.time <= s["end"] + 0.001 for s in (first, second))


def test_landmarks_give_a_table(tutor, pack, data, tmp_path):
    write_pose(take(data, BOOK), tmp_path / "book.pose")
    header, row = tutor("spot", tmp_path / "book.pose", "--lexicon", pack).stdout.splitlines()
    assert header.split() == ["Start", "End", "Score", "Sign"] and row.split()[-1] == "Book"


@pytest.mark.parametrize(
    ("source", "output", "cause"),
    [
        ("a.mp4", "same.mp4", "is the recording itself"),
        ("a.mp4", "other.mp4", "exists"),
        ("a.mp4", "a.signs", "MP4"),
        ("a.pose", "new.mp4", "holds no pictures"),
    ],
)
def test_no_file_is_lost(tutor, tmp_path, source, output, cause):
    for name in (source, "other.mp4"):
        (tmp_path / name).write_text("kept")
    (tmp_path / "same.mp4").hardlink_to(tmp_path / source)
    result = tutor("spot", source, "-o", output, *["--overwrite"] * (cause != "exists"), cwd=tmp_path)
    assert result.returncode == 1 and cause in result.stderr
    assert {path.read_text() for path in tmp_path.iterdir()} == {"kept"}
