import threading
from contextlib import closing

import numpy as np
import pytest

from tests.live.cameras import MockCameras
from tests.live.threads import PATIENCE, leaked_threads, wait_until
from tutor.errors import TutorError
from tutor.live import feed, pipeline
from tutor.live.framing import Framing
from tutor.live.latest import Latest
from tutor.live.pipeline import Pipeline
from tutor.model.landmarks import Observation
from tutor.video.camera import Problem


class Heard:
    def __init__(self):
        self.frames, self.tracked_frames, self.problems, self.errors = [], [], [], []
        self.on_frame, self.on_tracked_frame = self.frames.append, self.tracked_frames.append
        self.on_camera_problem, self.on_tracker_problem = self.problems.append, self.errors.append


class MockTracker:
    """Sees nobody, and only when it is let go on."""

    def __init__(self):
        self.go_on = threading.Event()
        self.times = []

    def track(self, frame):
        self.times.append(frame.time)
        self.go_on.wait(PATIENCE)
        nothing = np.full((2, 21, 3), np.nan), np.full((33, 3), np.nan)
        return Observation(frame.time, *nothing, None, frame.wh, 0.5)

    def reset(self):
        pass

    close = reset


@pytest.fixture
def cameras(monkeypatch, tmp_path):
    monkeypatch.setattr(feed, "_PAUSE_SECONDS", 0.02)
    cameras = MockCameras(monkeypatch, tmp_path / "device")
    cameras.plugged = {0: "Built in", 1: "Desk"}
    return cameras


@pytest.fixture
def running(monkeypatch, cameras):
    tracker, heard = MockTracker(), Heard()
    monkeypatch.setattr(pipeline, "create_tracker", lambda name, face: tracker)
    with closing(Pipeline("mock", heard)) as line:
        line.start()
        line.open(0)
        yield line, tracker, heard
        tracker.go_on.set()
    assert cameras.open == []


def test_a_slow_tracker_skips_to_the_newest_frame_while_the_picture_goes_on(running):
    _, tracker, heard = running
    wait_until(lambda: tracker.times and sum(frame.time > tracker.times[0] for frame in heard.frames) >= 5)
    newest = heard.frames[-1].time
    tracker.go_on.set()
    wait_until(lambda: len(tracker.times) > 1)
    assert tracker.times[1] >= newest


def test_an_unplugged_camera_is_reported_and_comes_back_by_itself(running, cameras):
    _, _, heard = running
    wait_until(lambda: heard.frames)
    del cameras.plugged[0]
    wait_until(lambda: len(heard.problems) > 1)
    assert heard.problems[:2] == [Problem.UNPLUGGED, Problem.MISSING]
    heard.frames.clear()
    cameras.plugged[0] = "Built in"
    wait_until(lambda: heard.frames)


def test_choosing_another_camera_lets_go_of_the_first(running, cameras):
    line, _, heard = running
    wait_until(lambda: heard.frames)
    line.open(1)
    wait_until(lambda: cameras.open == [1])
    assert heard.problems == []


def test_an_empty_room_is_looked_at_seldom(running, monkeypatch):
    _, tracker, heard = running
    monkeypatch.setattr(pipeline, "_EMPTY_SECONDS", 0)
    tracker.go_on.set()
    wait_until(lambda: heard.tracked_frames)
    heard.frames.clear()
    wait_until(lambda: len(heard.frames) >= 3)
    assert heard.frames[2].time - heard.frames[1].time > 0.2
    assert heard.tracked_frames[-1].framing is Framing.NOBODY


def test_a_tracker_that_cannot_load_is_reported():
    heard = Heard()
    with closing(Pipeline("no such", heard)) as line:
        line.start()
        wait_until(lambda: heard.errors)
    with pytest.raises(TutorError) as raised:
        pipeline.create_tracker("no such")
    assert heard.errors == [str(raised.value)]


def test_the_mailbox_keeps_only_the_newest():
    box = Latest()
    assert [box.put(item) for item in "abc"] == [True, False, False]
    assert [box.take(), box.take()] == ["c", None]
    box.close()
    assert box.take(wait=True) is None


def test_the_leak_check_notices_a_thread():
    before, done = threading.enumerate(), threading.Event()
    threading.Thread(target=done.wait, name="left behind").start()
    leaked = leaked_threads(before, grace=0)
    done.set()
    assert leaked == ["left behind"]
