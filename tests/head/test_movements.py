"""The faces are real, and were labelled by a model that looked at them. `swinging` adds synthetic movement."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from benchmarks.head import glancing, swinging
from tutor.assessment.judge import Judge
from tutor.engines.engine import MEMBERS
from tutor.engines.graph.head_stream import head_vector
from tutor.head.movements import marks_made
from tutor.model.feedback import Parameter, Verdict
from tutor.model.lexicon import Example, Lexicon, Mark, Sign
from tutor.signing.ability import Ability
from tutor.signing.extract import extract_signing
from tutor.tracking.clips import ClipLoader
from tutor.tracking.trackers import DEFAULT_TRACKER

SHAKING, RAISING_BROWS, STILL = "38529", "32949", "66575"


@pytest.fixture(scope="module")
def tracked(video):
    loader = ClipLoader(DEFAULT_TRACKER, face=True)
    return cache(lambda clip: loader.load(video(clip)))


def made(clip):
    return marks_made(clip, extract_signing(clip))


def moving(clip, axis, degrees, swings, delay=0.0):
    return swinging(clip, axis, degrees, extract_signing(clip).times[0] + delay, 1, swings)


def test_real_faces(tracked):
    assert made(tracked(STILL)) == dict.fromkeys(Mark, False)
    assert made(tracked(SHAKING))[Mark.SHAKE] and not made(tracked(SHAKING))[Mark.NOD]
    assert made(tracked(RAISING_BROWS))[Mark.BROWS] and not made(tracked(RAISING_BROWS))[Mark.SHAKE]


@pytest.mark.parametrize("every", [1, 3], ids=["as filmed", "a slow camera"])
@pytest.mark.parametrize(
    ("axis", "degrees", "swings", "expected"),
    [
        ("y", 8, 2, {Mark.SHAKE}),
        ("y", 12, 1, {Mark.SHAKE}),
        ("x", 12, 1, {Mark.NOD}),
        ("x", 12, 2, {Mark.NOD}),
        ("y", 25, 0.5, set()),  # A glance aside.
        ("x", 25, 0.5, set()),  # Looking down, and staying so.
        ("y", 1, 2, set()),
    ],
)
def test_only_the_movement_that_was_made_is_found(tracked, axis, degrees, swings, expected, every):
    outcomes = made(moving(tracked(STILL), axis, degrees, swings)[::every])
    assert {mark for mark, outcome in outcomes.items() if outcome} == expected


@pytest.mark.parametrize("every", [1, 3], ids=["as filmed", "a slow camera"])
@pytest.mark.parametrize(("degrees", "stay", "lids"), [(25, 0.5, 1), (15, 0.3, 1), (20, 0, 0.6), (10, 0.1, 0.6)])
def test_a_glance_down_is_no_nod(tracked, degrees, stay, lids, every):
    clip = tracked(STILL)
    assert made(glancing(clip, degrees, extract_signing(clip).times[0], stay, lids)[::every])[Mark.NOD] is False


def test_a_quick_dip_is_a_nod_with_the_eyes_ahead_and_a_repeated_one_even_without(tracked):
    clip = tracked(STILL)
    start = extract_signing(clip).times[0]
    assert made(glancing(clip, 12, start, stay=0))[Mark.NOD]
    assert made(glancing(glancing(clip, 12, start, 0, lids=0.6), 12, start + 0.45, 0, lids=0.6))[Mark.NOD]


@pytest.mark.parametrize(
    ("clip", "nods"),
    [("64284", True), ("64292", True), ("13633", False), ("28109", False), ("14674", False)],
    ids=["yes", "another yes", "a head held down", "a deeper one", "hands that sweep past the chin"],
)
def test_real_nods_and_what_is_like_them(tracked, clip, nods):
    assert made(tracked(clip))[Mark.NOD] is nods


def test_a_nod_long_before_the_sign_is_not_part_of_it(tracked):
    clip = tracked(STILL)
    waiting = replace(clip[np.r_[[0] * 60, : len(clip)]], times=np.r_[np.arange(-60, 0) / 30, clip.times])
    assert made(moving(waiting, "x", 15, 1, delay=-1.5))[Mark.NOD] is False


def test_a_face_that_was_not_seen_says_nothing(tracked):
    clip = tracked(STILL)
    lost = clip.face.copy()
    lost[clip.times > extract_signing(clip).times[2]] = np.nan
    behind_a_hand = clip.face + (clip.hands[:, 1, 9] - clip.face[:, 168])[:, None]
    for face in (None, lost, behind_a_hand, np.zeros_like(lost)):
        assert made(replace(clip, face=face)) == dict.fromkeys(Mark)
    assert made(replace(clip, frame_wh=(160, 120)))[Mark.BROWS] is None


def test_a_missing_mark_makes_close_at_most_and_an_unseen_face_costs_nothing(tracked):
    clip, other = tracked(STILL), tracked(SHAKING)
    signs = (
        Sign("marked", (Example.of("a", clip),), marks=frozenset({Mark.NOD})),
        Sign("b", (Example.of("b", other),)),
    )
    judge = Judge(Lexicon("test", signs), "embedding")
    assert judge.needs_face and not Judge(Lexicon("test", signs[1:]), "embedding").needs_face

    def told(attempt, expected="marked"):
        feedback = judge.judge(attempt, expected)
        return feedback.verdict, [hint.parameter for hint in feedback.hints]

    assert told(moving(clip, "x", 12, 1)) == (Verdict.CORRECT, [])
    assert told(clip) == told(moving(clip, "y", 12, 2)) == (Verdict.CLOSE, [Parameter.EXPRESSION])
    assert told(clip, None) == (Verdict.CLOSE, [])
    assert told(replace(clip, face=None)) == (Verdict.CORRECT, [Parameter.VISIBILITY])
    assert told(moving(other, "x", 12, 1))[0] == Verdict.WRONG
    assert told(other, "b") == (Verdict.CORRECT, [])
    excusing = Judge(Lexicon("test", signs), ability=Ability(head=False))
    assert excusing.judge(clip, "marked").verdict == Verdict.CORRECT
    assert not excusing.needs_face and tuple(excusing.words.scorers) == MEMBERS


def test_the_head_stream_tells_a_shake_from_a_nod(tracked):
    def vector(clip):
        return head_vector(extract_signing(clip))

    clip = tracked(STILL)
    shake = vector(moving(clip, "y", 12, 1))
    assert shake @ vector(moving(clip, "y", 20, 1)) > 0.7 > 0.3 > abs(shake @ vector(moving(clip, "x", 12, 1)))
    assert not vector(replace(clip, face=None)).any()
