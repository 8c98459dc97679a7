"""Brings the camera's pictures and the judge's answers onto Qt's thread."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from tutor.assessment.ability import FULL_ABILITY, Ability
from tutor.assessment.feedback import Feedback
from tutor.lexicon.lexicon import Lexicon
from tutor.live.judging import BackgroundJudge
from tutor.live.latest import Latest
from tutor.live.pipeline import Pipeline, Sight
from tutor.tracking.landmarks import Landmarks
from tutor.video.camera import Problem, Source
from tutor.video.frame import Frame

_SILENT_SECONDS = 6.0
_UNUSED_SECONDS = 30.0


class Live(QObject):
    """The camera runs only while a view is attached, and for a short while after."""

    changed = Signal()
    """There is a new `frame`, `sight` or `problem`, or `judging` has changed."""
    tracked = Signal()
    failed = Signal(str)
    camera_failed = Signal()
    """At each try, for as long as it gives no picture."""
    _posted = Signal(object)

    def __init__(self, lexicon: Lexicon, tracker: str, engine: str) -> None:
        super().__init__()
        self.source: Source | None = None
        self.frame: Frame | None = None
        self.sight: Sight | None = None
        self.problem = ""
        self.judging = False
        self._lexicon, self._ability = lexicon, FULL_ABILITY
        self._frames: Latest[Frame] = Latest()
        self._sights: Latest[Sight] = Latest()
        self._pipeline = Pipeline(tracker, self)
        self._judge = BackgroundJudge(engine, self.on_error)
        self._watching: object = None
        self._views = 0
        self._open = self._started = self._closed = False
        self._last_activity = 0.0
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self._watchdog = QTimer(self, interval=1000)
        self._watchdog.timeout.connect(self._check_activity)

    def start(self) -> None:
        """Load the models, once there is a window to look at meanwhile."""
        if not (self._started or self._closed):
            self._started = True
            self._pipeline.start()
            self._judge.load(self._lexicon, self._ability)

    def close(self) -> None:
        self._closed = True
        self._watchdog.stop()
        self._pipeline.close()
        self._judge.close()

    def judge_with(self, lexicon: Lexicon, ability: Ability) -> None:
        self._lexicon, self._ability = lexicon, ability
        if self._started:
            self._judge.load(lexicon, ability)

    def use(self, source: Source | None) -> None:
        """Also the way to try a camera again."""
        self.source = source
        self._release()
        if self._views:
            self._resume()
        self.changed.emit()

    def attach(self) -> None:
        self._views += 1
        self._resume()

    def detach(self) -> None:
        self._views -= 1
        if not self._views:
            self._last_activity = time.monotonic()
            self.frame = self.sight = None
            self._pipeline.pause(True)

    def release_if_unused(self) -> None:
        if not self._views:
            self._release()

    def watch(self, expected: str | None, on_feedback: Callable[[Feedback], None]) -> None:
        """Judge each sign from now on, until `stop_watching`. With nothing expected, signs are looked up."""
        self.start()
        self._watching = request = object()
        self.judging = False

        def judge(clip: Landmarks) -> None:
            if self._watching is request:
                self._set_judging(True)
                self._judge.ask(lambda judge: judge.judge(clip, expected), partial(self._post, deliver))

        def deliver(feedback: Feedback) -> None:
            if self._watching is request:
                self._set_judging(False)
                on_feedback(feedback)

        self._pipeline.watch(partial(self._post, judge))

    def stop_watching(self) -> None:
        self._watching, self.judging = None, False
        self._pipeline.watch(None)

    def find_lookalikes(self, gloss: str, count: int, on_found: Callable[[list[str]], None]) -> None:
        self.start()
        self._judge.ask(lambda judge: judge.lookalikes(gloss, count), partial(self._post, on_found))

    # The pipeline's listener, called on its threads.

    def on_frame(self, frame: Frame) -> None:
        if self._frames.put(frame):
            self._post(self._take_frame)

    def on_sight(self, sight: Sight) -> None:
        if self._sights.put(sight):
            self._post(self._take_sight)

    def on_camera_problem(self, advice: str) -> None:
        self._post(self._set_problem, advice)

    def on_error(self, message: str) -> None:
        self._post(self._set_judging, False)
        self._post(self.failed.emit, message)

    def _post(self, function: Callable[..., object], *arguments: object) -> None:
        self._posted.emit(partial(function, *arguments))

    def _call(self, function: Callable[[], object]) -> None:
        if not self._closed:
            function()

    def _take_frame(self) -> None:
        frame = self._frames.take()
        if self._views and self._open:
            self.frame, self.problem, self._last_activity = frame, "", time.monotonic()
            self.changed.emit()

    def _take_sight(self) -> None:
        sight = self._sights.take()
        if self.frame:
            self.sight = sight
            self.tracked.emit()

    def _set_problem(self, advice: str) -> None:
        if self._open:
            self.frame, self.sight, self.problem = None, None, advice
            self.changed.emit()
            self.camera_failed.emit()

    def _set_judging(self, judging: bool) -> None:
        self.judging = judging
        self.changed.emit()

    def _resume(self) -> None:
        self._last_activity = time.monotonic()
        self._pipeline.pause(False)
        if not (self._open or self._closed) and self.source is not None:
            self._open = True
            self._pipeline.open(self.source)
            self._watchdog.start()

    def _release(self) -> None:
        self._open, self.frame, self.sight, self.problem = False, None, None, ""
        self._pipeline.release()
        self._watchdog.stop()

    def _check_activity(self) -> None:
        quiet = time.monotonic() - self._last_activity
        if self._views and quiet > _SILENT_SECONDS and not self.problem:
            self._set_problem(Problem.SILENT)
        elif quiet > _UNUSED_SECONDS:
            self.release_if_unused()
