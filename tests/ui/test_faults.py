"""What goes wrong in a school year. The signs are the starter's templates, replayed as landmarks."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QTimer

from benchmarks.kiosk_year import sit_through
from tests.live.replay import Moment, Signer, moments_of
from tests.ui.driving import spin
from tests.ui.teaching import start_new_kiosk, unlock
from tutor.assessment.judge import Judge
from tutor.classroom import pin
from tutor.data_folder import data_folder
from tutor.learning import database
from tutor.lexicon.pack import read_lexicon
from tutor.live import feed, pipeline
from tutor.live.framing import Framing
from tutor.video import camera
from tutor.video.camera import Problem
from ui.services import live

WORD = "mother"
BLACK = np.zeros((72, 128, 3), np.uint8)


@pytest.fixture(scope="module")
def clip():
    lexicon = read_lexicon()
    return lexicon.signs[lexicon.index_of(WORD)].examples[0].landmarks


@pytest.fixture
def signer(user, monkeypatch):
    """At the copy step of the word."""
    monkeypatch.setattr(pipeline, "_FIRST_RETRY_SECONDS", 0.2)
    signer = Signer(monkeypatch)
    user.launch()
    user.wait(lambda: user.window.state.live.tracked_frame)
    user.key()
    user.practise(WORD)
    user.press("My turn")
    return signer


def with_seen(moments, **changes):
    return [replace(moment, seen=replace(moment.seen, **changes)) for moment in moments]


def moved_aside(moments):
    return [replace(m, seen=replace(m.seen, hands=m.seen.hands + 0.5, body=m.seen.body + 0.5)) for m in moments]


def test_a_sign_that_the_camera_spoils_is_not_counted_and_the_next_is_judged(user, signer, clip):
    sign = moments_of(clip)
    start, rest = sign[: len(sign) // 2], sign[len(sign) // 2 :]
    nobody = {"hands": sign[0].seen.hands, "body": np.full_like(sign[0].seen.body, np.nan)}
    faults = {
        "a stall": ([replace(rest[0], seconds=3), *rest[1:]], Framing.BROKEN),
        "a clock that goes back": ([replace(rest[0], seconds=-5), *rest[1:]], Framing.BROKEN),
        "repeated timestamps": ([replace(start[-1], seconds=0)] * 30 + [replace(sign[0], seconds=1)], Framing.BROKEN),
        "black frames": ([replace(moment, picture=BLACK) for moment in rest], Framing.BROKEN),
        "another resolution": (with_seen(rest, frame_wh=(320, 240)), Framing.BROKEN),
        "someone in the way": (with_seen(rest, **nobody), Framing.BROKEN),
        "another person": (moved_aside(rest), Framing.CROWDED),
        "a tracker that dies": ([Moment(RuntimeError("died")), *rest], Framing.BROKEN),
    }
    for count, (fault, (spoilt, advice)) in enumerate(faults.items()):
        tracked_frames = []
        user.window.state.live._pipeline._report = tracked_frames.append
        signer.to_come += [*start, *spoilt, *sign[:8]]
        user.wait(lambda: not signer.to_come, calm=False)
        assert advice in [tracked_frame.framing for tracked_frame in tracked_frames], fault
        del user.window.state.live._pipeline._report
        signer.to_come += [*sign[:8], *sign]
        user.wait(lambda: user.screen.view, calm=False)
        assert [attempt.verdict for attempt in user.attempts] == ["correct"] * (count + 1), fault
        user.press("Try again")
    assert not user.window.error.isVisible()


def test_a_black_picture_and_a_dropped_sign_are_explained(user, signer, clip):
    sign = moments_of(clip)
    rest, black = signer.rest, replace(sign[0], picture=BLACK)
    signer.rest = replace(rest, seconds=1e-4)  # The signer's clock all but stops, so that no advice is missed.
    signer.to_come += [*sign[: len(sign) // 2], *[black] * 12]
    signer.rest = black
    user.wait(lambda: not signer.to_come)
    user.sees(Framing.BLACK)
    signer.rest = replace(rest, seconds=1e-4)
    user.sees(Framing.BROKEN)
    signer.rest = rest
    user.sees("Your turn")
    assert user.attempts == []


def test_a_tracker_or_a_judge_that_fails_is_told_until_it_works_again(user, signer, clip, monkeypatch):
    signer.rest, rest = Moment(RuntimeError("out of luck")), signer.rest
    user.sees("Tracking has stopped, and is starting again. Nothing was counted. Cause: out of luck", calm=False)
    signer.rest = rest
    user.wait(lambda: not user.window.error.isVisible(), calm=False)

    with monkeypatch.context() as patch:
        patch.setattr(Judge, "judge", lambda *_: np.empty(1 << 60))
        signer.to_come += moments_of(clip)
        user.sees("A sign could not be checked, so nothing was counted.", calm=False)
    signer.to_come += moments_of(clip)
    user.wait(lambda: user.screen.view, calm=False)
    assert [attempt.verdict for attempt in user.attempts] == ["correct"] and not user.window.error.isVisible()


def test_a_camera_that_freezes_fails_or_hangs_is_named_and_opened_again(user, cameras, clock, monkeypatch):
    def fail(picture):
        raise camera.cv2.error("a driver's fault")

    monkeypatch.setattr(camera, "_FROZEN_SECONDS", 0.1)
    monkeypatch.setattr(feed, "_PAUSE_SECONDS", 0.2)
    cameras.plugged, working = {0: "Desk"}, cameras.spoil
    user.launch()
    window_live = user.window.state.live
    for spoil, advice in (
        (lambda picture: (False, None), Problem.FROZEN),
        (fail, Problem.UNPLUGGED),
    ):
        user.wait(lambda: window_live.frame)
        cameras.spoil = spoil
        user.sees(advice)
        cameras.spoil = working
    user.wait(lambda: window_live.frame)

    driver = cameras.hang_once()
    try:
        user.wait(lambda: cameras.spoil is working)
        spin(50)  # For the last frame to arrive.
        monkeypatch.setattr(feed, "_RELEASE_SECONDS", 0)
        for seconds in (live._SILENT_SECONDS + 1, live._HUNG_SECONDS):
            assert cameras.open == [0]
            clock.advance(seconds)
            window_live._watchdog.timeout.emit()
            assert Problem.SILENT in user.text()
        user.wait(lambda: window_live.frame and cameras.open == [0, 0])
    finally:
        driver.set()


def test_a_try_that_cannot_be_saved_is_judged_told_and_saved_later(user, signer, clip, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "_PRAGMAS", "PRAGMA query_only = ON")
        signer.to_come += moments_of(clip)
        user.sees("Correct", calm=False)
    assert "Tries are not being saved." in user.text() and "read-only" in user.text()
    user.press("Try again")
    signer.to_come += moments_of(clip)
    user.wait(lambda: user.screen.view, calm=False)
    assert not user.window.error.isVisible()
    user.launch()
    assert len(user.attempts) == 2


def test_the_window_goes_on_while_a_try_waits_for_the_disk(user, signer, clip):
    with closing(sqlite3.connect(user.window.state.store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        early_verdicts = []

        def let_go_once_told():
            if other.in_transaction and "Saving…" in user.text():
                early_verdicts.append(user.screen.view)
                other.rollback()

        looking = QTimer(interval=20, timeout=let_go_once_told)
        looking.start()
        signer.to_come += moments_of(clip)
        user.sees("Correct")
        looking.stop()
    assert early_verdicts == [None]
    assert [attempt.verdict for attempt in user.attempts] == ["correct"]


def test_a_restore_is_told_until_it_is_dismissed_but_never_to_pupils(user, cameras, monkeypatch):
    monkeypatch.setattr(pin, "_COST", 16)
    cameras.plugged = {0: "Desk"}
    user.launch(kiosk=True)
    user.window.classroom.store.enrol(["Ada"])
    start_new_kiosk(user)
    user.quit()
    (data_folder() / "classroom.sqlite").write_bytes(b"damaged" * 1000)
    for dismiss in (False, True):
        user.launch(kiosk=True)
        assert "Ada" in user.text() and not user.window.error.isVisible()
        user.press("Teacher")
        unlock(user)
        assert user.window.classroom.store.notice() == user.window.error.text() != ""
        user.press("Dismiss" if dismiss else "Start the kiosk")
        assert not user.window.error.isVisible()
    assert user.window.classroom.store.notice() == ""


def test_records_that_cannot_be_opened_are_told_and_left_alone(user):
    data_folder().mkdir()
    for name in ("progress.sqlite", "classroom.sqlite"):
        with closing(sqlite3.connect(data_folder() / name)) as newer:
            newer.execute("PRAGMA user_version = 1000")
    before = (data_folder() / "progress.sqlite").read_bytes()
    user.launch(kiosk=True)
    assert "nothing will be saved" in user.text() and "classroom.sqlite: was written by a newer" in user.text()
    user.key()
    assert user.screen.session.steps
    assert (data_folder() / "progress.sqlite").read_bytes() == before


def test_threads_files_and_widgets_stay_flat_in_the_kiosk(user, monkeypatch):
    first, last = sit_through(user, monkeypatch, attempts=24, samples=2)
    assert (last.threads, last.files, last.qt_objects) == (first.threads, first.files, first.qt_objects)
    assert last.attempts >= 24 > last.right > 0
