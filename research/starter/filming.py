"""Synthetic landmarks of the figure, as a camera and a tracker would give them.

A tracker has habits: it flattens depth, shortens hidden fingers and draws the thumb in. Recognisers have learnt those
habits with the signs, so true joints look foreign to them. A regression on other words' takes puts the habits in.
"""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from sklearn.kernel_ridge import KernelRidge

from research.starter.template import as_landmarks
from tutor.guide.performance import FPS, SLOWING, Performance
from tutor.model.geometry import as_right_hands, handshapes, palm_axes, palm_sizes
from tutor.model.landmarks import HAND_POINTS, WRIST, Array, Landmarks, found
from tutor.model.signing import Signing
from tutor.signing.stroke import stroke_of

_CAMERA, _FACE_DEPTH = np.array([0, 0, -5.0]), -0.3
_FLATTENING = 0.6
_FOLDS = 5
_SAMPLED = np.array([0.15, 0.5, 0.85])
_SAME_TURN = 1.5
"""The least trace between two hands' axes at which they are one pose."""


class Shown(NamedTuple):
    """A form as the figure makes it, and as real signers do."""

    gloss: str
    performance: Performance
    template: Signing


class Tracking:
    def __init__(self, forms: Iterable[Shown]) -> None:
        pairs = [(_fold(form.gloss), *pair) for form in forms for pair in _held_hands(form)]
        folds, true, tracked = map(np.array, zip(*pairs, strict=True))
        inputs, changes = _described(true), _described(tracked) - _described(true)
        self._models = [
            KernelRidge(alpha=0.5, kernel="rbf", gamma=0.15).fit(inputs[folds != fold], changes[folds != fold])
            for fold in range(_FOLDS)
        ]

    def film(self, gloss: str, performance: Performance) -> Landmarks:
        """By a regression that has seen no take of this word."""
        hands = as_right_hands(_projected(performance))
        true = hands[found(hands)]
        described = _described(true) + self._models[_fold(gloss)].predict(_described(true))
        shapes, axes = np.split(described, [HAND_POINTS * 3], axis=1)
        left, _, right = np.linalg.svd(axes.reshape(-1, 3, 3))
        tracked = shapes.reshape(true.shape) @ left @ right * palm_sizes(true)[:, None, None]
        tracked[..., :2] += (true - tracked).mean(axis=1, keepdims=True)[..., :2]
        hands[found(hands)] = tracked
        return _as_clip(as_right_hands(hands))


def film_plainly(performance: Performance) -> Landmarks:
    """With perspective and flattened depth, and no other habit."""
    return _as_clip(_projected(performance))


def _as_clip(hands: Array) -> Landmarks:
    return as_landmarks(Signing(np.arange(len(hands)) / FPS / SLOWING, hands.astype(np.float32)))


def _projected(performance: Performance) -> Array:
    hands = performance.hands() - _CAMERA
    nearness = (_FACE_DEPTH - _CAMERA[2]) / hands[..., 2:]
    seen = hands * nearness + _CAMERA
    seen[..., 2:] = (hands - hands[..., [WRIST], :])[..., 2:] * nearness * _FLATTENING
    return seen


def _held_hands(form: Shown) -> list[tuple[Array, Array]]:
    """Pairs of the figure's hand and the template's. Only where the handshape is held, since timing differs."""
    first, last = form.performance.stroke
    frames, stroke = np.round(first + (last - first) * _SAMPLED).astype(int), stroke_of(form.template).hands
    true = as_right_hands(_projected(form.performance)[frames])
    tracked = as_right_hands(stroke[np.round((len(stroke) - 1) * _SAMPLED).astype(int)])
    held = [np.ptp(limb.angles[first:last], axis=0).max() < 1 for limb in form.performance.limbs]
    alike = ((palm_axes(true) * palm_axes(tracked)).sum(axis=(-1, -2)) > _SAME_TURN) & held
    return list(zip(true[alike], tracked[alike], strict=True))


def _described(hands: Array) -> Array:
    return np.hstack([handshapes(hands).reshape(len(hands), -1), 0.7 * palm_axes(hands).reshape(len(hands), -1)])


def _fold(gloss: str) -> int:
    return zlib.crc32(gloss.encode()) % _FOLDS
