"""The graph network as torch parameters."""

import numpy as np
import torch
from torch import Tensor

from tutor.engines.graph.network import DILATIONS, GRAPH_LAYERS, TAPS
from tutor.engines.graph.skeleton import JOINTS, KEY_FRAMES, NODES, SCALES, skeletons_of
from tutor.training.model import FRAME_SIZE, WHOLE_SIZE, TorchOperations

_CHANNELS = (48, 32)
_SIDE_SIZE, _WIDTH = 192, 192


def initial_weights(attentive: bool, signs: int) -> dict[str, Tensor]:
    """Random weights for `network.forward`, and a `centre` for each training sign."""
    channels = (len(skeletons_of(np.ones((1, KEY_FRAMES, 2, 21, 3), dtype=np.float32)).nodes), *_CHANNELS)
    weights = {"side.weight": _matrix(channels[-1] * JOINTS, _SIDE_SIZE)}
    layers = {
        "merge": (2 * _SIDE_SIZE, _WIDTH),
        "expand": (_WIDTH, 2 * _WIDTH),
        "whole": (2 * _WIDTH, WHOLE_SIZE),
        "frames": (_WIDTH, FRAME_SIZE),
    }
    attention = {"importance": (_WIDTH, 1)}
    for depth in range(GRAPH_LAYERS):
        name, (inputs, outputs) = f"graph{depth}", channels[depth : depth + 2]
        weights[f"{name}.weight"] = _matrix(inputs, outputs) * 1.4
        weights[f"{name}.links"] = torch.zeros(SCALES, NODES, NODES)
        weights[f"{name}.joints"] = torch.full((outputs, NODES, 1), 0.1)
        attention |= {f"{name}.squeeze": (outputs, outputs // 2), f"{name}.excite": (outputs // 2, outputs)}
    for name in (f"temporal{block}" for block in range(len(DILATIONS))):
        layers |= {f"{name}.convolve": (TAPS * _WIDTH, _WIDTH), f"{name}.out": (_WIDTH, _WIDTH)}
        attention |= {f"{name}.squeeze": (_WIDTH, _WIDTH // 4), f"{name}.excite": (_WIDTH // 4, _WIDTH)}
        attention[f"{name}.frames"] = (_WIDTH, 1)
    for name, (inputs, outputs) in (layers | attention if attentive else layers).items():
        weights |= {f"{name}.weight": _matrix(inputs, outputs), f"{name}.bias": torch.zeros(outputs)}
    return weights | {"centres": torch.randn(signs, WHOLE_SIZE) * 0.05}


def _matrix(inputs: int, outputs: int) -> Tensor:
    return torch.randn(outputs, inputs) * (0.5 / inputs) ** 0.5


class TorchGraphOperations(TorchOperations):
    def rectify(self, x: Tensor) -> Tensor:
        return x.relu_()

    def gate(self, x: Tensor) -> Tensor:
        return x.sigmoid()
