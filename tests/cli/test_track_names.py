"""A build from what `track` wrote has the words of a build from the videos."""

import pytest

from tests.folders import BOOKS, DRINKS, lessons_of
from tests.takes import take
from tutor.cli.track import track
from tutor.lexicon.build import lexicon_of_folder
from tutor.progress import no_progress


@pytest.mark.parametrize(
    ("files", "given", "expected"),
    [
        (["in/book.mp4", "in/book.webm", "in/sip.mp4"], ["in"], {"book": 2, "sip": 1}),
        (["in/book.mp4", "in/book.webm", "in/sip.mp4"], None, {"book": 2, "sip": 1}),
        (["in/book/1.mp4", "in/book/1.mov", "in/sip.mp4"], ["in"], {"book": 2, "sip": 1}),
        (["in/Things/book.mp4", "in/Things/book.mov", "in/Things/sip.mp4"], ["in"], {"book": 2, "sip": 1}),
        (["book/1.mp4", "book/2.mp4", "sip/1.mp4"], ["book", "sip"], {"book": 2, "sip": 1}),
        (["ana/libro.mp4", "ben/libro.mp4"], None, {"libro": 2}),
    ],
)
def test_videos_that_share_a_stem_keep_their_word(data, tmp_path, monkeypatch, files, given, expected):
    clips = dict(zip((tmp_path / file for file in files), (*BOOKS, DRINKS[0]), strict=False))
    for path in clips:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    monkeypatch.setattr(
        "tutor.tracking.clips.load_clips", lambda paths, *_, **__: (take(data, clips[p]) for p in paths)
    )
    track([tmp_path / name for name in given or files], tmp_path / "out")
    built = lexicon_of_folder(tmp_path / "out", "mediapipe", lambda stage: no_progress)
    assert list(lessons_of(built.lexicon).values()) == [expected]
