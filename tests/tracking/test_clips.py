import itertools
import os
import threading

import numpy as np
import pytest

from tutor.errors import FileError, TutorError
from tutor.tracking.clips import load_clip, load_clips
from tutor.tracking.native_logs import without_native_notices
from tutor.tracking.pose_file import write_pose
from tutor.tracking.trackers import TRACKER_NAMES, create_tracker

SHORT, OTHER = "05631", "24639"


def test_clips_come_in_order_with_errors_in_their_places(tmp_path, video, tracked):
    write_pose(tracked(OTHER), tmp_path / "a.POSE")
    first, missing, stored = load_clips([video(SHORT), tmp_path / "missing.mp4", tmp_path / "a.POSE"])
    assert (len(first), len(stored)) == (24, 23)
    assert isinstance(missing, FileError) and missing.path == tmp_path / "missing.mp4"


@pytest.mark.parametrize("name", ["mediapipe", "holistic"])
def test_one_clip_never_affects_the_next(video, tracked, name):
    clips = [SHORT, OTHER, OTHER, SHORT, SHORT]
    for clip, landmarks in zip(clips, load_clips(map(video, clips), name, face=True), strict=True):
        for part in "hands", "body", "face":
            np.testing.assert_array_equal(getattr(landmarks, part), getattr(tracked(clip, name), part))


def test_closing_stops_the_work_and_its_threads(video):
    before = set(threading.enumerate())
    asked = itertools.count()
    clips = load_clips(video(SHORT) for _ in asked)
    next(clips)
    clips.close()
    assert next(asked) < 20
    assert set(threading.enumerate()) <= before


def test_an_unknown_tracker_is_refused_with_the_choices(tmp_path):
    for attempt in lambda: create_tracker("kinect"), lambda: load_clip(tmp_path / "a.pose", "kinect"):
        with pytest.raises(TutorError, match=f"kinect.*{', '.join(TRACKER_NAMES)}"):
            attempt()


def test_only_native_notices_are_withheld(capfd):
    with without_native_notices():
        os.write(2, b"INFO: Created TensorFlow Lite XNNPACK delegate for CPU.\na.mp4: is empty\n")
    assert capfd.readouterr().err == "a.mp4: is empty\n"
