"""Cuts signs from the tracked stream, and hands over only those that were seen whole."""

from collections.abc import Callable
from dataclasses import dataclass

from tutor.live.film import Filming
from tutor.live.framing import Framing, FramingGuide
from tutor.model.body_frame import BodyFrame
from tutor.model.landmarks import Landmarks, Observation, changes_signer, found
from tutor.signing.unseen import LONGEST_GAP_SECONDS
from tutor.signing.watcher import SignWatcher
from tutor.video.frame import BLACK


@dataclass(frozen=True, eq=False)
class Watch:
    """Who is waiting for the learner to sign. It is called on the tracker's thread."""

    on_sign: Callable[[Landmarks], None] | None = None
    signs: int = 1
    """How many an attempt has."""
    on_frame: Callable[[Observation], None] | None = None
    filming: Filming | None = None


_HEAD_START_SECONDS = 0.25
"""A sign that shows this soon was under way before it was asked for, or is a hand leaving the mouse."""
_REMAINDER_SECONDS = 1.0
"""What shows this soon after a break in a sign is the rest of that sign."""
_NOTICE_SECONDS = 6.0


@dataclass(frozen=True)
class TrackedFrame:
    """What was made of one frame."""

    observation: Observation
    body: BodyFrame | None
    framing: Framing
    signing: bool
    """Whether a sign that will be judged is under way."""


class LiveSignCapture:
    """The source of one receiver's signs. It drops half a sign, which would be judged wrong through nobody's fault."""

    def __init__(self, watch: Watch | None) -> None:
        self.watch = watch
        self._on_sign, self._signs = (watch.on_sign, watch.signs) if watch else (None, 1)
        self._framing = FramingGuide()
        self._watcher = SignWatcher(self._signs)
        self._last: TrackedFrame | None = None
        self._first_time = 0.0
        self._head_start = _HEAD_START_SECONDS
        self._counts = False
        self._cause: Framing | None = None
        self._notice_left = 0.0

    def push(self, seen: Observation) -> TrackedFrame:
        body, framing = BodyFrame.of(seen.body[None]), self._framing.push(seen)
        if cause := self._break_before(seen):
            # Someone who takes the turn from a person at rest has done so by starting to sign.
            self.interrupt(cause, opening=cause is Framing.CROWDED and not (self._counts and self._watcher.signing))
        if self.watch and self.watch.on_frame:
            self.watch.on_frame(seen)
        if self._on_sign and seen.brightness >= BLACK and (body or (self._last and found(seen.hands).any())):
            self._follow(TrackedFrame(seen, body, framing, False))
        signing = self._counts and self._watcher.signing
        if signing:
            self._cause, self._notice_left = None, 0.0
        elif body and self._cause and self._notice_left > 0 and framing not in (Framing.BLACK, Framing.SLOW):
            framing = self._cause
        return TrackedFrame(seen, body, framing, signing)

    def interrupt(self, cause: Framing = Framing.BROKEN, *, opening: bool = False) -> None:
        """Drop the sign that is under way. After an opening, as of a video, the next counts however soon it comes."""
        if self._last:
            self._cause, self._head_start = cause, _HEAD_START_SECONDS
        if self._watcher.signing:
            self._notice_left, self._head_start = _NOTICE_SECONDS, _REMAINDER_SECONDS
        if opening:
            self._head_start = 0.0
        self._watcher, self._last = SignWatcher(self._signs), None

    def end(self) -> None:
        """A video has ended."""
        self._hand_over(self._watcher.flush())

    def _break_before(self, seen: Observation) -> Framing | None:
        if self._last is None:
            return None
        before = self._last.observation
        if not 0 < seen.time - before.time <= LONGEST_GAP_SECONDS or seen.frame_wh != before.frame_wh:
            return Framing.BROKEN
        return Framing.CROWDED if changes_signer(before.body, seen.body) else None

    def _follow(self, tracked_frame: TrackedFrame) -> None:
        now = tracked_frame.observation.time
        if self._last:
            self._notice_left -= now - self._last.observation.time
        else:
            self._first_time = now
        self._last = tracked_frame
        if not self._watcher.signing:
            self._counts = now - self._first_time >= self._head_start
        self._hand_over(self._watcher.push(tracked_frame.observation))

    def _hand_over(self, clip: Landmarks | None) -> None:
        if clip is None or self._on_sign is None:
            return
        if self._counts:
            self._on_sign(clip)
        else:
            self._notice_left = _NOTICE_SECONDS
