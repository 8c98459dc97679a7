"""Two people in view. The scenes are synthetic: real clips side by side."""

from contextlib import closing

import numpy as np
import pytest

from benchmarks import tracking_scenes as scenes
from tutor.model.landmarks import NOSE, Landmarks
from tutor.tracking.trackers import create_tracker
from tutor.video.frame import Frame

SIGNER, NEIGHBOUR = "65440", "22954"
_WH, _BORDER = (640, 360), 380
_SIGNER_AT, _NEIGHBOUR_AT = 0.4, 0.8
_BOTH_SIGN = 5
"""The neighbour starts first, and has the turn until this frame."""


@pytest.fixture(scope="module")
def scene(frames, tracked):
    """Both sign at once. The signer is nearer the middle, and the neighbour is a little nearer the camera."""
    views = [
        scenes.framing(tracked(clip), _WH, width, (x, 0.3))
        for clip, width, x in ((SIGNER, 0.34, _SIGNER_AT), (NEIGHBOUR, 0.39, _NEIGHBOUR_AT))
    ]
    signer, neighbour = (view.film(frames(clip)[::3]) for view, clip in zip(views, (SIGNER, NEIGHBOUR), strict=True))

    def film(count, signer_shows=lambda index: True, neighbour_shows=lambda index: True):
        for index in range(count):
            left = signer[index % len(signer)].rgb[:, :_BORDER] * signer_shows(index)
            right = neighbour[index % len(neighbour)].rgb[:, _BORDER:] * neighbour_shows(index)
            yield Frame(index / 10, np.hstack([left, right]))

    return film


@pytest.fixture(scope="module", params=["mediapipe", "skin"])
def follow(request):
    with closing(create_tracker(request.param)) as tracker:
        yield lambda frames: Landmarks.from_observations([tracker.track(frame) for frame in frames])


def is_at(clip, x):
    return np.abs(clip.body[:, NOSE, 0] / clip.aspect - x) < 0.1


def test_the_one_in_the_middle_is_the_signer_and_keeps_their_own_hands(scene, follow):
    seen = follow(scene(35))[_BOTH_SIGN:]
    assert is_at(seen, _SIGNER_AT).all()
    assert seen.hands_found.any(axis=1).mean() > 0.4
    assert np.nanmax(seen.hands[..., 0, 0]) * _WH[1] < _BORDER


def test_someone_who_joins_does_not_take_over(scene, follow):
    assert is_at(follow(scene(35, signer_shows=lambda index: index >= 5)), _NEIGHBOUR_AT).all()


def test_a_signer_who_is_hidden_for_a_moment_keeps_their_turn(scene, follow):
    seen = follow(scene(25, signer_shows=lambda index: not 8 <= index < 16))[_BOTH_SIGN:]
    assert not is_at(seen, _NEIGHBOUR_AT).any()
    assert is_at(seen, _SIGNER_AT)[-3:].all()


def test_the_neighbour_has_a_turn_once_the_signer_has_left(scene, follow):
    assert is_at(follow(scene(40, signer_shows=lambda index: index < 5)), _NEIGHBOUR_AT)[-1]
