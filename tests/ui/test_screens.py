import gc
import json
from dataclasses import replace

import pytest
import shiboken6
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po
from PySide6.QtCore import QCoreApplication, QObject, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QLabel, QMessageBox, QRadioButton

import tutor
import ui
from tests.ui.driving import name_of
from tests.ui.teaching import press_with_file
from tutor.data_folder import data_folder
from tutor.errors import FileError
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.model.feedback import Candidate, Feedback, Verdict
from tutor.model.lexicon import Lexicon
from tutor.text import isolate_values, use_languages
from ui.app import _report, run_window
from ui.widgets import theme

ODD_WORDS = ["<b>bold</b> & co", "مرحبا بكم", "שלום", "{count} " + "long" * 100]


@pytest.fixture(scope="module")
def odd_lexicon(tmp_path_factory):
    """Starter signs under synthetic, awkward names."""
    signs = zip(read_lexicon().signs, ODD_WORDS, strict=False)
    path = tmp_path_factory.mktemp("odd") / "odd.signs"
    renamed = tuple(replace(sign, gloss=word, lesson=ODD_WORDS[-1], notes=word) for sign, word in signs)
    write_lexicon(Lexicon("Odd", renamed, credit=ODD_WORDS[-1]), path)
    return path


@pytest.fixture
def home(user, cameras, odd_lexicon):
    cameras.plugged = {0: "Built in", 2: "Desk"}
    user.launch(odd_lexicon)
    user.type("Sam")
    user.key()
    user.key(Qt.Key.Key_Escape)


def tour(user, cameras, lexicon):
    """Stops on every screen."""
    cameras.plugged[0] = ODD_WORDS[0]
    user.launch(lexicon)
    yield
    user.type(ODD_WORDS[0])
    user.key()
    screen = user.screen
    while not screen.session.finished:
        yield
        if screen.session.step.task != "watch":
            gloss = screen.session.step.sign.gloss
            top = tuple(Candidate(word, 0.5, False) for word in ODD_WORDS[1:])
            user.is_judged(Feedback(gloss, Verdict.WRONG, top, 4, instead=ODD_WORDS[-1]))
            yield
        screen.advance()
    yield
    user.do(user.window.activities.quiz, False)
    user.wait(lambda: user.screen.view.tiles)
    yield
    user.do(user.window.activities.play, False)
    yield
    for page in ("home", "practice", "dictionary", "progress", "settings"):
        user.do(user.window.go, page)
        yield


def test_every_screen_fits_is_named_takes_the_keyboard_and_keeps_text_plain(user, cameras, odd_lexicon):
    read = ""
    for _ in tour(user, cameras, odd_lexicon):
        window = user.window
        QCoreApplication.sendPostedEvents()
        assert window.minimumSizeHint().width() <= 1024
        assert window.minimumSizeHint().height() <= 768 - 80  # Less a title bar and a task bar.
        assert all(label.textFormat() == Qt.TextFormat.PlainText for label in user.visible(QLabel))
        assert window.focusWidget().isVisible()
        reached = set()
        while (focused := window.focusWidget()) not in reached:
            reached.add(focused)
            user.key(Qt.Key.Key_Tab)
        assert all(name_of(widget) for widget in reached if widget.focusPolicy() != Qt.FocusPolicy.NoFocus)
        # The arrow keys move between radio buttons.
        assert {b for b in user.visible(QAbstractButton) if not isinstance(b, QRadioButton)} <= reached
        read += user.text()
    assert all(word in read for word in ODD_WORDS)


def test_every_string_is_translated(user, cameras, odd_lexicon, tmp_path):
    catalogue = Catalog("nl", fuzzy=False)
    keywords = {"tr": (1,), "trn": (1, 2), "mark": (1,)}
    for package in (tutor, ui):
        for _, _, message, *_ in extract_from_dir(package.__path__[0], keywords=keywords):
            catalogue.add(message, f"§{message}" if isinstance(message, str) else [f"§{form}" for form in message])
    data_folder().mkdir()
    with (data_folder() / "nl.po").open("wb") as file:
        write_po(file, catalogue)
    use_languages(["nl"])
    shown = set()
    for _ in tour(user, cameras, odd_lexicon):
        shown |= {*user.text().splitlines(), *map(name_of, user.visible(QAbstractButton))}
    assert len(shown) > 60
    assert [text for text in shown - {"", *ODD_WORDS} if "§" not in text and not text.isdigit()] == []


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_has_the_contrast_that_wcag_asks_for(colours):
    def luminance(name):
        channels = QColor(getattr(colours, name)).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    grounds = ("background", "surface", "accent_soft", "correct_soft", "close_soft", "wrong_soft")
    pairs = [(ink, ground) for ink in ("text", "muted", "accent", "wrong") for ground in grounds]
    for pair in [*pairs, ("on_accent", "accent")]:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair


