"""The choice of tracker, and what is drawn of what it sees."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.live.replay import Signer
from tutor.assessment import judge
from tutor.lexicon.pack import read_lexicon
from tutor.model.landmarks import Detail
from tutor.tracking.trackers import TRACKER_NAMES
from ui.widgets import tracking_overlay


@pytest.fixture
def signer(user, monkeypatch):
    return Signer(monkeypatch)


def test_a_tracker_is_chosen_without_a_restart_and_remembered_unless_it_was_given(user, signer):
    user.launch()
    user.key()
    user.key(Qt.Key.Key_Escape)
    user.press("Settings")
    menu = user.screen.camera.trackers.menu
    menu.setFocus()
    for name in TRACKER_NAMES[1:]:
        user.key(Qt.Key.Key_Down)
        user.wait(lambda name=name: signer.trackers[-1:] == [(name, False)])
        assert ("Experimental" in user.text()) == ("experimental" in menu.currentText()) == (name == "skin")
    for given, used in (("gloves", "gloves"), (None, TRACKER_NAMES[-1])):
        signer.trackers.clear()
        user.launch(tracker=given, kiosk=True)
        user.wait(lambda: signer.trackers)
        assert signer.trackers[0][0] == user.screen.page.camera.trackers.menu.currentData() == used


def test_the_face_is_tracked_where_the_judge_needs_it(user, signer, monkeypatch):
    class Expressive:
        needs_face = True

        def __init__(self, *_):
            self.words = self

    monkeypatch.setattr(judge, "Judge", Expressive)
    user.launch()
    user.wait(lambda: signer.trackers[-1:] == [("mediapipe", True)])


def test_only_what_is_measured_is_drawn(user, signer, monkeypatch):
    clip, drawn = read_lexicon().signs[0].examples[0].landmarks, {}
    one_hand = clip.hands[len(clip) // 2].copy()
    one_hand[0] = float("nan")
    user.launch()
    for detail in Detail:
        marks = drawn[detail] = {}
        monkeypatch.setattr(tracking_overlay, "_paint_rings", lambda _, at, __, m=marks: m.update(rings=len(at)))
        monkeypatch.setattr(tracking_overlay, "_paint_bones", lambda *_, m=marks: m.update(bones=True))
        signer.rest = replace(signer.rest, seen=replace(signer.rest.seen, hands=one_hand, detail=detail))
        user.wait(
            lambda detail=detail: (
                (tracked_frame := user.window.state.live.tracked_frame) and tracked_frame.observation.detail is detail
            )
        )
        marks.clear()
        user.screen.camera.view.picture.grab()
        drawn[detail] = dict(marks)
    assert drawn == {Detail.OUTLINE: {"rings": 1}, Detail.TIPS: {"rings": 7}, Detail.JOINTS: {"bones": True}}
