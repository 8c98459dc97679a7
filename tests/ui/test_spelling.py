"""Letters, spelling and phrases in the real window. The signer is synthetic, made of real hands and clips."""

from dataclasses import replace

import numpy as np
import pytest

from research.datasets import read_wlasl
from research.evaluation.phrase_joins import joined
from research.starter.tables import read_forms
from tests.letters.hands import hands, kept_up, lexicon_of_clips  # noqa: F401
from tests.live.replay import Signer, moments_of
from tests.ui.editing import draft_of, drop, editor, select, settle
from tests.ui.teaching import answer, dialog_of, import_class, start_new_kiosk, unlock
from tutor.classroom.report import class_report
from tutor.learning.records import Task
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.model.feedback import Verdict
from tutor.model.lexicon import Question
from tutor.tracking.pose_file import write_pose
from ui.screens.learner.spelling import SpellingCard
from ui.screens.practice.parts_view import PartsView
from ui.screens.practice.reading_view import ReadingView


@pytest.fixture
def signer(user, monkeypatch):
    return Signer(monkeypatch)


@pytest.fixture
def sam(user, signer):
    user.launch()
    user.wait(lambda: user.window.state.live.tracked_frame)
    user.type("Sam")
    user.key()
    user.press("Leave practice")
    return user


def is_watched(user):
    return user.window.state.live._pipeline._watch and user.window.state.live.tracked_frame


def sign(user, signer, clip, lower=True):
    user.wait(lambda: is_watched(user))
    moments = moments_of(clip)
    signer.rest = moments[0] if lower else replace(moments[-9], seconds=0.03)
    signer.to_come += moments if lower else moments[:-8]


def marks(user):
    return [card.verdict for card in user.screen.signing.parts.cards]


def test_a_letter_is_mended_while_it_is_held(sam, signer, hands):  # noqa: F811
    sam.practise("T")
    sam.sees("thumb between your index and middle fingers")
    sam.press("My turn")
    sign(sam, signer, kept_up(hands.still("A")), lower=False)
    sam.sees("Put your thumb between your index and middle fingers.")
    assert "That looked like" in sam.text() and sam.screen.signing.camera.picture.hint.points == (1, 2, 3, 4)
    sign(sam, signer, kept_up(hands.still("T")), lower=False)
    sam.sees("Well signed.")
    assert [(a.verdict == Verdict.CORRECT, a.instead_gloss) for a in sam.attempts] == [(False, "A"), (True, "")]


def test_a_name_lights_up_and_its_missed_letter_comes_back_in_review(sam, signer, hands):  # noqa: F811
    sam.press("Practice")
    sam.press("Spell your name")
    sam.sees("S-A-M")
    sam.press("My turn")
    sign(sam, signer, kept_up(hands.still("S"), hands.still("B")), lower=False)
    sam.sees("Try “A” again")
    assert marks(sam) == [Verdict.CORRECT, Verdict.WRONG, None]
    sign(sam, signer, hands.spelt("AM").clip)
    sam.sees("2 of 3 right at the first try")
    sam.days_later = 1
    sam.press("Leave practice")
    assert "A" in [own.gloss for own in sam.window.state.course.due_signs()]


def test_a_name_that_cannot_be_spelt_is_explained(sam):
    sam.press("Practice")
    sam.screen.findChild(SpellingCard).name.setText("R2D2")
    sam.press("Spell your name")
    sam.sees('The alphabet has no "2"')


def test_reading_gets_faster_with_success_and_follows_the_slider(sam):
    sam.press("Practice")
    sam.press("Read spelling")
    view, word = sam.screen.view, sam.screen.session.step.sign.spelt
    assert isinstance(view, ReadingView) and word not in sam.text().upper().split() and view.speed == 1
    slow = len(view.player.footage.times)
    view.slider.setValue(20)
    assert len(view.player.footage.times) < slow
    sam.type(word.lower())
    sam.key()
    sam.sees("Correct")
    sam.key()
    assert sam.screen.view.speed == 2.2
    sam.type("qq")
    sam.key()
    sam.sees("Not right")
    assert {a.gloss for a in sam.attempts if a.task is Task.SPELL and a.missed} == set(
        sam.screen.session.step.sign.spelt
    ) - {"Q"}


