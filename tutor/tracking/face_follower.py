"""The face mesh. It reads the body's head points and changes nothing else, so asking for it is harmless."""

from tutor.model.landmarks import EYES, NOSE, Array
from tutor.tracking.body import HEAD, Body
from tutor.tracking.detector import Detector
from tutor.tracking.network import Network
from tutor.tracking.regions import Region, positions, shifted
from tutor.video.frame import Frame

_RIGHT_EYE_CORNER, _LEFT_EYE_CORNER = 33, 263
_INTERVAL = 0.06
"""Seconds between measurements: every other frame of a camera, which still catches a blink."""


class FaceFollower:
    def __init__(self) -> None:
        self._detector = Detector("face_detection/face_detection_short_range", {8: 2, 16: 6})
        self._mesh = Network("face_landmark/face_landmark", outputs=(0, 1))
        self.reset()

    def reset(self) -> None:
        self._region: Region | None = None
        self._measured: tuple[float, Array, complex] | None = None
        """When, the points, and where the body's nose was."""

    def follow(self, frame: Frame, body: Body) -> Array | None:
        """(468, 3) points. Between measurements they move with the head."""
        head = positions(body.points[HEAD])
        if self._measured and frame.time - self._measured[0] < _INTERVAL:
            return shifted(self._measured[1], head[NOSE] - self._measured[2])
        points = self._measure(frame, head)
        self._measured = None if points is None else (frame.time, points, head[NOSE])
        return points

    def _measure(self, frame: Frame, head: Array) -> Array | None:
        region, self._region = self._region, None
        if region is None or abs(region.centre - head[NOSE]) > region.size / 3:
            region = self._detect(frame, head)
        if region is None:
            return None
        values, logit = self._mesh(frame.rgb, region)
        if logit.item() < 0:
            return None
        points = region.points_to_picture(values.reshape(-1, 3) / self._mesh.side)
        places = positions(points)
        self._region = Region.around(places, -1j * (places[_LEFT_EYE_CORNER] - places[_RIGHT_EYE_CORNER]), 1.5)
        return points

    def _detect(self, frame: Frame, head: Array) -> Region | None:
        left_eye, right_eye = head[EYES]
        faces = self._detector(frame.rgb, Region.around(head, -1j * (left_eye - right_eye), 3))
        if not faces:
            return None
        keypoints = min(faces, key=lambda face: abs(face.centre - head[NOSE])).keypoints
        return Region.around(keypoints, -1j * (keypoints[1] - keypoints[0]), scale=2, rise=0.1)
