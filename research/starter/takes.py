"""Compares and time-aligns takes of a sign by geometry alone, so that no trained model shapes a template."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter
from scipy.spatial.distance import cdist

from research.datasets import Clip
from research.starter.heads import head_offset
from tutor.model.geometry import (
    FLIP_X,
    as_right_hands,
    bone_directions,
    handshapes,
    interpolate,
    length,
    palm_axes,
    palm_centres,
)
from tutor.model.landmarks import FINGERTIPS, Array, found
from tutor.model.signing import DOMINANT, OTHER, Signing
from tutor.signing.alignment import warp_distance, warp_path
from tutor.signing.extract import extract_signing

STEPS = 48
TWO_HANDED_SHARE = 0.35

_FROM_CHIN_TO_CHEST = (-0.2, 0.35)
_GLITCH = 0.025
_SWING_STEPS = 2.5
_HEADING = slice(-10, None)
_LEAST_TRAVEL = 0.02
_OTHER_HAND_WEIGHT = 0.6
_LONE_HAND_COST = 1.2
_DRIFT_COST = 0.6


@dataclass(frozen=True)
class Take:
    """A signing at `STEPS` paced steps."""

    signing: Signing

    @classmethod
    def of(cls, clip: Clip) -> "Take":
        """As if the signer's head were in the usual place. Raises `NotSeenError`."""
        signing = extract_signing(clip.landmarks)
        offset = np.append(head_offset(clip.signer), 0) * (FLIP_X if signing.mirrored else 1)
        # Both hands follow the higher one, so that hands which touch stay together.
        highest = np.nan_to_num(signing.hands[..., 1], nan=np.inf).min(axis=(1, 2))
        nearness = np.interp(highest, _FROM_CHIN_TO_CHEST, [1, 0]).reshape(-1, 1, 1, 1)
        return cls(replace(signing, hands=(signing.hands - nearness * offset).astype(np.float32)))

    @cached_property
    def times(self) -> Array:
        return self.signing.paced_times(STEPS)

    @cached_property
    def raised(self) -> Array:
        """(STEPS, 2) bool."""
        return found(interpolate(self.signing.times, self.signing.hands, self.times))

    @property
    def two_handed(self) -> bool:
        return bool(self.raised[:, OTHER].mean() > TWO_HANDED_SHARE)

    @cached_property
    def hands(self) -> Array:
        """(STEPS, 2, 21, 3) without one-frame glitches. A resting hand stays where it was last raised."""
        hands = np.zeros((STEPS, *self.signing.hands.shape[1:]), dtype=np.float32)
        for hand, there in enumerate(found(self.signing.hands).T):
            if there.any():
                seen = self.signing.hands[there, hand]
                median = median_filter(seen, size=(3, 1, 1), mode="nearest")
                glitch = length(seen - median).mean(axis=1) > _GLITCH
                steadied = np.where(glitch[:, None, None], median, seen)
                hands[:, hand] = interpolate(self.signing.times[there], steadied, self.times)
        return hands

    @cached_property
    def features(self) -> Array:
        """(STEPS, 2, n): handshape, orientation, place and heading, scaled to count about equally."""
        right = as_right_hands(self.hands)
        tips = right[:, :, FINGERTIPS, :2].mean(axis=2)
        place = (palm_centres(right) + tips) / 2
        travel = np.gradient(gaussian_filter1d(right[:, :, FINGERTIPS, :2], 0.8, axis=0, mode="nearest"), axis=0)
        travel = travel.reshape(STEPS, 2, -1)
        heading = travel / np.hypot(length(travel), _LEAST_TRAVEL)[..., None]
        parts = 0.3 * bone_directions(handshapes(right)), 0.35 * palm_axes(right), 1.5 * place, 0.6 * heading
        return np.concatenate([part.reshape(STEPS, 2, -1) for part in parts], axis=-1)

    @cached_property
    def flipped(self) -> "Take":
        return Take(self.signing.flipped())


def swing(hands: Array) -> tuple[Array, Array]:
    """The quick part of the movement of (steps, 2, 21, 3), and (steps, 2) its size at the fingertips."""
    quick = hands - gaussian_filter1d(hands, _SWING_STEPS, axis=0, mode="nearest")
    energy = (quick[:, :, FINGERTIPS, :2] ** 2).sum(axis=-1).mean(axis=-1)
    return quick, np.sqrt(gaussian_filter1d(energy, 1.5 * _SWING_STEPS, axis=0, mode="nearest"))


def distance(first: Take, second: Take) -> float:
    """How unlike two takes are, once aligned."""
    return float(warp_distance(_costs(first, second)))


def sided_like(take: Take, model: Take) -> Take:
    """`take`, mirrored if that suits `model` better: with both hands busy, dominance is only a guess."""
    if take.two_handed and distance(take.flipped, model) < distance(take, model):
        return take.flipped
    return take


def aligned_steps(take: Take, model: Take) -> Array:
    """(STEPS,) for each step of `model`, the fractional step of `take` that matches it."""
    path = warp_path(_costs(model, take))
    # A signer's steady offset would make the warp dwell wherever it is least, and flatten their movement.
    for _ in range(2):
        offset = np.median(model.features[path[:, 0]] - take.features[path[:, 1]], axis=0)
        offset[:, _HEADING] = 0
        path = warp_path(_costs(model, take, offset))
    matched = np.bincount(path[:, 0], weights=path[:, 1]) / np.bincount(path[:, 0])
    return gaussian_filter1d(matched, 0.7, mode="nearest")


def _costs(first: Take, second: Take, offset: Array | float = 0) -> Array:
    """(STEPS, STEPS). Straying from the diagonal costs a little, which keeps repetitions in their order."""
    shifted = second.features + offset
    dominant, other = (cdist(first.features[:, hand], shifted[:, hand]) for hand in (DOMINANT, OTHER))
    if np.any(offset):
        dominant, other = dominant**2, other**2
    others_up = first.raised[:, OTHER, None].astype(int) + second.raised[:, OTHER]
    other = np.choose(others_up, [dominant, np.maximum(dominant, _LONE_HAND_COST), other])
    progress = np.linspace(0, 1, STEPS)
    drift = (progress[:, None] - progress) ** 2
    return (dominant + _OTHER_HAND_WEIGHT * other) / (1 + _OTHER_HAND_WEIGHT) + _DRIFT_COST * drift
