import os
import shutil
import sys

import pytest

from tests.live.cameras import MockCameras
from tests.live.threads import no_leaked_threads  # noqa: F401
from tests.ui.driving import User
from tutor.lexicon.build import build_lexicon
from tutor.live import pipeline
from tutor.live.latest import Latest

if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

TEACHERS_CLIPS = {"book": "07074", "drink": "17720", "mother": "36936", "yes": "64291"}


class Patient(Latest):
    """Holds the camera until the tracker is ready, so that a verdict does not depend on the machine's speed."""

    def put(self, item):
        with self._changed:
            while not self._changed.wait_for(lambda: self._item is None or self._closed, 0.005):
                pass
            return super().put(item)


@pytest.fixture
def cameras(monkeypatch, tmp_path):
    """None is plugged in until a test says so. A developer's own camera is never opened."""
    return MockCameras(monkeypatch, tmp_path / "device")


@pytest.fixture
def user(qtbot, monkeypatch, tmp_path, cameras, no_leaked_threads):  # noqa: F811
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(pipeline, "Latest", Patient)
    user = User(qtbot)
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
