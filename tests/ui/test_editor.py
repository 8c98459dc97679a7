import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLabel, QLineEdit, QPlainTextEdit, QSlider

from tests.takes import BOOK, DRINK
from tests.ui import editing
from tests.ui.driving import name_of, spin
from tutor.files import STARTER_LEXICON
from tutor.lexicon.pack import read_lexicon
from tutor.model.lexicon import Strictness
from tutor.signing.extract import signing_of
from ui.screens.teacher import area
from ui.widgets.playback.guide import caveat_of

MARKUP = "<b>a & b"


def open_editor(user, camera=None):
    user.launch(camera=camera)
    user.press("For teachers")


@pytest.fixture
def folder(tmp_path, video):
    folder = tmp_path / "Class 3"
    folder.mkdir()
    for name, clip in {"book.mp4": BOOK, "drink.mp4": DRINK, "drink 2.mp4": "17711", "IMG_2041.MOV": "36936"}.items():
        shutil.copyfile(video(clip), folder / name)
    (folder / "empty.mp4").touch()
    return folder


def check_access(user):
    screen = editing.editor(user)
    controls = QAbstractButton | QAbstractItemView | QComboBox | QLineEdit | QPlainTextEdit | QSlider
    for widget in filter(screen.isAncestorOf, user.visible()):
        if isinstance(widget, controls):
            assert name_of(widget), widget
        if isinstance(widget, QLabel):
            assert widget.textFormat() == Qt.TextFormat.PlainText
    assert user.window.minimumSizeHint().width() <= 1366 and user.window.minimumSizeHint().height() <= 768 - 80


def test_the_editor_never_pushes_the_window_beyond_the_screen(user, monkeypatch):
    monkeypatch.setattr(area, "_ROOM_FOR_BOTH", 100_000)  # As on a narrow screen.
    open_editor(user)
    user.window.resize(1024, 690)
    user.wait(lambda: user.window.width() == 1024)
    for button in ("Class list", "Lexicons", "The starter lexicon", "Health check", "All lexicons", "Reports"):
        user.press(button)
        if button in ("The starter lexicon", "Health check"):
            editing.settle(user)
        spin(30)
        assert user.window.width() == 1024, button


def test_a_teacher_gets_from_a_folder_to_lessons(user, folder, tmp_path):
    open_editor(user)
    check_access(user)
    editing.drop(user, folder)
    user.sees("empty.mp4: is empty")
    check_access(user)
    user.type(MARKUP)
    user.key()
    user.press("One word")
    user.press("Dismiss")
    assert editing.glosses(user) == ["book", "drink", MARKUP]
    draft_editor = editing.editor(user).draft_editor

    editing.put_in_lesson(user, "First", "drink", MARKUP)
    check_access(user)
    user.press("Move up")
    editing.rename(user, "book", "drink")
    assert editing.check_health(user) == ["Takes of “drink” disagree"]
    check_access(user)
    user.press("Undo")
    editing.settle(user)
    user.sees("found nothing to fix")

    editing.select(user, "drink")
    second = editing.draft_of(user).signs[0].examples[1]
    draft_editor.signs.takes.menu.setFocus()
    user.key(Qt.Key.Key_Down)
    user.press("Teach with this take")
    user.press("Trim")
    check_access(user)
    user.key(Qt.Key.Key_Right)
    user.press("Keep this part")
    editing.settle(user)
    user.press("Lessons")
    draft_editor.lessons.listing.setCurrentRow(0)
    draft_editor.lessons.strictness[Strictness.GENTLE].click()
    check_access(user)

    editing.export(user, tmp_path / "out")
    exported = read_lexicon(tmp_path / "out.signs")
    shown = exported.signs[0].examples[0]
    assert (shown.name, len(shown.landmarks)) == ("drink 2.mp4", len(second.landmarks) - 1)
    assert (exported.name, exported.strictness) == ("Class 3", {"First": Strictness.GENTLE})
    editing.use_for_lessons(user)
    assert user.window.state.lexicon == exported


def test_closing_the_window_loses_neither_an_import_nor_what_is_being_typed(user, folder):
    open_editor(user)
    editing.drop(user, folder, wait=False)
    open_editor(user)
    user.press("Class 3")
    user.press("Resume the import")
    editing.settle(user)
    editing.select(user, "book")
    editing.editor(user).draft_editor.signs.notes.setFocus()
    user.type("Palms up")
    open_editor(user)
    user.press("Class 3")
    assert [sign.notes for sign in editing.draft_of(user).signs] == ["Palms up", "", "", ""]
    user.sees("Your changes are kept")


def test_a_starter_sign_is_approved_hidden_or_filmed_in_a_copy(user, video):
    shipped = STARTER_LEXICON.read_bytes()
    open_editor(user, camera=video(DRINK))
    user.press("The starter lexicon")
    editing.settle(user)
    session = editing.editor(user).draft_editor.session
    session.edit(replace(session.lexicon, signs=session.lexicon.signs[:4]))  # Fewer are quicker to fit.
    approved, hidden, filmed, untouched = editing.glosses(user)
    editing.select(user, approved)
    user.press("I approve this guide")
    editing.select(user, hidden)
    user.press("Hide from pupils")
    editing.use_for_lessons(user)
    caveats = {sign.gloss: caveat_of(sign) for sign in user.window.state.lexicon.signs}
    assert "approved by your teacher" in caveats[approved] and "no Deaf signer" in caveats[untouched]
    assert hidden not in caveats

    page = editing.editor(user).draft_editor.recorder
    page.timer.setInterval(10)
    user.press("Record")
    check_access(user)
    user.wait(lambda: user.window.state.live.tracked_frame)
    user.type(filmed)
    user.key()
    user.wait(lambda: editing.draft_of(user).signs[2].video)
    assert signing_of(editing.draft_of(user).signs[2].examples[0]).duration > 0.3
    assert not list(editing.editor(user).draft_editor.session.draft.recordings.iterdir())
    assert STARTER_LEXICON.read_bytes() == shipped


def test_a_file_that_is_no_lexicon_gets_a_message(user, tmp_path):
    (tmp_path / "a.signs").write_text("no")
    open_editor(user)
    editing.drop(user, tmp_path / "a.signs", wait=False)
    user.sees("a.signs: is not a lexicon")
    assert editing.editor(user).draft_editor is None


def test_recording_needs_a_picture_and_several_signs_wait_to_be_named(user, video):
    open_editor(user)
    user.press("Record with the camera")
    user.sees("No camera was found")
    user.press("Start recording")
    user.sees("There is no picture to record")

    user.window.state.live.use(video(DRINK))
    page = editing.editor(user).draft_editor.recorder
    page.timer.setInterval(10)
    page.several.click()
    user.press("Start recording")
    user.wait(lambda: page.recorder and page.recorder.seconds > 2.5)
    user.press("Stop")
    editing.settle(user)
    user.press("To review")
    editing.fill(user, editing.editor(user).draft_editor.review.word, "drink")
    user.press("Name it")
    assert editing.glosses(user)[0] == "drink"


def test_only_one_window_edits_at_a_time_and_a_killed_one_lets_go(user):
    hold = "from ui.services.lexicon_check import editor_lock; lock = editor_lock(); lock.acquire(); print(); input()"
    user.launch()
    with subprocess.Popen([sys.executable, "-uc", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline()
        user.press("For teachers")
        user.sees("The editor is open in another Sign Tutor window.")
        other.kill()
    user.sees("Drop a folder of videos here")
