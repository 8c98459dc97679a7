import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tutor.data_folder import data_folder
from tutor.errors import FileError
from tutor.learning.profile_file import export_profile
from tutor.learning.records import Profile
from tutor.learning.schema import SCHEMA_VERSION
from tutor.learning.store import Store
from tutor.model.feedback import Feedback, Hint, Parameter, Verdict
from tutor.model.message import Message


def test_an_attempt_comes_back_whole_with_its_hint_and_time_zone(learner, store):
    hint = Hint(Parameter.LOCATION, Message.of("fingers.more", fingers=["ring"], side="left"))
    learner.sign("a").record(Feedback("a", Verdict.CLOSE, hints=(hint,), instead="b"))
    (attempt,) = store.attempts(learner.profile)
    assert [attempt] == learner.course.attempts
    assert (attempt.hint_parameter, str(attempt.hint or ""), attempt.instead_gloss) == ("location", hint.text, "b")
    assert attempt.day.isoformat() == "2027-03-01"


def test_changing_a_profile_keeps_its_attempts(learner, store):
    learner.sign("a", "correct")
    changed = replace(learner.profile, name="O'Brien; -- <b>", left_handed=True, fingers=False)
    store.save_profile(changed)
    assert store.profiles() == [changed]
    assert len(store.attempts(changed)) == 1


def test_a_deleted_profile_leaves_no_trace_and_others_stay(learner, store):
    other = Profile("Ada")
    store.save_profile(other)
    learner.sign("a", "correct")
    assert learner.profile.id.encode() in store.path.read_bytes()
    store.delete_profile(learner.profile)
    assert store.profiles() == [other]
    assert learner.profile.id.encode() not in store.path.read_bytes()


def test_an_export_holds_the_profile_and_every_attempt(learner, store, tmp_path):
    learner.sign("a", "not-seen", "wrong").override()
    export_profile(store, learner.profile, tmp_path / "sam.json")
    exported = json.loads((tmp_path / "sam.json").read_bytes())
    assert (exported["schema"], exported["profile"]["name"]) == (2, "Sam")
    assert [(a["verdict"], a["overridden"]) for a in exported["attempts"]] == [("not-seen", False), ("wrong", True)]


def test_a_newer_file_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "progress.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    content = path.read_bytes()
    with pytest.raises(FileError, match="newer Sign Tutor"):
        Store(tmp_path)
    assert path.read_bytes() == content


def test_the_environment_names_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path))
    assert data_folder() == tmp_path
    monkeypatch.delenv("SIGN_TUTOR_DATA")
    assert data_folder().name == "sign-tutor"
