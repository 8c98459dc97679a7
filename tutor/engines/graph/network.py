"""The graph network's forward pass, written once for numpy and torch."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np

from tutor.engines.embedding.network import Encoded, NumpyOperations, Operations, Tensor
from tutor.engines.graph.skeleton import JOINTS, KEY_FRAMES, NODES, SCALES, Skeletons, adjacency
from tutor.model.landmarks import Array

GRAPH_LAYERS = 2
DILATIONS = (1, 2, 4)
TAPS = 3


class GraphOperations(Operations, Protocol):
    def rectify(self, x: Tensor) -> Tensor: ...
    def gate(self, x: Tensor) -> Tensor: ...


class NumpyGraphOperations(NumpyOperations):
    def rectify(self, x: Tensor) -> Tensor:
        return np.maximum(x, 0)

    def gate(self, x: Tensor) -> Tensor:
        return (1 + np.tanh(x / 2)) / 2


def constants() -> dict[str, Array]:
    """What `forward` needs beside the trained weights: the graph, and matrices that gather each frame's taps."""
    frames, taps = np.arange(KEY_FRAMES)[:, None], np.arange(TAPS) - TAPS // 2
    gathers = [(frames + taps * dilation).reshape(-1, 1) == frames.T for dilation in DILATIONS]
    average = np.full((1, NODES * KEY_FRAMES), 1 / (NODES * KEY_FRAMES), dtype=np.float32)
    return {"adjacency": adjacency(), "taps": np.stack(gathers).astype(np.float32), "average": average}


def forward(weights: Mapping[str, Tensor], skeletons: Skeletons, ops: GraphOperations) -> Encoded:
    """Graph convolutions, dilated convolutions in time, and pooling. Attention is used where it has weights."""

    def layer(name: str, x: Tensor) -> Tensor:
        return ops.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])

    def channel_attention(name: str, average: Tensor) -> Tensor:
        return ops.gate(layer(f"{name}.excite", ops.activate(layer(f"{name}.squeeze", average))))

    def graph_layer(name: str, x: Tensor) -> Tensor:
        """Each scale has its own share of the channels. Learnt links join what no bone does, such as the two hands."""
        x = (weights[f"{name}.weight"] @ x.reshape(len(x), -1)).reshape(SCALES, -1, NODES, frames * signs)
        x = (weights["adjacency"] + weights[f"{name}.links"])[:, None] @ x
        x = ops.rectify(x.reshape(-1, NODES, frames * signs) + weights[f"{name}.joints"])
        x = x.reshape(len(x), -1, signs)
        if attentive:
            average = (weights["average"] @ x)[:, 0].T
            x = x * (1 + channel_attention(name, average)).T.reshape(-1).reshape(-1, 1, signs)
        return x

    def temporal_block(name: str, taps: Tensor, x: Tensor) -> Tensor:
        x = ops.activate(layer(f"{name}.convolve", (taps @ ops.normalise(x)).reshape(signs, frames, -1)))
        if attentive:
            x = x * channel_attention(name, x.mean(1))[:, None] * (1 + ops.gate(layer(f"{name}.frames", x)))
        return ops.drop(layer(f"{name}.out", x))

    attentive = "importance.weight" in weights
    frames, signs = skeletons.nodes.shape[2:]
    x = ops.drop(skeletons.nodes.reshape(-1, frames, signs)).reshape(skeletons.nodes.shape)
    for depth in range(GRAPH_LAYERS):
        x = graph_layer(f"graph{depth}", x)
    # Averaging over joints, as the paper does, would forget which finger did what.
    sides = (x.reshape(len(x) * JOINTS, -1).T @ weights["side.weight"].T).reshape(2, frames, signs, -1).swapaxes(0, 2)
    x = layer("merge", ops.drop(ops.activate(ops.normalise(sides)) * skeletons.there).reshape(signs, frames, -1))
    for block, taps in enumerate(weights["taps"]):
        x = x + temporal_block(f"temporal{block}", taps, x)
    x = ops.normalise(x)
    importance = ops.softmax(layer("importance", x)[..., 0] if attentive else x[..., 0] * 0)
    pooled = (importance[:, None] @ ops.activate(layer("expand", x)))[:, 0]
    return Encoded(layer("whole", pooled), layer("frames", x), importance)
