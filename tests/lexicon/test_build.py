import shutil

import pytest

from tests.takes import BOOK, DRINK
from tutor.errors import FileError
from tutor.lexicon.build import build_lexicon


def test_a_build_follows_the_folders_list_or_the_one_that_is_named(video, tmp_path):
    for name, clip in (("2.mp4", BOOK), ("10.mp4", DRINK)):
        shutil.copyfile(video(clip), tmp_path / name)
    (tmp_path / "words.csv").write_text("file,word,lesson\n2.mp4,book,School\n3.mp4,pen,School\n")
    built = build_lexicon(tmp_path, tmp_path / "a.signs")
    assert [(sign.gloss, sign.lesson) for sign in built.lexicon.signs] == [("book", "School"), ("10", "")]
    assert [remark.cause for remark in built.remarks] == ['row 3: there is no video "3.mp4"']

    (tmp_path / "other.txt").write_text("file,word\n2,book\n2,drink\n")
    with pytest.raises(FileError, match="rows 2 and 3"):
        build_lexicon(tmp_path, tmp_path / "b.signs", words=tmp_path / "other.txt")
    assert not (tmp_path / "b.signs").exists()
