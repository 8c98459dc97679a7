"""Other ways in which the same sign could have been made or filmed. Hands are (signs, steps, 2, 21, 3)."""

import numpy as np
from scipy.spatial.transform import Rotation

from tutor.model.geometry import blend
from tutor.model.landmarks import Array


def retime(hands: Array, steps: int, rng: np.random.Generator, crop: Array | float = 0.12, end: float = 1) -> Array:
    """Resample at an uneven pace, leaving out up to the share `crop` at each end, and at most `end` at the last."""
    signs, given = hands.shape[:2]
    pace = np.exp(rng.normal(0, 0.35, (signs, 4)) @ _ramps(4, steps - 1))
    progress = np.cumsum(np.pad(pace, ((0, 0), (1, 0))), axis=1) / pace.sum(axis=1, keepdims=True)
    start, short = rng.random((2, signs, 1)) ** 1.5 * np.reshape(crop, (-1, 1))
    position = (start + progress * (1 - start - np.minimum(short, end))) * (given - 1)
    before = np.minimum(position.astype(int), given - 2)
    rows = np.arange(signs)[:, None]
    share = (position - before).astype(np.float32)[..., None, None, None]
    return blend(hands[rows, before], hands[rows, before + 1], share)


def restage(hands: Array, rng: np.random.Generator, strength: float = 1.0) -> Array:
    """Vary the camera's angle, the signer's build, and the sign's size, place and wrist angles."""
    signs = len(hands)

    def normal(spread: float | tuple[float, ...], *shape: int) -> Array:
        return (rng.normal(size=(signs, *shape)) * spread * strength).astype(np.float32)

    def turns(degrees: tuple[float, ...], count: int) -> Array:
        rotations = Rotation.from_rotvec(normal(degrees, count, 3).reshape(-1, 3), degrees=True)
        return rotations.as_matrix().astype(np.float32).reshape(signs, 1, count, 3, 3)

    camera = turns((9, 11, 4), 1)
    centres = hands[..., 9:10, :] * np.array([1, 1, 0], dtype=np.float32)
    stretch = np.exp(normal(0.08, 1, 1, 1, 1) + normal((0.05, 0.05, 0.18), 1, 1, 1, 3))
    local = (hands - centres) @ (turns((7, 7, 7), 2) @ camera * stretch)
    there = ~np.isnan(centres)
    middle = np.where(there, centres, 0).sum(axis=1, keepdims=True) / np.maximum(there.sum(axis=1, keepdims=True), 1)
    centres = middle + (centres - middle) * np.exp(normal(0.15, 1, 1, 1, 1))
    centres = centres @ camera * np.exp(normal(0.07, 1, 1, 1, 1) + normal(0.05, 1, 1, 1, 3))
    staged = local + centres + normal((0.06, 0.07, 0), 1, 1, 1, 3) + normal(0.015, 1, 2, 1, 3)
    staged += normal(0.004, 1, 2, 21, 3)
    staged[..., 2] -= staged[..., :1, 2]
    return staged


def _ramps(knots: int, steps: int) -> Array:
    """(knots, steps) weights that interpolate linearly between evenly spread knots."""
    return np.clip(1 - np.abs(np.linspace(0, knots - 1, steps) - np.arange(knots)[:, None]), 0, 1)
