import os
import shutil
import sys

import pytest

from tests.live.cameras import MockCameras
from tests.live.replay import Patient
from tests.live.threads import no_leaked_threads  # noqa: F401
from tests.ui.driving import User
from tutor.lexicon.build import build_lexicon
from tutor.live import pipeline

if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

TEACHERS_CLIPS = {"book": "07074", "drink": "17720", "mother": "36936", "yes": "64291"}


@pytest.fixture
def cameras(monkeypatch, tmp_path):
    """None is plugged in until a test says so. A developer's own camera is never opened."""
    return MockCameras(monkeypatch, tmp_path / "device")


@pytest.fixture
def user(qtbot, monkeypatch, tmp_path, cameras, no_leaked_threads):  # noqa: F811
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(pipeline, "Latest", Patient)
    user = User()
    yield user
    user.quit()


@pytest.fixture(scope="session")
def teachers_lexicon(video, tmp_path_factory):
    """One real video for each of four words."""
    folder = tmp_path_factory.mktemp("words")
    for gloss, clip in TEACHERS_CLIPS.items():
        shutil.copy(video(clip), folder / f"{gloss}.mp4")
    path = tmp_path_factory.mktemp("lexicon") / "words.signs"
    build_lexicon(folder, path)
    return path
