"""A teacher's week in the real window: two kiosks, a home copy, a query, a correction and the gradebook.

Pupils' attempts are real takes replayed as landmarks. The one that the judge refuses is synthetic: a take made lower.
"""

import csv
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from tests.live.replay import Signer
from tests.ui.teaching import answer, dialog_of, import_class, press_with_file, start_new_kiosk, unlock
from tests.ui.test_home_learner import lowered, take_of
from tests.ui.test_spelling import sign
from tutor.classroom import pin
from tutor.classroom.shared_folder import name_folder
from tutor.learning.records import Task
from ui.screens.kiosk.names import NamesScreen
from ui.services import sharing
from ui.widgets.playback.guide import Guide
from ui.widgets.table import Table


@pytest.fixture
def school(user, monkeypatch, tmp_path):
    return School(user, monkeypatch, tmp_path)


class School:
    def __init__(self, user, monkeypatch, folder):
        self.user, self._patch, self.folder, self.signer = user, monkeypatch, folder, Signer(monkeypatch)
        monkeypatch.setattr(pin, "_COST", 16)
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder / "stick"))
        (folder / "stick").mkdir()

    def sit_at(self, computer, kiosk=True):
        self.user.quit()
        self._patch.setenv("SIGN_TUTOR_DATA", str(self.folder / computer))
        self.user.launch(kiosk=kiosk)
        self.await_folder()

    def await_folder(self):
        if room := self.user.window.classroom:
            for _ in range(2):  # Taking up a class file starts another visit.
                self.user.wait(lambda: not room.sharing.busy)

    def with_file(self, button, name):
        press_with_file(self.user, self._patch, button, self.folder / name)

    def set_work(self, title, words, rule=0, only=None):
        self.user.press("Set work")
        dialog = dialog_of(self.user)
        dialog.title.setText(title)
        for word in words:
            dialog.query.setText(word)
            dialog.signs.item(0).setCheckState(Qt.CheckState.Checked)
        dialog.rule.setCurrentIndex(rule)
        dialog.audience.setCurrentIndex(1 if only is None else dialog.audience.count() - 1)
        dialog.pupils.item(only or 0).setCheckState(Qt.CheckState.Checked)
        answer(self.user, "Save")

    def work_through(self, lower=()):
        """Do a sitting, and ask the teacher about each refusal from memory. Returns the verdicts from memory."""
        user, verdicts = self.user, []
        while not (session := user.screen.session).finished:
            if session.step.task is Task.RECALL:
                clip = take_of(user, word := session.step.sign.gloss)
                sign(user, self.signer, lowered(clip) if word in lower else clip)
                verdicts.append(user.feedback().feedback.verdict)
                if verdicts[-1] != "correct":
                    assert "kept for them to look at" in user.text()
                    assert not [b for b in user.visible() if b.accessibleName().startswith(("I signed", "My teacher"))]
                    user.press("Ask my teacher")
                    assert "are kept until then" in user.text()
            user.do(user.screen.advance)
        return verdicts

    def gradebook(self):
        self.user.press("Reports")
        self.user.press("Gradebook")
        return [row[1:] for row in self.user.visible(Table)[0].rows]


