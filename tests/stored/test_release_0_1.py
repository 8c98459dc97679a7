"""Files as release 0.1 wrote them, which every later one must open whole. Never write them again.

The signs are three of the starter's templates, with a synthetic grey video. The learners are made up.
"""

import shutil
from contextlib import closing
from datetime import date, datetime, timedelta, timezone
from io import BytesIO
from pathlib import Path

import pytest

from tutor.assessment.judge import Judge
from tutor.classroom.pin import Pin
from tutor.classroom.report import CommonHint, Score, class_report
from tutor.classroom.results_file import merge_results
from tutor.classroom.settings import KioskSettings, read_settings
from tutor.classroom.store import ClassStore
from tutor.editing.draft import Draft
from tutor.learning.course import Course
from tutor.learning.profile_file import import_profile
from tutor.learning.store import Store
from tutor.lexicon.manifest import parts_of
from tutor.lexicon.pack import read_whole_lexicon
from tutor.video.reader import read_frames

FIRST = datetime(2026, 9, 1, 9, tzinfo=timezone(timedelta(hours=2)))
ATTEMPTS = [
    ("hello", "copy", "correct", False, "", ""),
    ("hello", "recall", "correct", False, "", ""),
    ("goodbye", "recall", "not-seen", False, "", ""),
    ("goodbye", "recall", "wrong", True, "", ""),
    ("goodbye", "recognise", "wrong", False, "hello", ""),
    ("goodbye", "recall", "close", False, "", "Start higher."),
]


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(Path(__file__).with_name("0.1"), tmp_path / "old")


def assert_whole(attempts):
    assert [(a.gloss, a.task, a.verdict, a.overridden, a.instead_gloss, a.hint_text) for a in attempts] == ATTEMPTS
    assert [a.time.isoformat() for a in attempts] == [(FIRST + timedelta(hours=12 * n)).isoformat() for n in range(6)]


def test_the_lexicon_and_its_draft_open_whole_and_judge(old):
    lexicon = read_whole_lexicon(old / "class.signs")
    assert Draft.open(old / "draft").lexicon == lexicon
    assert (lexicon.name, lexicon.edited, lexicon.accepted) == ("Three signs", True, {"a finding"})
    assert lexicon.strictness == {"Lesson é": "strict"} and "WLASL" in lexicon.credit
    assert [(s.gloss, s.lesson, s.notes, s.approved, s.hidden) for s in lexicon.signs] == [
        ("hello", "Lesson é", "First line\nsecond line", True, False),
        ("goodbye", "Lesson é", "", False, False),
        ("thank you", "", "", False, True),
    ]
    takes = [take for sign in lexicon.signs for take in sign.examples]
    assert [(len(take.landmarks), take.takes) for take in takes] == [(32, 4), (35, 3), (42, 5)]
    assert (takes[0].variant, takes[0].credit, takes[0].source) == ("first", "A take's credit", "abc")
    assert len(list(read_frames(BytesIO(takes[0].video.read())))) == 32
    assert len([blob.read() for blob in parts_of(lexicon).values()]) == 5
    judge = Judge(lexicon.as_taught(), "embedding")
    assert [judge.judge(take.landmarks, "hello").verdict for take in takes[:2]] == ["correct", "wrong"]


@pytest.mark.parametrize("exported", [False, True])
def test_a_learner_keeps_every_attempt_and_due_day(old, exported):
    with closing(Store(None if exported else old)) as store:
        (profile,) = [import_profile(store, old / "profile.json")] if exported else store.profiles()
        assert (profile.name, profile.left_handed, profile.two_hands, profile.fingers) == ("Learner Ü", 1, 1, 0)
        assert profile.head
        assert (store.setting("theme"), store.notice()) == ("" if exported else "dark", "")
        assert_whole(store.attempts(profile))
        course = Course(store, profile, read_whole_lexicon(old / "class.signs"), lambda: FIRST + timedelta(3))
        assert list(map(course.due_day, course.lexicon.signs)) == [date(2026, 9, 2), date(2026, 9, 4), None]


@pytest.mark.parametrize("exported", [False, True])
def test_a_class_keeps_its_report(old, exported):
    with closing(ClassStore(None if exported else old)) as store:
        assert merge_results(store, old / "kiosk.results").new_attempts == (6 if exported else 0)
        assert_whole(store.attempts(store.pupils()[0]))
        report = class_report(store)
        assert report.cells == {("Pupil A", "hello"): Score(2, 2), ("Pupil A", "goodbye"): Score(1, 3, 1, 1)}
        assert report.hints == [CommonHint("Start higher.", 1, "goodbye")]


def test_an_old_backup_restores_a_damaged_database(old):
    (old / "progress.sqlite").rename(old / "progress.backup.sqlite")
    (old / "progress.sqlite").write_bytes(b"damaged" * 1000)
    with closing(Store(old)) as store:
        (profile,) = store.profiles()
        assert (profile.name, profile.fingers, profile.head) == ("Learner Ü", False, True)
        assert_whole(store.attempts(profile))


def test_a_kiosk_keeps_its_list_lessons_and_pin(old):
    with closing(ClassStore(old)) as store:
        assert [pupil.name for pupil in store.class_list()] == ["Pupil A", "Pupil B"]
        store._database._await_backup()
        assert not store.notice()
        assert read_settings(store) == KioskSettings(lessons={"Three signs": ["Lesson é"]}, idle_seconds=120)
    assert Pin(old).accepts("123456")
