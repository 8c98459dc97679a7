"""Brings the camera's pictures and the judge's answers onto Qt's thread."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from tutor.live.film import Film, Filmed, Filming
from tutor.live.latest import Latest
from tutor.live.pipeline import Pipeline
from tutor.live.sign_capture import TrackedFrame, Watch
from tutor.model.feedback import Feedback
from tutor.model.landmarks import Landmarks, Observation
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.signing.ability import FULL_ABILITY, Ability
from tutor.text import tr
from tutor.tracking.trackers import BARE_HANDED
from tutor.video import clock
from tutor.video.camera import Problem, Source, ask_permission
from tutor.video.frame import Frame
from ui.services.jobs import Jobs
from ui.services.notices import Notices, Topic
from ui.services.relay import Relay

if TYPE_CHECKING:
    from tutor.assessment.judge import Judge
    from tutor.live.letters import LetterFollower, SpellingFollower, Spelt

T = TypeVar("T")

_SILENT_SECONDS = 6.0
_HUNG_SECONDS = 20.0
_UNUSED_SECONDS = 30.0


class Live(QObject):
    """The camera, the tracker and the judge. The camera runs only while a view is attached, and briefly after."""

    changed = Signal()
    """There is a new `frame`, `tracked_frame` or `problem`, or `judging` has changed."""
    tracked = Signal()
    source_changed = Signal()
    camera_failed = Signal()
    """Sent at each try to open the camera, for as long as it gives no picture."""

    def __init__(self, lexicon: Lexicon, tracker: str, engine: str, notices: Notices) -> None:
        super().__init__()
        self.tracker = tracker
        self.source: Source | None = None
        self.frame: Frame | None = None
        self.tracked_frame: TrackedFrame | None = None
        self.problem = ""
        self.judging = False
        self._notices, self._relay = notices, Relay(self)
        self._frames: Latest[Frame] = Latest()
        self._tracked_frames: Latest[TrackedFrame] = Latest()
        self._pipeline = Pipeline(tracker, self)
        self._questions, self._engine = Jobs(self), engine
        self._subject = lexicon, FULL_ABILITY
        """What is judged, and for whom. Changing it drops the questions that are waiting."""
        self._judge: tuple[object, Judge] | None = None
        self._watching: object = None
        self._filmed: Filmed | None = None
        self.clip: Landmarks | None = None
        """The attempt that was last judged."""
        self.accepted: Mapping[str, tuple[Example, ...]] = {}
        """The forms that pass beside the lexicon's, by the id of their sign."""
        self._views: set[QObject] = set()
        self._open = self._started = self._face = self._reopened = False
        self._last_activity = 0.0
        self._watchdog = QTimer(self, interval=1000)
        self._watchdog.timeout.connect(self._check_activity)

    @property
    def closed(self) -> bool:
        return self._relay.closed

    def start(self) -> None:
        """Load the models, once there is a window to look at meanwhile."""
        if not (self._started or self.closed):
            self._started = True
            self._pipeline.start()
            self._load_judge()

    def close(self) -> None:
        self._relay.closed = True
        self._watchdog.stop()
        self._pipeline.close()
        self._questions.close()

    def judge_with(self, lexicon: Lexicon, ability: Ability) -> None:
        self._subject = lexicon, ability
        if self._started and not self.closed:
            self._load_judge()

    def use_tracker(self, name: str) -> None:
        self.tracker = name
        self._pipeline.use_tracker(name, self._face)

    def use(self, source: Source | None) -> None:
        """Switch to this camera or video. Given the current one, it tries that again."""
        self.source = source
        self._release()
        if self._views:
            self._resume()
        self.changed.emit()
        self.source_changed.emit()

    def attach(self, view: QObject) -> None:
        self._views.add(view)
        self._resume()

    def detach(self, view: QObject) -> None:
        self._views.discard(view)
        if not self._views:
            self._last_activity = clock.now()
            self.frame = self.tracked_frame = None
            self._pipeline.pause(True)

    def release_if_unused(self) -> None:
        if not self._views:
            self._release()

    def watch(
        self,
        expected: Sign | Callable[[], Sequence[Sign]] | None,
        on_feedback: Callable[[Feedback], None],
        on_spelt: "Callable[[Spelt], None] | None" = None,
        as_a_whole: bool = False,
    ) -> None:
        """Judge each sign from now on, until `stop_watching`. With nothing expected, signs are looked up.

        A function gives the signs of which any will do. A letter is judged while it is held.
        A spelt word goes to `on_spelt`, letter by letter.
        `as_a_whole`, neither is judged until the hands are lowered.
        """
        self.start()
        self._watching = request = object()
        self.judging, self._filmed, self.clip = False, None, None
        sign = expected if isinstance(expected, Sign) else None
        filming = Filming() if sign else None

        def if_wanted(action: Callable[[T], None], value: T) -> None:
            if self._watching is request:
                action(value)

        def hand_over(clip: Landmarks) -> None:
            self._relay.post(if_wanted, partial(judge, filming.cut() if filming else None), clip)

        def judge(film: Film | None, clip: Landmarks) -> None:
            self._filmed, self.clip = Filmed(film, clip) if film else None, clip
            self._set_judging(True)
            among = expected() if callable(expected) else ()
            self._ask(
                lambda judge: judge.judge_among(clip, among) if among else judge.judge(clip, sign),
                partial(if_wanted, deliver),
            )

        def deliver(feedback: Feedback) -> None:
            self._set_judging(False)
            self._filmed = self._filmed if feedback.replay or feedback.parts else None
            on_feedback(feedback)

        def follow(follower: "LetterFollower | SpellingFollower | None") -> None:
            def on_frame(seen: Observation) -> None:
                if follower and (news := follower.push(seen)):
                    self._relay.post(if_wanted, on_feedback if isinstance(news, Feedback) else on_spelt, news)

            signs = len(lexicon.signs_in(sign)) if sign and sign.parts else 1
            self._pipeline.watch(Watch(on_frame=on_frame) if follower else Watch(hand_over, signs, filming=filming))

        lexicon = self._subject[0]
        if sign and (sign.spelt or sign.gloss in lexicon.letters) and self.tracker in BARE_HANDED and not as_a_whole:
            self._pipeline.watch(None)
            self._ask(partial(_follower, sign), partial(if_wanted, follow))
        else:
            follow(None)

    def stop_watching(self) -> None:
        self._watching, self.judging = None, False
        self._pipeline.watch(None)

    def take_film(self) -> Filmed | None:
        """The pictures of the attempt that was just judged. Whoever takes them has the only copy."""
        filmed, self._filmed = self._filmed, None
        return filmed

    def rival_of(self, form: Example, sign: Sign) -> str | None:
        """The other sign that would pass if this form were accepted. It waits for the judge, so call it in a job."""
        question = self._question(lambda judge: judge.words.rival_of(form, sign.gloss))
        return self._questions.wait_for(question)

    def find_lookalikes(self, gloss: str, count: int, on_found: Callable[[list[str]], None]) -> None:
        self.start()
        self._ask(lambda judge: judge.lookalikes(gloss, count), on_found)

    # The pipeline's listener, called on its threads.

    def on_frame(self, frame: Frame) -> None:
        if self._frames.put(frame):
            self._relay.post(self._take_frame)

    def on_tracked_frame(self, tracked_frame: TrackedFrame) -> None:
        if self._tracked_frames.put(tracked_frame):
            self._relay.post(self._take_tracked_frame)

    def on_camera_problem(self, advice: str) -> None:
        self._relay.post(self._take_problem, advice)

    def on_tracker_problem(self, cause: str) -> None:
        self._relay.post(self._tracker_failed, cause)

    def _ask(self, question: Callable[["Judge"], T], on_answer: Callable[[T], None]) -> None:
        """Ask the judge, as a job."""
        work = self._question(question)

        def answered(answer: T) -> None:
            self._notices.clear(Topic.JUDGE)
            on_answer(answer)

        self._questions.run(lambda _: work(), answered, self._judge_failed)

    def _question(self, question: Callable[["Judge"], T]) -> Callable[[], T]:
        """Work for the judge's thread. A judge that has failed is made anew for the next question."""
        subject, accepted = self._subject, self.accepted

        def work() -> T:
            from tutor.assessment.judge import Judge  # Its libraries are too slow to load before the window.

            if subject != self._subject:
                raise CancelledError
            judge = self._judge[1] if self._judge and self._judge[0] == subject else None
            self._judge = None  # So that a failure loses it, and two are never in memory at once.
            judge = judge or Judge(subject[0], self._engine, subject[1])
            judge.words.accepted = accepted
            answer = question(judge)
            self._judge = subject, judge
            return answer

        return work

    def _load_judge(self) -> None:
        self._ask(lambda judge: judge.needs_face, self._track_face)

    def _track_face(self, face: bool) -> None:
        self._face = face
        self.use_tracker(self.tracker)

    def _judge_failed(self, cause: str) -> None:
        self._set_judging(False)
        message = tr("A sign could not be checked, so nothing was counted. Sign again. Cause: {cause}", cause=cause)
        self._notices.post(message, Topic.JUDGE)

    def _tracker_failed(self, cause: str) -> None:
        self.tracked_frame = None
        self.changed.emit()
        message = tr("Tracking has stopped, and is starting again. Nothing was counted. Cause: {cause}", cause=cause)
        self._notices.post(message, Topic.TRACKER)

    def _take_frame(self) -> None:
        frame = self._frames.take()
        if self._views and self._open:
            self.frame, self.problem, self._last_activity, self._reopened = frame, "", clock.now(), False
            self.changed.emit()

    def _take_tracked_frame(self) -> None:
        tracked_frame = self._tracked_frames.take()
        self._notices.clear(Topic.TRACKER)
        if self.frame:
            self.tracked_frame = tracked_frame
            self.tracked.emit()

    def _take_problem(self, advice: str) -> None:
        if self._views:
            self._last_activity = clock.now()  # A camera that tells its problem has not hung.
        self._set_problem(advice)

    def _set_problem(self, advice: str) -> None:
        if self._open:
            self.frame, self.tracked_frame, self.problem = None, None, advice
            self.changed.emit()
            self.camera_failed.emit()

    def _set_judging(self, judging: bool) -> None:
        self.judging = judging
        self.changed.emit()

    def _resume(self) -> None:
        self._last_activity = clock.now()
        self._pipeline.pause(False)
        if not (self._open or self.closed) and self.source is not None:
            self._open = True
            ask_permission(self.source)
            self._pipeline.open(self.source)
            self._watchdog.start()

    def _release(self) -> None:
        self._open, self.frame, self.tracked_frame, self.problem = False, None, None, ""
        self._pipeline.release()
        self._watchdog.stop()

    def _check_activity(self) -> None:
        quiet = clock.now() - self._last_activity
        if not self._views:
            if quiet > _UNUSED_SECONDS:
                self._release()
        elif quiet > _SILENT_SECONDS and not self.problem:
            self._set_problem(tr(Problem.SILENT))
        elif quiet > _HUNG_SECONDS and self.source is not None and not self._reopened:
            self._reopened = True  # Only once, since a driver that hangs keeps its thread.
            self._pipeline.open(self.source)


def _follower(expected: Sign, judge: "Judge") -> "LetterFollower | SpellingFollower | None":
    from tutor.live.letters import follower_for

    return follower_for(expected, judge)
