from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tutor.model.geometry import palm_centres
from tutor.model.signing import DOMINANT, Signing
from tutor.signing.stroke import stroke_of, stroke_times, with_stroke_marked

MOTHER, SCHOOL = "36605", "49599"


def test_the_stroke_leaves_out_the_way_up_and_down(signing):
    mother = signing(MOTHER)
    assert palm_centres(mother.hands)[[0, -1], DOMINANT, 1].min() > 0.2
    assert palm_centres(stroke_of(mother).hands)[:, DOMINANT, 1].max() < 0


@given(first=st.integers(0, 9), last=st.integers(10, 19))
def test_a_templates_stroke_is_where_it_was_marked(signing, first, last):
    hands = signing(MOTHER).sampled(20)
    marked = with_stroke_marked(hands, first, last)
    start, end = stroke_times(Signing(np.arange(len(marked), dtype=float), marked, takes=3))
    assert np.array_equal(marked[[int(start), int(end)]], hands[[first, last]], equal_nan=True)


def test_a_template_is_shown_right_handed_even_where_it_was_extracted_flipped(signing):
    template = replace(signing(SCHOOL), takes=3, mirrored=False)
    assert np.allclose(stroke_of(template.flipped()).hands, stroke_of(template).hands, atol=1e-5, equal_nan=True)
