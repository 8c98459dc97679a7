"""Capture, track, and cut signs from the stream."""

import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from tutor.live.feed import Feed, Shot
from tutor.live.framing import Framing, FramingGuide
from tutor.live.judging import explain
from tutor.live.latest import Latest
from tutor.signing.body_frame import BodyFrame
from tutor.signing.watcher import SignWatcher
from tutor.tracking.landmarks import Landmarks, Observation
from tutor.tracking.trackers import Tracker, create_tracker
from tutor.video.camera import Source
from tutor.video.frame import Frame

_EMPTY_SECONDS = 2.0
_IDLE_INTERVAL = 0.5
"""Between frames, once nobody has been in view for a while or nobody is looking."""
_HEAD_START_SECONDS = 0.25
"""A sign that shows this soon was under way before it was asked for, or is a hand leaving the mouse."""


@dataclass(frozen=True)
class Sight:
    """What was made of one frame."""

    observation: Observation
    body: BodyFrame | None
    framing: Framing
    signing: bool
    """Whether a sign that will be judged is under way."""


class Listener(Protocol):
    """Called on the pipeline's threads."""

    def on_frame(self, frame: Frame) -> None: ...
    def on_sight(self, sight: Sight) -> None: ...
    def on_camera_problem(self, advice: str) -> None: ...
    def on_error(self, message: str) -> None: ...


OnSign = Callable[[Landmarks], None]


class _Run:
    """The state of one continuous stretch of picture, for one receiver of signs."""

    def __init__(self, key: object, on_sign: OnSign | None, head_start: float) -> None:
        self.key, self.on_sign = key, on_sign
        self._head_start = head_start
        self._watcher = SignWatcher()
        self._framing = FramingGuide()
        self._first_time: float | None = None
        self._counts = False

    def push(self, seen: Observation) -> Sight:
        if self._first_time is None:
            self._first_time = seen.time
        if not self._watcher.signing:
            self._counts = seen.time - self._first_time >= self._head_start
        if self.on_sign:
            self._hand_over(self._watcher.push(seen))
        signing = self._counts and self._watcher.signing
        return Sight(seen, BodyFrame.of(seen.body[None]), self._framing.push(seen), signing)

    def end(self) -> None:
        self._hand_over(self._watcher.flush())

    def _hand_over(self, clip: Landmarks | None) -> None:
        if clip is not None and self.on_sign and self._counts:
            self.on_sign(clip)


class Pipeline:
    """One thread reads the camera and one tracks its newest frame. No frame is kept."""

    def __init__(self, tracker: str, listener: Listener) -> None:
        self._listener = listener
        self._shots: Latest[tuple[Shot, OnSign | None]] = Latest()
        self._feed: Feed | None = None
        self._on_sign: OnSign | None = None
        self._last_run: tuple[object, OnSign | None] = (None, None)
        self._paused = False
        self._last_present = time.perf_counter()
        self._thread = threading.Thread(target=self._track, args=[tracker], name="tracker", daemon=True)

    def start(self) -> None:
        """Load the tracker. The camera's picture does not wait for this."""
        self._thread.start()

    def open(self, source: Source) -> None:
        self.release()
        self._feed = Feed(source, self._on_shot, self._listener.on_camera_problem, after=self._feed)
        self.pause(False)

    def release(self) -> None:
        """Turn the camera off."""
        if self._feed:
            self._feed.stop()

    def pause(self, paused: bool) -> None:
        """Keep the camera open, but spend nothing on its frames."""
        self._paused = paused
        self._last_present = time.perf_counter()
        self._pace()

    def watch(self, on_sign: OnSign | None) -> None:
        """Hand each sign that starts from now on to `on_sign`, on the tracker's thread."""
        self._on_sign = on_sign
        if on_sign:
            self._rewind()

    def close(self) -> None:
        self.release()
        self._shots.close()
        if self._thread.is_alive():
            self._thread.join()
        if self._feed:
            self._feed.join()

    @property
    def _is_video(self) -> bool:
        return self._feed is not None and isinstance(self._feed.source, Path)

    def _rewind(self) -> None:
        if self._feed and self._is_video:
            self.pause(self._paused)  # Back to the full rate, so that no opening frame is skipped.
            self._feed.restart()

    def _pace(self) -> None:
        if self._feed:
            empty = time.perf_counter() - self._last_present > _EMPTY_SECONDS
            self._feed.interval = _IDLE_INTERVAL if self._paused or empty else 0.0

    def _on_shot(self, shot: Shot) -> None:
        # A video's run belongs to whoever was watching when it began, so nobody is handed half a sign.
        if shot.run is not self._last_run[0] or not self._is_video:
            self._last_run = (shot.run, self._on_sign)
        if not self._paused:
            self._shots.put((shot, self._last_run[1]))
            if shot.frame:
                self._listener.on_frame(shot.frame)

    def _track(self, tracker_name: str) -> None:
        try:
            with closing(create_tracker(tracker_name)) as tracker:
                self._shots.take()
                self._rewind()
                self._follow(tracker)
        except Exception as error:
            self._listener.on_error(explain(error))

    def _follow(self, tracker: Tracker) -> None:
        run = _Run(None, None, 0)
        while item := self._shots.take(wait=True):
            shot, on_sign = item
            if shot.run is not run.key:
                tracker.reset()
            if shot.run is not run.key or on_sign is not run.on_sign:
                run = _Run(shot.run, on_sign, 0 if self._is_video else _HEAD_START_SECONDS)
            if shot.frame is None:
                run.end()
                continue
            sight = run.push(tracker.track(shot.frame))
            if sight.body:
                self._last_present = time.perf_counter()
            self._pace()
            self._listener.on_sight(sight)
