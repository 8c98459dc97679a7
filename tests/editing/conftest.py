import shutil

import pytest

from tests.live.threads import no_leaked_threads  # noqa: F401
from tutor.editing.draft import Draft
from tutor.model.lexicon import Lexicon


@pytest.fixture
def draft(tmp_path):
    return Draft.begin(tmp_path / "drafts", Lexicon("Class", ()))


@pytest.fixture
def folder_of(tmp_path, video):
    """A teacher's folder from {name: clip number}."""

    def make(clips, name="videos"):
        for file, clip in clips.items():
            (tmp_path / name / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(video(clip), tmp_path / name / file)
        return tmp_path / name

    return make
