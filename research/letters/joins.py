"""Synthetic clips of held letters and of spelling, made from still hands and spoilt as a webcam would spoil them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from research.starter.template import as_landmarks
from tutor.model.geometry import handshapes, in_palms, length, palm_axes, unit
from tutor.model.landmarks import FINGERTIPS, HAND_BONES, HAND_POINTS, Array, Landmarks
from tutor.model.signing import Signing, flip_hands

_PALM, _FINE = 0.26, 120
_RISE, _REST = 0.4, 0.25
_LONGEST_CHANGE = 0.35
_OPEN = np.array([0, 1.0, 0.65])


class Join(NamedTuple):
    clip: Landmarks
    formed: list[float]
    """When each letter is as complete as it will be."""


def spelt(hands: Sequence[Array], doubles: Sequence[bool], rate: float, rng: np.random.Generator) -> Join:
    """Each of `hands` is a (21, 3) still, or the (frames, 21, 3) stroke of a drawn letter, in palms.

    The faster the spelling, the less of each letter is formed. Fingers arrive at their own times, and overshoot.
    """
    poses = [_Pose.of(own) for own in hands]
    place, relaxed = np.array([rng.uniform(-2.8, -0.8), rng.uniform(-0.8, 1.6)]), poses[0].at(0).opened(0.6)
    keys = [(0.0, relaxed, place + np.array([0, 5]))]
    now, formed = _RISE, []
    for turn, (pose, is_double) in enumerate(zip(poses, doubles, strict=True)):
        slot = np.exp(rng.normal(0, 0.2)) / rate
        change = min(_LONGEST_CHANGE, slot * rng.uniform(0.45, 0.7))
        place = place + rng.normal(0, 0.06, 2) + (-0.03, 0)
        if turn:
            if is_double and rng.random() < 0.5:
                keys.append((now + change / 2, pose.at(0).opened(rng.uniform(0.15, 0.3)), place + np.array([0, -0.3])))
            elif is_double:
                place = place + np.array([-rng.uniform(0.4, 1), 0])
            now += change
        formed.append(now)
        if len(pose.bones) > 1:
            seconds, wrists = max(0.4, 1.2 * slot), hands[turn][:, 0, :2] - hands[turn][0, 0, :2]
            steps = np.linspace(0, seconds, len(wrists))
            keys += [(now + step, pose.at(n), place + wrists[n]) for n, step in enumerate(steps)]
            formed[-1] = now = now + seconds
            continue
        pose, before, after = pose.at(0), keys[-1][1], poses[min(turn + 1, len(poses) - 1)].at(0)
        lacking = rng.uniform(0, 0.06 * rate, 2)
        keys.append((now, pose.towards(before, lacking[0] - 0.15 * (rng.random() < 0.3)), place))
        now += slot - change
        keys.append((now, pose.towards(after, lacking[1]), place + rng.normal(0, 0.03, 2)))
    keys.append((now + _RISE, keys[-1][1].opened(0.6), place + np.array([0, 5])))
    return Join(
        _filmed(_through(keys, rng.normal(0, 0.015, 5) * min(1, 2 / rate) ** 0.5), rng), [_REST + own for own in formed]
    )


def held(hand: Array, rng: np.random.Generator) -> Landmarks:
    """One still, raised, held for a second or so, and lowered."""
    return spelt([hand], [False], 0.7, rng).clip


class _Pose(NamedTuple):
    bones: Array
    """(..., 20, 3) along the palm's axes."""
    turn: Array
    """(..., 4) a quaternion."""

    @classmethod
    def of(cls, hands: Array) -> "_Pose":
        hands = in_palms(hands.reshape(-1, HAND_POINTS, 3))
        shapes, axes = handshapes(hands), palm_axes(hands)
        return cls(shapes[:, HAND_BONES[:, 1]] - shapes[:, HAND_BONES[:, 0]], Rotation.from_matrix(axes).as_quat())

    def at(self, frame: int) -> "_Pose":
        return _Pose(self.bones[frame], self.turn[frame])

    def towards(self, other: "_Pose", share: float) -> "_Pose":
        ways = unit(unit(self.bones) * (1 - share) + unit(other.bones) * share)
        turn = unit(self.turn * (1 - share) + other.turn * np.sign(self.turn @ other.turn) * share)
        return _Pose(ways * length(self.bones)[:, None], turn)

    def opened(self, share: float) -> "_Pose":
        is_finger = (np.arange(len(self.bones)) % 4 > 0)[:, None]
        return self.towards(_Pose(np.where(is_finger, _OPEN, self.bones), self.turn), share)


def _through(keys: Sequence[tuple[float, _Pose, Array]], lags: Array) -> Array:
    """(frames, 21, 3) at `_FINE` frames a second. `lags` are each finger's, in seconds."""
    moments = np.array([moment for moment, _, _ in keys])
    bones, turns = (np.stack(own) for own in zip(*(pose for _, pose, _ in keys), strict=True))
    turns = turns * np.cumprod(np.append(1, np.where((turns[1:] * turns[:-1]).sum(axis=1) < 0, -1, 1)))[:, None]
    times = np.arange(0, moments[-1], 1 / _FINE)

    def eased(values: Array, lag: float = 0) -> Array:
        return PchipInterpolator(moments, values)(np.clip(times - lag, 0, moments[-1]))

    # A finger that straightens swings forward. It never passes through the palm.
    swings = np.sin(np.pi * np.interp(times, moments, np.arange(len(moments))) % np.pi)[:, None, None]
    fingers = []
    for own, lag in zip(np.split(bones, 5, axis=1), lags, strict=True):
        ways = eased(unit(own), lag)
        fingers.append(
            unit(ways + (0, 0, 1) * swings * (1 - length(ways)[..., None])) * eased(length(own), lag)[..., None]
        )
    shapes = np.pad(np.stack(fingers, axis=1).cumsum(axis=2).reshape(len(times), -1, 3), ((0, 0), (1, 0), (0, 0)))
    wrists = np.pad(eased(np.stack([place for _, _, place in keys])), ((0, 0), (0, 1)))
    return shapes @ Rotation.from_quat(eased(turns)).as_matrix() + wrists[:, None]


def _filmed(hand: Array, rng: np.random.Generator) -> Landmarks:
    """By either hand, at 15 to 30 frames a second, with blur, a tracker's trembling and lost frames."""
    step = int(rng.choice([4, 5, 8]))
    hand = gaussian_filter1d(hand, step / 3, axis=0, mode="nearest")[rng.integers(step) :: step]
    speeds = length(np.gradient(hand[:, FINGERTIPS], axis=0)).max(axis=1) * _FINE / step
    noise = gaussian_filter1d(rng.normal(size=hand.shape), 0.7, axis=0) * (1, 1, 2)
    hand = hand + noise * (0.022 + 0.003 * np.minimum(speeds, 15))[:, None, None]
    lost = rng.random(len(hand)) < 0.015 + 0.008 * np.minimum(speeds, 15)
    hand[lost | (np.roll(lost, 1) & (rng.random(len(hand)) < 0.4))] = np.nan
    rest = round(_REST * _FINE / step)
    hands = np.full((len(hand) + 2 * rest, 2, HAND_POINTS, 3), np.nan, dtype=np.float32)
    hands[rest:-rest, 0] = hand * _PALM
    hands = flip_hands(hands) if rng.random() < 0.3 else hands
    return as_landmarks(Signing(np.arange(len(hands)) * step / _FINE, hands))
