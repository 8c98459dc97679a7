from contextlib import closing
from dataclasses import replace

import pytest

from tutor.editing import edits
from tutor.learning.course import Course
from tutor.learning.lesson_session import LessonSession
from tutor.learning.records import Task
from tutor.learning.store import Store
from tutor.model.feedback import Feedback, Verdict
from tutor.model.lexicon import Lexicon, Sign


def sit(course, steps, camera=True):
    session = LessonSession(course, course.next_lesson(), camera)
    for _ in range(steps):
        if session.step.task is not Task.WATCH:
            session.record(Feedback(session.step.sign.gloss, Verdict.CORRECT))
        session.advance()
    return session


def left(session):
    return " ".join(f"{step.task}:{step.sign.gloss}" for step in session.steps[session.position :])


@pytest.mark.parametrize("steps", range(1, 15))
def test_a_lesson_continues_at_any_step_after_a_restart_and_sums_up_the_whole(learner, store, steps):
    expected = left(sit(learner.course, steps))
    store.close()
    with closing(Store(store.path.parent)) as again:
        course = Course(again, learner.profile, learner.course.lexicon, learner.course.now)
        assert left(sit(course, 0)) == expected
        assert [verdict for _, verdict in sit(course, 15 - steps).results()] == [Verdict.CORRECT] * 5
        assert left(sit(course, 0)) == "watch:f copy:f watch:g copy:g recall:f recall:g"


def test_a_lesson_whose_signs_are_all_copied_is_still_next_even_after_a_kill(learner, store):
    learner.open(lexicon := replace(learner.course.lexicon, signs=learner.course.lexicon.signs[2:]))
    sit(learner.course, 9).record(Feedback("g", Verdict.CORRECT))
    with closing(Store(store.path.parent)) as again:
        course = Course(again, learner.profile, lexicon)
        assert left(sit(course, 0)) == "recall:c recall:d recall:e recall:f recall:g"


def test_it_continues_without_the_camera_and_in_an_edited_or_rebuilt_lexicon(learner):
    sit(learner.course, 11)
    assert left(sit(learner.course, 0, camera=False)) == "recognise:b recognise:c recognise:d recognise:e"
    lexicon = learner.course.lexicon
    learner.open(edits.rename_lesson(edits.remove(lexicon, {lexicon.signs[2].id}), "One", "First"))
    assert left(sit(learner.course, 0)) == "recall:b recall:d recall:e"
    learner.open(Lexicon(lexicon.name, tuple(Sign(sign.gloss, (), sign.lesson) for sign in lexicon.signs)))
    assert left(sit(learner.course, 0)) == "recall:b recall:c recall:d recall:e"


def test_a_joined_sign_keeps_the_history_of_both(learner):
    learner.sign("a", "correct")
    learner.open(edits.rename(learner.course.lexicon, learner.course.by_gloss["a"].id, "b"))
    assert learner.course.is_learnt(learner.course.by_gloss["b"])
