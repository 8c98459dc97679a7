"""The handshape network's features and forward pass. Training runs that on torch, and the tutor on numpy."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from tutor.engines.embedding.network import NumpyOperations, Operations, Tensor
from tutor.engines.weights import shipped_model, unpack_weights
from tutor.model.geometry import bone_directions, handshapes, in_palms, palm_axes, unit
from tutor.model.landmarks import HAND_POINTS, Array
from tutor.model.lexicon import Blob

NAME = "handshape"
BLOCKS = 2
_FIRST, _SECOND = np.triu_indices(HAND_POINTS, 1)


def features_of(hands: Array) -> Array:
    """(hands, n) for (hands, 21, 3) right hands. The view is kept, since a tracker's errors depend on it."""
    hands = in_palms(hands)
    shapes, products = handshapes(hands), hands @ hands.swapaxes(1, 2)
    squares = np.einsum("nii->ni", products)
    distances = np.sqrt(np.maximum(squares[:, _FIRST] + squares[:, _SECOND] - 2 * products[:, _FIRST, _SECOND], 0))
    parts = (
        (shapes[:, 1:] - (0, 1, 0)) * 2,
        bone_directions(shapes),
        np.log(distances + 0.1) * 1.5 + 0.5,
        (hands[:, 1:] - hands.mean(axis=1, keepdims=True)) * 1.5,
        palm_axes(hands),
    )
    return np.concatenate([part.reshape(len(hands), -1) for part in parts], axis=1, dtype=np.float32)


def forward(weights: Mapping[str, Tensor], features: Tensor, ops: Operations) -> Tensor:
    """(hands, m) vectors that are not yet unit length."""

    def layer(name: str, x: Tensor) -> Tensor:
        return ops.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])

    x = layer("in", ops.drop(features))
    for block in range(BLOCKS):
        x = x + ops.drop(layer(f"block{block}.out", ops.activate(layer(f"block{block}.in", ops.normalise(x)))))
    return layer("out", ops.normalise(x))


class HandshapeNetwork:
    """A few networks side by side. Their vectors are joined, so a cosine is the mean of theirs."""

    def __init__(self, model: Blob) -> None:
        arrays, notes = unpack_weights(model)
        members: dict[str, dict[str, Array]] = {}
        for path, weight in sorted(arrays.items()):
            member, name = path.split("/")
            members.setdefault(member, {})[name] = weight.astype(np.float32)
        self._members = list(members.values())
        self.version = f"{NAME}-{model.digest[:12]}"
        self.shapes = notes["shapes"].split()
        """The `HANDSHAPES` that it has learnt."""
        self.centres = _joined([member["centres"] for member in self._members])
        """(shapes, m) the vector of each."""

    def encode(self, hands: Array) -> Array:
        """(hands, m) unit vectors for (hands, 21, 3) right hands."""
        if not len(hands):
            return self.centres[:0]
        features = features_of(hands)
        return _joined([forward(weights, features, NumpyOperations()) for weights in self._members])


@cache
def shipped_network() -> HandshapeNetwork:
    return HandshapeNetwork(shipped_model(NAME))


def _joined(vectors: list[Array]) -> Array:
    return unit(np.concatenate(list(map(unit, vectors)), axis=-1))
