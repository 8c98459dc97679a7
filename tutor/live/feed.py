"""Keeps a camera's frames coming."""

import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from tutor.errors import TutorError, explain
from tutor.text import tr
from tutor.video import clock
from tutor.video.camera import CameraError, Problem, Source, read_camera
from tutor.video.frame import Frame

_PAUSE_SECONDS = 1.5
"""The wait before a video plays again, or a failed camera is tried again."""
_RELEASE_SECONDS = 3.0


class _Interrupted(Exception):
    """Leaves a run of frames at once, even while none of them is wanted."""


@dataclass(frozen=True)
class FeedFrame:
    run: object
    """The same object for as long as the picture is continuous."""
    frame: Frame | None
    """None where a video has reached its end."""


class Feed:
    """The reader of one source, on a thread. A video loops, and a camera that fails is tried until it is back."""

    def __init__(
        self,
        source: Source,
        on_frame: Callable[[FeedFrame], None],
        on_problem: Callable[[str], None],
        after: "Feed | None" = None,
    ) -> None:
        self.source = source
        self.interval = 0.0
        """The least time between frames, in seconds."""
        self._on_frame, self._on_problem = on_frame, on_problem
        self._interrupted = threading.Event()
        self._stopped = self._still_before = False
        self._last_sent = 0.0
        self._earlier = after
        # A driver can hang in a read, and that must not keep the program from ending.
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def restart(self) -> None:
        """Play a video from its start, or open a camera anew."""
        self._interrupted.set()

    def stop(self) -> None:
        self._stopped = True
        self._interrupted.set()

    def join(self) -> None:
        """Wait until a stopped feed has let go of its camera."""
        self._thread.join(_RELEASE_SECONDS)

    def _run(self) -> None:
        if self._earlier:
            self._earlier.join()
            self._earlier = None
        while True:
            self._interrupted.clear()
            if self._stopped:
                return
            try:
                self._send_one_run()
            except _Interrupted:
                continue
            except Exception as error:
                cause = explain(error)
                self._still_before &= isinstance(error, CameraError) and error.problem is Problem.STILL
                if not self._stopped:
                    self._on_problem(cause if isinstance(error, TutorError) else tr(Problem.UNPLUGGED))
            clock.wait(self._interrupted, _PAUSE_SECONDS)

    def _send_one_run(self) -> None:
        run = object()
        with closing(read_camera(self.source, self._wants_frame, self._on_still)) as frames:
            for frame in frames:
                self._on_frame(FeedFrame(run, frame))
        self._on_frame(FeedFrame(run, None))

    def _on_still(self) -> None:
        """One more opening wakes a camera that froze as it started. After that it stays open until its shutter is."""
        if not self._still_before:
            self._still_before = True
            raise CameraError(Problem.STILL)
        self._on_problem(tr(Problem.STILL))

    def _wants_frame(self) -> bool:
        if self._interrupted.is_set():
            raise _Interrupted
        now = clock.now()
        if now - self._last_sent < self.interval:
            return False
        self._last_sent = now
        return True
