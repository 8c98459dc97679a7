"""The default tracker: MediaPipe's networks, each run only when it has something new to tell."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np

from tutor.model.landmarks import BODY_POINTS, FACE_POINTS, HAND_POINTS, LEFT, RIGHT, Observation, missing_points
from tutor.tracking.body import Body
from tutor.tracking.body_follower import BodyFollower
from tutor.tracking.exposure import Exposure
from tutor.tracking.face_follower import FaceFollower
from tutor.tracking.hand_follower import HandFollower
from tutor.tracking.missing_hand import MissingHandWatcher
from tutor.video.frame import Frame

# Seconds between runs of the body network: at the most, while a hand is in doubt, and at the least.
_CALM_INTERVAL = 0.6
_DOUBT_INTERVAL = 0.12
_SEARCH_INTERVAL = 0.03

_TOGETHER = 0.15
"""Two hands in one place are believed if the body puts both within this many shoulder widths of it."""


class ScheduledTracker:
    def __init__(self, *, face: bool = False) -> None:
        cv2.setNumThreads(1)  # Crops are small, and the other core has work of its own.
        self._body = BodyFollower()
        self._hands = HandFollower(LEFT), HandFollower(RIGHT)
        self._face = FaceFollower() if face else None
        self._second_thread = ThreadPoolExecutor(1, "tracker")
        self.reset()

    def track(self, frame: Frame) -> Observation:
        brightness = frame.brightness
        if self._body.measured or self._body.is_search_due(frame.time):
            frame = self._exposure.lift(frame, self._body.measured)
        is_new_signer = self._body.search(frame)
        if is_new_signer:
            self._forget_signer()
        body = self._body.carry(frame)
        face = self._second_thread.submit(self._face.follow, frame, body) if self._face and body else None
        if body:
            self._side_by_side(lambda hand: hand.follow(frame), [h for h in self._hands if h.hand])
            if not is_new_signer and self._is_body_due(frame, body):
                body = self._body.measure(frame)
        if body and body.measured_at == frame.time:
            self._check_hands(frame, body)
        face_points = face.result() if face else None
        if not body:
            self._forget_signer()
        hands = np.stack([h.hand.points if h.hand else missing_points(HAND_POINTS) for h in self._hands])
        return Observation(
            time=frame.time,
            hands=hands,
            body=body.reaching(hands) if body else missing_points(BODY_POINTS),
            face=missing_points(FACE_POINTS) if self._face and face_points is None else face_points,
            frame_wh=frame.wh,
            brightness=brightness,
            flaws=self._body.selector.flaw,
        )

    def reset(self) -> None:
        self._body.reset()
        self._exposure = Exposure()
        self._forget_signer()

    def close(self) -> None:
        self._second_thread.shutdown()

    def _forget_signer(self) -> None:
        for follower in self._hands:
            follower.hand = None
        if self._face:
            self._face.reset()
        self._watches: dict[int, MissingHandWatcher] = {}
        self._were_together = False

    def _side_by_side(self, work: Callable[[HandFollower], None], followers: Sequence[HandFollower]) -> None:
        """Work on both hands at once. Each has its own networks and state, so the order changes nothing."""
        others = [self._second_thread.submit(work, follower) for follower in followers[1:]]
        if followers:
            work(followers[0])
        for other in others:
            other.result()

    def _is_body_due(self, frame: Frame, body: Body) -> bool:
        age = frame.time - body.measured_at
        missing = [follower.side for follower in self._hands if follower.hand is None]
        just_lost = any(side not in self._watches for side in missing)
        together = self._are_together()
        if age >= _CALM_INTERVAL or body.has_moved or just_lost or (together and not self._were_together):
            return True
        overlooked = any(body.hand_outside(side, frame.aspect) < 0 for side in missing)
        if age >= _DOUBT_INTERVAL and (together or overlooked or any(h.is_doubtful for h in self._hands)):
            return True
        self._mask_tracked_arms(body)
        return age >= _SEARCH_INTERVAL and any(self._watches[side].sees_movement(frame) for side in missing)

    def _check_hands(self, frame: Frame, body: Body) -> None:
        """Find missing hands, and correct strayed ones, by a body measured in this frame."""
        self._side_by_side(lambda hand: hand.check(frame, body), self._hands)
        for follower in self._hands:
            if follower.hand and self._body.selector.is_anothers(follower.hand.region.centre):
                follower.hand = None
        if self._are_together() and max(follower.offset(body) for follower in self._hands) > _TOGETHER:
            min(self._hands, key=lambda follower: follower.claim(body)).hand = None
        self._were_together = self._are_together()
        self._watches = {h.side: MissingHandWatcher(frame, body, h.side) for h in self._hands if h.hand is None}
        self._mask_tracked_arms(body)

    def _mask_tracked_arms(self, body: Body) -> None:
        for side, watch in self._watches.items():
            if other := self._hands[1 - side].hand:
                watch.ignore_arm(body, 1 - side, other.points)

    def _are_together(self) -> bool:
        left, right = (follower.hand for follower in self._hands)
        return left is not None and right is not None and left.coincides_with(right)
