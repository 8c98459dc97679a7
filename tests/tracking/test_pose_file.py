from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pose_format import Pose
from pose_format.numpy import NumPyPoseBody
from pose_format.utils.generic import reduce_holistic

from tutor.errors import FileError
from tutor.model.landmarks import NOSE, SHOULDERS
from tutor.tracking.pose_file import read_pose, write_pose

CLIP = "05631"


@pytest.fixture(scope="module")
def theirs(frames):
    """The clip as pose-format's own Holistic loader stores it, with irises."""
    from pose_format.utils.holistic import load_holistic

    pictures = [frame.rgb for frame in frames(CLIP)]
    height, width = pictures[0].shape[:2]
    return load_holistic(pictures, 30, width, height, 0, None, False, {"refine_face_landmarks": True}, reuse=False)


def save(pose, path):
    with path.open("wb") as file:
        pose.write(file)
    return path


def stored(clip, folder):
    write_pose(clip, f"{folder}/a.pose")
    return read_pose(f"{folder}/a.pose")


@pytest.mark.parametrize("with_face", [True, False])
def test_a_clip_comes_back_as_it_was(tmp_path, tracked, with_face):
    clip = tracked(CLIP) if with_face else replace(tracked(CLIP), face=None)
    back = stored(clip, tmp_path)
    assert back.frame_wh == clip.frame_wh and (back.face is not None) == with_face
    for part in ["times", "hands", "body", *["face"] * with_face]:
        np.testing.assert_allclose(getattr(back, part), getattr(clip, part), atol=1e-5)


def test_pose_formats_own_file_means_what_we_track(tmp_path, theirs, tracked):
    clip, ours = read_pose(save(theirs, tmp_path / "a.pose")), tracked(CLIP, "holistic")
    np.testing.assert_allclose(clip.hands, ours.hands, atol=1e-4)
    np.testing.assert_allclose(clip.body, ours.body, atol=1e-4)
    np.testing.assert_allclose(clip.face, ours.face, atol=0.03)


def test_we_name_and_join_points_as_pose_format_does(tmp_path, theirs, tracked):
    write_pose(tracked(CLIP), tmp_path / "a.pose")
    ours = Pose.read((tmp_path / "a.pose").read_bytes())
    for our_part, their_part in zip(ours.header.components, theirs.header.components[:4], strict=True):
        assert (our_part.name, our_part.points) == (their_part.name, their_part.points[:468])
        assert our_part.limbs and set(our_part.limbs) <= set(their_part.limbs)


def test_a_reduced_file_is_read_by_name(tmp_path, theirs):
    whole = read_pose(save(theirs, tmp_path / "a.pose"))
    reduced = read_pose(save(reduce_holistic(theirs), tmp_path / "b.pose"))
    np.testing.assert_array_equal(reduced.hands, whole.hands)
    np.testing.assert_array_equal(reduced.body[:, SHOULDERS], whole.body[:, SHOULDERS])
    assert np.isnan(reduced.body[:, NOSE]).all()


@pytest.mark.parametrize(("in_pixels", "origin"), [(True, 0), (False, 625), (True, 320)])
def test_depth_as_older_releases_and_their_tools_stored_it(tmp_path, theirs, in_pixels, origin):
    points = theirs.body.data.data.copy()
    points[..., 2] = points[..., 2] * (theirs.header.dimensions.width if in_pixels else 1) + origin
    older = Pose(theirs.header, NumPyPoseBody(30, points, theirs.body.confidence))
    clip, right = read_pose(save(older, tmp_path / "older.pose")), read_pose(save(theirs, tmp_path / "a.pose"))
    for part in "hands", "body", "face":
        np.testing.assert_allclose(getattr(clip, part), getattr(right, part), atol=1e-3)


def test_pose_formats_own_samples(data, judge):
    assert judge.judge(read_pose(data.parent / "field" / "mediapipe.pose")).verdict != "not-seen"
    with pytest.raises(FileError, match="holds OpenPose's points"):
        read_pose(data.parent / "field" / "openpose.pose")


def test_the_largest_of_several_people_is_read(tmp_path, theirs):
    points, confidence = theirs.body.data.data, theirs.body.confidence
    two = NumPyPoseBody(30, np.concatenate([points / 2, points], axis=1), confidence.repeat(2, axis=1))
    clip = read_pose(save(Pose(theirs.header, two), tmp_path / "two.pose"))
    np.testing.assert_allclose(clip.hands, read_pose(save(theirs, tmp_path / "one.pose")).hands, atol=1e-6)


def test_uneven_frames_keep_their_timing(tmp_path, tracked):
    clip = tracked(CLIP)
    kept = np.r_[0:12, 13:24:2]
    back = stored(clip[kept], tmp_path)
    np.testing.assert_allclose(back.times, clip.times, atol=1e-4)
    np.testing.assert_allclose(back.hands[kept], clip.hands[kept], atol=1e-4)
    np.testing.assert_allclose(back.body[12], clip.body[[11, 13]].mean(axis=0), atol=1e-4)


def test_unusable_files_are_refused_with_the_cause(tmp_path, theirs):
    whole = save(theirs, tmp_path / "whole.pose").read_bytes()
    count_at = len(whole) - 4 * (theirs.body.data.size + theirs.body.confidence.size) - 6
    still = NumPyPoseBody(0, theirs.body.data, theirs.body.confidence)
    for content, cause in [
        (b"", "is empty"),
        (b"Dear class,\n" * 100, "not a .pose file"),
        (whole[:-100], "cut short"),
        (whole[:count_at] + b"\xff" * 6 + whole[count_at + 6 :], "damaged"),
        (save(theirs.get_components(["POSE_LANDMARKS"]), tmp_path / "a").read_bytes(), "body and hand"),
        (save(Pose(theirs.header, still), tmp_path / "a").read_bytes(), "frame rate"),
        (save(Pose(theirs.header, theirs.body[:0]), tmp_path / "a").read_bytes(), "no frames"),
    ]:
        (tmp_path / "bad.pose").write_bytes(content)
        with pytest.raises(FileError, match=cause):
            read_pose(tmp_path / "bad.pose")


@pytest.fixture(scope="module")
def small_file(tmp_path_factory, tracked):
    path = tmp_path_factory.mktemp("pose") / "small.pose"
    write_pose(replace(tracked(CLIP)[8:10], face=None), path)
    return path


@pytest.mark.filterwarnings("error")
@given(seed=st.integers(0, 2**32))
def test_damage_gives_sane_landmarks_or_a_file_error(small_file, seed):
    random = np.random.default_rng(seed)
    path = small_file.with_name("damaged.pose")
    for reach in 40, small_file.stat().st_size:
        damaged = np.fromfile(small_file, np.uint8)
        damaged[random.integers(0, reach, 3)] = random.integers(0, 256, 3)
        damaged.tofile(path)
        try:
            clip = read_pose(path)
        except FileError as error:
            assert error.path == path
        else:
            assert clip.hands.shape == (len(clip), 2, 21, 3) and not np.isinf(clip.hands).any()
