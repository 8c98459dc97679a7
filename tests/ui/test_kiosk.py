"""The kiosk with a mock camera. Verdicts are synthetic here; test_story.py has real ones."""

import shutil
import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QLabel, QPushButton

from tests.classroom.synthetic import practise
from tests.ui.driving import name_of
from tests.ui.teaching import answer, import_class, press_with_file, start_new_kiosk, unlock
from tutor.classroom import pin
from tutor.classroom.report import Score
from tutor.classroom.results_file import write_results
from tutor.classroom.store import ClassStore
from tutor.errors import FileError
from tutor.files import STARTER_LEXICON
from tutor.learning import pacing
from tutor.model.feedback import Feedback, Verdict
from tutor.signing.ability import Ability
from ui.screens.kiosk.names import NamesScreen

ODD_NAME = "<b>مريم</b> & co"


@pytest.fixture
def kiosk(user, cameras, monkeypatch, tmp_path):
    monkeypatch.setattr(pin, "_COST", 16)
    cameras.plugged = {0: "Desk"}
    user.launch(kiosk=True)
    import_class(user, monkeypatch, tmp_path / "class.txt", "Ada", ODD_NAME)
    user.press("Kiosk")
    start_new_kiosk(user)
    return user.window.classroom


def miss(user):
    user.press("My turn")
    user.screen.timer.stop()
    user.is_judged(Feedback(user.screen.session.step.sign.gloss, Verdict.WRONG))


def test_set_up_asks_for_a_pin_and_a_lesson_and_offers_only_those_ticked(user, cameras):
    cameras.plugged = {0: "Desk"}
    user.launch(kiosk=True)
    user.press("Start the kiosk")
    assert "First choose a PIN" in user.text() and not user.window.isFullScreen()
    for typed in ("246810", "246811"):
        user.type(typed)
        user.key()
    assert "The two PINs differ" in user.text() and not user.window.classroom.pin.is_set
    first, second, *_ = user.window.state.lexicon.lessons
    user.press("None")
    user.press(second)
    user.screen.page.pin_field.setFocus()
    start_new_kiosk(user)
    user.launch(kiosk=True)
    user.wait(user.window.isFullScreen)  # A display changes a window's state in its own time.
    user.press("Practise as a guest")
    assert second in user.text() and first not in user.text()


def test_only_the_pin_leads_out_or_to_the_records(user, kiosk):
    practise(kiosk.store, "Ada", "book", "wrong")
    QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_4, Qt.KeyboardModifier.ControlModifier)
    assert isinstance(user.screen, NamesScreen)
    user.window.showNormal()
    user.wait(user.window.isFullScreen)
    assert not user.window.close()
    unlock(user, "000000")
    assert "That is not the PIN" in user.text()
    user.press("Back")
    assert isinstance(user.screen, NamesScreen)

    user.launch()
    assert user.window.state.store.profiles() == []
    user.press("For teachers")
    user.press("Back")
    user.press("For teachers")
    unlock(user)
    user.press("Reports")
    user.press("Signs")
    assert "0 of 1 right" in user.text()
    user.do(user.window.classroom.idle.timeout.emit)
    assert "Welcome to Sign Tutor" in user.text()
    user.press("For teachers")
    for _ in range(pin.FREE_TRIES):
        unlock(user, "000000")
    assert "Too many wrong PINs" in user.text()


def test_idling_clears_the_pupil_and_a_guest_leaves_no_record(user, kiosk):
    for button in ("Ada", "Practise as a guest"):
        user.press(button)
        user.key()
        miss(user)
        assert "Not right" in user.text()
        kiosk.idle.start(1)
        user.wait(lambda: isinstance(user.screen, NamesScreen))
        assert "Not right" not in user.text() and name_of(user.window.focusWidget()) != "Ada"
        assert not (user.window.state.signed_in or user.window.state.live.frame)
        assert [len(rows) for rows in kiosk.store.results()[:2]] == [2, 1]
    assert user.window.state.store.profiles() == []


def test_no_countdown_changes_the_screen_while_the_window_waits(user, kiosk):
    user.press("Ada")
    user.key()
    miss(user)
    screen, view, done = user.screen, user.screen.view, threading.Event()
    user.window.state.jobs.run(lambda _: done.wait(), lambda _: None)
    for _ in range(pacing.READING[Verdict.WRONG]):
        screen.timer.timeout.emit()
    kiosk.idle.timeout.emit()
    done.set()
    assert (user.screen, screen.view) == (screen, view)


def test_a_key_puts_idling_off(user, kiosk, monkeypatch):
    postponed = []
    monkeypatch.setattr(kiosk.idle, "start", lambda: postponed.append(True))
    QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_A)
    assert postponed


