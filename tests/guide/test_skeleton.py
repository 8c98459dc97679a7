import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.guide.skeleton import (
    BONE_LENGTHS,
    FOREARM,
    RESTING_HANDS,
    SHOULDER_JOINTS,
    UPPER_ARM,
    bones_of,
    elbows,
    placed_like,
    steady,
    with_resting_hands,
)
from tutor.model.geometry import handshapes, length
from tutor.model.landmarks import FINGERTIPS, WRIST
from tutor.model.signing import DOMINANT, OTHER, flip_hands

MOTHER, SCHOOL, SORRY = "36605", "49599", "53365"


@pytest.mark.parametrize("clip", [MOTHER, SCHOOL, SORRY])
def test_bones_keep_one_length_and_fingertips_their_place(signing, clip):
    seen = with_resting_hands(signing(clip).hands)
    steadied = steady(seen)
    assert length(bones_of(seen[:, DOMINANT])).std(axis=0).max() > 0.005
    assert np.allclose(length(bones_of(steadied)), BONE_LENGTHS, atol=1e-3)
    assert np.median(length((steadied - seen)[:, DOMINANT][:, FINGERTIPS, :2])) < 0.05


def test_a_fist_seen_from_behind_folds_towards_its_palm(pose):
    fist = steady(with_resting_hands(pose(SORRY)))[DOMINANT]
    assert (handshapes(fist)[[6, 10, 14, 18], 2] > 0.1).all()


def test_left_and_right_hands_are_treated_alike(pose):
    hands = pose(SCHOOL)
    assert np.allclose(steady(flip_hands(hands)), flip_hands(steady(hands)), atol=1e-4)


def test_a_smaller_hand_still_touches_the_chin(pose):
    hands = with_resting_hands(pose(MOTHER))
    placed = placed_like(hands * 0.7, hands[..., :2])
    errors = length((placed - hands)[DOMINANT, :, :2])
    assert errors[FINGERTIPS[0]] < 0.6 * errors[WRIST]


@given(x=st.floats(-1.2, 0.3), y=st.floats(-0.8, 1.0))
def test_an_arm_keeps_its_lengths_wherever_it_reaches(x, y):
    hands = RESTING_HANDS.copy()
    hands[DOMINANT] += (x, y, 0) - hands[DOMINANT, WRIST]
    hands[OTHER, :, 0] += 3  # Too far away for the elbow to stand on.
    elbow = elbows(hands)[DOMINANT]
    assert length(elbow - SHOULDER_JOINTS[DOMINANT]) == pytest.approx(UPPER_ARM, abs=1e-3)
    assert length((elbow - hands[DOMINANT, WRIST])[:2]) <= FOREARM + 1e-3
