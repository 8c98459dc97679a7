from datetime import datetime, timedelta
from random import Random

import pytest

from tutor.learning import plans
from tutor.learning.course import Course
from tutor.learning.lesson_session import LessonSession
from tutor.learning.records import Profile, Task
from tutor.learning.session import Session
from tutor.learning.spelling import OWN_NAME, letters_read
from tutor.learning.store import Store
from tutor.lexicon.pack import read_lexicon
from tutor.model.feedback import Feedback, PartFeedback, Verdict
from tutor.model.letters import looks_like_an_alphabet
from tutor.model.lexicon import Sign

STARTER = read_lexicon()
MONDAY = datetime(2030, 1, 7, 12).astimezone()


@pytest.fixture
def records(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


def course_of(store, profile, days=0):
    store.save_profile(profile)
    return Course(store, profile, STARTER, lambda: MONDAY + timedelta(days))


def answer(course, sign, verdict, parts=()):
    Session(course, [plans.Step(sign, Task.RECALL)]).record(Feedback(sign.gloss, verdict, parts=tuple(parts)))


def test_a_letter_missed_in_a_word_is_due_tomorrow_however_well_it_was_known(records):
    sam = Profile("Sam")
    for day in (0, 1, 4, 20):
        answer(course_of(records, sam, day), STARTER.letters["A"], Verdict.CORRECT)
    assert not course_of(records, sam, 21).due_signs()
    parts = [
        PartFeedback("S", Verdict.CORRECT),
        PartFeedback("A", Verdict.WRONG, instead="E"),
        PartFeedback("M", Verdict.NOT_SEEN),
    ]
    answer(course_of(records, sam, 20), OWN_NAME, Verdict.CLOSE, parts)
    assert {sign.gloss for sign in course_of(records, sam, 21).due_signs()} == {"A", OWN_NAME.gloss}
    assert "SAM" not in repr(records.attempts(sam)).upper().replace("SAME", "")


def test_a_spelt_word_and_a_phrase_come_back_unless_they_cannot_be_judged(records):
    sam = Profile("Sam")
    for sign in (Sign.spelling("cat"), STARTER.meant("my name")):
        answer(course_of(records, sam), sign, Verdict.CORRECT)
    course = course_of(records, sam, 1)
    assert list(map(course.title_of, course.due_signs())) == ["my name is Sam", "C-A-T"]
    course.sees_fingers = False
    assert list(map(course.title_of, course.due_signs())) == ["my name is"]
    assert {step.task for step in plans.spelling_steps(course, True, Random(0))} == {Task.RECOGNISE}


@pytest.mark.parametrize(
    ("name", "first"), [("Zoë Ng", "Z-O-E"), ("Ng, Li", "L-I"), ("Learner", "Y-E-S"), ("李", "Y-E-S")]
)
def test_the_spelling_lesson_follows_the_alphabet_and_starts_with_the_learners_name(records, name, first):
    course = course_of(records, Profile(name))
    lesson = course.lessons[[own.name for own in course.lessons].index("Letters U to Z") + 1]
    assert course.title_of(LessonSession(course, lesson, True).step.sign) == first


def test_the_figures_speed_is_each_learners_own_and_goes_with_them(records):
    sam, kim = course_of(records, Profile("Sam")), course_of(records, Profile("Kim"))
    sam.own.prefer(spelling_speed=2.4)
    assert (sam.own.preferences.spelling_speed, kim.own.preferences.spelling_speed) == (2.4, 1)
    records.delete_profile(sam.profile)
    assert sam.profile.id.encode() not in records.path.read_bytes()


@pytest.mark.parametrize(
    ("typed", "missed"), [(" Hello ", ""), ("h e l l o", ""), ("helo", "L"), ("hallo", "E"), ("42", "HELLO")]
)
def test_a_typed_word_shows_which_letters_were_misread(typed, missed):
    parts, is_right = letters_read(Sign.spelling("hello"), typed, STARTER)
    assert ("".join(part.expected for part in parts if part.verdict != Verdict.CORRECT), is_right) == (
        missed,
        not missed,
    )


@pytest.mark.parametrize(
    ("glosses", "is_alphabet"),
    [("A B C", True), ("α β γ δ", True), ("I a you", False), ("y o a casa sol mar pan", False), ("水 火 山 人", False)],  # noqa: RUF001
)
def test_a_lesson_is_taken_for_the_alphabet_by_its_names(glosses, is_alphabet):
    assert looks_like_an_alphabet(glosses.split()) == is_alphabet
