"""Stock MediaPipe Holistic at its defaults: the reference for the default tracker."""

from contextlib import nullcontext
from typing import Any

import numpy as np
from mediapipe.python.solutions.holistic import Holistic

from tutor.model.landmarks import BODY_POINTS, FACE_POINTS, HAND_POINTS, Array, Observation, missing_points
from tutor.tracking.native_logs import without_native_notices
from tutor.video.frame import Frame

_BLANK = np.zeros((16, 16, 3), np.uint8)


class HolisticTracker:
    def __init__(self, *, face: bool = False) -> None:
        self._with_face = face
        self._has_seen_someone = False
        self._is_fresh = True
        with without_native_notices():
            self._holistic = Holistic()
            self._holistic.process(_BLANK)  # Waits for the graph's threads to finish starting, and logging.

    def track(self, frame: Frame) -> Observation:
        # The first body found brings one more notice.
        with nullcontext() if self._has_seen_someone else without_native_notices():
            result = self._holistic.process(frame.rgb)
        self._has_seen_someone |= result.pose_landmarks is not None
        self._is_fresh = False
        aspect = frame.aspect
        hands = result.left_hand_landmarks, result.right_hand_landmarks
        return Observation(
            time=frame.time,
            hands=np.stack([_points(hand, HAND_POINTS, aspect) for hand in hands]),
            body=_points(result.pose_landmarks, BODY_POINTS, aspect),
            face=_points(result.face_landmarks, FACE_POINTS, aspect) if self._with_face else None,
            frame_wh=frame.wh,
            brightness=frame.brightness,
        )

    def reset(self) -> None:
        if not self._is_fresh:
            with without_native_notices():
                self._holistic.reset()
                self._holistic.process(_BLANK)
        self._is_fresh = True

    def close(self) -> None:
        self._holistic.close()


def _points(found: Any, count: int, aspect: float) -> Array:
    """(count, 3) in frame heights. MediaPipe gives x and z in frame widths."""
    if found is None:
        return missing_points(count)
    return np.array([(point.x * aspect, point.y, point.z * aspect) for point in found.landmark], np.float32)
