from contextlib import closing
from functools import cache

import pytest

from tutor.model.landmarks import Landmarks
from tutor.tracking.clips import load_clip
from tutor.tracking.trackers import create_tracker
from tutor.video.reader import read_frames


@pytest.fixture(scope="session")
def frames(video):
    """A WLASL video's frames, by its clip number."""
    return lambda clip: list(read_frames(video(clip)))


@pytest.fixture(scope="session")
def tracked(video):
    """A WLASL video's landmarks, face included, by its clip number and a tracker's name."""
    return cache(lambda clip, tracker="mediapipe": load_clip(video(clip), tracker, face=True))


@pytest.fixture
def default_tracker():
    with closing(create_tracker("mediapipe")) as tracker:
        yield tracker


@pytest.fixture
def track(default_tracker):
    """Give frames to the default tracker, carrying on from any earlier ones."""
    return lambda frames: Landmarks.from_observations([default_tracker.track(frame) for frame in frames])