def test_a_lesson_goes_on_past_misses_and_hesitation_without_a_key(user, kiosk, monkeypatch):
    def wait(seconds):
        for _ in range(seconds):
            live.tracked_frame = SimpleNamespace(signing=False, body=True)
            screen.timer.timeout.emit()
        live.tracked_frame = None

    user.press("Ada")
    user.key()
    miss(user)
    screen, session, live = user.screen, user.screen.session, user.window.state.live
    monkeypatch.setattr(screen.signing.camera, "_status", lambda: ("", "muted", ""))
    user.press("Wait")
    wait(60)
    assert screen.view is not None
    for _ in range(2):
        user.is_judged(Feedback(session.step.sign.gloss, Verdict.WRONG))
        wait(pacing.READING[Verdict.WRONG])
        assert screen.view is None
    assert session.position == 2
    session.position = len(session.steps) - 1
    screen.show_step()
    wait(pacing.HESITATION["recall"])
    assert session.step.task == "copy"
    wait(pacing.HESITATION["copy"])
    assert session.finished and len(kiosk.store.results()[1]) == 3
    wait(pacing.SUMMARY)
    assert isinstance(user.screen, NamesScreen)


def test_a_video_that_cannot_be_played_does_not_hold_the_lesson_up(user, kiosk):
    user.press("Ada")
    user.key()
    user.screen.signing.guide.player._fail(FileError("class.signs", "is damaged"))
    for _ in range(pacing.READING[Verdict.NOT_SEEN] + 1):
        user.screen.timer.timeout.emit()
    assert user.screen.session.step.task == "copy"


def test_the_camera_comes_back_by_itself_under_another_number(user, kiosk, cameras):
    live = user.window.state.live
    user.press("Ada")
    user.key()
    user.wait(lambda: live.frame)
    cameras.plugged = {1: "Another"}
    user.wait(lambda: live.problem)
    assert "Go on without a camera" not in map(name_of, user.visible(QAbstractButton))
    cameras.plugged = {1: "Another", 2: "Desk"}
    user.wait(lambda: live.frame)
    assert cameras.open == [2]


def test_a_chosen_lexicon_that_has_gone_is_named_and_pupils_get_no_other(user, kiosk, tmp_path):
    path = shutil.copyfile(STARTER_LEXICON, tmp_path / "mine.signs")
    user.use_lexicon(path)
    user.launch(kiosk=True)
    assert user.window.state.lexicon.path == path
    user.quit()
    path.unlink()
    user.launch(kiosk=True)
    assert "mine.signs: does not exist" in user.text() and "Teacher's PIN" in user.text()
    user.launch(STARTER_LEXICON, kiosk=True)
    assert isinstance(user.screen, NamesScreen) and not user.window.error.text()


def test_results_merge_in_the_window_and_a_pupils_ability_reaches_the_lesson(user, kiosk, tmp_path, monkeypatch):
    other = ClassStore(None)
    practise(other, "ada", "book", "correct", "wrong")
    write_results(other, tmp_path / "other.results")
    other.close()
    user.press("Teacher")
    unlock(user)
    for new in (2, 0):
        press_with_file(user, monkeypatch, "Merge other kiosks", tmp_path / "other.results")
        assert f"{new} new tries merged." in user.text() and user.screen.page.found.report.total == Score(1, 2)
        if new:
            answer(user, "Done")
    user.press("Class list")
    user.screen.page.listing.setCurrentRow(1)
    user.press("Signs with one hand")
    user.press("Has limited head")
    user.press("Start the kiosk")
    user.press("Ada")
    assert "I sign with one hand" not in map(name_of, user.visible(QAbstractButton))
    user.key()
    assert user.window.state.course.profile.ability == Ability(two_hands=False, head=False)


def test_every_screen_fits_is_named_takes_the_keyboard_and_keeps_text_plain(user, kiosk):
    practise(kiosk.store, ODD_NAME, "long" * 100, "wrong", hint_text="<i>" * 100)
    presses = ["Practise as a guest", "Back to the start", ODD_NAME, next(iter(user.window.state.lexicon.lessons))]
    for press in (*presses, "Leave practice", "Not you?", "Teacher", None, "Class list", "Kiosk"):
        user.press(press) if press else unlock(user)
        window, reached = user.window, set()
        assert window.minimumSizeHint().width() <= 1024 and window.minimumSizeHint().height() <= 768 - 80
        assert all(label.textFormat() == Qt.TextFormat.PlainText for label in user.visible(QLabel))
        while (focused := window.focusWidget()) not in reached:
            reached.add(focused)
            user.key(Qt.Key.Key_Tab)
        assert all(name_of(widget) for widget in reached if widget.focusPolicy() != Qt.FocusPolicy.NoFocus)
        assert set(user.visible(QPushButton) + user.visible(QCheckBox)) <= reached
