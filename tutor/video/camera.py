"""Frames as they happen: from a camera, or from a video that stands in for one."""

import os
import sys
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from tutor.errors import TutorError
from tutor.video.frame import BLACK, Frame
from tutor.video.reader import open_video

Source = int | Path
"""A camera's number, or a video file."""

# Numbers mean something only within one backend, so listing and opening must use the same.
_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_WANTED_FORMAT = {
    cv2.CAP_PROP_FRAME_WIDTH: 1280,
    cv2.CAP_PROP_FRAME_HEIGHT: 720,
    cv2.CAP_PROP_FPS: 30,
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),  # Uncompressed 720p is too much for USB 2.
}
_LATE_SECONDS = 0.1
_FROZEN_SECONDS = 4.0
_SOME_ROWS = slice(None, None, 16)


@dataclass(frozen=True)
class CameraInfo:
    number: int
    name: str


class Problem(StrEnum):
    """Why a camera gives no picture. The value is the advice."""

    MISSING = "No camera was found. Plug one in, or choose another in Settings."
    DENIED = "You are not allowed to use the camera. Ask to be added to this computer's video group."
    BUSY = (
        "The camera would not start. Close other programs that use it, "
        "and allow camera access in your system's privacy settings."
    )
    UNPLUGGED = "The camera stopped. Check its cable."
    FROZEN = "The picture froze, so the camera is being started again. If this goes on, check its cable."
    SILENT = "The camera is slow to send a picture. Wait a moment, or unplug it and plug it in again."


class CameraError(TutorError):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.value)
        self.problem = problem


def list_cameras() -> list[CameraInfo]:
    cameras = (CameraInfo(camera.index, camera.name) for camera in enumerate_cameras(_BACKEND))
    return sorted(cameras, key=lambda camera: camera.number)


def parse_source(text: str) -> Source:
    """What `--camera` names. Raises FileError for a video that cannot be played."""
    if text.isdecimal():
        return int(text)
    with open_video(Path(text)):
        return Path(text)


def read_camera(source: Source, wanted: Callable[[], bool] = lambda: True) -> Generator[Frame, None, None]:
    """Frames in real time, until a video ends or a camera fails with CameraError.

    A frame that comes while `wanted` is false is dropped before the cost of converting it.
    """
    return _play(source, wanted) if isinstance(source, Path) else _capture(source, wanted)


def _play(path: Path, wanted: Callable[[], bool]) -> Generator[Frame, None, None]:
    with open_video(path) as video:
        start = time.perf_counter()
        for seconds, picture in video.pictures():
            early = start + seconds - time.perf_counter()
            time.sleep(max(early, 0))
            if early < -_LATE_SECONDS:  # After a stall, carry on at real speed instead of racing.
                start -= early
            if wanted():
                yield Frame(seconds, video.upright_rgb(picture))


def _capture(number: int, wanted: Callable[[], bool]) -> Generator[Frame, None, None]:
    listed = next((camera for camera in enumerate_cameras(_BACKEND) if camera.index == number), None)
    if listed is None:
        raise CameraError(Problem.MISSING)
    if _BACKEND == cv2.CAP_V4L2 and not os.access(str(listed.path), os.R_OK | os.W_OK):
        raise CameraError(Problem.DENIED)
    capture = cv2.VideoCapture(number, _BACKEND)
    try:
        for setting, value in _WANTED_FORMAT.items():
            capture.set(setting, value)
        yield from _frames_of(capture, wanted)
    finally:
        capture.release()


def _frames_of(capture: cv2.VideoCapture, wanted: Callable[[], bool]) -> Generator[Frame, None, None]:
    """Without pictures that come again. Those of a covered lens may well be all alike, and are no fault."""
    last: Frame | None = None
    moved: float | None = None
    while capture.grab():
        now = time.perf_counter()
        moved = moved or now
        if not wanted():
            continue
        decoded, bgr = capture.retrieve()
        rgb: Any = cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB) if decoded else None
        if decoded and not (
            last and last.brightness >= BLACK and np.array_equal(rgb[_SOME_ROWS], last.rgb[_SOME_ROWS])
        ):
            last, moved = Frame(now, rgb), now
            yield last
        elif now - moved > _FROZEN_SECONDS:
            raise CameraError(Problem.FROZEN)
    raise CameraError(Problem.UNPLUGGED if moved else Problem.BUSY)
