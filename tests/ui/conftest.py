import os
import shutil
import sys

import pytest

from tests.live.cameras import MockCameras
from tests.live.clock import SteppedClock
from tests.live.replay import Patient
from tests.live.threads import no_leaked_threads  # noqa: F401
from tests.ui.driving import User
from tutor.lexicon.build import build_lexicon
from tutor.live import pipeline
from ui.screens.practice import hands_free

if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

TEACHERS_CLIPS = {"book": "07074", "drink": "17720", "mother": "36936", "yes": "64291"}


@pytest.fixture
def cameras(monkeypatch, tmp_path):
    """None is plugged in until a test says so. A developer's own camera is never opened."""
    return MockCameras(monkeypatch, tmp_path / "device")


@pytest.fixture
def clock(monkeypatch):
    return SteppedClock(monkeypatch)


@pytest.fixture
def user(qtbot, monkeypatch, tmp_path, cameras, clock, no_leaked_threads):  # noqa: F811
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(pipeline, "Latest", Patient)
    monkeypatch.setattr("ui.screens.teacher.area._ROOM_FOR_BOTH", 0)  # Qt's offscreen platform has a narrow screen.
    # A countdown would change the screen under a test that reads it. Those about hands-free lessons count by hand.
    monkeypatch.setattr(hands_free, "SECOND", 10**9)
    user = User(clock)
    yield user
    user.quit()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The path of a lexicon built from {gloss: video}."""

    def build(videos, **options):
        folder, path = tmp_path_factory.mktemp("words"), tmp_path_factory.mktemp("lexicon") / "words.signs"
        for gloss, video in videos.items():
            shutil.copy(video, folder / f"{gloss}.mp4")
        build_lexicon(folder, path, **options)
        return path

    return build


@pytest.fixture(scope="session")
def teachers_lexicon(built, video):
    """One real video for each of four words."""
    return built({gloss: video(clip) for gloss, clip in TEACHERS_CLIPS.items()})