def test_the_week(user, school, monkeypatch, teachers_lexicon, tmp_path):
    school.sit_at("teacher")
    press_with_file(user, monkeypatch, "Open a lexicon", teachers_lexicon)
    import_class(user, monkeypatch, tmp_path / "class.txt", "Ada (4B)", "Kim (4B)", "Sam (4B)", "Zoë (5A)")
    user.press("Assignments")
    school.set_work("Week 1", ["book", "mother"])
    user.press("Queries")
    user.press("Keep the movement")
    user.press("Computers")
    school.with_file("Save a class file", "class.signclass")
    user.screen.page.pupil.setCurrentIndex(1)
    school.with_file("Save their home copy", "kim.signclass")
    user.press("Choose a folder")
    user.press("Kiosks take their class file")
    school.await_folder()

    for kiosk in "ab":  # One gets the file by hand, and the other from the folder.
        school.sit_at(kiosk)
        user.press("Computers")
        if kiosk == "a":
            school.with_file("Open a class file", "class.signclass")
        user.press("Choose a folder")
        school.await_folder()
        assert "Up to date" in user.text()
        user.do(user.screen.go, "kiosk")
        start_new_kiosk(user)
    school.sit_at("a")
    user.press("Zoë")
    assert "Week 1" not in user.text()
    user.press("Not you")
    user.press("Ada")
    assert user.window.focusWidget().accessibleName() == "Week 1"
    user.key()
    assert school.work_through(lower=["mother"]) == ["correct", "close"]
    user.press("Finish")
    school.await_folder()

    school.sit_at("home", kiosk=False)
    school.with_file("Open my teacher's file", "kim.signclass")
    assert "Hello, Kim" in user.text() and "Ada" not in user.text()
    user.key()
    assert school.work_through() == ["correct", "correct"]
    user.press("Done")
    school.with_file("Save my work", "kim.results")
    user.press("For teachers")
    assert user.window.state.lexicon.id == "starter"
    user.press("Back to learning")
    assert len(user.window.state.lexicon.signs) == 4

    school.sit_at("teacher")
    user.press("Reports")
    school.with_file("Merge other kiosks", "kim.results")
    assert school.gradebook() == [["1/2 · Under way, 1 claim"], ["2/2 · Completed, at home"], ["0/2 · Not begun"], [""]]
    user.press("Queries")
    assert "Ada (4B) says that “mother” was right" in user.text() and user.screen.page.attempt_player.footage
    user.key(Qt.Key.Key_2)
    user.sees("No pupil is waiting")
    user.press("Undo")
    user.key(Qt.Key.Key_3)
    user.sees("No pupil is waiting")
    user.press("Assignments")
    school.set_work("Check", ["drink", "yes"], rule=3, only=2)
    school.await_folder()

    user.days_later = 1
    school.sit_at("b")
    user.press("Ada")
    assert "Today's review" in user.text() and "Week 1" not in user.text()
    user.press("Not you")
    user.press("Sam")
    user.press("Week 1")
    assert school.work_through(lower=["mother"]) == ["correct", "correct"]
    user.press("Another lesson")
    user.press("Check")
    for shown in ("Well signed.", "Hints come at the end."):
        sign(user, school.signer, take_of(user, "drink"))
        user.sees(shown)
        assert not (user.visible(Guide) or user.screen.view)
        user.key()
    assert "1 of 2 right" in user.text() and str(user.window.state.course.attempts[-1].hint) in user.text()
    user.press("Ask my teacher")
    user.press("Finish")
    school.await_folder()

    school.sit_at("teacher")
    user.press("Queries")
    user.key(Qt.Key.Key_3)
    user.sees("because “drink” would then pass")
    user.key(Qt.Key.Key_2)
    user.sees("No pupil is waiting")
    school.gradebook()
    school.with_file("Export CSV", "gradebook.csv")
    assert [
        row[::2] + row[3:] for row in csv.reader((tmp_path / "gradebook.csv").read_text("utf-8-sig").splitlines())
    ] == [
        ["Pupil", "Week 1", "Check"],
        ["Ada (4B)", "100", ""],
        ["Kim (4B)", "100", ""],
        ["Sam (4B)", "100", "50"],
        ["Zoë (5A)", "", ""],
    ]
    user.do(user.visible(Table)[0].opened.emit, 1, 0)
    user.sees("From memory: 2 of 2 · at home")
    assert not list(tmp_path.glob("teacher/*-queries/*"))


def test_a_folder_that_hangs_holds_up_no_lesson_and_no_closing(user, school, monkeypatch, tmp_path):
    released = threading.Event()
    monkeypatch.setattr(sharing, "exchange", lambda *_: released.wait() and None)
    school.sit_at("kiosk")
    room = user.window.classroom
    room.store.enrol(["Ada"])
    name_folder(room.store, tmp_path / "stick")
    start_new_kiosk(user)
    assert room.sharing.busy and isinstance(user.screen, NamesScreen)
    user.press("Ada")
    user.key()
    user.press("My turn")
    sign(user, school.signer, take_of(user, "yes"))
    user.feedback()
    user.press("Ask my teacher")
    assert "are kept" not in user.text() and not room.store.queries.forms()
    room.ask_pin()
    unlock(user)
    assert room.store.results().attempts[0][14] == "asked"
    user.quit()
    (hung,) = (thread for thread in threading.enumerate() if thread.name == "shared folder")
    released.set()
    hung.join()
