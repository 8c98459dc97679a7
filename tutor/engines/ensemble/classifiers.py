"""Scores every sign at once from the fitted classifiers' numbers, without importing what fitted them."""

import numpy as np

from tutor.engines.engine import State
from tutor.engines.ensemble.features import averaged
from tutor.model.landmarks import Array

CLASSIFIERS = ("hmm", "svm", "tree", "discriminant", "linear", "knn")
HMM_STATES = 5
TREE_DEPTH = 3
_SPLIT_WIDTH = 2.0
_NEIGHBOURS = 3


class Classifiers:
    """The six classifiers of one feature."""

    def __init__(self, state: State, bounds: Array) -> None:
        self._state = state
        self._samples = state["samples"]
        self._norms = np.square(self._samples).sum(axis=1)
        counts = np.diff(bounds)
        # Each sign's sample rows, padded with a row that stands for an infinite distance.
        places = np.arange(counts.max())
        self._rows = np.where(places < counts[:, None], bounds[:-1, None] + places, len(self._samples))
        roots = np.arange(0, state["tree.share"].size, state["tree.share"].shape[1])[:, None]
        self._lefts, self._rights = (roots + state["tree.children"][..., side] for side in (0, 1))
        self._emission = emission_weights(state["hmm.means"], state["hmm.variances"])

    def scores(self, sequence: Array) -> Array:
        """(6, signs) in the order of `CLASSIFIERS`, for one (steps, n) sequence."""
        state = self._state
        raw = averaged(sequence[None])
        sample = raw @ state["projection"]
        distances = squared_distances(sample, self._samples, self._norms)[0]
        votes = np.exp(-distances / np.float32(state["spread"][0]))[state["svm.support"]] * state["svm.support_weights"]
        nearest = np.sort(np.append(distances, np.float32(np.inf))[self._rows], axis=1)[:, :_NEIGHBOURS]
        return np.stack(
            [
                best_path_likelihood(self._emission, sequence),
                np.add.reduceat(votes, state["svm.bounds"][:-1]) + state["svm.intercept"],
                self._tree_shares(sample[0]),
                state["discriminant"] @ np.append(raw, np.float32(1)),
                state["linear"] @ np.append(sample, np.float32(1)),
                -nearest.mean(axis=1),
            ]
        )

    def _tree_shares(self, sample: Array) -> Array:
        """Near a threshold both branches count. Hard splits would tie nearly every sign at zero."""
        state = self._state
        right = (1 + np.tanh((sample[state["tree.feature"]] - state["tree.threshold"]) / _SPLIT_WIDTH)) / 2
        shares = state["tree.share"]
        for _ in range(TREE_DEPTH):
            shares = shares.ravel()[self._lefts] * (1 - right) + shares.ravel()[self._rights] * right
        return shares[:, 0]


def squared_distances(queries: Array, samples: Array, sample_norms: Array) -> Array:
    return np.square(queries).sum(axis=1)[:, None] - 2 * (queries @ samples.T) + sample_norms


def emission_weights(means: Array, variances: Array) -> Array:
    """(2n + 1, states * signs): (x², x, 1) times these are the log densities of (signs, states, n) Gaussians."""
    constant = -0.5 * (np.square(means) / variances + np.log(2 * np.pi * variances)).sum(axis=-1, keepdims=True)
    weights = np.concatenate([-0.5 / variances, means / variances, constant], axis=-1)
    return np.ascontiguousarray(weights.T.reshape(weights.shape[-1], -1))


def best_path_likelihood(emission: Array, sequence: Array) -> Array:
    """(signs,) Viterbi log likelihoods under every sign's left-to-right model."""
    steps = len(sequence)
    terms = np.column_stack([np.square(sequence), sequence, np.ones(steps, dtype=sequence.dtype)])
    densities = (terms @ emission).reshape(steps, HMM_STATES, -1)
    advance = np.float32(np.log(HMM_STATES / steps))
    stay = np.log([[1 - HMM_STATES / steps]] * (HMM_STATES - 1) + [[1]]).astype(np.float32)
    best = np.full_like(densities[0], -np.inf)
    best[0] = densities[0, 0]
    for density in densities[1:]:
        entering = best[:-1] + advance
        best += stay
        np.maximum(best[1:], entering, out=best[1:])
        best += density
    return best.max(axis=0)
