"""Files as release f5c83f6 wrote them, which every later one must open whole. Never write them again.

The signs are three of the starter's templates, with a synthetic grey video. The learners are made up.
"""

import gzip
import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta, timezone
from io import BytesIO
from pathlib import Path

import pytest

from tests.classroom.synthetic import practise
from tutor.assessment.judge import Judge
from tutor.classroom.pin import Pin
from tutor.classroom.report import Score, class_report
from tutor.classroom.results_file import merge_results
from tutor.classroom.settings import KioskSettings, read_settings
from tutor.classroom.store import ClassStore
from tutor.editing.draft import Draft
from tutor.editing.importing import unfinished
from tutor.files import FIRST_STARTER_LESSONS
from tutor.learning.course import Course
from tutor.learning.database import Database
from tutor.learning.profile_file import import_profile
from tutor.learning.recovery import is_sound
from tutor.learning.store import Store
from tutor.lexicon.manifest import parts_of
from tutor.lexicon.pack import read_lexicon, read_whole_lexicon
from tutor.model.message import Message
from tutor.model.wording import SENTENCES
from tutor.video.reader import read_frames

FIRST = datetime(2026, 9, 1, 9, tzinfo=timezone(timedelta(hours=2)))
TOO_DARK = "It was too dark to see your hands. Turn on a light, or face a window."
ATTEMPTS = [
    ("hello", "copy", "correct", False, "", ""),
    ("hello", "recall", "correct", False, "", ""),
    ("goodbye", "recall", "not-seen", False, "", TOO_DARK),
    ("goodbye", "recall", "wrong", True, "hello", 'That looked like the sign for "hello".'),
    ("goodbye", "recognise", "wrong", False, "hello", ""),
    ("goodbye", "recall", "close", False, "", "Start higher."),
]


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(Path(__file__).with_name("f5c83f6"), tmp_path / "old")


def assert_whole(attempts):
    assert [
        (a.gloss, a.task, a.verdict, a.overridden, a.instead_gloss, str(a.hint or "")) for a in attempts
    ] == ATTEMPTS
    assert [a.time.isoformat() for a in attempts] == [(FIRST + timedelta(hours=12 * n)).isoformat() for n in range(6)]


def test_the_lexicon_and_its_draft_open_whole_and_judge(old):
    lexicon, draft = read_whole_lexicon(old / "class.signs"), Draft.open(old / "draft")
    assert draft.lexicon == lexicon
    assert [(request.paths, request.word) for request in unfinished(draft)] == [((Path("videos"),), "water")]
    assert (lexicon.name, lexicon.edited, lexicon.accepted) == ("Three signs", True, {"a finding"})
    assert lexicon.strictness == {"Lesson é": "strict"} and "WLASL" in lexicon.credit
    assert [(s.gloss, s.lesson, s.notes, s.approved, s.hidden, s.marks) for s in lexicon.signs] == [
        ("hello", "Lesson é", "First line\nsecond line", True, False, set()),
        ("goodbye", "Lesson é", "", False, False, {"nod", "brows"}),
        ("thank you", "", "", False, True, set()),
    ]
    takes = [take for sign in lexicon.signs for take in sign.examples]
    assert [(len(take.landmarks), take.takes) for take in takes] == [(32, 4), (35, 3), (42, 5)]
    assert (takes[0].variant, takes[0].credit, takes[0].source) == ("first", "A take's credit", "abc")
    assert len(list(read_frames(BytesIO(takes[0].video.read())))) == 32
    assert len([blob.read() for blob in parts_of(lexicon).values()]) == 8
    judge = Judge(lexicon.as_taught())
    assert [judge.judge(take.landmarks, "hello").verdict for take in takes[:2]] == ["correct", "wrong"]


@pytest.mark.parametrize("exported", [False, True])
def test_a_learner_keeps_every_attempt_and_due_day(old, exported):
    with closing(Store(None if exported else old)) as store:
        (profile,) = [import_profile(store, old / "profile.json")] if exported else store.profiles()
        assert profile.name == "Learner Ü"
        assert (profile.left_handed, profile.two_hands, profile.fingers, profile.head) == (True, True, False, False)
        assert store.setting("theme") == ("" if exported else "dark") and not store.notice()
        assert_whole(store.attempts(profile))
        course = Course(store, profile, read_whole_lexicon(old / "class.signs"), lambda: FIRST + timedelta(3))
        assert list(map(course.due_day, course.lexicon.signs)) == [date(2026, 9, 2), date(2026, 9, 4), None]


