"""Landmarks in `.pose` files, laid out as pose-format lays out MediaPipe Holistic's.

There x and y are in pixels, z is in frame widths, and a confidence of zero marks a missing point.
Older releases of it gave z in pixels, and its tools move the origin of z when they normalise. No header says which.
Where not every joint was measured, one more component names the `Detail` as its only point, which is never there.
"""

import struct
from pathlib import Path

import numpy as np
from pose_format import Pose
from pose_format.numpy import NumPyPoseBody
from pose_format.pose_header import VERSION, PoseHeader, PoseHeaderComponent, PoseHeaderDimensions
from pose_format.utils.reader import BufferReader

from tutor.errors import FileError, reading
from tutor.files import check_size, replacing
from tutor.model.landmarks import FACE_POINTS, SHOULDERS, Array, Detail, Landmarks
from tutor.text import mark, tr
from tutor.tracking.mediapipe_files import connections
from tutor.tracking.resampling import at_even_rate
from tutor.video.reader import MAX_FRAMES, MAX_SECONDS, longer_than

MAX_BYTES = 1 << 30

_BODY, _FACE = "POSE_LANDMARKS", "FACE_LANDMARKS"
_HANDS = ("LEFT_HAND_LANDMARKS", "RIGHT_HAND_LANDMARKS")
_OPENPOSE = {"pose_keypoints_2d", "BODY_135"}
_DETAIL = "SIGN_TUTOR_DETAIL"
_SIDES = ("LEFT", "RIGHT")
_LIMB_POINTS = ("SHOULDER", "ELBOW", "WRIST", "PINKY", "INDEX", "THUMB", "HIP", "KNEE", "ANKLE", "HEEL", "FOOT_INDEX")
_FINGER_NAMES = ("INDEX_FINGER", "MIDDLE_FINGER", "RING_FINGER", "PINKY")
_BODY_NAMES = [
    "NOSE",
    *(f"{side}_{part}" for side in _SIDES for part in ("EYE_INNER", "EYE", "EYE_OUTER")),
    *(f"{side}_EAR" for side in _SIDES),
    *(f"MOUTH_{side}" for side in _SIDES),
    *(f"{side}_{part}" for part in _LIMB_POINTS for side in _SIDES),
]
_HAND_NAMES = [
    "WRIST",
    *(f"THUMB_{joint}" for joint in ("CMC", "MCP", "IP", "TIP")),
    *(f"{finger}_{joint}" for finger in _FINGER_NAMES for joint in ("MCP", "PIP", "DIP", "TIP")),
]
_FACE_NAMES = [str(point) for point in range(FACE_POINTS)]
_FARTHEST = 100.0
"""Frame heights. A point beyond this is damage, not an estimate."""
_FRAMES_SAMPLED = 200
_BROKEN = mark("is not a .pose file, or is cut short or damaged")


def write_pose(landmarks: Landmarks, path: Path | str) -> None:
    clip, rate = at_even_rate(landmarks)
    parts = [(_component(_BODY, _BODY_NAMES, "pose_connections", "POSE_CONNECTIONS"), clip.body)]
    if clip.face is not None:
        parts.append((_component(_FACE, _FACE_NAMES, "face_mesh_connections", "FACEMESH_TESSELATION"), clip.face))
    for side, name in enumerate(_HANDS):
        parts.append((_component(name, _HAND_NAMES, "hands_connections", "HAND_CONNECTIONS"), clip.hands[:, side]))
    if clip.detail != Detail.JOINTS:
        note = PoseHeaderComponent(_DETAIL, [clip.detail.name], [(0, 0)], [(255, 0, 0)], "XYZC")
        parts.append((note, np.full((len(clip), 1, 3), np.nan, np.float32)))
    points = np.concatenate([points for _, points in parts], axis=1)[:, None] * _file_units(*clip.frame_wh)
    confidence = np.isfinite(points).all(axis=-1).astype(np.float32)
    header = PoseHeader(VERSION, PoseHeaderDimensions(*clip.frame_wh), [component for component, _ in parts])
    with replacing(Path(path)) as file:
        Pose(header, NumPyPoseBody(rate, np.nan_to_num(points, copy=False), confidence)).write(file)


