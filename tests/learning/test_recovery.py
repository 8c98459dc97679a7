import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from filelock import FileLock

from tests.classroom.synthetic import NOON
from tutor.errors import FileError
from tutor.learning import database
from tutor.learning.records import Attempt, Profile
from tutor.learning.rows import row_of
from tutor.learning.store import Store

SAM, PAGE = Profile("Sam", id="sam"), 4096
ATTEMPTS = [Attempt("sam", NOON, "l", "L", "s", "hello", "recall", "correct", id=f"{n:032}") for n in range(300)]
BACKED_UP = 200


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A folder whose backup lacks the last hundred attempts."""
    folder = tmp_path_factory.mktemp("sound")
    with closing(Store(folder)) as store:
        store.merge_profile(SAM, list(map(row_of, ATTEMPTS[:BACKED_UP])))
    backup = (folder / "progress.backup.sqlite").read_bytes()
    with closing(Store(folder)) as store:
        store.merge_profile(SAM, list(map(row_of, ATTEMPTS[BACKED_UP:])))
    (folder / "progress.backup.sqlite").write_bytes(backup)
    return folder


@pytest.fixture
def path(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "a b#?%41") / "progress.sqlite"


def reopened(folder):
    Store(folder).close()  # The backup's check finds what no query has touched.
    with closing(Store(folder)) as store:
        return store.attempts(SAM), store.notice()


def without_page(data, marker):
    start = data.index(marker) // PAGE * PAGE
    return data[:start] + bytes(PAGE) + data[start + PAGE :]


@pytest.mark.parametrize(
    ("damage", "saved"),
    [
        (lambda data: b"", BACKED_UP),
        (lambda data: b"junk" * 500, BACKED_UP),
        (lambda data: bytes(PAGE) + data[PAGE:], BACKED_UP),
        (lambda data: data[:-PAGE], 250),
        (lambda data: without_page(data, b"recallcorrect"), 300),
        (lambda data: data.replace(b"recallcorrect", b"recallcorrupt", 1), 300),
        (lambda data: data.replace(b"julianday(new", b"jtlianday(new"), 300),
        (lambda data: data.replace(b"hellorecall", b"\xffellorecall", 1), 300),
    ],
)
def test_a_damaged_file_is_kept_and_restored_with_what_can_be_read_of_it(path, damage, saved):
    path.write_bytes(damaged := damage(path.read_bytes()))
    attempts, notice = reopened(path.parent)
    assert attempts[:saved] == ATTEMPTS[:saved]
    (kept,) = path.parent.glob("*damaged*")
    assert kept.read_bytes() == damaged
    assert str(kept) in notice and "backup" in notice
    with closing(Store(path.parent)) as store:
        store.dismiss_notice()
    assert reopened(path.parent) == (attempts, "")


@pytest.mark.parametrize("seed", range(20))
def test_any_overwritten_page_loses_nothing_that_was_backed_up(path, seed):
    random, data = Random(seed), bytearray(path.read_bytes())
    start = random.randrange(len(data) // PAGE) * PAGE
    data[start : start + PAGE] = random.randbytes(PAGE)
    path.write_bytes(data)
    attempts, notice = reopened(path.parent)
    assert attempts[:BACKED_UP] == ATTEMPTS[:BACKED_UP] and set(attempts) <= set(ATTEMPTS)
    assert notice or attempts == ATTEMPTS


def test_damage_under_two_open_copies_is_repaired_once_and_both_go_on(path):
    with closing(Store(path.parent)) as first, closing(Store(path.parent)) as second:
        for store in (first, second):
            store._database._await_backup()
        path.write_bytes(b"junk" * 500)
        first.save_attempt(replace(ATTEMPTS[0], id="first"))
        second.save_attempt(replace(ATTEMPTS[0], id="second"))
        assert len(first.attempts(SAM)) == len(ATTEMPTS) + 2 and second.notice()
    assert len(list(path.parent.glob("*damaged*"))) == 1


def test_a_missing_file_comes_back_and_one_without_a_backup_is_still_kept(path):
    path.unlink()
    attempts, notice = reopened(path.parent)
    assert attempts == ATTEMPTS[:BACKED_UP] and "was missing" in notice
    path.with_name("progress.backup.sqlite").unlink()
    path.write_bytes(b"junk" * 500)
    attempts, notice = reopened(path.parent)
    assert not attempts and "no backup" in notice
    assert [kept.read_bytes() for kept in path.parent.glob("*damaged*")] == [b"junk" * 500]


def test_a_backup_is_made_during_use_and_forgets_a_deleted_learner(tmp_path):
    backup = tmp_path / "progress.backup.sqlite"
    with closing(Store(tmp_path)) as store:
        store.save_profile(SAM)
        for attempt in ATTEMPTS[:12]:
            store._database._await_backup()
            store.save_attempt(attempt)
        assert ATTEMPTS[5].id.encode() in backup.read_bytes()
        store.delete_profile(SAM)
        assert not [path for path in tmp_path.iterdir() if ATTEMPTS[5].id.encode() in path.read_bytes()]


def test_an_attempt_that_cannot_be_saved_counts_and_is_saved_with_the_next(learner, store, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0)
    session = learner.sign("a")
    with closing(sqlite3.connect(store.path)) as other, pytest.raises(FileError, match="another program"):
        other.execute("BEGIN IMMEDIATE")
        session.choose("a")
    monkeypatch.undo()
    assert session.passed and store.attempts(learner.profile) == learner.course.attempts
    learner.sign("b", "wrong")
    with closing(Store(store.path.parent)) as second:
        assert [attempt.gloss for attempt in second.attempts(learner.profile)] == ["a", "b"]


def test_a_learner_who_was_deleted_elsewhere_does_not_block_the_next(learner, store):
    store.save_profile(SAM)
    store.delete_profile(learner.profile)
    with pytest.raises(FileError, match="no longer holds this learner"):
        learner.sign("a", "correct")
    store.save_attempt(ATTEMPTS[0])
    assert store.attempts(SAM) == ATTEMPTS[:1]


@pytest.mark.parametrize("damaged", ["progress.sqlite", "progress.backup.sqlite"])
def test_a_deleted_learner_is_in_no_file_that_was_kept_after_damage(path, damaged):
    with closing(Store(path.parent)) as store:
        store.save_profile(secret := replace(SAM, name="Zebedee"))
        store.save_profile(other := Profile("Ada"))
    with closing(Store(path.parent)) as store:
        store._database._await_backup()
        path.with_name(damaged).write_bytes(bytes(PAGE) + path.read_bytes()[PAGE:])
        store.delete_profile(secret)
        files = [file.read_bytes() for file in path.parent.iterdir()]
        assert not [data for data in files if b"Zebedee" in data or b"hellorecall" in data]
        assert store.profiles() == [other] and b"Ada" in path.with_name("progress.backup.sqlite").read_bytes()


def test_a_new_learner_who_could_not_be_saved_is_saved_with_their_tries(store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "_PRAGMAS", "PRAGMA query_only = ON")
        with pytest.raises(FileError):
            store.save_profile(SAM)
        with pytest.raises(FileError):
            store.save_attempt(ATTEMPTS[0])
        assert store.unsaved() == {SAM: ATTEMPTS[:1]}
    store.save_waiting()
    assert (store.unsaved(), store.profiles(), store.attempts(SAM)) == ({}, [SAM], ATTEMPTS[:1])


def test_a_writer_waits_for_the_lock_and_then_names_its_holder(store, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0)
    store._database._await_backup()
    holder = FileLock(store.path.with_suffix(".lock"))
    with ThreadPoolExecutor(1) as other_thread:
        with holder, pytest.raises(FileError, match="another program"):
            other_thread.submit(store.save_profile, SAM).result()
        other_thread.submit(store.save_waiting).result()
    assert store.profiles() == [SAM]
