"""Capture, track, and cut signs from the stream."""

import threading
from contextlib import closing
from pathlib import Path
from typing import Protocol

from tutor.errors import explain
from tutor.live.feed import Feed, FeedFrame
from tutor.live.latest import Latest
from tutor.live.sign_capture import LiveSignCapture, TrackedFrame, Watch
from tutor.tracking.trackers import Tracker, create_tracker
from tutor.video import clock
from tutor.video.camera import Source
from tutor.video.frame import Frame

_EMPTY_SECONDS = 2.0
_IDLE_INTERVAL = 0.5
"""The seconds between frames, once nobody has been in view for a while or nobody is looking."""
_OPENING_SECONDS = 0.25
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 1.0, 30.0


class Listener(Protocol):
    """What a pipeline reports to. It is called on the pipeline's threads."""

    def on_frame(self, frame: Frame) -> None: ...
    def on_tracked_frame(self, tracked_frame: TrackedFrame) -> None: ...
    def on_camera_problem(self, advice: str) -> None: ...
    def on_tracker_problem(self, cause: str) -> None: ...


class Pipeline:
    """One thread reads the camera and one tracks its newest frame. Both outlive failures."""

    def __init__(self, tracker: str, listener: Listener) -> None:
        self._listener = listener
        self._newest: Latest[tuple[FeedFrame, Watch | None]] = Latest()
        self._feed: Feed | None = None
        self._watch: Watch | None = None
        self._last_run: tuple[object, Watch | None] = (None, None)
        self._capture = LiveSignCapture(None)
        self._paused = self._closed = False
        self._last_present = clock.now()
        self._choice = (tracker, False)
        self._outdated = threading.Event()
        self._retry_seconds = _FIRST_RETRY_SECONDS
        self._thread = threading.Thread(target=self._keep_tracking, name="tracker", daemon=True)

    def start(self) -> None:
        """Load the tracker. The camera's picture does not wait for this."""
        self._thread.start()

    def use_tracker(self, name: str, face: bool) -> None:
        """Change the tracker, from the next frame on."""
        if self._choice != (name, face):
            self._choice = (name, face)
            self._outdated.set()

    def open(self, source: Source) -> None:
        self.release()
        self._feed = Feed(source, self._on_feed_frame, self._listener.on_camera_problem, after=self._feed)
        self.pause(False)

    def release(self) -> None:
        """Turn the camera off."""
        if self._feed:
            self._feed.stop()

    def pause(self, paused: bool) -> None:
        """Keep the camera open, but spend nothing on its frames."""
        self._paused = paused
        self._last_present = clock.now()
        self._pace()

    def watch(self, watch: Watch | None) -> None:
        """Hand each sign that starts from now on to `watch`, on the tracker's thread."""
        self._watch = watch
        if watch:
            self._rewind()

    def close(self) -> None:
        self._closed = True
        self.release()
        self._newest.close()
        self._outdated.set()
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
            empty = clock.now() - self._last_present > _EMPTY_SECONDS
            self._feed.interval = _IDLE_INTERVAL if self._paused or empty else 0.0

    def _on_feed_frame(self, fed: FeedFrame) -> None:
        # A video's run belongs to whoever was watching when it began, so nobody is handed half a sign.
        if fed.run is not self._last_run[0] or not self._is_video:
            self._last_run = (fed.run, self._watch)
        if not self._paused:
            self._newest.put((fed, self._last_run[1]))
            if fed.frame:
                self._listener.on_frame(fed.frame)

    def _keep_tracking(self) -> None:
        while True:
            self._outdated.clear()
            if self._closed:
                return
            name, face = self._choice
            try:
                with closing(create_tracker(name, face=face)) as tracker:
                    self._rewind()
                    self._follow(tracker)
            except Exception as error:
                self._listener.on_tracker_problem(explain(error))
                self._outdated.wait(self._retry_seconds)
                self._retry_seconds = min(2 * self._retry_seconds, _LAST_RETRY_SECONDS)

    def _follow(self, tracker: Tracker) -> None:
        """Track frames until another tracker is wanted."""
        self._capture.interrupt()
        run, last = None, None
        while (item := self._newest.take(wait=True)) and not self._outdated.is_set():
            fed, watch = item
            frame = fed.frame
            if watch is not self._capture.watch:
                self._capture = LiveSignCapture(watch)
            if frame is None:
                if fed.run is run:
                    self._capture.end()
                continue
            if fed.run is run and last and frame.time == last.time:
                continue
            if fed.run is not run or last is None or frame.time < last.time or frame.wh != last.wh:
                tracker.reset()
                self._capture.interrupt(opening=self._is_video and frame.time < _OPENING_SECONDS)
            run, last = fed.run, frame
            tracked_frame = self._capture.push(tracker.track(frame))
            if watch and watch.filming:
                watch.filming.follow(frame, tracked_frame.signing)
            self._report(tracked_frame)

    def _report(self, tracked_frame: TrackedFrame) -> None:
        self._retry_seconds = _FIRST_RETRY_SECONDS
        if tracked_frame.body:
            self._last_present = clock.now()
        self._pace()
        self._listener.on_tracked_frame(tracked_frame)