@pytest.mark.parametrize("exported", [False, True])
def test_a_class_keeps_its_report(old, exported):
    """Pupil A also practised at another kiosk, whose list spelt them "pupil a"."""
    with closing(ClassStore(None if exported else old)) as store:
        assert merge_results(store, old / "kiosk.results").new_attempts == (8 if exported else 0)
        assert merge_results(store, old / "other-kiosk.results").new_attempts == 0
        report = class_report(store)
        assert {(pupil.casefold(), sign): score for (pupil, sign), score in report.cells.items()} == {
            ("pupil a", "hello"): Score(1, 2, copied=1, copies=1),
            ("pupil a", "goodbye"): Score(0, 2, claims=1, unseen=1, copies=1),
            ("pupil c", "hello"): Score(0, 1),
        }
        assert sorted((hint.text, hint.times, hint.sign) for hint in report.hints) == [
            ("Left hand: straighten your index and middle fingers.", 1, "hello"),
            ("Start higher.", 1, "goodbye"),
            ('That looked like the sign for "goodbye".', 1, "hello"),
            ('That looked like the sign for "hello".', 1, "goodbye"),
        ]


def test_every_hint_becomes_a_code_with_its_words(old):
    written = {
        row[-1]: row[-2] for row in json.loads(gzip.decompress((old / "every-hint.results").read_bytes()))["attempts"]
    }
    with closing(ClassStore(None)) as store:
        merge_results(store, old / "every-hint.results")
        hints = {written[attempt.id]: attempt.hint for attempt in store.attempts(store.roster().pupils()[0].profile)}
    assert len(set(map(str, hints.values()))) == len(written) > 300
    assert [was for was, hint in hints.items() if str(hint) != was] == ["Nod as you sign: down, and up again."]
    never_hints = ("This sign needs", "The hands are graded", "Only ")  # They were shown, but not as hints.
    assert all((hint.code in SENTENCES) != was.startswith(never_hints) for was, hint in hints.items())
    assert hints["Right hand: finish lower, level with your chin."] == Message.of(
        "end-height.down-to", place="chin", side="right"
    )


def test_old_and_new_hints_count_together_after_a_rewording(old, monkeypatch):
    monkeypatch.setitem(SENTENCES, "start-height.up", "Begin further up.")
    with closing(ClassStore(old)) as store:
        practise(store, "Pupil B", "goodbye", "close", lexicon="Three signs", hint=Message("start-height.up"))
        assert merge_results(store, old / "kiosk.results").new_attempts == 0
        for report in (class_report(store), class_report(store, since=FIRST.date())):
            assert (report.hints[0].text, report.hints[0].times) == ("Begin further up.", 2)


def test_an_exported_profile_agrees_with_its_database(old):
    with closing(Store(old)) as store:
        assert_whole(store.attempts(import_profile(store, old / "profile.json")))


@pytest.mark.parametrize("name", ["progress.sqlite", "classroom.sqlite", "restored/progress.sqlite"])
def test_a_database_is_sound_before_and_after_its_upgrade_and_keeps_no_sentence(old, name):
    path = old / name
    assert is_sound(path)
    Database(path).close()
    assert is_sound(path) and not list(path.parent.glob("*damaged*"))
    with closing(sqlite3.connect(path)) as connection:
        assert not re.search("Start higher|too dark|looked like|was damaged", "".join(connection.iterdump()))


def test_an_old_backup_restores_a_damaged_database(old):
    (old / "progress.sqlite").rename(old / "progress.backup.sqlite")
    (old / "progress.sqlite").write_bytes(b"damaged" * 1000)
    with closing(Store(old)) as store:
        (profile,) = store.profiles()
        assert (profile.name, profile.fingers, profile.head) == ("Learner Ü", False, False)
        assert_whole(store.attempts(profile))


def test_a_notice_that_was_not_dismissed_is_still_shown(old):
    with closing(Store(old / "restored")) as store:
        assert "progress.damaged-ab3e8dcb.sqlite" in store.notice() and "2027-01-04" in store.notice()


@pytest.mark.parametrize("lesson", ["Numbers", "Doing", "Food"])
def test_a_kiosk_still_offers_each_starter_word_that_was_ticked(lesson):
    starter, ticked = read_lexicon(), json.loads(FIRST_STARTER_LESSONS.read_bytes())[lesson]
    settings = KioskSettings.model_validate_json(json.dumps({"lessons": {"Everyday ASL": [lesson]}}))
    settings.follow(starter)
    offered = {sign.id for own in settings.offered(starter) for sign in own.signs}
    assert offered >= set(ticked) and "hello" not in offered


def test_a_kiosk_keeps_its_list_lessons_and_pin(old):
    with closing(ClassStore(old)) as store:
        assert [(pupil.name, pupil.left_handed) for pupil in store.class_list()] == [("Pupil A", 0), ("Pupil B", 1)]
        assert "Pupil D" in [pupil.name for pupil in store.roster().pupils()]
        assert_whole(store.attempts(store.class_list()[0])[:6])
        store._database._await_backup()
        settings, lexicon = read_settings(store), read_whole_lexicon(old / "class.signs")
        assert [lesson.name for lesson in settings.offered(lexicon)] == ["Lesson é"]
        assert settings.idle_seconds == 120 and not store.notice()
    assert Pin(old).accepts("123456")