def test_a_phrase_shows_its_glosses_and_gets_a_verdict_for_each_sign(sam, signer, data):
    forms = read_forms(read_wlasl(data))
    sam.practise("do you want coffee?")
    assert [card.gloss for card in sam.screen.signing.parts.cards] == ["you", "want", "coffee"]
    assert "raise your eyebrows" in sam.text() and "No Deaf signer has reviewed" in sam.text()
    sam.press("My turn")
    sign(sam, signer, joined([forms[word][0][0].signing for word in ("you", "coffee")], np.random.default_rng(0)))
    sam.wait(lambda: isinstance(sam.screen.view, PartsView))
    assert '"want" was missing.' in sam.text() and "2 of 3 right" in sam.text()
    sam.press("coffee.")
    sam.sees("The sign")


def test_a_kiosk_offers_spelling_and_reports_it_without_the_name(user, signer, hands, monkeypatch, tmp_path):  # noqa: F811
    write_lexicon(hands.alphabet("massey", "ABOLY"), tmp_path / "letters.signs")
    user.launch(tmp_path / "letters.signs")
    user.press("For teachers")
    import_class(user, monkeypatch, tmp_path / "class.txt", "Bob Ng", "Ola")
    user.press("Kiosk")
    start_new_kiosk(user)
    user.press("Bob Ng")
    user.press("Fingerspelling")
    user.sees("B-O-B")
    user.press("My turn")
    sign(user, signer, hands.spelt("BOB").clip)
    user.sees("3 of 3 right")
    user.window.classroom.ask_pin()
    unlock(user)
    report = class_report(user.window.classroom.store, user.window.state.lexicon)
    assert {name: score.copied for name, score in report.signs.items()} == {"B": 1, "O": 1, "fs-(own name)": 1}


def open_editor(user, *paths):
    user.launch()
    user.press("For teachers")
    drop(user, *paths)


def test_a_teacher_marks_a_lesson_as_the_alphabet(user, hands, tmp_path):  # noqa: F811
    names = {"alif": "A", "ba": "B", "lam": "L"}
    write_lexicon(lexicon_of_clips({name: hands.held(own) for name, own in names.items()}), tmp_path / "own.signs")
    open_editor(user, tmp_path / "own.signs")
    assert not draft_of(user).letters
    user.press("Lessons")
    user.press("This lesson is the alphabet")
    assert list(draft_of(user).letters) == list(names)
    user.press("Undo")
    assert not draft_of(user).letters and not editor(user).draft_editor.lessons.alphabet.isChecked()


def test_a_teacher_picks_a_phrase_and_films_another(user, data, tmp_path):
    starter, forms = read_lexicon(), read_forms(read_wlasl(data))
    words = tuple(starter.meant(word) for word in ("good", "morning", "book", "where"))
    write_lexicon(replace(starter, signs=words, fitted={}), tmp_path / "own.signs")
    write_pose(
        joined([forms[w][0][0].signing for w in ("good", "morning")], np.random.default_rng(0)),
        tmp_path / "Greeting.pose",
    )
    open_editor(user, tmp_path / "own.signs", tmp_path / "Greeting.pose")
    user.wait(lambda: len(draft_of(user).signs) == 5)
    draft_editor = editor(user).draft_editor
    draft_editor.edit_phrase()
    dialog = dialog_of(user)
    answer(user, "Save")
    assert dialog.note.text() == "Type what the phrase means."
    dialog.text.setText("Where is the book?")
    dialog.question.setCurrentIndex(2)
    for typed in ("whe", "boo"):
        dialog.query.setText(typed)
        dialog.query.returnPressed.emit()
    answer(user, "Move up")
    answer(user, "Save")
    user.wait(lambda: "book · where" in user.text() and draft_editor.signs.takes.player.footage)
    select(user, "Greeting")
    draft_editor.signs.takes.phrase_wanted.emit(draft_editor.signs.takes.sign)
    dialog = dialog_of(user)
    user.wait(lambda: dialog.parts == ("good", "morning"))
    answer(user, "Save")
    user.press("Use for lessons")
    settle(user)
    user.wait(lambda: len(user.window.state.lexicon.signs) == 6)
    phrases = {own.gloss: (own.parts, own.question) for own in user.window.state.lexicon.signs if own.parts}
    assert phrases == {"Greeting": (("good", "morning"), ""), "Where is the book?": (("book", "where"), Question.OPEN)}
