"""Real LSA64 gloves, and gloves painted on a WLASL video, which are synthetic."""

from contextlib import closing
from itertools import islice

import numpy as np
import pytest

from research.evaluation.gloves import found_again, in_gloves, track_lsa64
from research.evaluation.painting import painted
from tutor.engines.ensemble.features import feature_sequences
from tutor.model.cause import Cause
from tutor.model.geometry import length, palm_axes
from tutor.model.landmarks import FINGERTIPS, Detail, Landmarks, Observation
from tutor.model.lexicon import Example
from tutor.signing.unseen import why_unseen
from tutor.tracking.clips import load_clip
from tutor.tracking.gloves.assembly import Spot, assemble
from tutor.tracking.gloves.calibration import masks_of, suggested
from tutor.tracking.gloves.colours import Colour
from tutor.tracking.gloves.marks import PATCH, Marks, hands_of
from tutor.tracking.gloves.palette import EIGHT_COLOURS, Palette
from tutor.tracking.pose_file import read_pose, write_pose
from tutor.tracking.trackers import create_tracker
from tutor.video.frame import Frame
from tutor.video.reader import read_frames

TWO_HANDED = "00624"
PURPLE_SKIN_AND_BLUE_SHIRT = "07074"
OPEN_HAND = np.array([(0, 0.03), (0.2, -0.2), (0.09, -0.42), (0.02, -0.45), (-0.05, -0.42), (-0.12, -0.35), (0, -0.13)])


@pytest.fixture(scope="module")
def plain():
    with closing(create_tracker("gloves")) as tracker:
        yield tracker


@pytest.fixture(scope="module")
def bare(video):
    return Example.of(TWO_HANDED, load_clip(video(TWO_HANDED)))


@pytest.fixture(scope="module")
def gloved(data, bare):
    with closing(create_tracker("gloves=eight")) as tracker:
        return in_gloves(data, bare, tracker, [EIGHT_COLOURS]).landmarks


def test_real_gloves_of_two_colours_are_found_without_calibration(data, plain):
    clip, hits = track_lsa64(plain, data / "lsa64-gloves" / "two-gloves.mp4")
    assert len(hits) > 1.5 * len(clip)
    assert np.mean(hits) >= 0.98
    assert clip.detail == Detail.JOINTS


@pytest.mark.parametrize("colour", [(40, 90, 200), (235, 210, 40)])
def test_gloves_of_one_colour_are_found_on_both_hands(data, plain, bare, colour):
    gloved = in_gloves(data, bare, plain, [Palette((colour, colour))])
    assert found_again(bare.landmarks, gloved.landmarks).mean() > 0.75


def test_bare_hands_are_tracked_as_by_the_default_tracker(video):
    hands = [load_clip(video(PURPLE_SKIN_AND_BLUE_SHIRT), name).hands for name in ("gloves", "mediapipe")]
    np.testing.assert_array_equal(*hands)


def test_eight_colours_give_both_hands_and_their_named_fingertips(bare, gloved):
    assert found_again(bare.landmarks, gloved).mean() > 0.9
    errors = length((gloved.hands - bare.landmarks.hands)[:, :, FINGERTIPS, :2])
    assert (np.nanmedian(errors, axis=(0, 2)) < 0.025).all()


def test_a_pose_file_keeps_the_detail(bare, gloved, tmp_path):
    for clip, detail in (gloved, Detail.TIPS), (bare.landmarks, Detail.JOINTS):
        write_pose(clip, tmp_path / "clip.pose")
        assert read_pose(tmp_path / "clip.pose").detail == detail


@pytest.mark.parametrize("name", ["gloves=ff0000", "gloves=eight"])
def test_an_empty_or_tiny_picture_gives_no_hands(name):
    with closing(create_tracker(name, face=True)) as tracker:
        for time, shape in enumerate([(240, 320, 3), (2, 2, 3)]):
            seen = tracker.track(Frame(time, np.full(shape, (255, 0, 0), np.uint8)))
            assert np.isnan(seen.hands).all() and np.isnan(seen.face).all()


def test_bare_hands_are_not_taken_for_eight_colour_gloves(video):
    with closing(create_tracker("gloves=eight", face=True)) as tracker:
        seen = [tracker.track(frame) for frame in islice(read_frames(video(TWO_HANDED)), 30)]
    assert all(np.isnan(one.hands).all() and np.isfinite(one.face).all() for one in seen)
    assert why_unseen(Landmarks.from_observations(seen)) == Cause.NO_GLOVES


def test_shared_colours_go_to_their_own_hand_even_without_its_band():
    right, left = ((OPEN_HAND @ (side, 1j) - 0.4 * side).tolist() for side in (1, -1))
    spots = [[], [Spot(right[0], 0.008, 1, 0)]]
    spots += [[Spot(a, 0.003, 1, 0), Spot(b, 0.003, 1, 1)] for a, b in zip(left[1:], right[1:], strict=True)]
    places = [[spot and spot.place for spot in hand] for hand in assemble(spots, [None, None], 0)]
    assert places == [[None, *left[1:]], right]


def test_rotation_follows_the_palms_area_against_the_wrists():
    places = np.stack([OPEN_HAND] * 2)
    places[:, [1, 2, 4, 5]] = np.nan
    hands = hands_of(Marks(places, np.array([1.4, 0.1])))
    facing = -palm_axes(hands)[:, 2, 2]
    assert facing[0] > 0.85 and facing[1] < 0.5
    rotation = feature_sequences(np.stack([hands, hands], axis=1)[None])["rotation"][0]
    assert length(rotation[0] - rotation[1]) > 0.2


def test_a_hidden_wrist_is_estimated_from_the_other_marks():
    places = np.stack([OPEN_HAND] * 2)
    places[1, [0, PATCH]] = np.nan
    whole, partial = hands_of(Marks(places, np.array([1.4, np.nan])))
    assert length(whole[0] - partial[0]) < 0.08


def test_calibration_suggests_the_painted_colours(video, bare):
    clip = bare.landmarks
    middle = len(clip) // 2
    shown = islice(read_frames(video(TWO_HANDED)), middle, middle + 1)
    (frame,) = painted(shown, clip, EIGHT_COLOURS, np.random.default_rng(0))
    colours = suggested(frame, Observation(0, clip.hands[middle], clip.body[middle], None, frame.wh, 0.5), eight=True)
    assert len(colours) >= 4
    assert all(Colour.of(EIGHT_COLOURS.colours[part]).resembles(colour) for part, colour in colours.items())
    assert all(mask.any() for mask in masks_of(frame, colours, eight=True).values())
