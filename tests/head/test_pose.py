from contextlib import closing

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from tests.head.faces import filmed, usual_head
from tutor.head.pose import PITCH, RIGID_POINTS, ROLL, USUAL_HEAD, YAW, focal_length, head_angles, head_poses, rectify
from tutor.tracking.trackers import DEFAULT_TRACKER, create_tracker
from tutor.video.frame import Frame
from tutor.video.reader import read_frames

WIDE = 16 / 9
NOSE_TIP, RIGHT_EYE, LEFT_EYE = 4, 33, 263
angles = st.tuples(st.floats(-45, 45), st.floats(-30, 30), st.floats(-30, 30))
places = st.tuples(st.floats(0.1, 0.9), st.floats(0.1, 0.9))


def measured(face, aspect=WIDE):
    return head_angles(head_poses(face, aspect)[0])[0]


@given(angles, places, st.sampled_from([WIDE, 4 / 3, 9 / 16]))
def test_known_rotations_are_found_anywhere_in_the_picture(truth, place, aspect):
    face = filmed(usual_head(), truth, np.array(place) * (aspect, 1), aspect)
    np.testing.assert_allclose(measured(face, aspect), truth, atol=2)
    np.testing.assert_allclose(head_poses(face, aspect)[1][0, RIGID_POINTS], USUAL_HEAD, atol=0.05)


def test_without_the_virtual_camera_a_head_at_the_side_seems_turned():
    face = filmed(usual_head(), (0, 0, 0), np.array([0.2, 0.5]), WIDE)
    moved_to_the_middle = face + np.array([WIDE / 2 - 0.2, 0, 0])
    assert abs(measured(moved_to_the_middle)[YAW]) > 15
    assert abs(measured(face)[YAW]) < 1


@given(places)
def test_the_virtual_camera_points_at_the_head(place):
    rectified, turns = rectify(filmed(usual_head(), (0, 0, 0), np.array(place) * (WIDE, 1), WIDE), WIDE)
    np.testing.assert_allclose((rectified[0].min(axis=0) + rectified[0].max(axis=0))[:2], 0, atol=0.01)
    np.testing.assert_allclose(turns[0] @ turns[0].T, np.eye(3), atol=1e-4)


def test_angles_run_to_the_right_down_and_towards_the_left_shoulder():
    def face(axis):
        return filmed(usual_head(), np.eye(3)[axis] * 20, np.array([0.5, 0.5]), 1)[0]

    level = filmed(usual_head(), (0, 0, 0), np.array([0.5, 0.5]), 1)[0]
    assert face(YAW)[NOSE_TIP, 0] < level[NOSE_TIP, 0]  # The signer's right is the picture's left.
    assert face(PITCH)[NOSE_TIP, 1] > level[NOSE_TIP, 1]
    assert face(ROLL)[LEFT_EYE, 1] > face(ROLL)[RIGHT_EYE, 1]


@pytest.mark.parametrize("turn", [(15, 0, 0), (0, -8, 0), (0, 0, 20)])
def test_a_real_head_turns_as_much_as_the_camera_is_turned(video, turn):
    """Turning a camera on the spot warps its picture exactly, whatever the depth of what it shows."""
    frame = next(read_frames(video("66575")))
    (width, height), focal = frame.wh, focal_length(frame.aspect) * frame.wh[1]
    camera = np.array([(focal, 0, width / 2), (0, focal, height / 2), (0, 0, 1)])
    rotation = Rotation.from_euler("YXZ", turn, degrees=True).as_matrix()
    warped = cv2.warpPerspective(frame.rgb, camera @ rotation @ np.linalg.inv(camera), frame.wh)

    def pose(rgb):
        with closing(create_tracker(DEFAULT_TRACKER, face=True)) as tracker:
            faces = [tracker.track(Frame(step / 10, rgb)).face for step in range(3)]
        return head_poses(faces[-1][None], frame.aspect)[0]

    np.testing.assert_allclose(head_angles(pose(warped) @ pose(frame.rgb).swapaxes(1, 2))[0], turn, atol=3)
