"""A particle filter for each of several points in a plane."""

import numpy as np

from tutor.model.landmarks import Array

_PARTICLES = 192


class ParticleFilters:
    def __init__(self, places: Array, noise: float, rng: np.random.Generator) -> None:
        """Start at (points,) complex places, whose measurements are usually out by `noise`."""
        self._particles = np.repeat(places[:, None], _PARTICLES, axis=1)
        self._noise, self._rng = noise, rng

    @property
    def places(self) -> Array:
        return self._particles.mean(axis=1)

    def predict(self, step: complex, spread: float) -> None:
        """Move every point by `step`, give or take `spread`. Strays come in opposite pairs, and so add no drift."""
        strays = self._rng.normal(0, spread, (len(self._particles), _PARTICLES)).view(complex)
        self._particles = self._particles + step + np.concatenate([strays, -strays], axis=1)

    def correct(self, measured: Array) -> None:
        """Weigh the particles by (points,) measurements, and draw them again by systematic resampling."""
        # Student's t, whose tails keep one wild measurement from deciding everything.
        weights = (1 + np.square(np.abs(self._particles - measured[:, None]) / self._noise) / 4) ** -3
        rows = np.arange(len(weights))[:, None]
        ladder = np.cumsum(weights, axis=1) / weights.sum(axis=1, keepdims=True) + rows
        rungs = (np.arange(_PARTICLES) + self._rng.uniform(0.01, 0.99)) / _PARTICLES + rows
        self._particles = self._particles.ravel()[np.searchsorted(ladder.ravel(), rungs)]
