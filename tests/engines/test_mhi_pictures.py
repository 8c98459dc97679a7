from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tests.takes import BOOK, DRINK, wlasl
from tutor.engines.mhi.drawing import Area, Stroke, draw, focus_area
from tutor.engines.mhi.history import THRESHOLD, history_by_thirds, motion_history
from tutor.engines.mhi.pictures import STREAMS, Pictures
from tutor.model.landmarks import BODY_TWINS, FINGERS
from tutor.signing.extract import extract_signing
from tutor.tracking.clips import load_clip


@given(arrays(np.uint8, st.tuples(st.integers(2, 12), st.just(3), st.just(4))))
def test_the_history_follows_the_papers_equations_17_to_19(frames):
    duration, history = len(frames) - 1, np.zeros((3, 4))
    for before, now in zip(frames[:-1].astype(int), frames[1:].astype(int), strict=True):
        history = np.where(np.abs(now - before) > THRESHOLD, duration, np.maximum(0, history - 1))
    np.testing.assert_allclose(motion_history(frames), history * 255 / duration, atol=0.5)


def test_each_third_of_a_dots_path_has_its_own_channel():
    dot = 255 * np.eye(7, dtype=np.uint8)[:, None]
    assert history_by_thirds(dot)[:, 0].tolist() == [
        [128, 255, 255, 0, 0, 0, 0],
        [0, 0, 128, 255, 255, 0, 0],
        [0, 0, 0, 0, 128, 255, 255],
    ]


def test_the_focus_area_is_a_padded_square_around_the_whole_sign():
    area = focus_area(np.array([[(1, 2), (np.nan, np.nan)], [(5, 3), (2, 2.5)]]))
    assert area.centre.tolist() == [3, 2.5]
    assert 4 < area.side < 5


def test_a_stroke_stays_in_its_own_frame_and_a_lost_one_leaves_it_empty():
    points = np.array([[(0, -9), (0, 9)], [(np.nan, np.nan)] * 2, [(-9, 0), (9, 0)]])
    frames = draw([Stroke(points, 200)], Area(np.zeros(2), 1), 3, 20)
    assert (frames[0, 3:17, 10] == 200).all() and (frames[2, 10, 3:17] == 200).all()
    assert not frames[1].any()


def test_only_a_finger_that_moves_shows_in_the_finger_history(data):
    hands = np.repeat(Pictures.of(wlasl(data)[BOOK].signing).hands[16:17], 32, axis=0)
    hands[:, 0, FINGERS[1, 1:], 0] += np.linspace(0, 0.1, 32)[:, None]
    assert Pictures(hands).finger_history.any(axis=(1, 2)).tolist() == [False, True, False, False, False]


@pytest.fixture(scope="module")
def clip(video):
    return load_clip(video(DRINK), face=True)


def test_every_stream_has_the_papers_size_and_shows_something(clip):
    pictures = Pictures.of(extract_signing(clip), only_hands=False)
    drawn = {name: stream.picture(pictures) for name, stream in STREAMS.items()}
    assert [picture.shape for picture in drawn.values()] == [
        (32, 112, 112),
        (32, 56, 112),
        (3, 112, 112),
        (5, 112, 112),
        *[(32, 112, 112), (3, 112, 112)] * 2,
    ]
    assert all(0.005 < (picture > 0).mean() < 0.6 for picture in drawn.values())


def test_a_left_hander_draws_the_same_body(clip):
    flip = np.array([-1, 1, 1], dtype=np.float32)
    shift = np.array([clip.aspect, 0, 0], dtype=np.float32)
    mirrored = replace(clip, hands=clip.hands[:, ::-1] * flip + shift, body=clip.body[:, BODY_TWINS] * flip + shift)
    right, left = (Pictures.of(extract_signing(take), only_hands=False).body_poses > 0 for take in (clip, mirrored))
    assert (right & left).sum() > 0.8 * right.sum()
