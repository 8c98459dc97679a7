"""Frames as they happen: from a camera, or from a video that stands in for one."""

import os
import sys
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from tutor.errors import TutorError
from tutor.text import mark, tr
from tutor.video import clock
from tutor.video.frame import BLACK, Frame
from tutor.video.reader import open_video

Source = int | Path
"""A camera's number, or a video file."""

# Numbers mean something only within one backend, so listing and opening must use the same.
_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_SIZE_AND_RATE = {cv2.CAP_PROP_FRAME_WIDTH: 1280, cv2.CAP_PROP_FRAME_HEIGHT: 720, cv2.CAP_PROP_FPS: 30}
_FORMAT = {cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG")}  # Uncompressed 720p is too much for USB 2.
_SKIP_PERMISSION = "OPENCV_AVFOUNDATION_SKIP_AUTH"
_NO_SUCH_CAMERA = 99
_FAILED_READ_SECONDS = 0.01
_FEWEST_LIVE_PICTURES = 5
"""A shutter's stand-in picture may change a few times as the camera starts."""
_LATE_SECONDS = 0.1
_FROZEN_SECONDS = 4.0
_SOME_ROWS = slice(None, None, 16)


@dataclass(frozen=True)
class CameraInfo:
    number: int
    name: str


class Problem(StrEnum):
    """Why a camera gives no picture. The value is the advice."""

    MISSING = mark("No camera was found. Plug one in, or choose another in Settings.")
    DENIED = mark("You are not allowed to use the camera. Ask to be added to this computer's video group.")
    BUSY = mark(
        "The camera would not start. Close other programs that use it, "
        "and allow camera access in your system's privacy settings."
    )
    UNPLUGGED = mark("The camera stopped. Check its cable.")
    FROZEN = mark("The picture froze, so the camera is being started again.")
    STILL = mark(
        "The camera sends only a still picture. Open its privacy shutter, or turn it on with its key or switch. "
        "If it has neither, unplug it and plug it in again."
    )
    SILENT = mark("The camera is slow to send a picture. Wait a moment, or unplug it and plug it in again.")


class CameraError(TutorError):
    def __init__(self, problem: Problem) -> None:
        super().__init__(tr(problem.value))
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


def ask_permission(source: Source) -> None:
    """Have macOS ask whether cameras may be used. Call it on the main thread: OpenCV can show that from no other."""
    if isinstance(source, int) and _BACKEND == cv2.CAP_AVFOUNDATION and _SKIP_PERMISSION not in os.environ:
        # OpenCV asks before it looks at the number, so no camera has to start on this thread.
        cv2.VideoCapture(_NO_SUCH_CAMERA, _BACKEND).release()
        os.environ[_SKIP_PERMISSION] = "1"


def _refuse_still() -> None:
    raise CameraError(Problem.STILL)


def read_camera(
    source: Source, wanted: Callable[[], bool] = lambda: True, on_still: Callable[[], None] = _refuse_still
) -> Generator[Frame, None, None]:
    """Frames in real time, until a video ends or a camera fails with CameraError.

    A frame that comes while `wanted` is false is dropped before the cost of converting it.
    `on_still` is called every few seconds while a camera has sent only one picture, as behind a privacy shutter.
    """
    return _play(source, wanted) if isinstance(source, Path) else _capture(source, wanted, on_still)


def _play(path: Path, wanted: Callable[[], bool]) -> Generator[Frame, None, None]:
    with open_video(path) as video:
        start = clock.now()
        for seconds, picture in video.pictures():
            early = start + seconds - clock.now()
            clock.sleep(max(early, 0))
            if early < -_LATE_SECONDS:  # After a stall, carry on at real speed instead of racing.
                start -= early
            if wanted():
                yield Frame(seconds, video.upright_rgb(picture))


def _capture(number: int, wanted: Callable[[], bool], on_still: Callable[[], None]) -> Generator[Frame, None, None]:
    listed = next((camera for camera in enumerate_cameras(_BACKEND) if camera.index == number), None)
    if listed is None:
        raise CameraError(Problem.MISSING)
    if _BACKEND == cv2.CAP_V4L2 and not os.access(str(listed.path), os.R_OK | os.W_OK):
        raise CameraError(Problem.DENIED)
    capture = cv2.VideoCapture(number, _BACKEND)
    try:
        if not capture.isOpened():
            raise CameraError(Problem.BUSY)
        # DirectShow drops the format when the rate is set. V4L2 keeps the rate that the earlier format allowed.
        settings = _SIZE_AND_RATE | _FORMAT if _BACKEND == cv2.CAP_DSHOW else _FORMAT | _SIZE_AND_RATE
        for setting, value in settings.items():
            capture.set(setting, value)
        yield from _without_repeats(_pictures(capture, wanted), on_still)
    finally:
        capture.release()


def _pictures(capture: cv2.VideoCapture, wanted: Callable[[], bool]) -> Iterator[Frame]:
    """The wanted frames, as the camera sends them."""
    # DirectShow's `grab` returns at once. Its `retrieve` does the waiting, and a picture that is not taken goes stale.
    take_all = _BACKEND == cv2.CAP_DSHOW
    started, heard = False, clock.now()
    while True:
        grabbed = capture.grab()
        # AVFoundation's `grab` gives up after 1 s, which is less than many cameras take to wake.
        if not grabbed and _BACKEND != cv2.CAP_AVFOUNDATION:
            break
        keep = wanted()
        if grabbed and not (keep or take_all):
            continue
        decoded, bgr = capture.retrieve() if grabbed else (False, None)
        now = clock.now()
        if decoded and bgr is not None:
            started, heard = True, now
            if keep:
                rgb: Any = cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)
                yield Frame(now, rgb)
        elif now - heard <= _FROZEN_SECONDS:
            clock.sleep(_FAILED_READ_SECONDS)
        elif grabbed and started:
            raise CameraError(Problem.FROZEN)
        else:
            break
    raise CameraError(Problem.UNPLUGGED if started else Problem.BUSY)


def _without_repeats(frames: Iterator[Frame], on_still: Callable[[], None]) -> Iterator[Frame]:
    """The frames, with a freeze as a gap in time. A covered lens's pictures may well be all alike, and are no fault."""
    last: Frame | None = None
    since, changes = 0.0, 0
    for frame in frames:
        lit = frame.brightness >= BLACK
        if not (lit and last and np.array_equal(frame.rgb[_SOME_ROWS], last.rgb[_SOME_ROWS])):
            last, since, changes = frame, frame.time, changes + lit
            yield frame
        elif frame.time - since > _FROZEN_SECONDS:
            if changes >= _FEWEST_LIVE_PICTURES:
                raise CameraError(Problem.FROZEN)
            on_still()
            since = frame.time
