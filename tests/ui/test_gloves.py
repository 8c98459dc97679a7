"""Calibration and practice in the real window, with real LSA64 clips standing in for the camera."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tests.ui.teaching import answer_with_file
from tutor.model.landmarks import LEFT, RIGHT
from tutor.tracking.gloves.colours import hue_turn
from tutor.tracking.gloves.palette import Palette
from ui.screens.gloves.screen import GloveScreen

PINK, GREEN = 335, 110
WORDS = {"opaque": "001_001_001", "argentina": "024_001_001", "birthday": "030_001_001"}


@pytest.fixture(scope="module")
def lsa64(data):
    return lambda clip: data / "lsa64-gloves" / f"{clip}.mp4"


@pytest.fixture(scope="module")
def gloved_lexicon(built, lsa64):
    return built({gloss: lsa64(clip) for gloss, clip in WORDS.items()}, tracker="gloves")


def calibrating(user):
    user.key()
    user.do(user.window.go, "settings")
    menu = user.screen.camera.trackers.menu
    menu.setCurrentIndex(menu.findData("gloves"))
    menu.activated.emit(menu.currentIndex())
    user.click("Calibrate gloves")
    return user.window.findChild(GloveScreen)


def click(picker, across, down):
    place = picker.box.topLeft() + QPointF(across * picker.box.width(), down * picker.box.height())
    QTest.mouseClick(picker, Qt.MouseButton.LeftButton, pos=place.toPoint())


def test_the_window_calibrates_on_a_real_clip_and_judges_it(user, gloved_lexicon, lsa64):
    camera = lsa64("001_009_001")
    user.launch(gloved_lexicon, camera)
    screen = calibrating(user)
    user.sees("These colours stand out")
    assert abs(hue_turn(screen.chosen[RIGHT].hue, PINK)) < 20
    assert 0.002 < (screen.masks.rgb.max(axis=-1) == 255).mean() < 0.03
    screen.save.click()
    calibrated = user.window.state.live.tracker
    assert Palette.named(calibrated).colours

    user.practise("opaque")
    user.press("My turn")
    view = user.feedback()
    assert (view.banner.word.text(), view.top.cards[0].gloss) == ("Correct", "opaque")

    user.launch(gloved_lexicon, camera)
    assert user.window.state.live.tracker == calibrated
    user.launch(gloved_lexicon, lsa64("two-gloves"))
    assert user.window.state.live.tracker == "gloves"


def test_clicks_correct_colours_and_clashes_are_named(user, gloved_lexicon, lsa64, monkeypatch, tmp_path):
    user.launch(gloved_lexicon, lsa64("two-gloves"))
    screen = calibrating(user)
    user.wait(lambda: len(screen.chosen) == 2)
    hues = np.array([screen.chosen[LEFT].hue, screen.chosen[RIGHT].hue])
    assert (np.abs(hue_turn(hues, np.array([GREEN, PINK]))) < 20).all()

    user.click("Left glove")
    click(screen.picker, 0.5, 0.95)
    user.sees("Left glove: too close to the colour of your clothes")
    click(screen.picker, 0.9, 0.5)
    user.sees("Left glove: too close to a colour in the room")

    screen.eight.click()
    assert not screen.save.isEnabled()
    click(screen.picker, 0.5, 0.95)
    user.sees("Left wrist: too pale or dark")

    page = tmp_path / "gloves.pdf"
    answer_with_file(monkeypatch, page)
    user.click("Save a page")
    assert page.read_bytes().startswith(b"%PDF")
    user.click("Cancel")
    assert user.window.state.live.tracker == "gloves"
