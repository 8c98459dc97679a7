"""The `skin` tracker, on real clips and on synthetic scenes made from them."""

import subprocess
import sys

import cv2
import numpy as np
import pytest

from benchmarks import tracking_scenes as scenes
from research.evaluation.fairness import hands_found
from tests.takes import BOOK, take
from tutor.evaluation.conditions import dimmed, in_a_mirror, left_handed
from tutor.model.body_frame import BodyFrame
from tutor.model.landmarks import FINGERS, LEFT, NOSE, RIGHT, Detail, Landmarks, found
from tutor.model.signing import flip_hands
from tutor.signing.extract import extract_signing
from tutor.tracking.skin.colour import SkinRange, to_ycrcb
from tutor.tracking.skin.keypoints import CENTRE, TIPS, as_outline, hands_through, keypoints_of
from tutor.tracking.skin.outline import hand_keypoints
from tutor.tracking.skin.particles import ParticleFilters
from tutor.tracking.skin.stage import Stage
from tutor.tracking.skin.tracker import SkinTracker
from tutor.tracking.trackers import create_tracker
from tutor.video.frame import Frame

BEFORE_AN_ORANGE_WALL, DARK_SKIN_SHORT_SLEEVES, LIGHT_SKIN = "62964", "22954", "65440"


def track(frames, **options):
    tracker = SkinTracker(**options)
    return Landmarks.from_observations([tracker.track(frame) for frame in frames])


@pytest.mark.parametrize("clip", [BEFORE_AN_ORANGE_WALL, DARK_SKIN_SHORT_SLEEVES, LIGHT_SKIN])
def test_it_finds_the_hands_and_shoulders_of_different_signers(data, frames, clip):
    seen, truth = track(frames(clip)), take(data, clip)
    assert seen.detail == Detail.OUTLINE
    assert hands_found(seen, truth).percent > 70
    guessed, measured = BodyFrame.of(seen.body), BodyFrame.of(truth.body)
    assert guessed.width == pytest.approx(measured.width, rel=0.3)
    assert np.abs(guessed.neck - measured.neck).max() < 0.25 * measured.width


@pytest.mark.parametrize(
    "change",
    [
        lambda frames: dimmed(frames, level=0.4, grain=2),
        lambda frames: (Frame(f.time, cv2.multiply(f.rgb, (1, 0.85, 0.6, 0))) for f in frames),
        lambda frames: scenes.resized(frames, 720),
    ],
    ids=["dim", "lamplight", "larger"],
)
def test_it_adapts_to_the_light_and_the_camera(data, frames, change):
    assert hands_found(track(change(frames(LIGHT_SKIN)[::2])), take(data, LIGHT_SKIN)[::2]).percent > 70


@pytest.mark.parametrize("tone", [(246, 222, 205), (224, 180, 145), (170, 120, 85), (105, 70, 50), (58, 42, 34)])
def test_the_range_takes_any_tone_in_light_and_shade_and_nothing_else(tone):
    def patch(rgb):
        return to_ycrcb(np.full((4, 4, 3), np.clip(rgb, 0, 255), np.uint8))

    everywhere = np.ones((4, 4), np.uint8)
    skin = SkinRange(patch(tone), patch((40, 90, 160)), everywhere, everywhere)
    assert all(skin.mask(patch(np.multiply(tone, light))).all() for light in (0.65, 1, min(1.4, 255 / tone[0])))
    assert not any(skin.mask(patch(other)).any() for other in [(40, 90, 160), (60, 140, 60), (200, 30, 30), (0, 0, 0)])


def test_one_hand_is_given_to_its_own_side_and_a_mirror_swaps_it(data, frames):
    clip = frames(DARK_SKIN_SHORT_SLEEVES)[::2]
    plain, mirrored = track(clip), track(in_a_mirror(clip))
    assert plain.hands_found[:, RIGHT].sum() > 4 * plain.hands_found[:, LEFT].sum()
    assert (extract_signing(plain).mirrored, extract_signing(mirrored).mirrored) == (False, True)
    assert hands_found(left_handed(mirrored), plain).percent > 80


