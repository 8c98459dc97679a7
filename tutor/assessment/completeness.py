"""Whether an attempt stopped short of its sign's movement.

The encoder cannot tell: it is taught to know a sign from a part of it, and a sign's start has its shape and place.
"""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from tutor.engines.embedding.features import Features, features_of
from tutor.engines.embedding.network import NumpyOperations, Operations, Tensor, forward
from tutor.engines.weights import shipped_model, unpack_weights
from tutor.model.landmarks import Array

NAME = "completeness"


def shortfall(attempt: Array, examples: Sequence[Array], weights: Mapping[str, Array] | None = None) -> float:
    """The log-odds that the attempt leaves out movement that the examples have. All are paced hands."""
    weights, ops = weights or _shipped_weights(), NumpyOperations()
    vectors = vectors_of(weights, features_of(np.stack([attempt, *examples])), ops)
    return float(compare(weights, vectors[[0] * len(examples)], vectors[1:], ops).mean())


def vectors_of(weights: Mapping[str, Tensor], features: Features, ops: Operations) -> Tensor:
    return ops.normalise(forward(weights, features, ops).whole)


def compare(weights: Mapping[str, Tensor], attempts: Tensor, examples: Tensor, ops: Operations) -> Tensor:
    """(pairs,) each attempt's shortfall from its example."""
    pairs = ops.join([attempts, examples, attempts * examples, abs(attempts - examples)])
    hidden = ops.activate(ops.linear(pairs, weights["compare.in.weight"], weights["compare.in.bias"]))
    return ops.linear(hidden, weights["compare.out.weight"], weights["compare.out.bias"])[:, 0]


@cache
def _shipped_weights() -> dict[str, Array]:
    return {name: weight.astype(np.float32) for name, weight in unpack_weights(shipped_model(NAME)).arrays.items()}
