"""Work that the user waits for. Input goes to the native window, as a keyboard's or a mouse's does."""

import threading
import time

import pytest
from PySide6.QtCore import QCoreApplication, QPoint, Qt
from PySide6.QtTest import QTest

from tests.live.threads import PATIENCE
from tests.ui.driving import spin
from tutor.lexicon.pack import read_lexicon


@pytest.fixture
def window(user):
    """On the welcome screen. The overlay shows only when a test says that the wait has become long."""
    user.launch()
    user.window.overlay._delay.setInterval(1000 * PATIENCE)
    return user.window


def press(window, *keys):
    for key in keys:
        QTest.keyClick(window.windowHandle(), key)


def endless(stages):
    report, deadline = stages(""), time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        report(1, 2)
        time.sleep(0.005)


def test_keys_during_a_short_wait_reach_the_next_screen_in_order(user, window):
    user.activate()
    typed = threading.Event()
    window.state.jobs._worker.submit(typed.wait, PATIENCE)  # Or signing in can end between two keys.
    press(window, Qt.Key.Key_A, Qt.Key.Key_Return, Qt.Key.Key_Escape)
    assert not window.state.signed_in
    typed.set()
    for _ in range(2):  # Without the event loop, in which another test's window could take the shortcuts away.
        window.state.jobs.finish()
        QCoreApplication.sendPostedEvents()
    assert "Hello, a" in user.text()


def test_a_click_during_a_short_wait_comes_after_it(user, window):
    window.state.jobs.run(lambda _: None, lambda _: None)
    tick = user.button("I sign with one hand")
    place = tick.mapTo(window, tick.rect().center()) - QPoint(tick.width() // 2 - 15, 0)
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    assert not tick.isChecked()
    user.wait(tick.isChecked)


@pytest.mark.parametrize("by_key", [True, False])
def test_a_long_wait_is_shown_drops_input_and_can_be_cancelled(user, window, by_key):
    window.overlay._delay.setInterval(0)
    results = []
    window.state.jobs.run(endless, results.append, label="Counting")
    press(window, Qt.Key.Key_A)
    while not window.overlay._cancel.isVisible():
        spin(5)
    assert "Counting" in user.text() and window.overlay.size() == window.size()
    press(window, Qt.Key.Key_B, Qt.Key.Key_Return)
    for name in ["Start learning", *([] if by_key else ["Cancel"])]:
        place = user.button(name).mapTo(window, user.button(name).rect().center())
        QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    press(window, *[Qt.Key.Key_Escape] * by_key)
    user.settle()
    spin(10)
    assert (results, user.screen.form.name.text(), window.state.signed_in) == ([], "", False)
    assert window.overlay.isHidden()


def test_closing_cancels_what_it_can_and_waits_for_a_save(user, window):
    saved, results = threading.Event(), []
    window.state.jobs.run(endless, results.append)
    window.state.jobs.run(lambda _: saved.wait(PATIENCE), results.append)
    assert not window.close()
    spin(120)
    assert window.isVisible()
    saved.set()
    user.wait(window.isHidden)
    assert results == [True]


def test_a_failure_is_shown_and_the_next_job_runs(user, window, tmp_path):
    results = []
    window.state.jobs.run(lambda _: read_lexicon(tmp_path / "gone.signs"), results.append)
    user.do(window.state.jobs.run, lambda _: "next", results.append)
    assert results == ["next"] and "gone.signs: does not exist" in user.text()