def read_pose(path: Path | str) -> Landmarks:
    """Points that the file leaves out are NaN. Of several people, the one who looks largest is read."""
    pose = _parse(Path(path))
    header, rate = pose.header, float(pose.body.fps)
    width, height = header.dimensions.width, header.dimensions.height
    frames, people, _, axes = pose.body.data.shape
    names = {component.name for component in header.components}
    if _BODY not in names or names.isdisjoint(_HANDS) or axes < 3:
        raise FileError(path, tr("does not hold MediaPipe's body and hand landmarks in three dimensions"))
    if not frames or not people:
        raise FileError(path, tr("holds no frames"))
    if not width or not height or not 0 < rate <= 1000:
        raise FileError(path, tr("has an impossible picture size or frame rate"))
    if frames > MAX_FRAMES or (frames - 1) / rate > MAX_SECONDS:
        raise FileError(path, longer_than(MAX_SECONDS))
    _standardise_depth(pose)
    person = max(range(people), key=lambda person: _prominence(_points(pose, person, _BODY, _BODY_NAMES)))
    hands = np.stack([_points(pose, person, name, _HAND_NAMES) for name in _HANDS], axis=1)
    hands[np.isnan(hands).any(axis=(2, 3))] = np.nan
    hands[..., 2] -= hands[..., :1, 2]
    noted = {point for component in header.components if component.name == _DETAIL for point in component.points}
    return Landmarks(
        times=np.arange(frames) / rate,
        hands=hands,
        body=_points(pose, person, _BODY, _BODY_NAMES),
        face=_points(pose, person, _FACE, _FACE_NAMES) if _FACE in names else None,
        frame_wh=(width, height),
        detail=next((detail for detail in Detail if detail.name in noted), Detail.JOINTS),
    )


def _component(name: str, points: list[str], module: str, table: str) -> PoseHeaderComponent:
    return PoseHeaderComponent(name, points, connections(module, table), [(255, 0, 0)], "XYZC")


def _file_units(width: int, height: int) -> Array:
    """One frame height, on each of a file's axes."""
    return np.array([height, height, height / width], np.float32)


def _parse(path: Path) -> Pose:
    check_size(path, MAX_BYTES)
    with reading(path):
        content = path.read_bytes()
    if not content:
        raise FileError(path, tr("is empty"))
    try:
        reader = BufferReader(content)
        header = PoseHeader.read(reader)
        if any(component.name in _OPENPOSE for component in header.components):
            cause = tr("holds OpenPose's points, and MediaPipe's are needed. Use the video that it came from")
            raise FileError(path, cause)
        # Version 0 predates Holistic, and its reader allocates for frames that a file merely claims.
        if header.version == 0 or not header.total_points():
            raise FileError(path, tr(_BROKEN))
        return Pose(header, NumPyPoseBody.read(header, reader))
    except (struct.error, ValueError, TypeError, ArithmeticError, NotImplementedError) as error:
        raise FileError(path, tr(_BROKEN)) from error


def _standardise_depth(pose: Pose) -> None:
    """Puts z in frame widths, with the hands' wrists at zero as MediaPipe has them."""
    step = 1 + len(pose.body.data) // _FRAMES_SAMPLED
    points, width = pose.body.data.data[::step, ..., :3], pose.header.dimensions.width
    seen = (pose.body.confidence[::step] > 0) & (np.abs(points) < _FARTHEST * width).all(axis=-1)
    if not seen.any():
        return
    stored = [(part.name, point) for part in pose.header.components for point in part.points]
    wrists = seen & [part in _HANDS and point == "WRIST" for part, point in stored]
    origin = np.median(points[wrists if wrists.any() else seen][:, 2])
    # A person is about as deep as wide, so the two units are a factor of the width apart. The limit lies midway.
    across, _, deep = np.subtract(*np.percentile(points[seen], [95, 5], axis=0))
    with np.errstate(all="ignore"):  # Damaged points are left out later.
        pose.body.data.data[..., 2] -= origin
        pose.body.data.data[..., 2] /= width if deep * width**0.5 > across else 1


def _points(pose: Pose, person: int, component_name: str, names: list[str]) -> Array:
    """(frames, len(names), 3) in frame heights. Points go by name, because files are often reduced."""
    stored = ((part.name, point) for part in pose.header.components for point in part.points)
    columns = {point: column for column, (part, point) in enumerate(stored) if part == component_name}
    wanted = [index for index, name in enumerate(names) if name in columns]
    present = [columns[names[index]] for index in wanted]
    units = _file_units(pose.header.dimensions.width, pose.header.dimensions.height)
    values = pose.body.data.data[:, person, present, :3]
    seen = (pose.body.confidence[:, person, present] > 0) & (np.abs(values) < _FARTHEST * units).all(axis=-1)
    points = np.full((len(values), len(names), 3), np.nan, np.float32)
    points[:, wanted] = np.where(seen[..., None], values, np.nan) / units
    return points


def _prominence(body: Array) -> float:
    left, right = body[:, SHOULDERS, :2].swapaxes(0, 1)
    return float(np.nansum(np.linalg.norm(left - right, axis=-1)))
