from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.takes import BOOK, DRINK, at_fps, in_body_frame, lexicon_of, padded, take, wlasl
from tutor.assessment.judge import Judge
from tutor.engines.engine import MEMBERS
from tutor.errors import TutorError
from tutor.evaluation.conditions import CONDITIONS, NON_SIGNS, left_handed
from tutor.evaluation.figures import Figures
from tutor.evaluation.run import run_conditions
from tutor.lexicon.pack import read_lexicon
from tutor.model.feedback import Parameter, Verdict
from tutor.model.geometry import as_right_hands, handshapes, with_handshapes
from tutor.model.landmarks import LEFT
from tutor.model.lexicon import Example, Lexicon, Sign, Strictness
from tutor.signing.ability import Ability
from tutor.signing.extract import signing_of

OTHER_BOOK, OTHER_DRINK = "07070", "17712"
UNFINISHED = ["raising and lowering", "the same, at a third of the speed", "a pose without its movement"]
TWO_ACCIDENTS = {"00623": "00625", "00624": "00626"}
"""Two forms of one word, each with another signer's take of it."""


@pytest.fixture(scope="module")
def under(episode):
    """Figures by condition. Those that are close to their bound get every attempt, and the others every second."""
    conditions = CONDITIONS | NON_SIGNS
    unfinished = {name: conditions.pop(name) for name in UNFINISHED}
    half = replace(episode, attempts=episode.attempts[::2])
    runs = [*run_conditions(half, conditions, "embedding"), *run_conditions(episode, unfinished, "embedding")]
    return {name: Figures.of(outcomes) for name, outcomes in runs}


@pytest.fixture(scope="module")
def small(data):
    return Judge(lexicon_of(data, {"book": [BOOK], "drink": [DRINK], "accident": list(TWO_ACCIDENTS)}))


@pytest.fixture(scope="module")
def starter():
    return Judge(read_lexicon())


def test_one_example_passes_most_right_attempts_and_few_other_signs(under):
    assert under["as recorded"].right_accepted.percent > 70
    assert under["as recorded"].others_accepted.percent < 1


@pytest.mark.parametrize("condition", list(CONDITIONS)[1:])
def test_ranking_and_honesty_hold_under_what_learners_do(under, condition):
    allowed_drop = 20 if condition == "close-up" else 9
    top3 = {name: under[name].rankings["embedding"].top3.percent for name in ("as recorded", condition)}
    assert top3[condition] > top3["as recorded"] - allowed_drop
    assert under[condition].others_accepted.percent < 1


@pytest.mark.parametrize("non_sign", NON_SIGNS)
def test_what_is_no_sign_is_not_praised(under, non_sign):
    assert under[non_sign].others_accepted.percent <= 0.5


@pytest.mark.parametrize("unfinished", UNFINISHED)
def test_an_unfinished_sign_is_seldom_praised(data, small, under, unfinished):
    assert under[unfinished].right_accepted.percent < 12
    feedback = small.judge(NON_SIGNS[unfinished](take(data, BOOK), None), "book")
    assert feedback.verdict != Verdict.CORRECT and "whole movement" in feedback.hints[0].text


def test_a_held_pose_passes_where_the_example_is_one(data):
    first, second = (NON_SIGNS["a pose without its movement"](take(data, clip), None) for clip in (BOOK, OTHER_BOOK))
    judge = Judge(Lexicon("held", (Sign("pose", (Example.of("first", first),)),)), "embedding")
    assert judge.judge(first, "pose").verdict == Verdict.CORRECT
    assert judge.words.grader.grade(judge.judge(second, "pose").signing, 0).failed == []


def test_a_quick_sign_is_not_taken_for_an_unfinished_one(data, small):
    clip = take(data, OTHER_BOOK)
    assert small.judge(replace(clip, times=clip.times * 0.35), "book").verdict == Verdict.CORRECT


@given(which=st.integers(0, 60), scale=st.floats(0.4, 2), shift=st.floats(-0.3, 0.3), mirror=st.booleans())
def test_feedback_is_the_same_for_any_distance_place_or_hand(judge, episode, which, scale, shift, mirror):
    attempt = episode.attempts[which]
    clip = attempt.clip.landmarks
    moved = replace(clip, hands=clip.hands * scale + (shift, shift, 0), body=clip.body * scale + (shift, shift, 0))
    plain, altered = (judge.judge(c, attempt.expected) for c in (clip, left_handed(moved) if mirror else moved))
    assert (altered.verdict, altered.top[0].gloss) == (plain.verdict, plain.top[0].gloss)


@given(fps=st.integers(10, 60), before=st.integers(0, 90), after=st.integers(0, 90))
def test_frame_rate_and_waiting_do_not_change_a_verdict(data, small, fps, before, after):
    clip = at_fps(padded(take(data, OTHER_BOOK), before, after), fps)
    assert [small.judge(clip, word).verdict for word in ("book", "drink")] == [Verdict.CORRECT, Verdict.WRONG]


