"""The default tracker, on real clips and on synthetic scenes made from them."""

import subprocess
import sys

import numpy as np
import pytest

from benchmarks import tracking_scenes as scenes
from tutor.model.landmarks import EYES, MOUTH, NOSE, SHOULDERS, found
from tutor.tracking.network import Network
from tutor.video.frame import Frame

TWO_HANDS, AT_THE_FACE, HAND_OVER_HAND, ONE_HAND = "00623", "13208", "17016", "06834"


def shoulder_width(body):
    return np.nanmedian(np.linalg.norm(body[:, SHOULDERS[0], :2] - body[:, SHOULDERS[1], :2], axis=-1))


def share_matched(hands, expected, width):
    """Of the expected hands, the share found on the same side and in the same place."""
    distance = np.linalg.norm(hands[..., :2] - expected[..., :2], axis=-1).mean(axis=-1)
    return (distance < 0.15 * width).sum() / found(expected).sum()


@pytest.fixture
def runs(monkeypatch):
    """The name of the network, for each run from now on."""
    names, run = [], Network.__call__
    monkeypatch.setattr(Network, "__call__", lambda network, *given: names.append(network.name) or run(network, *given))
    return names


def blank(like, start, count):
    return [Frame(start + index / 30, np.full_like(like.rgb, 120)) for index in range(count)]


def later(frames, by):
    return [Frame(frame.time + by, frame.rgb) for frame in frames]


@pytest.mark.parametrize("clip", [TWO_HANDS, AT_THE_FACE, HAND_OVER_HAND])
def test_it_agrees_with_holistic(tracked, clip):
    ours, holistic = tracked(clip), tracked(clip, "holistic")
    width = shoulder_width(holistic.body)
    assert share_matched(ours.hands, holistic.hands, width) > 0.9
    assert np.nanmedian(np.linalg.norm(ours.hands - holistic.hands, axis=-1)) < 0.05 * width
    assert np.nanmedian(np.linalg.norm(ours.face - holistic.face, axis=-1)) < 0.01 * width
    bias = np.nanmean((ours.body - holistic.body)[:, [NOSE, *EYES, *MOUTH, *SHOULDERS], :2], axis=0)
    assert np.abs(bias).max() < 0.03 * width


def test_asking_for_the_face_changes_nothing_else(tracked, frames, track):
    without, with_face = track(frames(TWO_HANDS)), tracked(TWO_HANDS)
    assert without.face is None
    np.testing.assert_array_equal(without.hands, with_face.hands)
    np.testing.assert_array_equal(without.body, with_face.body)


@pytest.mark.parametrize("camera", [scenes.distant, scenes.close_up])
@pytest.mark.parametrize("clip", [ONE_HAND, AT_THE_FACE])
def test_far_and_near_signers(tracked, frames, track, camera, clip):
    view = camera(tracked(clip))
    hands, body = view.move(tracked(clip).hands), view.move(tracked(clip).body)
    hands[(hands[..., 1] > 1).any(axis=-1)] = np.nan
    assert share_matched(track(view.film(frames(clip))).hands, hands, shoulder_width(body)) > 0.9


@pytest.mark.parametrize(
    ("change", "step"), [(scenes.grainy, 1), (lambda frames: scenes.resized(frames, 1080), 1), (list, 3)]
)
def test_grain_high_resolution_and_ten_frames_a_second(tracked, frames, track, change, step):
    clean = tracked(TWO_HANDS)[::step]
    seen = track(change(frames(TWO_HANDS)[::step]))
    assert share_matched(seen.hands, clean.hands, shoulder_width(clean.body)) > 0.9


def test_a_mirror_swaps_the_hands(tracked, frames, track):
    clean = tracked(TWO_HANDS)
    seen = track(Frame(frame.time, frame.rgb[:, ::-1].copy()) for frame in frames(TWO_HANDS))
    unmirrored = seen.hands[:, ::-1] * [-1, 1, 1] + [clean.aspect, 0, 0]
    assert share_matched(unmirrored, clean.hands, shoulder_width(clean.body)) > 0.9


@pytest.mark.parametrize("clip", [TWO_HANDS, HAND_OVER_HAND])
def test_it_stays_on_the_signer_while_someone_walks_behind(tracked, frames, track, clip):
    alone, width = tracked(clip), shoulder_width(tracked(clip).body)
    seen = track(scenes.with_passer_by(frames(clip), alone, frames(AT_THE_FACE), tracked(AT_THE_FACE)))
    assert np.abs(seen.body - alone.body)[:, NOSE, :2].max() < 0.25 * width
    assert share_matched(seen.hands, alone.hands, width) > 0.9


def test_a_signer_who_sits_down_takes_over_from_someone_far_away(tracked, frames, track):
    far = scenes.framing(tracked(AT_THE_FACE), (854, 480), 0.18, (0.12, 0.3)).show(frames(AT_THE_FACE)[0].rgb, 0)
    near = scenes.framing(tracked(TWO_HANDS), (854, 480), 0.45, (0.7, 0.3)).show(frames(TWO_HANDS)[0].rgb, 0)
    seen = track(Frame(index / 10, far if index < 5 else np.maximum(far, near)) for index in range(25))
    assert seen.body[[4, -1], NOSE, 0] / seen.aspect == pytest.approx([0.12, 0.7], abs=0.05)


def test_a_signer_who_leaves_and_returns_is_found_again(tracked, frames, track):
    clip, alone = frames(AT_THE_FACE), tracked(AT_THE_FACE)
    track(clip[:20])
    away = track(blank(clip[0], 1, 30))
    assert np.isnan(away.body).all() and not away.hands_found.any()
    back = track(later(clip, 2))[7:]
    assert share_matched(back.hands, alone.hands[7:], shoulder_width(alone.body)) > 0.95


def test_hands_are_found_again_straight_after_a_jump(tracked, frames, track):
    clip, whole = frames(TWO_HANDS), tracked(TWO_HANDS)
    track(clip[:35])
    after = track(later(clip[60:75], clip[35].time - clip[60].time))
    assert share_matched(after.hands[3:], whole.hands[63:75], shoulder_width(whole.body)) > 0.95


def test_an_empty_room_costs_a_few_searches_a_second(frames, runs, track):
    track(blank(frames(ONE_HAND)[0], 0, 300))
    assert 30 < len(runs) == runs.count("pose_detection") < 65


def test_a_still_signer_costs_little(frames, runs, track):
    picture = frames(AT_THE_FACE)[20].rgb
    assert track(Frame(index / 30, picture) for index in range(90)).hands_found.any(axis=1).all()
    assert runs.count("hand_landmark_full") < 30 and runs.count("pose_landmark_full") < 15


def test_a_stream_that_starts_again_is_tracked_afresh(frames, track):
    clip = frames(AT_THE_FACE)[:15]
    np.testing.assert_array_equal(track(clip).hands, track(clip).hands)


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 2)])
def test_a_picture_of_any_shape_is_an_empty_room(track, shape):
    assert np.isnan(track([Frame(0, np.zeros((*shape, 3), np.uint8))]).body).all()


@pytest.mark.parametrize("name", ["mediapipe", "holistic"])
def test_trackers_are_silent_and_only_holistic_imports_mediapipe(video, name):
    script = (
        "import sys, pathlib; from tutor.tracking.clips import load_clips;"
        "list(load_clips([pathlib.Path(sys.argv[1])] * 3, sys.argv[2], face=True));"
        "print('mediapipe' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, video("05631"), name], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (str(name == "holistic"), "")
