from dataclasses import replace
from random import Random

import pytest

from tutor.learning import plans, statistics
from tutor.learning.lessons import lessons_of
from tutor.learning.records import Task
from tutor.learning.session import Session
from tutor.learning.statistics import Tally
from tutor.model.feedback import Verdict
from tutor.model.lexicon import Lexicon, Sign


def spelt(steps):
    return " ".join(f"{step.task}:{step.sign.gloss}" for step in steps)


def test_history_survives_a_renaming_and_a_rebuild_but_stays_out_of_other_lexicons(learner):
    learner.sign("a", "correct")
    lexicon = learner.course.lexicon
    for signs, name, learnt in (
        ((replace(lexicon.signs[0], gloss="renamed"), Sign("a", ())), "Test", ["renamed"]),
        ((Sign("b", ()), Sign("a", ())), "Test", ["a"]),
        ((Sign("a", ()),), "Another language", []),
    ):
        learner.open(Lexicon(name, signs))
        assert [sign.gloss for sign in signs if learner.course.is_learnt(sign)] == learnt


def test_a_lesson_is_watched_copied_and_then_recalled(learner):
    lesson = learner.course.lessons[1]
    assert spelt(plans.lesson_steps(learner.course, lesson, True)) == "watch:h copy:h watch:i copy:i recall:h recall:i"
    assert spelt(plans.lesson_steps(learner.course, lesson, False)) == "watch:h watch:i recognise:h recognise:i"


def test_missed_signs_do_not_hold_up_the_course(learner):
    course = learner.course
    for gloss in "abcde":
        learner.sign(gloss, "correct" if gloss == "a" else "wrong")
    steps = plans.lesson_steps(course, course.next_lesson(), True)
    assert spelt(steps).endswith("recall:f recall:g recall:b recall:c recall:d")
    learner.sign("f", "wrong")
    learner.sign("g", "wrong")
    assert course.next_lesson().name == "Two"


@pytest.mark.parametrize(("count", "sizes"), [(1, [1]), (41, [20, 20, 1]), (2000, [20] * 100)])
def test_signs_without_a_lesson_come_in_small_ones(count, sizes):
    lessons = lessons_of(Lexicon("Test", tuple(Sign(str(index), ()) for index in range(count))))
    assert [len(lesson.signs) for lesson in lessons] == sizes
    assert lessons[0].name == ("0" if count == 1 else "0 … 19")


def test_a_quiz_keeps_to_signs_already_met(learner):
    learner.sign("h", "wrong")
    assert spelt(plans.quiz_steps(learner.course, False, Random(0))) == "recognise:h"
    learner.open(Lexicon("One word", (Sign("a", ()),)))
    assert plans.quiz_steps(learner.course, False, Random(0)) == []


def test_the_right_choice_can_be_anywhere():
    offers = [plans.choices(Sign("a", ()), list("bcdef"), Random(seed)) for seed in range(30)]
    assert {offer.index("a") for offer in offers} == {0, 1, 2, 3}
    assert all(sorted(offer) == list("abcd") for offer in offers)


def test_three_misses_offer_to_move_on(learner):
    assert not learner.sign("a", "wrong", "close").stuck
    assert learner.sign("a", "wrong", "close", "wrong").stuck
    assert not learner.sign("a", "wrong", "close", "correct").stuck


def test_asking_to_see_a_sign_is_a_lapse_and_copying_does_not_undo_it(learner):
    sign = learner.course.by_gloss["a"]
    session = Session(learner.course, [plans.Step(sign, Task.RECALL)])
    session.reveal()
    assert session.step.task is Task.COPY
    session.choose("a")
    assert session.results() == [(sign, Verdict.WRONG)]
    assert not learner.course.is_learnt(sign)


def test_a_streak_lasts_until_a_whole_day_is_missed(learner):
    streaks = []
    for verdicts in (["correct"], ["wrong"], [], ["not-seen"], ["correct"]):
        learner.sign("a", *verdicts)
        streaks.append(statistics.streak(learner.course))
        learner.wait(days=1)
    assert streaks == [1, 2, 2, 0, 1]


def test_statistics_leave_out_what_was_not_seen_or_was_overridden(learner):
    course = learner.course
    learner.sign("a", "wrong", "wrong", instead="b")
    learner.sign("c", "close", "correct")
    learner.sign("d", "not-seen")
    learner.sign("e", "wrong", instead="b").override()
    weakest = [(sign.gloss, tally) for sign, tally in statistics.weakest_signs(course, 5)]
    assert weakest == [("a", Tally(0, 2)), ("c", Tally(1, 2))]
    assert [(c.asked.gloss, c.given.gloss, c.times) for c in statistics.confusions(course, 5)] == [("a", "b", 2)]
    assert list(statistics.daily_tallies(course, 2).values()) == [Tally(0, 0), Tally(2, 5)]
