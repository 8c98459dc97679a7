"""Pupils' identity across renamings, kiosks and deletions. The pupils and their attempts are synthetic."""

import gzip
import json
import re
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from tests.classroom.synthetic import called, practise
from tutor.classroom.report import class_report
from tutor.classroom.results_file import merge_results, write_results
from tutor.classroom.store import ClassStore
from tutor.cli.app import app
from tutor.errors import TutorError
from tutor.files import STARTER_LEXICON

RELEASED = Path(__file__).parents[1] / "stored" / "f5c83f6"


def tries(store):
    return {name: score.tries + score.copies for name, score in class_report(store).pupils.items()}


def rename(store, old, new):
    store.update(replace(called(store, old), name=new))


def kiosk_file(path, renamed=(), **counts):
    with closing(ClassStore(None)) as other:
        for name, count in counts.items():
            practise(other, name, "book", *["correct"] * count)
        for old, new in renamed:
            rename(other, old, new)
        write_results(other, path)
    return path


def report(*arguments):
    return CliRunner().invoke(app, ["report", *map(str, arguments)])


def test_renaming_never_joins_and_a_joining_is_undone_exactly(store, tmp_path):
    practise(store, "Ada", "book", "correct")
    merge_results(store, kiosk_file(tmp_path / "b.results", Ada=2, Sam=4))
    with pytest.raises(TutorError, match="in the reports already"):
        rename(store, "Ada", "sam")
    ada = store.roster().pupil_called("Ada").records[0]
    store.join(called(store, "Ada"), called(store, "Sam"))
    assert tries(store) == {"Sam": 7} and [pupil.name for pupil in store.class_list()] == ["Sam"]
    store.separate(ada)
    assert tries(store) == {"Ada": 3, "Sam": 4} and [pupil.name for pupil in store.class_list()] == ["Ada"]


def test_namesakes_who_were_separated_stay_apart_here_and_on_the_next_computer(store, tmp_path):
    practise(store, "Sam", "book", "correct")
    merged = merge_results(store, path := kiosk_file(tmp_path / "b.results", sam=2, Zoe=1))
    (join,) = merged.joined
    assert (join.name, join.pupil, merged.added, tries(store)) == ("sam", "Sam", ["Zoe"], {"Sam": 3, "Zoe": 1})
    store.separate(join.record)
    assert not merge_results(store, path).joined and store.enrol(["Sam"]) == 0
    assert tries(store) == {"Sam": 1, "sam (2)": 2, "Zoe": 1}
    write_results(store, tmp_path / "all.results")
    with closing(ClassStore(None)) as office:
        merge_results(office, tmp_path / "all.results")
        assert sorted(tries(office).values()) == [1, 1, 2]
        assert merge_results(office, kiosk_file(tmp_path / "c.results", Sam=5)).added == ["Sam"]


@pytest.mark.parametrize("renamed_here", [True, False])
def test_kiosks_from_one_list_merge_after_a_renaming(store, tmp_path, renamed_here):
    renamings = [("Anne", "Anne B"), ("Ann", "Anne")]
    practise(store, "Ann", "book", "correct")
    practise(store, "Anne", "book", "correct", "correct")
    for old, new in renamings if renamed_here else ():
        rename(store, old, new)
    merge_results(store, kiosk_file(tmp_path / "b.results", () if renamed_here else renamings, Ann=10, Anne=20))
    assert list(tries(store).values()) == [11, 22]


def test_a_list_imported_after_a_merge_can_be_separated_from_it(store, tmp_path):
    merge_results(store, kiosk_file(tmp_path / "b.results", Sam=2))
    assert store.enrol(["Sam"]) == 1
    practise(store, "Sam", "book", "correct")
    assert tries(store) == {"Sam": 3}
    store.separate(store.roster().pupil_called("Sam").records[1])
    assert tries(store) == {"Sam": 1, "Sam (2)": 2}


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["Ann", "Anne", "Sam", "Sam Lee", "Zoe"])), max_size=6))
def test_importing_a_list_again_adds_nobody_whatever_was_renamed(renamings):
    with closing(ClassStore(None)) as store:
        store.enrol(names := ["Ann", "Anne", "Sam"])
        for place, name in renamings:
            if not store.roster().pupil_called(name):
                store.update(replace(store.class_list()[place], name=name))
        before = store.class_list()
        assert store.enrol(names) == 0 and store.class_list() == before