def test_the_verdict_is_as_strict_with_one_sign_as_with_forty(judge, episode):
    sign = episode.lexicon.signs[0]
    alone = Judge(Lexicon("one", (sign,)))
    clips = [attempt.clip.landmarks for attempt in episode.attempts[:40]]
    verdicts = [alone.judge(clip, sign.gloss).verdict for clip in clips]
    assert verdicts == [judge.judge(clip, sign.gloss).verdict for clip in clips]
    assert verdicts.count(Verdict.WRONG) > 30


def test_a_stricter_lesson_passes_fewer_attempts(judge, episode):
    def passed(strictness):
        lesson = Judge(replace(judge.lexicon, strictness={"": strictness}), "embedding")
        return sum(
            lesson.judge(a.clip.landmarks, a.expected).verdict == Verdict.CORRECT for a in episode.attempts[:100:2]
        )

    assert passed(Strictness.GENTLE) > passed(Strictness.STANDARD) > passed(Strictness.STRICT) > 0


def test_each_of_a_teachers_variants_passes(data, small):
    assert [small.judge(take(data, c), "accident").verdict for c in TWO_ACCIDENTS.values()] == [Verdict.CORRECT] * 2


def test_two_words_that_share_a_form_both_pass(data):
    """A teacher films the same sign twice, under two words."""
    judge = Judge(lexicon_of(data, {"first": ["00625"], "second": ["00627"], "drink": [DRINK]}))
    for attempt in ("00625", "00628"):
        assert [judge.judge(take(data, attempt), word).verdict for word in ("first", "second")] == [Verdict.CORRECT] * 2
    assert judge.lookalikes("first", 3) == ["drink"]


def test_copying_any_guide_of_the_starter_exactly_is_correct(starter):
    signs = starter.lexicon.words.signs
    guides = [(place, signing_of(guide)) for place, sign in enumerate(signs) for guide in sign.examples]
    assert [signs[place].gloss for place, guide in guides if not starter.words.grader.passes(guide, place)] == []
    letters = starter.lexicon.letters
    assert {starter.judge(sign.examples[0].landmarks, name).verdict for name, sign in letters.items()} == {
        Verdict.CORRECT
    }


@pytest.mark.parametrize("pair", [("sister", "brother"), ("man", "woman"), ("son", "daughter")])
def test_the_starters_neighbours_do_not_pass_for_each_other(starter, pair):
    for signed, expected in (pair, pair[::-1]):
        guide = starter.lexicon.signs[starter.lexicon.index_of(signed)].examples[0].landmarks
        assert starter.judge(guide, signed).verdict == Verdict.CORRECT
        assert starter.judge(guide, expected).verdict != Verdict.CORRECT


def test_another_sign_is_named_and_the_runners_up_are_implausible(data, small):
    feedback = small.judge(take(data, OTHER_DRINK), "book")
    assert (feedback.verdict, feedback.instead) == (Verdict.WRONG, "drink")
    assert [(hint.parameter, "drink" in hint.text) for hint in feedback.hints] == [(Parameter.SIGN, True)]
    assert [candidate.plausible for candidate in feedback.top] == [True, False, False]
    assert set(feedback.engines) == set(MEMBERS)


def test_unseen_hands_are_not_wrong(data, small):
    clip = take(data, BOOK)
    feedback = small.judge(replace(clip, hands=clip.hands * np.nan), "book")
    assert (feedback.verdict, feedback.top, feedback.cause) == (Verdict.NOT_SEEN, (), "out-of-picture")


def test_an_expected_word_is_found_as_people_type_it(data):
    lexicon = Lexicon("x", tuple(Sign(gloss, (wlasl(data)[BOOK].example,)) for gloss in ("Café", "May", "may")))
    assert [lexicon.index_of(word) for word in (" cafe\u0301 ", "May", "may")] == [0, 1, 2]
    with pytest.raises(TutorError, match='Did you mean "May" or "may"'):
        lexicon.index_of("MAY")


def one_handed(hands):
    hands[:, LEFT] = np.nan
    return hands


def stiff(hands):
    right = as_right_hands(hands[:, ::-1])
    fist = handshapes(right[~np.isnan(right[:, 0, 0, 0]), 0][0]) * (1, 0.6, 1)
    fist[[0, 5, 9, 13, 17]] = np.nan
    changed = with_handshapes(right, np.where(np.isnan(fist), handshapes(right), fist))
    return as_right_hands(changed)[:, ::-1]


@pytest.mark.parametrize(
    ("ability", "limit"), [(Ability(two_hands=False), one_handed), (Ability(fingers=False), stiff)]
)
def test_a_learner_is_judged_on_what_their_hands_can_do(data, small, ability, limit):
    clip = in_body_frame(take(data, BOOK), limit)
    adapted = Judge(small.lexicon, ability=ability)
    assert small.judge(clip, "book").verdict != Verdict.CORRECT
    assert adapted.judge(clip, "book").verdict == Verdict.CORRECT
    assert adapted.judge(clip, "drink").verdict == Verdict.WRONG


def test_the_replay_keeps_a_slow_attempt_in_step_with_the_reference(data, small):
    slow = CONDITIONS["slow and hesitant"](take(data, DRINK), np.random.default_rng(0))
    replay = small.judge(slow, "drink").replay
    assert replay.attempt.shape == replay.reference.shape
    assert np.nanmedian(np.abs(replay.attempt - replay.reference)[..., :2]) < 0.02
