"""The encoder's forward pass, written once: training runs it on torch tensors, the tutor on numpy arrays."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np

from tutor.engines.embedding.features import Features

Tensor = Any


class Operations(Protocol):
    """The few operations that numpy and torch spell differently."""

    def linear(self, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor: ...
    def normalise(self, x: Tensor) -> Tensor: ...
    def activate(self, x: Tensor) -> Tensor: ...
    def softmax(self, x: Tensor) -> Tensor: ...
    def join(self, parts: list[Tensor]) -> Tensor: ...
    def drop(self, x: Tensor) -> Tensor: ...


class Encoded(NamedTuple):
    whole: Tensor
    """(signs, n) one vector for the sign."""
    frames: Tensor
    """(signs, steps, m) one vector for each step."""
    importance: Tensor
    """(signs, steps) how much each step says about the sign. Sums to one."""


HEADS = 4


def forward(weights: Mapping[str, Tensor], features: Features, ops: Operations) -> Encoded:
    """Encode each hand, mix the steps by attention, and pool. Vectors are not yet unit length."""

    def layer(name: str, x: Tensor) -> Tensor:
        return ops.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])

    def perceptron(name: str, x: Tensor) -> Tensor:
        return layer(f"{name}.out", ops.activate(layer(f"{name}.in", x)))

    def attend(name: str, x: Tensor) -> Tensor:
        queries, keys, values = (
            layer(f"{name}.{part}", x).reshape(signs, steps, HEADS, -1).swapaxes(1, 2) for part in "qkv"
        )
        affinity = queries @ keys.swapaxes(-1, -2) * queries.shape[-1] ** -0.5 + weights[f"{name}.offsets"][:, lags]
        return layer(f"{name}.out", (ops.softmax(affinity) @ values).swapaxes(1, 2).reshape(signs, steps, -1))

    signs, steps = features.between.shape[:2]
    lags = np.subtract.outer(np.arange(steps), np.arange(steps)) + steps - 1
    hands = ops.normalise(perceptron("hand", ops.drop(features.hands))) * features.there
    x = layer("merge", ops.join([hands.reshape(signs, steps, -1), features.between]))
    block = 0
    while f"block{block}.mix.in.weight" in weights:
        x = x + ops.drop(attend(f"block{block}.attend", ops.normalise(x)))
        x = x + ops.drop(perceptron(f"block{block}.mix", ops.normalise(x)))
        block += 1
    x = ops.normalise(x)
    importance = ops.softmax(layer("importance", x)[..., 0])
    pooled = (importance[:, None] @ ops.activate(layer("expand", x)))[:, 0]
    return Encoded(layer("whole", pooled), layer("frames", x), importance)


class NumpyOperations:
    def linear(self, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        return (x.reshape(-1, x.shape[-1]) @ weight.T + bias).reshape(*x.shape[:-1], -1)

    def normalise(self, x: Tensor) -> Tensor:
        centred = x - x.mean(axis=-1, keepdims=True)
        return centred / np.sqrt(np.square(centred).mean(axis=-1, keepdims=True) + 1e-5)

    def activate(self, x: Tensor) -> Tensor:
        half = x / 2
        return half * (1 + np.tanh(half))  # SiLU, in a form that cannot overflow.

    def softmax(self, x: Tensor) -> Tensor:
        raised = np.exp(x - x.max(axis=-1, keepdims=True))
        return raised / raised.sum(axis=-1, keepdims=True)

    def join(self, parts: list[Tensor]) -> Tensor:
        return np.concatenate(parts, axis=-1)

    def drop(self, x: Tensor) -> Tensor:
        return x
