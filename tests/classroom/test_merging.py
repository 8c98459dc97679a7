import gzip
import json
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.classroom.synthetic import practise
from tutor.classroom import results_file
from tutor.classroom.report import Score, class_report
from tutor.classroom.results_file import merge_results, write_results
from tutor.classroom.roster import Record, Roster
from tutor.classroom.store import ClassStore, Results
from tutor.errors import FileError


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Two kiosks. The first is saved again after an override and a renaming."""
    paths = [tmp_path_factory.mktemp("kiosk") / "a.results" for _ in range(3)]
    with closing(ClassStore(None)) as first, closing(ClassStore(None)) as second:
        missed = practise(first, "Zed", "book", "correct", "wrong")
        write_results(first, paths[0])
        first.save_attempt(replace(missed, overridden=True))
        first.update(replace(first.class_list()[0], name="Ada Lee"))
        write_results(first, paths[1])
        practise(second, "ADA  LEE", "book", "close")
        write_results(second, paths[2])
    return paths


@given(st.permutations([0, 1, 2]), st.lists(st.integers(0, 2), max_size=3))
def test_merging_in_any_order_and_again_gives_one_result(files, order, repeats):
    with closing(ClassStore(None)) as store:
        for index in order:
            merge_results(store, files[index])
        once = store.results()
        assert not any(merge_results(store, files[index]).new_attempts for index in repeats)
        assert store.results() == once
        assert class_report(store).cells == {("Ada Lee", "book"): Score(1, 3, 1)}
        assert store.class_list() == []


def test_the_class_lists_spelling_wins_and_erasing_reaches_every_kiosks_record(store, files):
    store.enrol(["ada lee"])
    for path in files:
        merge_results(store, path)
    assert list(class_report(store).pupils) == ["ada lee"]
    store.erase(store.class_list()[0])
    assert store.results() == Results([], [])


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (("version",), 4, "newer Sign Tutor"),
        (("kind",), "other", "is not a results file"),
        (("attempts", 1, 1), "2027-03-01T12:00", "attempt 2: .*no time zone"),
        (("attempts", 1, 7), "superb", "attempt 2"),
        (("attempts", 1, 0), "nobody", "attempt 2 is by a pupil"),
        (("attempts", 1, 5), "yes", "contradicts"),
    ],
)
def test_an_altered_file_changes_nothing(store, files, tmp_path, place, value, message):
    merge_results(store, files[0])
    before = store.results()
    part = document = json.loads(gzip.decompress(files[1].read_bytes()))
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    (tmp_path / "b.results").write_bytes(gzip.compress(json.dumps(document).encode()))
    with pytest.raises(FileError, match=message):
        merge_results(store, tmp_path / "b.results")
    assert store.results() == before


def test_a_cut_or_oversized_file_is_refused(store, files, tmp_path, monkeypatch):
    (tmp_path / "cut").write_bytes(files[0].read_bytes()[:60])
    with pytest.raises(FileError, match="not copied whole"):
        merge_results(store, tmp_path / "cut")
    monkeypatch.setattr(results_file, "LARGEST_RESULTS", 100)
    with pytest.raises(FileError, match="too large"):
        merge_results(store, files[0])


def test_results_in_several_batches_are_merged_wholly_or_not_at_all(store, tmp_path, monkeypatch):
    monkeypatch.setattr("tutor.classroom.store.BATCH", 2)
    practise(store, "Ada", "book", *["correct"] * 5)
    write_results(store, path := tmp_path / "a.results")
    assert len(gzip.decompress(path.read_bytes()).splitlines()) == 3
    (tmp_path / "cut").write_bytes(path.read_bytes()[:-9])
    with closing(ClassStore(None)) as other:
        with pytest.raises(FileError, match="not copied whole"):
            merge_results(other, tmp_path / "cut")
        assert other.results() == Results([], [])
        assert merge_results(other, path).new_attempts == 5
        assert other.results() == store.results()


CURLY = "O\N{RIGHT SINGLE QUOTATION MARK}Neil"


def test_a_name_is_matched_whatever_its_apostrophe(store, tmp_path):
    practise(store, "O'Neil", "book", "correct")
    assert store.enrol([CURLY]) == 0
    with closing(ClassStore(None)) as other:
        practise(other, CURLY, "book", "wrong")
        write_results(other, tmp_path / "a.results")
    assert [join.name for join in merge_results(store, tmp_path / "a.results").joined] == [CURLY]
    assert class_report(store).pupils == {"O'Neil": Score(1, 2)}


def test_records_that_were_stored_apart_by_an_apostrophe_stay_apart():
    older = Roster([Record("a", "O'Neil"), Record("b", CURLY), Record("c", "o'neil")])
    assert sorted(sorted(record.id for record in pupil.records) for pupil in older.pupils()) == [["a", "c"], ["b"]]
