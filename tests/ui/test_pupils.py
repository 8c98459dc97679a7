"""Pupils, lessons left part-way and unsaved tries, in the real window. Verdicts are synthetic."""

import shutil
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from tests.classroom.synthetic import practise
from tests.classroom.test_pupils import kiosk_file, tries
from tests.ui.teaching import answer, answer_with_file, import_class, press_with_file, start_new_kiosk
from tutor.classroom import pin
from tutor.classroom.results_file import merge_results
from tutor.classroom.store import ClassStore
from tutor.data_folder import data_folder
from tutor.files import STARTER_LEXICON
from tutor.learning import database
from tutor.learning.profile_file import import_profile
from tutor.learning.store import Store
from tutor.model.feedback import Feedback, Verdict


@pytest.fixture
def pupils(user, cameras, monkeypatch, tmp_path):
    """The store, on the class list's page."""
    monkeypatch.setattr(pin, "_COST", 16)
    cameras.plugged = {0: "Desk"}
    user.launch(kiosk=True)
    import_class(user, monkeypatch, tmp_path / "class.txt", "Ada", "Sam")
    return user.window.classroom.store


@pytest.fixture
def learning(user, cameras):
    cameras.plugged = {0: "Desk"}
    user.launch()
    user.key()


def copy_signs(user, count):
    for _ in range(count):
        user.press("My turn")
        user.is_judged(Feedback(user.screen.session.step.sign.gloss, Verdict.CORRECT))
        user.press("Next")
    return user.screen.session.step


def fail_to_save(user, patch):
    patch.setattr(database, "_PRAGMAS", "PRAGMA query_only = ON")
    copy_signs(user, 1)


def test_a_renaming_asks_before_joining_and_can_be_separated(user, pupils):
    practise(pupils, "Ada", "book", "correct")
    practise(pupils, "Sam", "book", "correct", "wrong")
    for choice, expected in (("Keep them apart", {"Ada": 1, "Sam": 2}), ("Join them", {"Sam": 3})):
        user.screen.page.name.setFocus()
        user.screen.page.name.setText("sam")
        user.key()
        assert "Is Ada the same child?" in user.text() and len(user.visible(QDialog)) == 1
        answer(user, choice)
        assert tries(pupils) == expected
    user.press("Separate: Ada")
    assert tries(pupils) == {"Ada": 1, "Sam": 2}


def test_a_merge_shows_whom_it_joined_and_separates_them(user, pupils, monkeypatch, tmp_path):
    user.press("Reports")
    press_with_file(user, monkeypatch, "Merge other kiosks", kiosk_file(tmp_path / "b.results", Ada=1, Sam=2, Zoe=3))
    assert "2 pupils joined by name" in user.text() and "Joined with Sam from b.results" in user.text()
    answer(user, "Separate: Sam")
    answer(user, "Done")
    assert list(user.screen.page.found.report.pupils) == ["Ada", "Sam", "Sam (2)", "Zoe"]


def test_an_import_is_shown_first_and_can_be_undone_after_a_restart(user, pupils, monkeypatch, tmp_path):
    (tmp_path / "wrong.txt").write_text("Ada\nApples\nPears\n")
    for choice, count in (("Cancel", 2), ("Import", 4)):
        press_with_file(user, monkeypatch, "Import a class list", tmp_path / "wrong.txt")
        assert "3 pupils to import" in user.text()
        answer(user, choice)
        assert len(pupils.class_list()) == count
    user.launch(kiosk=True)
    user.press("Class list")
    user.press("Undo the last import")
    assert [pupil.name for pupil in user.window.classroom.store.roster().pupils()] == ["Ada", "Sam"]


def test_a_lesson_continues_after_esc_and_after_a_restart(user, learning):
    step = copy_signs(user, 5)
    assert step.task == "recall"
    user.key(Qt.Key.Key_Escape)
    for _ in range(2):
        user.press("Continue lesson")
        assert user.screen.session.step == step
        user.launch()


def test_a_kiosk_continues_each_pupils_own_lesson(user, pupils):
    user.press("Kiosk")
    start_new_kiosk(user)
    user.press("Ada")
    user.key()
    copy_signs(user, 2)
    for name, position in (("Sam", 0), ("Ada", 4)):
        user.launch(kiosk=True)
        user.press(name)
        user.key()
        assert user.screen.session.position == position


@pytest.mark.parametrize("choice", ["Try again", "Save a copy", "Close and lose them"])
def test_closing_asks_about_tries_that_are_not_saved(user, learning, monkeypatch, tmp_path, choice):
    answer_with_file(monkeypatch, tmp_path / "copy.json")
    with monkeypatch.context() as patch:
        fail_to_save(user, patch)
        assert not user.do(user.window.close)
        assert "1 try is not saved" in user.text()
        answer(user, "Keep open")
        assert not user.do(user.window.close)
        user.wait(lambda: user.text().count("read-only") == 2, calm=False)
        if choice == "Try again":
            patch.undo()
        answer(user, choice)
        user.wait(lambda: not user.window.isVisible(), calm=False)
        user.quit()
    with closing(Store(data_folder())) as store:
        profile = import_profile(store, tmp_path / "copy.json") if choice == "Save a copy" else store.profiles()[0]
        assert len(store.attempts(profile)) == (choice != "Close and lose them")


def test_a_kiosks_unsaved_tries_are_copied_as_results(user, pupils, monkeypatch, tmp_path):
    user.press("Kiosk")
    start_new_kiosk(user)
    user.press("Ada")
    user.key()
    fail_to_save(user, monkeypatch)
    user.do(user.window.close)
    user.type("246810")
    user.key()
    assert not user.do(user.window.close)
    user.window.classroom.idle.timeout.emit()
    assert not user.visible(QDialog)
    user.do(user.window.classroom.ask_pin)
    user.type("246810")
    user.key()
    assert not user.do(user.window.close)
    answer_with_file(monkeypatch, tmp_path / "copy.results")
    answer(user, "Save a copy")
    user.wait(lambda: not user.window.isVisible(), calm=False)
    user.quit()
    monkeypatch.undo()
    with closing(ClassStore(None)) as other:
        merge_results(other, tmp_path / "copy.results")
        assert tries(other) == {"Ada": 1}


def test_no_export_replaces_a_lexicon_or_the_records(user, learning, monkeypatch, tmp_path):
    def refuses(button):
        for path in (lexicon, user.window.state.store.path):
            head = path.read_bytes()[:16]
            press_with_file(user, monkeypatch, button, path)
            assert f"{path.name}: is a" in user.text() and path.read_bytes()[:16] == head

    lexicon = shutil.copyfile(STARTER_LEXICON, tmp_path / "my.signs")
    user.key(Qt.Key.Key_Escape)
    user.press("Settings")
    refuses("Export profile")
    user.press("Dismiss")
    user.press("For teachers")
    user.press("Reports")
    user.press("Signs")
    for button in ("Export CSV", "Save a page to print", "Save results for merging"):
        refuses(button)
