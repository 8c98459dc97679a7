import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.takes import BOOK, DRINK
from tutor.editing.draft import Draft
from tutor.editing.importing import Request, gather, land
from tutor.editing.saving import save_lexicon
from tutor.errors import FileError
from tutor.lexicon import clip_key
from tutor.lexicon.build import build_lexicon
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.model.lexicon import Blob, Lexicon, Mark
from tutor.progress import no_progress
from tutor.tracking.pose_file import write_pose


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


def test_marks_and_models_outlast_a_rebuild_and_a_merge_in_the_editor(tmp_path):
    """Neither model can be used here, and that must not stop the teacher's work."""
    (folder := tmp_path / "clips").mkdir()
    write_pose(read_lexicon().signs[0].examples[0].landmarks, folder / "no.pose")
    built, models = (
        build_lexicon(folder, pack := tmp_path / "a.signs").lexicon,
        dict.fromkeys(("detr", "later"), Blob.of(b"weights")),
    )
    write_lexicon(replace(built, signs=(replace(built.signs[0], marks=frozenset({Mark.SHAKE})),), models=models), pack)
    build_lexicon(folder, pack)
    draft = Draft.begin(tmp_path, Lexicon("Class", ()))
    land(draft, gather(draft, Request(paths=(pack,)), lambda stage: no_progress))
    pack.unlink()
    save_lexicon(draft.lexicon, pack, pack)
    saved = read_lexicon(pack)
    assert (saved.signs[0].marks, saved.models, saved.models["detr"].read()) == ({Mark.SHAKE}, models, b"weights")


def test_cached_landmarks_go_stale_with_the_trackers_code_weights_and_colours(tmp_path, monkeypatch):
    def key(tracker="gloves", face=False):
        clip_key._tracker_version.cache_clear()
        return clip_key.clip_key("video", tracker, face)

    monkeypatch.setattr(clip_key, "TRAINED", tmp_path)
    monkeypatch.setattr(clip_key, "tracking", SimpleNamespace(__path__=[tmp_path]))
    keys = [key(), key("gloves=c2185b-55e04a"), key(face=True)]
    for changed in ("follower.py", "gloves.safetensors"):
        (tmp_path / changed).write_text("new")
        keys.append(key())
    assert len(set(keys)) == 5 and key() == keys[-1]
    clip_key._tracker_version.cache_clear()
