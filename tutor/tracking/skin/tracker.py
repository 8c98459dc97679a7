"""The `skin` tracker: 17 key points from skin colour and outlines, each followed by a particle filter."""

import cv2
import numpy as np

from tutor.model.landmarks import BODY_POINTS, FACE_POINTS, LEFT, RIGHT, Array, Detail, Observation, missing_points
from tutor.tracking.signer_selector import SignerSelector
from tutor.tracking.skin.arms import elbow_of, find_arms, largest_regions
from tutor.tracking.skin.face import Face, FaceFinder
from tutor.tracking.skin.keypoints import CENTRE, HAND_KEYPOINTS, hands_through
from tutor.tracking.skin.outline import hand_keypoints
from tutor.tracking.skin.particles import ParticleFilters
from tutor.tracking.skin.stage import FACE, Stage
from tutor.video.frame import Frame

_TURNS = {LEFT: -1, RIGHT: 1}

# Face widths, and face widths a second.
_HAND_NOISE, _HEAD_NOISE = 0.08, 0.05
_SWERVE, _FLEX, _SWAY = 3.0, 2.5, 0.3

_LONGEST_STEP = 0.15
_REMEMBERED_SECONDS = 0.2


class SkinTracker:
    _signer: "_Signer | None"

    def __init__(self, *, face: bool = False, skip_redundant: bool = True) -> None:
        """There is no face mesh: where `face` asks for one, it is reported as not found."""
        cv2.setNumThreads(1)
        self._finder = FaceFinder()
        self._with_face, self._skip_redundant = face, skip_redundant
        self.reset()

    def track(self, frame: Frame) -> Observation:
        face = self._finder.follow(frame)
        if face is None:
            self._signer = None
        elif self._signer is None or (face.seen_at == frame.time and not self._signer.stage.suits(face)):
            self._signer = _Signer(frame, face, self._finder.selector)
        if face and self._signer and not self._signer.follow(frame, face, self._skip_redundant):
            self._finder.lose()
            self._signer = None
        signer = self._signer
        return Observation(
            time=frame.time,
            hands=hands_through(signer.hands if signer else np.full((2, HAND_KEYPOINTS), complex(np.nan, np.nan))),
            body=signer.face.body if signer else missing_points(BODY_POINTS),
            face=missing_points(FACE_POINTS) if self._with_face else None,
            frame_wh=frame.wh,
            brightness=frame.brightness,
            detail=Detail.OUTLINE,
            flaws=self._finder.selector.flaw,
        )

    def reset(self) -> None:
        self._finder.reset()
        self._signer = None

    def close(self) -> None:
        """It holds nothing that must be released."""


class _Signer:
    """The 17 points of one person who stays in one place."""

    def __init__(self, frame: Frame, face: Face, selector: SignerSelector) -> None:
        self.stage = Stage(frame, face)
        self.face, self._selector = face, selector
        self.hands = np.full((2, HAND_KEYPOINTS), complex(np.nan, np.nan))
        self._rng = np.random.default_rng(0)
        self._head = ParticleFilters(np.array([face.centre]), _HEAD_NOISE * face.width, self._rng)
        self._followed: list[_Hand | None] = [None, None]
        self._time = frame.time

    def follow(self, frame: Frame, face: Face, skip_redundant: bool) -> bool:
        """Returns whether the signer is still there."""
        self.stage.look(frame, face)
        if face.seen_at == frame.time:
            self._head.predict(0, _SWAY * face.width * min(frame.time - self.face.seen_at, 1))
            self._head.correct(np.array([face.centre]))
            self.face = Face(complex(self._head.places[0]), face.width, face.seen_at)
        elif self.stage.is_deserted:
            return False
        if not (skip_redundant and self.stage.is_redundant):
            self._follow_hands(frame.time)
        return True

    def _follow_hands(self, time: float) -> None:
        skin = self.stage.segment()
        hands = [hand if hand and hand.seen_at >= self._time - _REMEMBERED_SECONDS else None for hand in self._followed]
        self._time = time
        expected = [hand.expected(time) if hand else None for hand in hands]
        regions = largest_regions(skin, self.stage.moved)
        own = [r for r in regions if not self._selector.is_anothers(complex(self.stage.to_picture(r.pixels.mean())))]
        arms = find_arms(own, self.stage.head, expected)
        covered = np.zeros_like(skin)
        self.hands[:] = complex(np.nan, np.nan)
        for side, (arm, hand) in enumerate(zip(arms, hands, strict=True)):
            if arm is not None:
                covered[arm.imag.astype(int), arm.real.astype(int)] = 1
                measured = hand_keypoints(arm, elbow_of(side, self.stage.head), _TURNS[side])
                if hand is None or not hand.move(time, measured):
                    hand = _Hand(time, measured, self._rng)
                self.hands[side] = self.stage.to_picture(hand.keypoints)
            self._followed[side] = hand
        self.stage.learn_backdrop(time, covered)


class _Hand:
    """One hand's filters. The centre's particles move at its last velocity, and the others ride on the centre."""

    def __init__(self, time: float, measured: Array, rng: np.random.Generator) -> None:
        self._centre = ParticleFilters(measured[:1], _HAND_NOISE * FACE, rng)
        self._around = ParticleFilters(measured[1:] - measured[CENTRE], _HAND_NOISE * FACE, rng)
        self._velocity, self.seen_at = 0j, time

    @property
    def keypoints(self) -> Array:
        return np.append(0, self._around.places) + self._centre.places

    def expected(self, time: float) -> complex:
        return complex(self._centre.places[0]) + self._velocity * min(time - self.seen_at, _LONGEST_STEP)

    def move(self, time: float, measured: Array) -> bool:
        """Returns False where the hand is beyond its particles' reach."""
        elapsed, before = min(max(time - self.seen_at, 0.02), _LONGEST_STEP), complex(self._centre.places[0])
        spread, expected = (_SWERVE * FACE + abs(self._velocity) / 2) * elapsed, self.expected(time)
        if abs(measured[CENTRE] - expected) > 3 * spread:
            return False
        self._centre.predict(expected - before, spread)
        self._centre.correct(measured[:1])
        self._around.predict(0, _FLEX * FACE * elapsed)
        self._around.correct(measured[1:] - measured[CENTRE])
        self._velocity, self.seen_at = 0.7 * (complex(self._centre.places[0]) - before) / elapsed, time
        return True
