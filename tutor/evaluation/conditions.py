"""What learners and their cameras really do, applied to a real clip. The results are synthetic."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import FLIP_X, interpolate, palm_centres
from tutor.model.landmarks import BODY_TWINS, Array, Landmarks
from tutor.model.signing import flip_hands
from tutor.signing.extract import find_signings
from tutor.text import mark
from tutor.video.frame import Frame

Condition = Callable[[Landmarks, np.random.Generator], Landmarks]


def left_handed(clip: Landmarks, rng: np.random.Generator | None = None) -> Landmarks:
    width = np.array([clip.aspect, 0, 0], dtype=np.float32)
    return replace(
        clip, hands=flip_hands(clip.hands) + width, body=clip.body[:, BODY_TWINS] * FLIP_X + width, face=None
    )


def close_up(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
    """The picture ends at the chest, above the elbows, and just beside the shoulders."""
    centres = palm_centres(_frame(clip).to_body(clip.hands))
    return _without(clip, (centres[..., 1] > rng.uniform(0.45, 0.7)) | (np.abs(centres[..., 0]) > 0.9))


def starts_mid_sign(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
    start, stop = _span(clip)
    return clip[start + round((stop - start) * rng.uniform(0.2, 0.35)) :]


def few_frames(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
    """Six frames of the sign, and nothing else."""
    start, stop = _span(clip)
    return clip[np.unique(np.linspace(start, stop - 1, 8)[1:-1].round().astype(int))]


def far_away(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
    """A third of the size, so the same tracking noise weighs three times as much."""
    noise = rng.normal(0, 0.0012, clip.hands.shape).astype(np.float32)
    return replace(clip, hands=clip.hands / 3 + noise, body=clip.body / 3, face=None)


def tilted_camera(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
    return _turned(clip, Rotation.from_euler("z", rng.choice([-15, 15]), degrees=True))


def low_camera(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
    return _turned(clip, Rotation.from_euler("x", -20, degrees=True))


def losing(share: float) -> Condition:
    def lose(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
        """Hands go missing three frames at a time."""
        return _without(clip, np.repeat(rng.random((len(clip), 2)) < share, 3, axis=0)[: len(clip)])

    return lose


def hesitant(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
    """Half speed, with two stops of half a second."""
    start, stop = _span(clip)
    stops = np.repeat(rng.uniform(start, stop - 1, 2), 15)
    return _replayed(clip, np.sort(np.concatenate([np.arange(0, len(clip) - 1, 0.5), stops])))


def shown_twice(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
    return _replayed(clip, np.tile(np.arange(len(clip)), 2))


CONDITIONS: dict[str, Condition] = {
    mark("as recorded"): lambda clip, rng: clip,
    mark("left-handed"): left_handed,
    mark("close-up"): close_up,
    mark("starts mid-sign"): starts_mid_sign,
    mark("six frames"): few_frames,
    mark("far away"): far_away,
    mark("camera tilted 15 degrees"): tilted_camera,
    mark("camera 20 degrees low"): low_camera,
    mark("10% of frames lost"): losing(0.1),
    mark("40% of frames lost"): losing(0.4),
    mark("slow and hesitant"): hesitant,
    mark("shown twice"): shown_twice,
}


def raise_and_lower(clip: Landmarks, rng: np.random.Generator, speed: float = 1) -> Landmarks:
    """The way up from rest to where the sign begins, and the same way back."""
    start, stop = _span(clip)
    up = np.arange(max(start - 10, 0), start + max(3, (stop - start) // 6), speed)
    return _replayed(clip, np.concatenate([up, up[::-1]]))


def without_movement(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
    """The hands go straight to the sign's middle pose, hold it for half a second, and come down."""
    start, stop = _span(clip)
    poses = clip[np.array([start, (start + stop) // 2, stop - 1])]
    return _replayed(poses, np.interp(np.arange(32), [0, 8, 23, 31], [0, 1, 1, 2]))


def resting(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
    """The clip's lowest hands, kept still for two seconds but for tracking noise."""
    lowest = np.nan_to_num(palm_centres(clip.hands)[..., 1]).max(axis=1).argmax()
    still = _replayed(clip, np.full(60, lowest))
    return replace(still, hands=still.hands + rng.normal(0, 0.001, still.hands.shape).astype(np.float32))


def fidgeting(clip: Landmarks, rng: np.random.Generator) -> Landmarks:
    """Those hands, wandering at random between the lap and the face."""
    still = resting(clip, rng)
    knots = rng.uniform((-0.2, -1.1, 0), (0.2, 0, 0), (5, 2, 1, 3)) * _frame(clip).width
    knots[[0, -1]] = 0
    wander = interpolate(np.linspace(0, 1, 5), knots, np.linspace(0, 1, len(still)))
    return replace(still, hands=still.hands + wander.astype(np.float32))


NON_SIGNS: dict[str, Condition] = {
    mark("resting"): resting,
    mark("fidgeting"): fidgeting,
    mark("raising and lowering"): raise_and_lower,
    mark("the same, at a third of the speed"): partial(raise_and_lower, speed=1 / 3),
    mark("a pose without its movement"): without_movement,
}


def dimmed(frames: Iterable[Frame], level: float = 0.25, grain: float = 4) -> Iterator[Frame]:
    """As a cheap camera sees a dim room: this share of each pixel's value, with noise of `grain` levels."""
    rng, noise = np.random.default_rng(0), np.empty(0, np.int8)
    for frame in frames:
        size = frame.rgb.size
        if len(noise) != 2 * size:  # Drawing it afresh for every frame would take longer than tracking.
            noise = np.rint(grain * rng.standard_normal(2 * size, np.float32)).astype(np.int8)
        drawn = noise[rng.integers(size) :][:size].reshape(frame.rgb.shape)
        yield Frame(frame.time, np.asarray(cv2.addWeighted(frame.rgb, level, drawn, 1, 0, dtype=cv2.CV_8U)))


def in_a_mirror(frames: Iterable[Frame]) -> Iterator[Frame]:
    return (Frame(frame.time, np.asarray(cv2.flip(frame.rgb, 1))) for frame in frames)


def _frame(clip: Landmarks) -> BodyFrame:
    frame = BodyFrame.of(clip.body)
    if frame is None:
        raise ValueError("the clip shows nobody")
    return frame


def _span(clip: Landmarks) -> tuple[int, int]:
    signings = find_signings(clip)
    if not signings:
        return 0, len(clip)
    start, last = np.searchsorted(clip.times, [signings[0].times[0], signings[-1].times[-1]])
    return int(start), int(last) + 1


def _without(clip: Landmarks, lost: Array) -> Landmarks:
    return replace(clip, hands=np.where(lost[..., None, None], np.nan, clip.hands))


def _replayed(clip: Landmarks, frames: Array) -> Landmarks:
    """The clip at these fractional frames, played at 30 a second."""
    hands, body = (interpolate(np.arange(len(clip)), part, frames) for part in (clip.hands, clip.body))
    return replace(clip, times=np.arange(len(frames)) / 30, hands=hands, body=body, face=None, flaws=None)


def _turned(clip: Landmarks, rotation: Rotation) -> Landmarks:
    """Turn the scene about the neck. Hands are taken to be half a shoulder width in front of the body."""
    frame = _frame(clip)
    turn = rotation.as_matrix().T
    hands = (frame.to_body(clip.hands) - (0, 0, 0.5)) @ turn
    hands[..., 2] -= hands[..., :1, 2]
    return replace(
        clip, hands=frame.to_picture(hands), body=frame.to_picture(frame.to_body(clip.body) @ turn), face=None
    )
