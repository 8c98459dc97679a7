"""Finds where a sign starts and ends in a live stream."""

from collections import deque

import numpy as np

from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import length, palm_centres
from tutor.model.landmarks import Array, Landmarks, Observation, found
from tutor.signing.rest import LEAD_SECONDS, WAIST, lying, reach, rest_line

END_WAIT_SECONDS = 0.3
"""How long the hands must be down before the sign has ended."""
LOST_WAIT_SECONDS = 0.6
"""The wait where they vanish in mid-air instead, which is usually a tracker's slip."""
HOLD_SECONDS = 1.6
"""A hand held still this long has finished, as a held letter has."""
LONGEST_SIGN_SECONDS = 12.0

_PHRASE_PAUSE_SECONDS = 0.7
_SHORTEST_SIGN_SECONDS = 0.2
_REST_CHECK_SECONDS = 0.25
_HOLD_REACH = 0.07
_SETTLED_REACH = 0.14
_MOVED_ON = 0.25
_NEAR_EDGE = 0.2


class SignWatcher:
    """Takes each frame's observation, and hands back a clip whenever a sign has ended."""

    def __init__(self, signs: int = 1) -> None:
        """A phrase of several `signs` may take longer, and pause between them."""
        self._patience, self._longest = _PHRASE_PAUSE_SECONDS * (signs > 1), LONGEST_SIGN_SECONDS + 3 * (signs - 1)
        self._seen: deque[Observation] = deque()
        self._hands: deque[Array] = deque()
        self._frame: BodyFrame | None = None
        self._line = WAIST
        self._rest_checked = -np.inf
        self._started: float | None = None
        self._last_raised = 0.0
        self._wait = END_WAIT_SECONDS
        self._held: Array | None = None

    @property
    def signing(self) -> bool:
        """Whether a sign is under way."""
        return self._started is not None

    def push(self, observation: Observation) -> Landmarks | None:
        now = observation.time
        if self._seen and now <= self._seen[-1].time:
            return None
        if not self.signing or self._frame is None:
            self._frame = BodyFrame.of(observation.body[None])
        hands = self._frame.to_body(observation.hands) if self._frame else np.full_like(observation.hands, np.nan)
        self._seen.append(observation)
        self._hands.append(hands)
        while self._seen[0].time < (now if self._started is None else self._started) - LEAD_SECONDS:
            self._seen.popleft()
            self._hands.popleft()

        heights = palm_centres(hands)[:, 1]
        raised = bool((heights < self._line).any())
        if self._still_holding(hands, raised):
            return None
        if raised:
            self._started = now if self._started is None else self._started
            self._last_raised = now
            self._wait = END_WAIT_SECONDS if self._on_the_way_out(observation, hands) else LOST_WAIT_SECONDS
        elif found(hands).any() and lying(hands).any():
            self._wait = END_WAIT_SECONDS
        if now - self._rest_checked >= _REST_CHECK_SECONDS:
            self._rest_checked = now
            if self._learn_rest() or self._holds(now):
                return self._finish(hands)
        if self._started is None:
            return None
        ended = now - self._last_raised >= self._wait + self._patience - 1e-3
        return self._finish(hands) if ended or now - self._started > self._longest else None

    def flush(self) -> Landmarks | None:
        """The sign that was under way when the stream ended."""
        return self._finish(self._hands[-1]) if self.signing else None

    def _finish(self, hands: Array) -> Landmarks | None:
        started, self._started = self._started, None
        if started is None or self._last_raised - started < _SHORTEST_SIGN_SECONDS:
            return None
        clip = Landmarks.from_observations(list(self._seen))
        self._held = palm_centres(hands)
        self._seen.clear()
        self._hands.clear()
        return clip

    def _still_holding(self, hands: Array, raised: bool) -> bool:
        """After a sign that ended in the air, the next one waits for a hand to move on. Lowering it is no sign."""
        if self._held is not None and raised:
            centres = palm_centres(hands)
            aside = length(np.minimum(centres - self._held, [np.inf, 0]))
            self._held[:, 1] = np.fmax(self._held[:, 1], centres[:, 1])
            newly_up = found(hands) & np.isnan(self._held[:, 0]) & ~lying(hands)
            if not ((aside > _MOVED_ON) | newly_up).any():
                while self._seen[0].time < self._seen[-1].time - END_WAIT_SECONDS:
                    self._seen.popleft()
                    self._hands.popleft()
                return True
        self._held = None
        return False

    def _on_the_way_out(self, observation: Observation, hands: Array) -> bool:
        """Whether the hands are low, sinking or at the picture's edge, so that losing them means that they left."""
        earlier = palm_centres(self._hands[max(len(self._hands) - 4, 0)])[:, 1]
        heights = palm_centres(hands)[:, 1]
        leaving = (heights - earlier > 0.08) | lying(hands) | (palm_centres(observation.hands)[:, 1] > 1 - _NEAR_EDGE)
        return bool((leaving | ~found(hands)).all())

    def _recent(self, seconds: float) -> tuple[Array, Array]:
        times = np.array([seen.time for seen in self._seen])
        first = int(np.searchsorted(times, times[-1] - seconds))
        return times[first:], np.stack(list(self._hands)[first:])

    def _learn_rest(self) -> bool:
        """Follow where the hands rest. True where they came to rest at a height that counted as raised."""
        times, hands = self._recent(LEAD_SECONDS)
        there = found(hands)
        if not there.any():
            self._line = WAIST
            return False
        settled = (lying(hands) | ~there).all() and reach(hands).max() < _SETTLED_REACH
        # Until a hand has moved, a short stillness is rest. After that it may be a hold within a low sign.
        moved = self.signing and reach(np.stack(self._hands)).max() >= _SETTLED_REACH
        enough = LEAD_SECONDS - 0.1 if moved else _SHORTEST_SIGN_SECONDS
        if not (settled and times[-1] - times[0] >= enough and there[0].any() and there[-1].any()):
            return False
        self._line = min(WAIST, rest_line(times, hands))
        if not (palm_centres(np.stack(self._hands))[..., 1] < self._line).any():
            self._started = None  # The hands were only being put down.
        return self.signing

    def _holds(self, now: float) -> bool:
        seconds = HOLD_SECONDS + 2 * self._patience
        if self._started is None or now - self._started < seconds:
            return False
        return bool(reach(self._recent(seconds)[1]).max() < _HOLD_REACH)
