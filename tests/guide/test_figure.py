import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tutor.guide import palette
from tutor.guide.figure import render_figure, stage_of
from tutor.guide.skeleton import steady, with_resting_hands
from tutor.model.landmarks import FINGERS, FINGERTIPS
from tutor.model.signing import DOMINANT, OTHER, USUAL_FACE

SIZE = (640, 520)
PALM_FORWARDS, BACK_FORWARDS, TWO_HANDED = "64427", "22192", "49599"
RESTING = np.full((2, 21, 3), np.nan, dtype=np.float32)


def painted(picture, colour):
    """(pixels, 2) the x and y of the pixels of exactly this colour."""
    return np.argwhere((picture == colour).all(axis=-1))[:, ::-1]


def pixels_of(points):
    origin, scale = stage_of(*SIZE)
    return (points[..., :2] * scale + origin).round().astype(int)


def test_palm_and_back_look_different(pose):
    palm, back = (render_figure(pose(clip), SIZE) for clip in (PALM_FORWARDS, BACK_FORWARDS))
    assert len(painted(palm, palette.HAND_PALM)) > 10 * len(painted(back, palette.HAND_PALM))
    assert len(painted(back, palette.NAIL)) > 40 > len(painted(palm, palette.NAIL))


def test_spread_fingers_are_solid_with_gaps_between_them(pose):
    hands = pose(BACK_FORWARDS)
    picture = render_figure(hands, SIZE)
    joints = steady(with_resting_hands(hands))[DOMINANT, FINGERTIPS[1:] - 1]
    on, between = (picture[tuple(pixels_of(at).T[::-1])] for at in (joints, (joints[1:] + joints[:-1]) / 2))
    assert (on == palette.HAND_BACK).all()
    assert (between != palette.HAND_BACK).any(axis=1).all()


def test_the_close_up_enlarges_the_hand_and_shows_its_far_side(pose):
    plain, close = (render_figure(pose(BACK_FORWARDS), SIZE, close_up=on) for on in (False, True))
    upper_panel, lower_panel = np.split(close[:, 430:], 2)
    assert len(painted(upper_panel, palette.NAIL)) > len(painted(plain, palette.NAIL))
    assert len(painted(lower_panel, palette.HAND_PALM)) > 2000 > len(painted(upper_panel, palette.HAND_PALM))


def test_a_mark_rings_its_finger(pose):
    hands = pose(BACK_FORWARDS)
    assert not len(painted(render_figure(hands, SIZE), palette.MARK))
    ring = painted(render_figure(hands, SIZE, marks=[(DOMINANT, FINGERS[4])]), palette.MARK)
    finger = pixels_of(steady(with_resting_hands(hands))[DOMINANT, FINGERS[4]])
    assert (ring.min(axis=0) < finger.min(axis=0)).all() and (ring.max(axis=0) > finger.max(axis=0)).all()
    assert np.abs(cv2.minEnclosingCircle(ring.astype(np.float32))[0] - finger.mean(axis=0)).max() < 8


def test_mirroring_flips_the_picture(pose):
    plain, mirrored = (render_figure(pose(TWO_HANDED), SIZE, mirror=on, close_up=True) for on in (False, True))
    assert np.array_equal(mirrored, plain[:, ::-1]) and not np.array_equal(mirrored, plain)


def test_the_head_is_drawn_where_the_face_was_measured():
    face = USUAL_FACE + np.array([0.1, -0.08])
    lips = painted(render_figure(RESTING, SIZE, face=face), palette.LIPS)
    assert np.abs(lips.mean(axis=0) - pixels_of(face[2])).max() < 4


def test_the_dark_theme_is_dark():
    assert render_figure(RESTING, SIZE, dark=True).mean() < 0.5 * render_figure(RESTING, SIZE).mean()


def test_a_frame_leaves_no_trace_on_the_next_or_on_its_input(pose):
    hands = pose(TWO_HANDED)
    before, kept = render_figure(RESTING, SIZE, close_up=True).copy(), hands.copy()
    render_figure(hands, SIZE, close_up=True)
    assert np.array_equal(render_figure(RESTING, SIZE, close_up=True), before)
    assert np.array_equal(hands, kept)


@pytest.mark.filterwarnings("error")
@given(
    hands=arrays(np.float32, (2, 21, 3), elements=st.floats(-2, 2, width=32) | st.floats(width=32)),
    face=arrays(np.float32, (3, 2), elements=st.floats(-1, 1, width=32) | st.just(np.nan)),
    size=st.tuples(st.integers(1, 300), st.integers(1, 300)),
)
def test_any_landmarks_draw_at_any_size(hands, face, size):
    picture = render_figure(hands, size, face=face, close_up=True, mirror=True, marks=[(OTHER, range(21))])
    assert picture.shape == (size[1], size[0], 3) and picture.dtype == np.uint8
    assert picture.flags.c_contiguous
