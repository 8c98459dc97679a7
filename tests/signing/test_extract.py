from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.takes import BOOK, DRINK, at_fps, in_body_frame, padded, resting_at, take
from tutor.evaluation import conditions
from tutor.model.cause import Cause
from tutor.model.geometry import palm_centres
from tutor.model.landmarks import LEFT, RIGHT, found
from tutor.model.signing import DOMINANT, OTHER
from tutor.signing.extract import extract_signing, find_signings
from tutor.signing.unseen import NotSeenError

RNG = np.random.default_rng(0)


@given(scale=st.floats(0.3, 2), x=st.floats(-0.5, 0.5), y=st.floats(-0.5, 0.5), tilt=st.floats(-0.4, 0.4))
def test_distance_place_and_tilt_do_not_matter(data, scale, x, y, tilt):
    clip = take(data, BOOK)
    turn = scale * np.array([(np.cos(tilt), np.sin(tilt), 0), (-np.sin(tilt), np.cos(tilt), 0), (0, 0, 1)])
    moved = replace(clip, hands=clip.hands @ turn + (x, y, 0), body=clip.body @ turn + (x, y, 0))
    np.testing.assert_allclose(extract_signing(moved).hands, extract_signing(clip).hands, atol=1e-4)


@pytest.mark.parametrize("name", [DRINK, BOOK])
def test_a_left_hander_gives_the_same_sign(data, name):
    right, left = extract_signing(take(data, name)), extract_signing(conditions.left_handed(take(data, name)))
    assert left.mirrored != right.mirrored
    np.testing.assert_allclose(left.hands, right.hands, atol=1e-4)


@pytest.mark.parametrize("height", [0.85, 1.05, 1.4])
def test_hands_that_rest_in_view_are_not_part_of_the_sign(data, height):
    clip = padded(take(data, DRINK), 15, 15)
    plain, resting = extract_signing(clip), extract_signing(resting_at(clip, height))
    assert resting.other_hand_share == 0
    assert resting.times[[0, -1]] == pytest.approx(plain.times[[0, -1]], abs=0.15)


def test_a_short_gap_is_interpolated(data):
    clip = take(data, DRINK)
    whole = extract_signing(clip)
    middle = np.searchsorted(clip.times, whole.times[len(whole) // 2])
    hands = clip.hands.copy()
    hands[middle : middle + 5] = np.nan
    mended = extract_signing(replace(clip, hands=hands))
    assert found(mended.hands)[:, DOMINANT].all()
    assert mended.seen_share < whole.seen_share
    np.testing.assert_allclose(palm_centres(mended.hands), palm_centres(whole.hands), atol=0.05)


@pytest.mark.parametrize("keep_true_side", [False, True], ids=["swapped", "found as both"])
def test_a_hand_given_to_the_wrong_side_is_given_back(data, keep_true_side):
    clip = take(data, DRINK)
    whole = extract_signing(clip)
    start = np.searchsorted(clip.times, whole.times[len(whole) // 2])
    slip = slice(start, start + (8 if keep_true_side else 2))
    hands = clip.hands.copy()
    hands[slip, LEFT] = clip.hands[slip, RIGHT]
    hands[slip, RIGHT] = clip.hands[slip, RIGHT] if keep_true_side else np.nan
    mended = extract_signing(replace(clip, hands=hands))
    assert not found(mended.hands)[:, OTHER].any()
    np.testing.assert_allclose(mended.hands, whole.hands, atol=1e-5)


def test_a_sign_shown_twice_is_found_twice_and_judged_once(data):
    once = padded(take(data, BOOK), 5, 5)
    twice = conditions.shown_twice(once, RNG)
    assert len(find_signings(twice)) == 2
    assert extract_signing(twice).duration == pytest.approx(extract_signing(once).duration)


def test_a_held_letter_is_a_sign(data):
    clip = take(data, DRINK)
    highest = np.nanargmin(clip.hands[:, RIGHT, 0, 1])
    held = replace(clip[np.full(45, highest)], times=np.arange(45) / 30)
    assert extract_signing(held).duration > 1.3


@pytest.mark.parametrize("fps", [10, 24, 60])
def test_the_frame_rate_does_not_move_the_cut(data, fps):
    clip = take(data, BOOK)
    assert extract_signing(at_fps(clip, fps)).times[[0, -1]] == pytest.approx(
        extract_signing(clip).times[[0, -1]], abs=0.2
    )


def no_hands(clip):
    return replace(clip, hands=clip.hands * np.nan)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda clip: replace(no_hands(clip), body=clip.body * np.nan), Cause.NOBODY),
        (lambda clip: replace(no_hands(clip), brightness=0.04), Cause.TOO_DARK),
        (lambda clip: replace(no_hands(clip), body=clip.body / 5), Cause.TOO_FAR),
        (no_hands, Cause.OUT_OF_PICTURE),
        (lambda clip: resting_at(clip, 0.9)[:1], Cause.NO_SIGN),
        (lambda clip: padded(resting_at(clip, 0.9)[:1], 0, 60), Cause.NO_SIGN),
        (lambda clip: in_body_frame(resting_at(clip, 0.9), lambda hands: hands + np.array([0, 2.5, 0])), Cause.NO_SIGN),
    ],
)
def test_an_unseen_sign_says_why(data, change, cause):
    with pytest.raises(NotSeenError) as unseen:
        extract_signing(change(take(data, DRINK)))
    assert unseen.value.cause == cause