def test_a_stream_that_starts_again_gives_the_same_points(frames):
    clip, tracker = frames(LIGHT_SKIN)[:40:2], create_tracker("skin")
    first, second = ([tracker.track(frame).hands for frame in clip] for _ in range(2))
    assert found(np.array(first)).any()
    np.testing.assert_array_equal(first, second)


@pytest.mark.parametrize(("skip_redundant", "segmented"), [(True, 1), (False, 11)])
def test_redundant_frames_keep_their_hands_without_being_segmented(frames, monkeypatch, skip_redundant, segmented):
    clip, calls, segment = frames(LIGHT_SKIN)[:30:2], [], Stage.segment
    tracker = SkinTracker(skip_redundant=skip_redundant)
    for frame in clip[:-1]:
        tracker.track(frame)
    monkeypatch.setattr(Stage, "segment", lambda stage: calls.append(stage) or segment(stage))
    held = [tracker.track(Frame(clip[-1].time + index / 30, clip[-1].rgb)) for index in range(11)]
    assert len(calls) == segmented
    assert all(found(seen.hands).all() for seen in held)


def test_a_signer_who_leaves_is_gone_and_is_found_again(frames):
    picture = frames(LIGHT_SKIN)[0].rgb
    seen = track(Frame(i / 10, np.full_like(picture, 90) if 5 <= i < 15 else picture) for i in range(25))
    assert np.isnan(seen.body[[4, 5, 14, 24], NOSE, 0]).tolist() == [False, True, True, False]


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 2)])
def test_a_picture_of_any_shape_is_an_empty_room(shape):
    seen = track([Frame(0, np.zeros((*shape, 3), np.uint8))], face=True)
    assert np.isnan(seen.body).all() and np.isnan(seen.face).all()


def test_it_loads_no_neural_network(video):
    script = (
        "import sys, pathlib; from tutor.tracking.clips import load_clip; load_clip(pathlib.Path(sys.argv[1]), 'skin');"
        "print({'mediapipe', 'ai_edge_litert', 'torch'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script, video("05631")], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("set()", "")


def test_an_open_hand_on_a_bare_arm_gives_its_five_fingertips():
    palm, mask = 60 + 40j, np.zeros((120, 120), np.uint8)
    tips = palm + 20 * np.exp(1j * np.radians([-20, -62, -90, -118, -150]))
    cv2.line(mask, (60, 40), (60, 110), (1,), 11)
    for tip in tips:
        cv2.line(mask, (60, 40), (round(tip.real), round(tip.imag)), (1,), 2)
    rows, columns = np.nonzero(mask)
    keypoints = hand_keypoints(columns + 1j * rows, elbow=60 + 110j, turn=1)
    assert abs(keypoints[CENTRE] - palm) < 5
    assert np.abs(keypoints[TIPS] - tips).max() < 3


def test_particles_follow_a_point_more_closely_than_its_measurements():
    rng = np.random.default_rng(0)
    path = np.exp(1j * np.linspace(0, 3, 100))[:, None] * [1, 2]
    measured = path + rng.normal(0, 0.1, (100, 4)).view(complex)
    filters, followed = ParticleFilters(path[0], 0.1, rng), []
    for measurement in measured:
        filters.predict(0, 0.06)
        filters.correct(measurement)
        followed.append(filters.places)
    assert np.abs(followed - path).mean() < 0.85 * np.abs(measured - path).mean()


def test_key_points_survive_the_way_through_landmarks(data):
    keypoints = keypoints_of(take(data, BOOK).hands)
    np.testing.assert_allclose(keypoints_of(hands_through(keypoints)), keypoints, atol=1e-5)


def test_an_outline_keeps_the_place_and_forgets_depth_and_the_fingers_names(data):
    hands = extract_signing(take(data, BOOK)).hands
    outline, renamed = as_outline(hands), hands * np.float32([1, 1, -3])
    renamed[:, :, FINGERS[:, 1:]] = renamed[:, :, FINGERS[::-1, 1:]]
    np.testing.assert_array_equal(as_outline(renamed), outline)
    np.testing.assert_allclose(keypoints_of(outline)[..., CENTRE], keypoints_of(hands)[..., CENTRE], atol=1e-5)
    np.testing.assert_allclose(as_outline(flip_hands(hands)), flip_hands(outline), atol=1e-5)