def test_the_dictionary_follows_the_typing(user, home):
    user.press("Dictionary")
    user.type("BOLD")
    assert (user.screen.words.count(), user.screen.word.text()) == (1, ODD_WORDS[0])
    user.type("x")
    assert "No word matches" in user.text()


def test_settings_outlast_a_restart_and_a_camera_is_known_by_its_name(user, home, cameras, odd_lexicon):
    user.press("Settings")
    user.press("I sign with one hand")
    user.screen.theme.setFocus()
    user.key(Qt.Key.Key_End)
    user.screen.camera.menu.setFocus()
    user.key(Qt.Key.Key_Down)
    user.wait(lambda: cameras.open == [2])
    user.quit()
    theme.apply_theme("light")
    cameras.plugged = {2: "Built in", 4: "Desk"}
    user.launch(odd_lexicon)
    live, abilities = user.window.state.live, []
    assert (live.source, theme.is_dark()) == (4, True)
    live.start()
    live._ask(lambda judge: judge._ability, abilities.append)
    user.wait(lambda: abilities)
    assert (abilities[0].two_hands, abilities[0].fingers) == (False, True)


def test_learners_are_added_exported_deleted_and_imported(user, home, tmp_path, monkeypatch):
    user.window.sidebar.learners.setFocus()
    user.key(Qt.Key.Key_End)
    user.type("Ada")
    user.key()
    user.key(Qt.Key.Key_Escape)
    assert "Hello, Ada" in user.text()
    user.press("Settings")
    press_with_file(user, monkeypatch, "Export profile", tmp_path / "ada.json")
    assert json.loads((tmp_path / "ada.json").read_bytes())["profile"]["name"] == "Ada"
    for answer, left in (("Keep", ["Ada", "Sam"]), ("Delete", ["Sam"])):
        user.press("Delete profile")
        (box,) = user.visible(QMessageBox)
        assert box.focusWidget().text() == "Keep"
        user.do(next(button for button in box.buttons() if button.text() == answer).click)
        assert [profile.name for profile in user.window.state.store.profiles()] == left
    assert "Hello, Sam" in user.text()
    user.press("Settings")
    press_with_file(user, monkeypatch, "Import a profile", tmp_path / "gone.json")
    assert "gone.json: " in user.window.error.text()
    press_with_file(user, monkeypatch, "Import a profile", tmp_path / "ada.json")
    assert "Hello, Ada" in user.text() and not user.window.error.isVisible()


def test_an_error_in_the_window_is_shown(user, home, capsys):
    error = FileError("progress.sqlite", "cannot keep learners' progress (database or disk is full)")
    _report(user.window, FileError, error, None)
    assert str(error) in user.text()
    assert "FileError" not in capsys.readouterr().err


def test_a_broken_lexicon_is_named_before_any_window(tmp_path):
    (tmp_path / "broken.signs").write_text("not a zip")
    isolate_values(False)  # As at the launch. The message goes to a terminal, which would print the marks.
    with pytest.raises(FileError, match=r"broken\.signs: is not a lexicon"):
        run_window(tmp_path / "broken.signs", None, "mediapipe", "all")


def test_no_qt_object_is_left_for_the_garbage_collector(user, cameras, odd_lexicon):
    """It can run on the tracker's thread, where Qt's objects must not be destroyed."""
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        list(tour(user, cameras, odd_lexicon))
        user.quit()
        gc.collect()
        left = [type(item).__name__ for item in gc.garbage if isinstance(item, QObject) and shiboken6.isValid(item)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert left == []
