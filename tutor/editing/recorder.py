"""Writes the camera's frames to a file, away from the thread that draws."""

import queue
import threading
from contextlib import suppress
from pathlib import Path

import av

from tutor.errors import FileError
from tutor.model.landmarks import Observation
from tutor.signing.watcher import SignWatcher
from tutor.text import tr
from tutor.video.encode import VideoWriter
from tutor.video.frame import Frame
from tutor.video.reader import MAX_SECONDS

_MOST_WAITING = 90
_USUAL_STEP = 1 / 30
_LONGEST_STEP = 1.0
_LIVE = {"live": "1", "cluster_time_limit": "200", "flush_packets": "1"}


class Recorder:
    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.seconds = 0.0
        self._last: Frame | None = None
        self._watcher = SignWatcher()
        self._seen_at = -1.0
        self._frames: queue.SimpleQueue[Frame | None] = queue.SimpleQueue()
        self._error: FileError | None = None
        self._thread = threading.Thread(target=self._write, name="recorder", daemon=True)
        self._thread.start()

    @property
    def must_stop(self) -> bool:
        """Whether it is as long as a clip may be, or has failed."""
        return self.seconds > MAX_SECONDS - 2 * _LONGEST_STEP or self._error is not None

    def add(self, frame: Frame) -> None:
        """Queue a frame for writing. A slow computer drops frames instead of filling its memory."""
        if frame is self._last or self.must_stop:
            return
        if self._last:
            step = frame.time - self._last.time  # The clock starts again with a camera that was reconnected.
            self.seconds += min(step, _LONGEST_STEP) if step > 0 else _USUAL_STEP
        self._last = frame
        if self._frames.qsize() < _MOST_WAITING:
            self._frames.put(Frame(self.seconds, frame.rgb))

    def sign_ended(self, observation: Observation) -> bool:
        """Whether a take of one sign is complete. It must be given every observation."""
        restarted, self._seen_at = observation.time < self._seen_at, observation.time
        if restarted:
            under_way, self._watcher = self._watcher.flush(), SignWatcher()
            return under_way is not None
        return self._watcher.push(observation) is not None

    def finish(self) -> Path:
        """Wait for the file to be whole. Raises FileError."""
        self._frames.put(None)
        self._thread.join()
        if self._error:
            raise self._error
        return self.path

    def discard(self) -> None:
        with suppress(FileError):
            self.finish()
        with suppress(OSError):
            self.path.unlink()

    def _write(self) -> None:
        """Write Matroska with its length left open, which plays as far as it got if the program is killed."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("wb", buffering=0) as file, av.open(file, "w", "matroska", _LIVE) as output:
                writer = VideoWriter(output, live=True)
                while frame := self._frames.get():
                    writer.add(frame.time, frame.rgb)
                writer.finish()
        except (OSError, av.FFmpegError) as error:
            self._error = FileError(tr("The recording"), tr("could not be written ({cause})", cause=error.strerror))
