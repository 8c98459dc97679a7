import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from research.starter.template import average, consensus
from tutor.errors import TutorError
from tutor.model.geometry import handshapes, length, runs
from tutor.model.landmarks import FINGERTIPS
from tutor.model.signing import DOMINANT, OTHER, USUAL_FACE
from tutor.signing.stroke import stroke_times

THUMB, INDEX = FINGERTIPS[:2]


@pytest.fixture(scope="module")
def stroke(forms):
    """(frames, 2, 21, 3) of the sign itself, in a word's taught template."""

    def of(gloss):
        template = average(forms[gloss][0])
        start, end = stroke_times(template)
        return template.hands[(template.times >= start) & (template.times <= end)]

    return of


@pytest.mark.parametrize(
    ("gloss", "straight"),
    [("one", "1000"), ("two", "1100"), ("five", "1111"), ("seven", "1101"), ("eight", "1011"), ("sorry", "0000")],
)
def test_fingers_stay_plainly_straight_or_bent(stroke, gloss, straight):
    reach = np.median(length(handshapes(stroke(gloss)[:, DOMINANT])[:, FINGERTIPS[1:]]), axis=0)
    is_straight = np.array([digit == "1" for digit in straight])
    assert (reach[is_straight] > 1.55).all() and (reach[~is_straight] < 1.35).all()


def test_a_wagging_finger_does_not_average_into_stillness(stroke):
    across = stroke("where")[:, DOMINANT, INDEX, 0]
    assert len(runs(np.diff(across) > 0.015)) >= 2
    assert np.ptp(across) > 0.15


def test_what_touches_stays_in_touch(stroke):
    tips = stroke("more")[:, :, FINGERTIPS, :2]
    assert length(tips[:, DOMINANT, :, None] - tips[:, OTHER, None]).min() < 0.05
    chin = USUAL_FACE[2] + (0, 0.09)
    assert length(stroke("mother")[:, DOMINANT, THUMB, :2] - chin).min() < 0.12


def test_the_right_hand_moves_even_where_the_base_hand_is_higher(stroke):
    travel = np.ptp(stroke("month")[:, :, INDEX, 1], axis=0)
    assert travel[DOMINANT] > 2 * travel[OTHER]


def test_one_handed_and_two_handed_forms_are_never_blended(forms):
    two_handed, one_handed = forms["good"]
    with pytest.raises(TutorError, match="not one form"):
        average([*two_handed, one_handed[0]])


@given(values=arrays(float, st.tuples(st.integers(3, 6), st.just(5), st.just(2)), elements=st.floats(-3, 3)))
def test_every_signer_counts_and_none_for_half(values):
    weights = consensus(values, np.linspace(0.2, 1, len(values)), tolerance=0.2)
    assert np.allclose(weights.sum(axis=0), 1)
    assert weights.min() > 0 and weights.max() < 0.451


def test_an_outlier_counts_for_little():
    values = np.array([0.0, 0.05, -0.05, 2.0])[:, None, None] * np.ones((1, 5, 1))
    assert consensus(values, np.ones(4), tolerance=0.2)[-1].max() < 0.01
