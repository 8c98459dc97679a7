"""Class files, home copies, queries and the shared folder, between stores that stand for computers."""

import gzip
import zipfile
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.classroom.synthetic import NOON, called, practise
from tests.classroom.test_assignments import assign
from tutor.classroom import shared_folder
from tutor.classroom.claims import accepted_claims, open_claims, reopen, settle
from tutor.classroom.class_file import describe_class, read_class_file, take_up_at_home, take_up_class, write_class_file
from tutor.classroom.coursework import accepted_forms, read_assignments, remove_assignment
from tutor.classroom.report import class_report
from tutor.classroom.results_file import merge_results, write_results
from tutor.classroom.settings import KioskSettings, read_settings, save_settings
from tutor.classroom.shared_folder import exchange, name_folder, note_taken, set_sending
from tutor.classroom.store import ClassStore
from tutor.errors import FileError
from tutor.learning.kept_forms import KeptForm
from tutor.learning.records import Ruling
from tutor.learning.store import Store
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.progress import no_progress

TODAY = NOON.date()


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    starter, path = read_lexicon(), tmp_path_factory.mktemp("lexicon") / "class.signs"
    write_lexicon(replace(starter, name="Class", id="Class", signs=starter.signs[:3], fitted={}), path)
    return read_lexicon(path)


@pytest.fixture
def computers(tmp_path, monkeypatch):
    """The teacher's, and two kiosks. All name one folder."""
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path / "data"))
    (tmp_path / "stick").mkdir()
    with ExitStack() as stack:
        stores = [stack.enter_context(closing(ClassStore(tmp_path / name))) for name in "tab"]
        for store in stores:
            name_folder(store, tmp_path / "stick")
        stores[0].enrol(["Ada", "Sam"])
        set_sending(stores[0], True)
        yield stores


def visit(lexicon, *stores, today=TODAY):
    problems = []
    for store in stores:
        result = exchange(store, lexicon, today, no_progress)
        if arrival := result.class_file:
            take_up_class(store, arrival.document, arrival.path)
            note_taken(store, arrival)
        problems += result.problems
    return problems


def ask(store, name, lexicon):
    attempt = practise(store, name, "hello", "close", ruling=Ruling.ASKED)
    sign = lexicon.signs[0]
    store.queries.keep(KeptForm.of(sign.examples[0].landmarks, sign, lexicon, TODAY, attempt.id), attempt.profile_id)


def with_landmarks(folder):
    """The top folders in which any file holds some."""

    def text(path):
        data = path.read_bytes()
        if path.suffix == ".signclass":
            with zipfile.ZipFile(path) as archive:
                return archive.read("class.json")
        return gzip.decompress(data) if path.suffix == ".results" else data

    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".signs")
    return {path.relative_to(folder).parts[0] for path in files if b'"landmarks":' in text(path)}


def test_a_class_file_sets_up_a_kiosk_and_follows_the_teachers_changes(computers, lexicon):
    teacher, kiosk, _ = computers
    practise(kiosk, "ada", "hello", "correct")
    kiosk.add("Local")
    own, theirs = assign(kiosk, "Own"), assign(teacher)
    teacher.update(replace(called(teacher, "Sam"), left_handed=True, fingers=False))
    save_settings(teacher, KioskSettings(idle_seconds=300, keeps_queries=True))
    assert visit(lexicon, teacher, kiosk, teacher) == []
    assert [pupil.name for pupil in kiosk.class_list()] == ["Ada", "Local", "Sam"]
    assert (called(kiosk, "Sam"), read_settings(kiosk)) == (called(teacher, "Sam"), read_settings(teacher))
    assert {a.id for a in read_assignments(kiosk)} == {own.id, theirs.id}
    assert class_report(teacher).pupils["Ada"].right == 1
    teacher.update(replace(called(teacher, "Ada"), name="Ada L"))
    teacher.set_listed(called(teacher, "Sam"), False)
    remove_assignment(teacher, theirs)
    visit(lexicon, teacher, kiosk)
    assert ([pupil.name for pupil in kiosk.class_list()], [a.id for a in read_assignments(kiosk)]) == (
        ["Ada L", "Local"],
        [own.id],
    )
    assert exchange(kiosk, lexicon, TODAY, no_progress).class_file is None


