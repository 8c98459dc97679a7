"""The kiosk's ticks and the reports, after the teacher has edited a synthetic lexicon."""

import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.classroom.synthetic import practise
from tests.lexicon.synthetic import words
from tutor.classroom.report import Score, class_report
from tutor.classroom.settings import KioskSettings, follow_lexicon, read_settings
from tutor.classroom.store import ClassStore
from tutor.cli.app import app
from tutor.editing import edits
from tutor.learning.chosen_lexicon import remember_lexicon
from tutor.learning.store import Store
from tutor.lexicon.pack import read_whole_lexicon, write_lexicon
from tutor.model.lexicon import Lexicon, new_id

LEXICON = Lexicon("Class", (*words(*"ab", lesson="One").signs, *words(*"cde", lesson="Two").signs))


def offered(settings, lexicon):
    return [lesson.name for lesson in settings.offered(lexicon)]


def renamed(lexicon, *pairs):
    for old, new in pairs:
        lexicon = edits.rename_lesson(lexicon, old, new)
    return lexicon


def rebuilt(lexicon):
    return Lexicon(lexicon.name, tuple(replace(sign, id=new_id()) for sign in lexicon.signs))


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(Path(__file__).parents[1] / "stored" / "f5c83f6", tmp_path / "old")


@pytest.mark.parametrize(
    ("lexicon", "expected"),
    [
        (renamed(LEXICON, ("One", "First")), ["First"]),
        (replace(LEXICON, name="Year 4"), ["One"]),
        (renamed(LEXICON, ("One", "x"), ("Two", "One"), ("x", "Two")), ["Two"]),
        (edits.put_in_lesson(LEXICON, "cde", "One"), ["One"]),
        (edits.put_in_lesson(LEXICON, "a", "Two"), ["One"]),
        (replace(LEXICON, signs=LEXICON.signs + words("f", lesson="New").signs), ["One"]),
        (rebuilt(LEXICON), ["One"]),
        (Lexicon("Another", words("x", lesson="Other").signs), ["Other"]),
    ],
)
def test_ticks_follow_their_lessons(lexicon, expected):
    settings = KioskSettings()
    settings.tick(LEXICON, ["One"])
    assert offered(settings, lexicon) == expected


def test_ticks_outlast_hiding_and_a_rebuilding_that_is_then_renamed():
    settings = KioskSettings()
    settings.tick(LEXICON, ["One"])
    settings.follow(edits.remove(LEXICON, "ab"))
    settings.follow(again := rebuilt(LEXICON))
    assert offered(settings, replace(renamed(again, ("One", "First")), name="Year 4")) == ["First"]


def test_the_released_kiosks_ticks_outlast_a_renaming(old):
    lexicon = read_whole_lexicon(old / "class.signs")
    with closing(ClassStore(old)) as store:
        follow_lexicon(store, lexicon)
        assert offered(read_settings(store), replace(renamed(lexicon, ("Lesson é", "New")), name="x")) == ["New"]


def test_reports_use_a_renamed_or_joined_signs_name_also_under_another_lexicon(store):
    for gloss in "abc":
        practise(store, "Ada", gloss, "wrong", sign_id=gloss, hint_text="Higher.")
    lexicon = edits.rename(edits.rename(LEXICON, "a", "b"), "b", "book")
    expected = {"book": Score(0, 2), "c": Score(0, 1)}
    assert class_report(store, lexicon).signs == expected and class_report(store, lexicon).hints[0].sign == "book"
    follow_lexicon(store, lexicon)
    follow_lexicon(store, other := words("z"))
    assert class_report(store, other).signs == expected


def test_the_command_uses_the_names_of_the_lexicon_in_use(old, monkeypatch):
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(old))
    (old / "teacher-pin.json").unlink()
    lexicon = read_whole_lexicon(old / "class.signs")
    write_lexicon(edits.rename(lexicon, lexicon.signs[1].id, "bye"), old / "new.signs")
    with closing(Store(old)) as learners:
        remember_lexicon(learners, old / "new.signs")
    said = CliRunner().invoke(app, ["report"]).output
    assert "  bye: 0 of 2" in said and "goodbye: " not in said
