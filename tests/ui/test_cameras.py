"""What real cameras do, in the real window."""

import threading

import cv2
import numpy as np
import pytest

from tutor.live import feed
from tutor.video import camera
from tutor.video.camera import Problem
from ui.services import live


@pytest.fixture(autouse=True)
def _hurry(cameras, monkeypatch):
    cameras.plugged = {0: "Desk"}
    monkeypatch.setattr(camera, "_FROZEN_SECONDS", 0.1)
    monkeypatch.setattr(feed, "_PAUSE_SECONDS", 0.05)


def still(picture):
    return True, np.full_like(picture, 90)


def test_macos_is_asked_for_permission_once_and_on_the_main_thread(user, cameras, monkeypatch):
    monkeypatch.setattr(camera, "_BACKEND", cv2.CAP_AVFOUNDATION)
    cameras.permitted = False
    user.launch()
    user.sees("allow camera access")
    user.wait(lambda: cameras.openings > 3)
    assert cameras.asked_on == [threading.main_thread()]
    cameras.permitted = True
    user.wait(lambda: user.window.state.live.frame)


def test_a_privacy_shutter_is_named_and_its_camera_stays_open_until_the_picture_moves(user, cameras, clock):
    working = cameras.spoil
    user.launch()
    user.wait(lambda: cameras.decoded > 10)
    cameras.spoil = still
    user.wait(lambda: cameras.openings == 3)
    user.sees("privacy shutter")
    window_live = user.window.state.live
    failures = []
    window_live.camera_failed.connect(lambda: failures.append(True))
    for _ in range(int(live._HUNG_SECONDS)):
        clock.advance(2)
        failures.clear()
        user.wait(lambda: failures)
        window_live._watchdog.timeout.emit()
    assert cameras.openings == 3 and Problem.STILL in user.text() and "cable" not in user.text()
    cameras.spoil = working
    user.wait(lambda: user.window.state.live.frame)
    assert cameras.openings == 3


@pytest.mark.parametrize("live_pictures", [0, 10])
def test_a_frozen_camera_recovers_by_being_opened_again(user, cameras, live_pictures):
    cameras.spoil = lambda picture: (
        still(picture) if cameras.openings == 1 and cameras.decoded > live_pictures else (True, picture)
    )
    user.launch()
    user.wait(lambda: cameras.openings == 2 and user.window.state.live.frame)
    assert not user.window.state.live.problem
