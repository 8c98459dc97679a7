from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.guide.animation import guide_poses
from tutor.guide.skeleton import BONE_LENGTHS, RESTING_HANDS, bones_of
from tutor.guide.stroke import stroke_times, with_stroke_marked
from tutor.model.geometry import length, palm_centres, runs
from tutor.model.landmarks import found
from tutor.model.signing import DOMINANT, OTHER, Signing

FPS = 30
MOTHER, SCHOOL, BROTHER = "36605", "49599", "65262"


@pytest.mark.parametrize("clip", [MOTHER, SCHOOL, BROTHER])
def test_a_performance_loops_through_rest_with_steady_hands(signing, clip):
    poses = guide_poses(signing(clip), FPS)
    used = found(poses).all(axis=0)
    assert np.array_equal(used, found(signing(clip).hands).any(axis=0))
    assert np.allclose(poses[0, used], RESTING_HANDS[used], atol=1e-3)
    assert np.allclose(poses[-1, used], RESTING_HANDS[used], atol=0.1)
    assert np.allclose(length(bones_of(poses[:, used])), BONE_LENGTHS, atol=1e-3)
    assert length(np.diff(palm_centres(poses[:, DOMINANT]), axis=0)).max() < 0.35


def test_it_pauses_before_and_after_the_slowed_stroke(signing):
    brother = signing(BROTHER)
    start, end = stroke_times(brother)
    path = palm_centres(guide_poses(brother, FPS))[:, DOMINANT]
    pauses = [run for run in runs(length(np.diff(path, axis=0)) < 1e-4) if run[1] - run[0] > 5]
    _, ready, hold = pauses
    assert path[ready[0], 1] < -0.4 < -0.1 < path[hold[0], 1]
    assert (hold[0] - ready[1]) / FPS > 1.4 * (end - start)


def test_the_stroke_leaves_out_the_way_up_and_down(signing):
    mother = signing(MOTHER)
    heights = palm_centres(mother.hands)[:, DOMINANT, 1]
    start, end = stroke_times(mother)
    assert min(heights[0], heights[-1]) > 0.2
    assert heights[(mother.times >= start) & (mother.times <= end)].max() < 0


@given(first=st.integers(0, 9), last=st.integers(10, 19))
def test_a_templates_stroke_is_where_it_was_marked(signing, first, last):
    hands = signing(MOTHER).sampled(20)
    marked = with_stroke_marked(hands, first, last)
    start, end = stroke_times(Signing(np.arange(len(marked), dtype=float), marked, takes=3))
    assert np.array_equal(marked[[int(start), int(end)]], hands[[first, last]], equal_nan=True)


def test_a_template_is_shown_right_handed_even_where_it_was_extracted_flipped(signing):
    template = replace(signing(SCHOOL), takes=3, mirrored=False)
    assert np.allclose(guide_poses(template.flipped(), FPS), guide_poses(template, FPS), atol=1e-5)


@pytest.mark.filterwarnings("error")
@given(frames=st.integers(1, 6), fps=st.floats(1, 60))
def test_the_briefest_signing_still_plays(signing, frames, fps):
    mother = signing(MOTHER)
    poses = guide_poses(Signing(mother.times[:frames], mother.hands[:frames]), fps)
    assert len(poses) >= 2 and np.isfinite(poses[:, DOMINANT]).all() and not found(poses[:, OTHER]).any()
