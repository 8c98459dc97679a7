import sys
from contextlib import closing
from itertools import islice

import cv2
import pytest

from tests.live.cameras import MockCameras
from tests.live.clock import SteppedClock
from tutor.errors import FileError
from tutor.video import camera
from tutor.video.camera import CameraError, CameraInfo, Problem, list_cameras, parse_source, read_camera
from tutor.video.reader import read_frames


@pytest.fixture
def cameras(monkeypatch, tmp_path):
    cameras = MockCameras(monkeypatch, tmp_path / "device")
    cameras.plugged = {2: "Desk", 0: "Built in"}
    return cameras


@pytest.fixture
def clock(monkeypatch):
    clock = SteppedClock(monkeypatch)
    clock.hurried.set()
    return clock


@pytest.fixture(params=["CAP_V4L2", "CAP_DSHOW", "CAP_AVFOUNDATION"])
def backend(request, monkeypatch, clock):
    monkeypatch.setattr(camera, "_BACKEND", getattr(cv2, request.param))
    return request.param


def problem_of(frames):
    with pytest.raises(CameraError) as raised:
        next(frames)
    return raised.value.problem


def test_cameras_are_listed_by_number_with_their_names(cameras):
    assert list_cameras() == [CameraInfo(0, "Built in"), CameraInfo(2, "Desk")]


def test_frames_are_rgb_in_order_and_the_camera_is_let_go(cameras):
    with closing(read_camera(2)) as frames:
        first, second = islice(frames, 2)
        assert cameras.open == [2]
    assert first.rgb[0, 0].tolist() == [0, 0, 255]
    assert first.time < second.time
    assert cameras.open == []


def test_a_common_webcam_runs_at_720p_and_30_frames_a_second(cameras, backend):
    with closing(read_camera(0)) as frames:
        next(frames)
    assert (cameras.latest.wh, cameras.latest.fps) == ((1280, 720), 30)


def test_unwanted_frames_are_waited_for_and_decoded_only_where_that_is_the_wait(cameras, backend, clock):
    def wanted():
        assert cameras.grabs < 100, "It spins."
        return clock.seconds > 50.49

    with closing(read_camera(0, wanted)) as frames:
        assert next(frames).time == clock.seconds
    assert cameras.decoded == (cameras.grabs if backend == "CAP_DSHOW" else 1)


def test_a_camera_that_is_slow_to_wake_is_waited_for(cameras, clock, monkeypatch):
    monkeypatch.setattr(camera, "_BACKEND", cv2.CAP_AVFOUNDATION)
    cameras.seconds_to_wake = 2.5
    with closing(read_camera(0)) as frames:
        assert next(frames).time > 52.5
    cameras.seconds_to_wake = 1000
    assert problem_of(read_camera(0)) is Problem.BUSY


def test_a_short_freeze_is_a_gap_in_time_and_a_long_one_a_frozen_camera(cameras, backend, clock):
    def freeze(until):
        cameras.spoil = lambda picture: (True, picture * 0 + 90 if clock.seconds < until else picture)
        return next(frames)

    with closing(read_camera(0)) as frames:
        list(islice(frames, 10))
        stuck = freeze(clock.seconds + 0.8)
        assert next(frames).time - stuck.time == pytest.approx(0.8, abs=0.05)
        freeze(clock.seconds + 60)
        assert problem_of(frames) is Problem.FROZEN


def test_a_picture_that_never_moved_is_a_shutter_unless_it_is_black(cameras, backend):
    cameras.spoil = lambda picture: (True, picture * 0)
    with closing(read_camera(0)) as frames:
        assert len(list(islice(frames, 300))) == 300
        cameras.spoil = lambda picture: (True, picture * 0 + 90)
        next(frames)
        assert problem_of(frames) is Problem.STILL


def test_a_missing_a_busy_and_an_unplugged_camera_are_told_apart(cameras, backend):
    assert problem_of(read_camera(1)) is Problem.MISSING
    frames = read_camera(2)
    next(frames)
    del cameras.plugged[2]
    assert problem_of(frames) is Problem.UNPLUGGED
    cameras.busy = True
    assert problem_of(read_camera(0)) is Problem.BUSY
    assert cameras.open == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows a camera's permissions")
def test_a_camera_without_permission_is_denied(cameras, monkeypatch):
    monkeypatch.setattr(camera.os, "access", lambda *_: False)
    assert problem_of(read_camera(0)) is Problem.DENIED


def test_a_video_plays_at_real_speed_even_after_a_stall(video, clock):
    lags = []
    for index, frame in enumerate(read_camera(video("07069"))):
        lags.append(clock.seconds - frame.time)
        clock.seconds += 2 * (index == 10)
    assert len(lags) == len(list(read_frames(video("07069"))))
    assert lags[:11] == pytest.approx([50] * 11)
    assert lags[11:] == pytest.approx([lags[11]] * len(lags[11:]))


def test_a_source_is_a_number_or_a_playable_video(tmp_path):
    assert parse_source("1") == 1
    with pytest.raises(FileError, match=r"gone\.mp4: does not exist"):
        parse_source(str(tmp_path / "gone.mp4"))
