"""Turn videos and `.pose` files into landmarks."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from tutor.errors import FileError
from tutor.model.landmarks import Landmarks
from tutor.tracking.pose_file import read_pose
from tutor.tracking.trackers import DEFAULT_TRACKER, Tracker, check_tracker_name, create_tracker
from tutor.video.frame import Frame
from tutor.video.reader import VIDEO_SUFFIXES, read_frames

POSE_SUFFIX = ".pose"
CLIP_SUFFIXES = VIDEO_SUFFIXES | {POSE_SUFFIX}
"""In lower case."""

# Each worker holds its own networks. Beyond a few, they only queue for the interpreter lock.
_WORKERS = min(4, os.cpu_count() or 1)
_CLIPS_AHEAD = 3 * _WORKERS

Item = TypeVar("Item")
Result = TypeVar("Result")


def load_clip(path: Path | str, tracker: str = DEFAULT_TRACKER, *, face: bool = False) -> Landmarks:
    """Track a video, or read a `.pose` file. Raises FileError."""
    with closing(ClipLoader(tracker, face)) as loader:
        return loader.load(path)


def load_clips(
    paths: Iterable[Path | str], tracker: str = DEFAULT_TRACKER, *, face: bool = False
) -> Generator[Landmarks | FileError, None, None]:
    """Each clip's landmarks or what is wrong with it, in order. Closing the generator stops the work."""
    loader = ClipLoader(tracker, face)
    return loader.each(paths, loader.load)


class ClipLoader:
    """Loads clips with one tracker for each calling thread, made when its first video comes."""

    def __init__(self, tracker_name: str, face: bool = False) -> None:
        check_tracker_name(tracker_name)
        self._tracker_name = tracker_name
        self._face = face
        self._trackers: dict[int, Tracker] = {}
        self._stopping = threading.Event()
        self.reached = 0.0
        """The time of the frame that was last worked on."""

    def each(
        self, items: Iterable[Item], work: Callable[[Item], Result], waiting: Callable[[], None] = lambda: None
    ) -> Generator[Result | FileError, None, None]:
        """Do `work` on a few threads, yield in order, then close. `waiting` is called often, and may raise to stop."""
        # Threads suffice: decoding and the networks release the interpreter lock.
        with closing(self), ThreadPoolExecutor(_WORKERS, "tracking") as pool:
            pending: deque[Future[Result]] = deque()
            try:
                for item in items:
                    pending.append(pool.submit(work, item))
                    if len(pending) > _CLIPS_AHEAD:
                        yield _outcome(pending.popleft(), waiting)
                while pending:
                    yield _outcome(pending.popleft(), waiting)
            finally:
                self._stopping.set()
                pool.shutdown(cancel_futures=True)

    def carry_on(self, time: float) -> None:
        """For long work to call at each frame. It raises once the results are no longer wanted."""
        self.reached = time
        if self._stopping.is_set():
            raise CancelledError

    def load(self, path: Path | str, on_frame: Callable[[Frame], None] = lambda frame: None) -> Landmarks:
        path = Path(path)
        if path.suffix.lower() == POSE_SUFFIX:
            return read_pose(path)
        tracker = self._fresh_tracker()
        observations = []
        with closing(read_frames(path)) as frames:
            for frame in frames:
                self.carry_on(frame.time)
                on_frame(frame)
                observations.append(tracker.track(frame))
        return replace(Landmarks.from_observations(observations), video=path)

    def _fresh_tracker(self) -> Tracker:
        thread = threading.get_ident()
        if thread not in self._trackers:
            self._trackers[thread] = create_tracker(self._tracker_name, face=self._face)
        self._trackers[thread].reset()
        return self._trackers[thread]

    def close(self) -> None:
        for tracker in self._trackers.values():
            tracker.close()


def _outcome(future: Future[Result], waiting: Callable[[], None]) -> Result | FileError:
    while wait([future], timeout=0.2).not_done:  # On Windows, Ctrl-C cannot interrupt an endless wait.
        waiting()
    try:
        return future.result()
    except FileError as error:
        return error