def test_neither_file_holds_results_and_a_home_copy_names_one_pupil(computers, lexicon, tmp_path):
    teacher = computers[0]
    attempt, ada, sam = practise(teacher, "Sam", "hello", "wrong"), *teacher.roster().pupils()
    assign(teacher, "Both", pupils=(ada.local.id, sam.local.id))
    assign(teacher, "Not hers", pupils=(sam.local.id,))
    texts = []
    for name, pupil in (("class", None), ("home", ada)):
        write_class_file(describe_class(teacher, lexicon, pupil), lexicon, path := tmp_path / f"{name}.signclass")
        with zipfile.ZipFile(path) as archive:
            assert archive.namelist() == ["class.json", "lexicon.signs"]
            texts.append(archive.read("class.json").decode())
    assert attempt.id not in texts[0] and not [word for word in ("Sam", sam.local.id, "Not hers") if word in texts[1]]
    (whole, _), (home, copy) = (read_class_file(tmp_path / f"{name}.signclass") for name in ("class", "home"))
    with closing(Store(tmp_path / "home")) as store:
        assert (take_up_at_home(store, home, copy), read_lexicon(copy)) == (ada.profile, lexicon)
        with pytest.raises(FileError, match="is for a kiosk"):
            take_up_at_home(store, whole, copy)
    with pytest.raises(FileError, match="home copy"):
        take_up_class(computers[1], home, copy)
    path.write_bytes(path.read_bytes()[:-999])
    for bad, cause in ((path, "not copied whole"), (lexicon.path, "is not a class file")):
        with pytest.raises(FileError, match=cause):
            read_class_file(bad)


@pytest.mark.parametrize("ending", ["settled", "accepted", "expired", "pupil deleted"])
def test_a_querys_landmarks_leave_every_computer(computers, lexicon, tmp_path, ending):
    teacher, kiosk, other = computers
    visit(lexicon, *computers)
    ask(kiosk, "Sam", lexicon)
    write_results(kiosk, by_hand := tmp_path / "by hand" / "old.results")
    visit(lexicon, kiosk, teacher, other)
    assert with_landmarks(tmp_path) == {"t", "a", "b", "stick", "by hand"}
    (claim,), _ = open_claims(teacher, TODAY)
    today = TODAY + timedelta(30 * (ending == "expired"))
    if ending == "pupil deleted":
        teacher.erase(called(teacher, "Sam"))
    elif ending != "expired":
        settle(teacher, claim, Ruling.RIGHT, accept=ending == "accepted")
    assert visit(lexicon, *computers, *computers, today=today) == []
    if ending == "accepted":
        assert [len(accepted_forms(store)) for store in computers] == [1, 1, 1]
        reopen(teacher, *accepted_claims(teacher), TODAY)
        visit(lexicon, *computers)
        assert [(accepted_forms(own), class_report(own).total.claims) for own in computers] == [([], 1)] * 3
        return
    merge_results(teacher, by_hand, today=today)
    assert with_landmarks(tmp_path) == {"by hand"}
    assert {class_report(store).total.right for store in computers} == {ending == "settled"}
    if ending == "pupil deleted":
        assert not [
            path for path in (tmp_path / "stick").rglob("*.results") if b"Sam" in gzip.decompress(path.read_bytes())
        ]


def test_a_missing_full_or_half_written_folder_loses_nothing(computers, lexicon, tmp_path, monkeypatch):
    def full(batches, path):
        raise FileError(path, "could not be written (No space left on device)")

    def stop(done, total):
        raise CancelledError

    teacher, kiosk, _ = computers
    practise(kiosk, "Sam", "hello", "correct")
    visit(lexicon, kiosk)
    practise(kiosk, "Sam", "hello", "wrong")
    (tmp_path / "stick").rename(tmp_path / "pocket")
    assert "is not there now" in visit(lexicon, kiosk)[0] and not (tmp_path / "stick").exists()
    (tmp_path / "pocket").rename(tmp_path / "stick")
    with monkeypatch.context() as patch:
        patch.setattr(shared_folder, "write_batches", full)
        assert "No space" in visit(lexicon, kiosk)[0]
    with pytest.raises(CancelledError):
        exchange(kiosk, lexicon, TODAY, stop)
    assert visit(lexicon, teacher) == [] and class_report(teacher).total.tries == 1
    visit(lexicon, kiosk)
    (path,) = (tmp_path / "stick").rglob("*.results")
    path.write_bytes((whole := path.read_bytes())[:-30])
    assert all("not copied whole" in problem for (problem,) in (visit(lexicon, teacher) for _ in range(2)))
    path.write_bytes(whole)
    assert visit(lexicon, teacher) == [] and class_report(teacher).total.tries == 2
    path.unlink()
    visit(lexicon, kiosk)
    assert path.exists()
