from random import Random

import pytest

from tutor.learning import statistics
from tutor.learning.drills import pair_steps, weaknesses
from tutor.learning.plans import Step
from tutor.learning.records import Task
from tutor.learning.session import Session
from tutor.lexicon.pack import read_lexicon
from tutor.model.feedback import Feedback, Hint, Parameter, Verdict
from tutor.model.message import Message


@pytest.fixture
def sam(learner):
    learner.open(read_lexicon())
    return learner


def test_a_confused_pair_is_shown_with_the_part_that_differs(sam):
    sam.sign("mother", "wrong", instead="father")
    sam.sign("father", "wrong", instead="mother")
    (pair,) = statistics.confusions(sam.course, 3)
    compare, *rest = pair_steps(sam.course, pair, Random(0), camera=True)
    words = dict(zip((compare.sign.gloss, compare.beside.gloss), compare.differences[0].words, strict=True))
    assert (pair.times, words) == (2, {"mother": "at the chin", "father": "at the forehead"})
    assert sorted(step.sign.gloss for step in rest if step.task is Task.RECALL) == ["father"] * 2 + ["mother"] * 2


def test_the_weakest_place_comes_from_hints_and_fades(sam):
    for gloss in ("mother", "water"):
        hint = Hint(Parameter.LOCATION, Message("height.up"))
        Session(sam.course, [Step(sam.course.by_gloss[gloss], Task.RECALL)]).record(
            Feedback(gloss, Verdict.CLOSE, hints=(hint,))
        )
    (weak,) = weaknesses(sam.course, 3)
    assert (weak.part, weak.value, weak.misses, len(weak.signs)) == ("place", "chin", 2, 4)
    assert {sign.gloss for sign in weak.signs[:2]} == {"mother", "water"}
    sam.sign("water", *["correct"] * 5)
    assert weaknesses(sam.course, 3) == []


def test_the_goal_counts_each_sign_once_a_day(learner):
    learner.sign("a", "correct", "correct")
    learner.sign("b", "close")
    assert statistics.signs_right_today(learner.course) == 1
    learner.wait(hours=2)
    assert statistics.signs_right_today(learner.course) == 0