def test_a_new_pupil_can_have_the_name_that_another_was_renamed_from(store):
    store.enrol(["Sam", "Ada"])
    rename(store, "Sam", "Sam Lee")
    rename(store, "Ada", "Ada Lee")
    assert store.enrol(["Sam Lee", "Sam"]) == 1 and store.add("Ada")
    assert list(tries(store)) == ["Ada", "Ada Lee", "Sam", "Sam Lee"]


def test_undoing_an_import_takes_back_only_what_it_did_and_loses_no_try(store):
    store.enrol(["Ada", "Old"])
    store.set_listed(called(store, "Old"), False)
    assert store.enrol(["Ada", "Old", "Title", "Sam"]) == 3
    practise(store, "Sam", "book", "correct")
    assert store.undo_import() == (3, 2)
    assert [pupil.name for pupil in store.class_list()] == ["Ada"] and tries(store) == {"Ada": 0, "Sam": 1}
    assert [pupil.name for pupil in store.roster().pupils()] == ["Ada", "Old", "Sam"] and store.undo_import() == (0, 0)


def test_a_deleted_pupil_comes_back_with_no_file_and_no_restore(tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "old")
    with closing(ClassStore(folder)) as store:
        ids = [record.id for record in store.roster().pupil_called("Pupil A").records]
        store.erase(called(store, "Pupil A"))
        expected = tries(store)
    for path in folder.glob("classroom*"):
        assert not any(trace.encode() in path.read_bytes().lower() for trace in ["pupil a", *ids])
    (folder / "classroom.sqlite").write_bytes(b"junk" * 500)
    with closing(ClassStore(folder)) as store:
        for name in ("kiosk.results", "other-kiosk.results"):
            merged = merge_results(store, folder / name)
            assert (merged.deleted, merged.new_attempts, tries(store)) == (1, 0, expected)


def test_records_joined_in_a_ring_by_an_altered_file_are_one_pupil(store, tmp_path):
    document = json.loads(gzip.decompress(kiosk_file(tmp_path / "b.results", Ada=1, Sam=2).read_bytes()))
    first, second = document["pupils"]
    first[4], second[4] = second[0], first[0]
    (tmp_path / "b.results").write_bytes(gzip.compress(json.dumps(document).encode()))
    merge_results(store, tmp_path / "b.results")
    assert list(tries(store).values()) == [3]


def test_the_command_shows_whom_it_joined_and_separates_them(store, tmp_path, monkeypatch):
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path))
    practise(store, "Sam", "book", "correct")
    said = report("--merge", kiosk_file(tmp_path / "b.results", SAM=2)).output
    assert 'Joined "SAM" with "Sam"' in said and "Sam: 3 of 3" in said
    assert "SAM (2): 2 of 2" in report("--separate", re.search(r"--separate\s+(\w+)", said)[1]).output
    assert "No pupil has the code" in str(report("--separate", "x").exception)


@pytest.mark.parametrize("option", ["--csv", "--html", "--export"])
@pytest.mark.parametrize("name", ["my.signs", "classroom.sqlite", "classroom.backup.sqlite"])
def test_the_command_replaces_no_file_of_another_kind(tmp_path, monkeypatch, option, name):
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path))
    with closing(ClassStore(tmp_path)) as store:
        practise(store, "Sam", "book", "correct")
    shutil.copy(STARTER_LEXICON, tmp_path / "my.signs")
    before = (tmp_path / name).read_bytes()
    assert "was not replaced" in str(report(option, tmp_path / name).exception)
    assert (tmp_path / name).read_bytes() == before
    assert [report(option, tmp_path / "out").exit_code for _ in range(2)] == [0, 0]
