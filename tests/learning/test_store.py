import json
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from tutor.assessment.feedback import Feedback, Hint, Parameter, Verdict
from tutor.errors import FileError
from tutor.learning.records import Profile
from tutor.learning.store import SCHEMA_VERSION, Store, data_folder

WRITER = """
import sys
from datetime import datetime
from pathlib import Path
from tutor.learning.records import Attempt, Profile
from tutor.learning.store import Store

print(flush=True)
store = Store(Path(sys.argv[1]))
store.save_profile(Profile("Sam", id="sam"))
while True:
    attempt = Attempt("sam", datetime.now().astimezone(), "l", "L", "s", "hello", "recall", "correct")
    store.save_attempt(attempt)
    print(attempt.id, flush=True)
"""


def test_a_kill_at_any_moment_loses_no_finished_attempt(tmp_path):
    moments, finished = random.Random(0), set()
    for round_ in range(8):
        with subprocess.Popen([sys.executable, "-c", WRITER, tmp_path], stdout=subprocess.PIPE, text=True) as writer:
            # The first kill falls around the making of the file, and the others among its writes.
            printed = [writer.stdout.readline() for _ in range(1 + 3 * round_)]
            time.sleep(moments.uniform(0, 0.004))
            writer.kill()
            finished.update("".join([*printed, writer.stdout.read()]).split())
        with closing(Store(tmp_path)) as store:
            assert finished <= {attempt.id for attempt in store.attempts(Profile("Sam", id="sam"))}
    assert len(finished) >= 84
    with closing(sqlite3.connect(tmp_path / "progress.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_an_attempt_comes_back_whole_with_its_hint_and_time_zone(learner, store):
    hint = Hint(Parameter.LOCATION, "Start higher.")
    learner.sign("a").record(Feedback("a", Verdict.CLOSE, hints=(hint,), instead="b"))
    (attempt,) = store.attempts(learner.profile)
    assert [attempt] == learner.course.attempts
    assert (attempt.hint_parameter, attempt.hint_text, attempt.instead_gloss) == ("location", hint.text, "b")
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
    store.export_profile(learner.profile, tmp_path / "sam.json")
    exported = json.loads((tmp_path / "sam.json").read_bytes())
    assert (exported["schema"], exported["profile"]["name"]) == (SCHEMA_VERSION, "Sam")
    assert [(a["verdict"], a["overridden"]) for a in exported["attempts"]] == [("not-seen", False), ("wrong", True)]


def test_a_newer_or_damaged_file_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "progress.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    for content, cause in ((path.read_bytes(), "newer Sign Tutor"), (b"junk" * 500, "not a database")):
        path.write_bytes(content)
        with pytest.raises(FileError, match=cause):
            Store(tmp_path)
        assert path.read_bytes() == content


def test_the_environment_names_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path))
    assert data_folder() == tmp_path
    monkeypatch.delenv("SIGN_TUTOR_DATA")
    assert data_folder().name == "sign-tutor"
