"""Letters that are drawn in the air, such as J and Z: a fingertip's path, at any pace, place and size."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.ndimage import gaussian_filter1d

from tutor.assessment.letters.postures import Postures
from tutor.model.geometry import interpolate, length, palm_sizes, unit
from tutor.model.landmarks import FINGERTIPS, Array

_POINTS, _SPARE = 13, 4
_LENGTHS = np.geomspace(0.9, 14, 22)
"""Of the paths that are tried, in palms."""
_SHORTEST_SECONDS, _LONGEST_SECONDS = 0.12, 4.0
_TREMBLE = 0.08
"""A fingertip that goes less far, in palms, has not moved."""
_STRETCHES, _TILTS = (0.6, 1, 1.7), np.radians([-20, 0, 20])
_LEAST_SHARE_OF_SIZE, _LEAST_SPEED = 0.3, 1.5


@dataclass(frozen=True)
class Drawing:
    finger: int
    """The one that draws, from the thumb on."""
    path: Array
    """(points, 2) evenly spaced, in palms."""
    is_exact: bool
    """A take's path is not: it has a tracker's slips, and some of the way there and back."""

    @classmethod
    def of(cls, stroke: Array, finger: int, is_exact: bool) -> Self:
        """From a (frames, 21, 3) right hand."""
        path = _evened(_travelled(stroke, finger)[0], 3 * _POINTS)
        return cls(finger, path if is_exact else gaussian_filter1d(path, 1.5, axis=0, mode="nearest"), is_exact)

    @property
    def size(self) -> float:
        return float(length(np.ptp(self.path, axis=0)))

    def seconds_in(self, stroke: Postures) -> float:
        """How long the finger is on the move. A tracker's leap takes hardly any time."""
        gone = _travelled(stroke.hands[:, 0], self.finger)[1]
        moving = np.diff(gone) > _LEAST_SPEED * np.diff(stroke.times)
        return float(np.diff(stroke.times)[moving].sum())

    def fits(self, postures: Postures, shaped: Array) -> tuple[Array, Array]:
        """(frames,) from 0 to 1, how well a path that ends at each fits, and when that path starts.

        `shaped` is (frames,): the chance that the hand has the letter's shape.
        """
        times, (path, gone) = postures.times, _travelled(postures.hands[:, 0], self.finger)
        fits, starts = np.zeros(len(times)), times.copy()
        ends = np.flatnonzero((np.diff(gone, prepend=0) > 1e-3) & (gone > _LENGTHS[0]))
        if not len(ends) or shaped.max() < 0.3:
            return fits, starts
        places = gone[ends, None, None] - np.outer(_LENGTHS, np.linspace(1, 0, _POINTS))
        xs, ys, moments, shapes = (np.interp(places, gone, own) for own in (*path.T, times, shaped))
        paths, seconds = np.stack([xs, ys], axis=-1), moments[..., -1] - moments[..., 1]
        likeness = (_described(paths) @ self._variants.T).max(axis=-1)
        possible = (places[..., 0] > -0.1 * _LENGTHS) & (seconds > _SHORTEST_SECONDS) & (seconds < _LONGEST_SECONDS)
        possible &= length(np.ptp(paths, axis=-2)) > max(_LEAST_SHARE_OF_SIZE * self.size, 0.5)
        # A hand that turns is tracked badly for a while, so its better moments count.
        shaped_enough = np.clip(np.sort(shapes, axis=-1)[..., _POINTS // 3 :].mean(axis=-1) / 0.7, 0, 1)
        shaped_enough *= np.clip(shapes[..., -2:].max(axis=-1) / 0.5, 0, 1)  # A finger that folds draws nothing.
        fit = np.clip((likeness - 0.8) / 0.16, 0, 1) * shaped_enough * possible
        best = fit.argmax(axis=1)
        fits[ends], starts[ends] = fit[np.arange(len(ends)), best], moments[np.arange(len(ends)), best, 1]
        return fits, starts

    @cached_property
    def _variants(self) -> Array:
        turns = [((np.cos(tilt), np.sin(tilt)), (-np.sin(tilt), np.cos(tilt))) for tilt in _TILTS]
        parts = [self.path] if self.is_exact else [self.path, self.path[_SPARE:], self.path[:-_SPARE]]
        paths = [
            _evened(part * (stretch, 1) @ turn, _POINTS) for part in parts for stretch in _STRETCHES for turn in turns
        ]
        return _described(np.stack(paths))


def _evened(path: Array, points: int) -> Array:
    gone = np.append(0, np.cumsum(length(np.diff(path, axis=0)) + 1e-6))
    return interpolate(gone, path, np.linspace(0, gone[-1], points))


def _travelled(hands: Array, finger: int) -> tuple[Array, Array]:
    """(frames, 2) a fingertip's places in palms, without its trembling, and (frames,) how far it has gone."""
    places = (hands[:, FINGERTIPS[finger], :2] / np.median(palm_sizes(hands))) @ (1, 1j)
    steady, last = [], places[0]
    for place in places.tolist():
        steady.append(last := place if abs(place - last) > _TREMBLE else last)
    path = np.array(steady)
    return np.column_stack([path.real, path.imag]), np.cumsum(np.abs(np.diff(path, prepend=path[0])) + 1e-6)


def _described(paths: Array) -> Array:
    """(..., n) unit vectors for (..., points, 2), of the outline and of the headings."""
    flat = (*paths.shape[:-2], -1)
    outline = unit((paths - paths.mean(axis=-2, keepdims=True)).reshape(flat))
    return np.concatenate([outline, unit(np.diff(paths, axis=-2).reshape(flat))], axis=-1) / np.sqrt(2)
