"""Names a sign from its streams' features: an RBF SVM, or prototypes where examples are too few for one."""

from itertools import pairwise

import numpy as np

from tutor.engines.engine import State
from tutor.model.geometry import unit
from tutor.model.landmarks import Array

_GAMMA, _COST = 1.0, 10
_RIVALS = 200


def fit_prototypes(vectors: Array, bounds: Array) -> State:
    """`vectors` holds each sign's examples between its `bounds`."""
    return {"prototypes": unit(np.add.reduceat(vectors, bounds[:-1])).astype(np.float16)}


def fit_svm(vectors: Array, bounds: Array) -> State:
    """Each sign against the examples of other signs that lie nearest to it, which keeps fitting linear."""
    from sklearn.svm import SVC  # Slow to import.

    supports, weights, intercepts = [], [], []
    for start, stop in pairwise(bounds):
        nearest = np.argsort(-vectors @ vectors[start:stop].mean(axis=0))
        rows = np.concatenate([np.arange(start, stop), nearest[(nearest < start) | (nearest >= stop)][:_RIVALS]])
        is_own = (rows >= start) & (rows < stop)
        svm = SVC(kernel="precomputed", C=_COST).fit(_kernel(vectors[rows], vectors[rows]), is_own)
        supports.append(rows[svm.support_])
        weights.append(svm.dual_coef_[0])
        intercepts.append(svm.intercept_[0])
    return {
        "vectors": vectors.astype(np.float16),
        "support": np.concatenate(supports).astype(np.int32),
        "weights": np.concatenate(weights).astype(np.float32),
        "starts": np.cumsum([0, *map(len, supports[:-1])]),
        "intercepts": np.array(intercepts, dtype=np.float32),
    }


class Classifier:
    def __init__(self, state: State) -> None:
        self._state = state
        self._vectors = state["prototypes" if "prototypes" in state else "vectors"].astype(np.float32)

    def score(self, vector: Array) -> Array:
        state = self._state
        if "prototypes" in state:
            return self._vectors @ vector
        votes = _kernel(self._vectors, vector)[state["support"]] * state["weights"]
        return (np.add.reduceat(votes, state["starts"]) + state["intercepts"] + 1) / 2


def _kernel(first: Array, second: Array) -> Array:
    """Between unit vectors, the squared distance is two minus twice their product."""
    return np.exp(2 * _GAMMA * (first @ second.T - 1))
