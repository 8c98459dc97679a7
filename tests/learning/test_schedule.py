from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from tutor.learning.records import Attempt, Task
from tutor.learning.schedule import due_day
from tutor.model.feedback import Verdict


def test_a_new_sign_is_due_on_the_learners_next_day(learner):
    learner.sign("a", "correct")
    learner.sign("b", "correct", task=Task.COPY)
    learner.sign("c", "correct", task=Task.RECOGNISE)
    assert learner.course.due_signs() == []
    learner.wait(hours=2)
    assert [sign.gloss for sign in learner.course.due_signs()] == ["a", "b"]


def test_the_first_verdict_of_the_day_grades_the_review(learner):
    for _ in range(3):
        for gloss in "abcde":
            learner.sign(gloss, "correct")
        learner.wait(days=learner.days_until_due("a"))
    learner.sign("a", "correct")
    learner.sign("b", "close")
    learner.sign("c", "wrong", "correct")
    learner.sign("d", "not-seen", "correct")
    learner.sign("e", "wrong").override()
    good, hard, again, unseen_first, overridden = map(learner.days_until_due, "abcde")
    assert good > hard > again == 1
    assert good == unseen_first == overridden


@given(st.lists(st.tuples(st.integers(0, 2000), st.sampled_from(Task), st.sampled_from(Verdict)), max_size=15))
def test_not_seen_changes_nothing_and_a_graded_sign_is_due_later(history):
    start = datetime(2027, 1, 1, tzinfo=UTC)
    attempts = [
        Attempt("p", start + timedelta(hours=hours), "l", "L", "s", "a", task, verdict)
        for hours, task, verdict in sorted(history)
    ]
    seen = [attempt for attempt in attempts if attempt.verdict is not Verdict.NOT_SEEN]
    assert due_day(attempts) == due_day(seen)
    assert all(due_day(attempts) > attempt.day for attempt in seen if attempt.task is Task.RECALL)


def test_a_day_with_the_clock_years_ahead_puts_no_review_off(learner):
    learner.sign("a", "correct")
    learner.wait(days=3000)
    learner.sign("a", "correct")
    learner.sign("h", "correct")
    learner.wait(days=-2999)
    learner.sign("b", "wrong")
    learner.open(learner.course.lexicon)
    assert [sign.gloss for sign in learner.course.due_signs()] == ["a", "h"]
    assert learner.course.next_lesson().name == "One"
    learner.sign("h", "correct")
    assert learner.days_until_due("h") == 1


def test_a_day_with_the_clock_years_behind_does_not_pass_for_years_of_remembering(learner):
    learner.wait(days=-9000)
    learner.sign("a", "correct")
    learner.wait(days=9000)
    for _ in range(3):
        for gloss in "ab":
            learner.sign(gloss, "correct")
        assert learner.days_until_due("a") == learner.days_until_due("b")
        learner.wait(days=learner.days_until_due("b"))
