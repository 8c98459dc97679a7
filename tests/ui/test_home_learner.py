"""A learner at home: their replay, their own form, no keyboard, lists, the game and their language."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from tests.live.replay import Signer
from tests.takes import in_body_frame
from tests.ui.driving import spin
from tests.ui.teaching import answer
from tests.ui.test_spelling import sign
from tutor.guide.palette import MARK
from tutor.learning import pacing
from tutor.learning.profile_file import export_profile, import_profile
from tutor.learning.records import Profile, Task
from tutor.live import film
from tutor.model.feedback import Verdict
from tutor.text import chosen_language
from ui.screens.practice.feedback_view import FeedbackView
from ui.widgets.labels import Text
from ui.widgets.playback.marked_footage import MarkedFootage

FAR = 26
"""Pixels: capitals of 4.8 mm on a 15-inch screen of 1366x768, which are 8 minutes of arc from two metres."""


@pytest.fixture
def signer(user, monkeypatch):
    return Signer(monkeypatch)


@pytest.fixture
def sam(user, signer, teachers_lexicon):
    """At the first step of the first lesson."""
    user.launch(teachers_lexicon)
    user.wait(lambda: user.window.state.live.tracked_frame)
    user.type("Sam")
    user.key()
    return user


def take_of(user, gloss):
    return user.window.state.lexicon.meant(gloss).examples[0].landmarks


def lowered(clip):
    """Synthetic: the same sign, made lower."""
    return in_body_frame(clip, lambda hands: hands + np.array([0, 0.55, 0]))


def marked(footage, index):
    image = footage.picture(index, (400, 400), True)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., 2::-1]
    return np.argwhere((pixels == MARK).all(axis=-1))


def test_the_replay_is_the_learners_video_beside_the_teachers_and_goes_with_the_next_try(
    user, teachers_lexicon, video, tmp_path
):
    user.launch(teachers_lexicon, video("69546"))
    user.key()
    user.practise("mother")
    user.press("My turn")
    replay = (view := user.feedback()).comparison
    for player in (replay.attempt, replay.reference):
        assert isinstance(player.footage, MarkedFootage) and len(marked(player.footage, len(player.footage.times) // 2))
        assert player.footage.picture(0, (99, 99), True) != player.footage.picture(9, (99, 99), True)
    sizes = {label: label.font_at(label.width()).pixelSize() for label in user.visible(Text) if label.text()}
    assert (
        max(sizes, key=sizes.get) is view.banner.message and view.banner.message.text() == view.feedback.hints[0].text
    )
    films = [weakref.ref(own) for own in gc.get_objects() if isinstance(own, film.Film)]
    assert len(films) == 1
    user.window.state.live.use(None)
    del replay, view, player, sizes
    user.press("Try again")
    spin(50)
    assert films[0]() is None
    assert not [path for path in (tmp_path / "data").rglob("*.*") if b"JFIF" in path.read_bytes()]


def test_a_close_try_is_kept_for_one_profile_and_can_be_undone(sam, signer, tmp_path):
    def verdict():
        sam.practise("mother")
        sam.press("My turn")
        sign(sam, signer, lowered(take_of(sam, "mother")))
        return sam.feedback().feedback.verdict

    state = sam.window.state
    own = state.course.profile
    assert verdict() is Verdict.CLOSE
    sam.press("My teacher taught this")
    assert "points of your hands and body are stored" in sam.text() and sam.attempts[-1].right
    (form,) = state.course.own.forms.values()
    sam.press("Undo")
    assert not sam.attempts[-1].right and verdict() is Verdict.CLOSE
    assert not [path for path in (tmp_path / "data").glob("*.sqlite") if form.id.encode() in path.read_bytes()]
    sam.press("My teacher taught this")
    assert verdict() is Verdict.CORRECT
    export_profile(state.store, own, tmp_path / "sam.json")
    sam.do(state.sign_in, Profile("Kim"))
    assert verdict() is Verdict.CLOSE
    state.store.delete_profile(own)
    sam.do(state.sign_in, import_profile(state.store, tmp_path / "sam.json"))
    assert verdict() is Verdict.CORRECT
    sam.do(sam.window.go, "settings")
    sam.press("Your own forms")
    answer(sam, "Delete")
    answer(sam, "Done")
    assert verdict() is Verdict.CLOSE


def test_another_sign_is_never_kept(sam, signer):
    sam.practise("mother")
    sam.press("My turn")
    sign(sam, signer, take_of(sam, "drink"))
    feedback = sam.feedback().feedback
    sam.is_judged(replace(feedback, verdict=Verdict.CLOSE))
    assert feedback.instead == "drink" and not [b for b in sam.visible() if b.accessibleName().startswith("My teacher")]
    sam.is_judged(replace(feedback, verdict=Verdict.CLOSE, instead=None))
    sam.press("My teacher taught this")
    assert "“drink” would then pass" in sam.text() and not sam.window.state.course.own.forms


def test_a_whole_lesson_needs_no_key_and_reads_from_afar(sam, signer):
    screen = sam.screen
    session, view = screen.session, screen.signing
    while not session.finished:
        if session.step.task is Task.WATCH:
            read = [screen.header.word, view.camera.status, view.instructions.written]
            sam.do(view.guide.player.looped.emit)
        else:
            sign(sam, signer, take_of(sam, session.step.sign.gloss))
            read = [sam.feedback().banner.message, screen._notice]
        assert all(label.font_at(label.width()).pixelSize() >= FAR for label in read)
        for _ in range(pacing.READING[Verdict.CORRECT] * isinstance(screen.view, FeedbackView)):
            sam.do(screen.timer.timeout.emit)
    assert "4 of 4 right" in sam.text()


@pytest.mark.parametrize("click", [False, True])
def test_any_key_or_click_takes_over(sam, signer, click):
    screen, handle = sam.screen, sam.window.windowHandle()
    sam.press("My turn")
    sign(sam, signer, take_of(sam, "book"))
    view = sam.feedback()
    QTest.mouseClick(handle, Qt.MouseButton.LeftButton) if click else QTest.keyClick(handle, Qt.Key.Key_X)
    for _ in range(60):
        screen.timer.timeout.emit()
    assert screen.view is view and "Waiting for you" in sam.text()


def test_a_list_from_the_dictionary_is_practised_and_played_with_no_trace_in_the_reviews(sam, signer, teachers_lexicon):
    sam.press("Leave")
    sam.press("Dictionary")
    for word in ("yes", "drink"):
        sam.screen.query.setText(word)
        sam.screen.lists.list_choices()
        sam.do(sam.screen.lists.menu().actions()[0].trigger)
        for dialog in sam.visible(QDialog):
            dialog.name.setText("<b>Mine")
            answer(sam, "Save")
    sam.launch(teachers_lexicon)
    sam.press("Practice")
    sam.screen.words.setCurrentIndex(1)
    sam.press("Quiz: sign")
    assert {step.sign.gloss for step in sam.screen.session.steps} == {"yes", "drink"}
    sam.press("Leave")
    sam.press("With no clock")
    game = sam.screen.game
    sign(sam, signer, take_of(sam, "book"))
    sam.wait(lambda: "Sign any" not in sam.text())
    while not game.is_over:
        rescued = len(game.rescued)
        sign(sam, signer, take_of(sam, game.balloons[-1].sign.gloss))
        sam.wait(lambda rescued=rescued: len(game.rescued) > rescued)
    assert "You rescued 12 friends." in sam.text() and "A new best score!" in sam.text()
    sign(sam, signer, take_of(sam, game.rescued[0].sign.gloss))
    sam.wait(lambda: sam.screen.game is not game)
    course = sam.window.state.course
    assert (sam.attempts, course.due_signs(), course.own.preferences.best_untimed_score) == ([], [], game.score)


def test_settings_changes_the_language_at_once(sam):
    sam.press("Leave")
    sam.press("For teachers")
    sam.press("Back to learning")
    sam.press("Settings")
    menu = sam.screen.language.menu
    menu.setCurrentIndex(menu.findData("de"))
    sam.do(menu.activated.emit, 0)
    assert "Einstellungen" in sam.text() and "Modell" in sam.text() and chosen_language() == "de"
    sam.press("Für Lehrkräfte")
    sam.press("Klassenliste")
