"""What must not change a verdict, over many real attempts."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.takes import at_fps, padded, wlasl
from tutor.evaluation.conditions import left_handed
from tutor.model.feedback import Verdict
from tutor.model.landmarks import found
from tutor.signing.extract import find_signings


def with_slips(clip, rng):
    """A few frames get their sides swapped, or one hand as both."""
    hands, slip = clip.hands.copy(), rng.random(len(clip))
    hands[slip < 0.1] = hands[slip < 0.1, ::-1]
    hands[slip > 0.9] = hands[slip > 0.9][:, [rng.integers(2)]] * 1.002
    return replace(clip, hands=hands)


def with_empty_frames(clip, before, after):
    longer = padded(clip, before, after)
    longer.hands[:before] = longer.hands[before + len(clip) :] = np.nan
    return longer


@settings(max_examples=150)
@given(which=st.integers(0, 8000), seed=st.integers(0, 100))
def test_a_mirror_gives_the_very_same_sign_whatever_the_tracker_got_wrong(data, which, seed):
    clip = with_slips(list(wlasl(data).values())[which].landmarks, np.random.default_rng(seed))
    for right, left in zip(find_signings(clip), find_signings(left_handed(clip)), strict=True):
        np.testing.assert_allclose(left.hands, right.hands, atol=1e-3)


@given(
    which=st.integers(0, 100),
    scale=st.floats(0.3, 3),
    shift=st.tuples(st.floats(-0.5, 0.5), st.floats(-0.5, 0.5)),
    start=st.floats(0, 1000),
)
def test_mirror_scale_shift_and_clock_together_change_neither_verdict_nor_hint(
    judge, episode, which, scale, shift, start
):
    attempt = episode.attempts[which]
    clip, by = attempt.clip.landmarks, np.array([*shift, 0])
    moved = left_handed(
        replace(clip, times=clip.times + start, hands=clip.hands * scale + by, body=clip.body * scale + by)
    )
    plain, altered = (judge.judge(each, attempt.expected) for each in (clip, moved))
    assert altered.verdict == plain.verdict
    assert [hint.parameter for hint in altered.hints] == [hint.parameter for hint in plain.hints]


@given(which=st.integers(0, 100), before=st.integers(0, 90), after=st.integers(0, 90))
def test_waiting_with_the_hands_out_of_view_changes_no_verdict(judge, episode, which, before, after):
    attempt = [a for a in episode.attempts if not found(a.clip.landmarks.hands[[0, -1]]).any()][which // 2]
    clip = attempt.clip.landmarks
    plain, waited = (judge.judge(each, attempt.expected) for each in (clip, with_empty_frames(clip, before, after)))
    assert waited.verdict == plain.verdict


def test_twice_the_frame_rate_changes_no_verdict(judge, episode):
    for attempt in episode.attempts[:60:2]:
        clip = attempt.clip.landmarks
        plain, fast = (judge.judge(each, attempt.expected) for each in (clip, at_fps(clip, 60)))
        assert fast.verdict == plain.verdict


@pytest.mark.parametrize("fps", [15, 24])
def test_a_lower_frame_rate_moves_only_verdicts_that_were_on_the_edge(judge, episode, fps):
    """Other frames are other measurements, so a few cross a threshold. None goes from wrong to correct, or back."""
    pairs = [
        {judge.judge(clip, a.expected).verdict for clip in (a.clip.landmarks, at_fps(a.clip.landmarks, fps))}
        for a in episode.attempts[:30]
    ]
    assert sum(len(pair) > 1 for pair in pairs) <= 3
    assert {Verdict.CORRECT, Verdict.WRONG} not in pairs
