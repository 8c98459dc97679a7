"""The encoder as torch parameters, with its losses."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tutor.engines.embedding.features import STEPS, Features, features_of
from tutor.engines.embedding.network import HEADS, Encoded
from tutor.engines.torch_device import best_device
from tutor.model.landmarks import Array
from tutor.training.batches import INVENTED, Batch

WHOLE_SIZE, FRAME_SIZE = 256, 64
_EXCLUDED = -1e4
_SCALE = 18
_TOLERANCE = 0.05


def initial_weights(width: int, blocks: int, signs: int) -> dict[str, Tensor]:
    """Random weights for `network.forward`, and a `centre` for each training sign."""
    sample = features_of(np.ones((1, STEPS, 2, 21, 3), dtype=np.float32))
    hand = width * 2 // 3
    layers = {
        "hand.in": (sample.hands.shape[-1], width * 4 // 3),
        "hand.out": (width * 4 // 3, hand),
        "merge": (2 * hand + sample.between.shape[-1], width),
        "importance": (width, 1),
        "expand": (width, 2 * width),
        "whole": (2 * width, WHOLE_SIZE),
        "frames": (width, FRAME_SIZE),
    }
    weights = {"centres": torch.randn(signs, WHOLE_SIZE) * 0.05}
    lags = torch.arange(1 - STEPS, STEPS)
    for block in range(blocks):
        layers |= {f"block{block}.attend.{part}": (width, width // 2) for part in "qkv"}
        layers[f"block{block}.attend.out"] = (width // 2, width)
        layers |= {f"block{block}.mix.in": (width, 2 * width), f"block{block}.mix.out": (2 * width, width)}
        # Heads start by looking a little back or ahead, which gives the order of steps from the outset.
        looks = torch.tensor([-1.5, 1.5, -4, 4])[:HEADS, None]
        weights[f"block{block}.attend.offsets"] = -(lags - looks).abs() * 1.5 / looks.abs()
    for name, (inputs, outputs) in layers.items():
        weights[f"{name}.weight"] = torch.randn(outputs, inputs) * (0.5 / inputs) ** 0.5
        weights[f"{name}.bias"] = torch.zeros(outputs)
    return weights


class TorchOperations:
    def __init__(self, drop_share: float) -> None:
        self.drop_share = drop_share

    def linear(self, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        return functional.linear(x, weight, bias)

    def normalise(self, x: Tensor) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:])

    def activate(self, x: Tensor) -> Tensor:
        return functional.silu(x)

    def softmax(self, x: Tensor) -> Tensor:
        return x.softmax(dim=-1)

    def join(self, parts: list[Tensor]) -> Tensor:
        return torch.cat(parts, dim=-1)

    def drop(self, x: Tensor) -> Tensor:
        """Drop the same channels at every step."""
        kept = torch.rand(len(x), 1, *x.shape[2:], device=x.device) >= self.drop_share
        return x * (kept.to(x.dtype) / (1 - self.drop_share))


def trainable(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {name: weight.to(best_device()).requires_grad_() for name, weight in weights.items()}


def as_stored(weights: Mapping[str, Tensor]) -> dict[str, Array]:
    """In half precision, and without the signs' centres, which only serve training."""
    return {name: weight.detach().half().cpu().numpy() for name, weight in weights.items() if name != "centres"}


def as_tensors(features: Features, like: Tensor) -> Features:
    return Features._make(torch.from_numpy(part).to(like) for part in features)


def batch_loss(encoded: Encoded, batch: Batch, centres: Tensor, families: Array) -> Tensor:
    """`centres` and `families` are those of every training sign."""
    on_device = partial(torch.as_tensor, device=centres.device)
    signs = on_device(np.tile(batch.signs, 2))
    real = signs != INVENTED
    paired = pair_loss(encoded, on_device(batch.families))
    return paired + centre_loss(encoded.whole[real], centres, signs[real], on_device(families))


def pair_loss(encoded: Encoded, families: Tensor) -> Tensor:
    """Each take must find its partner among the batch's other takes, as a whole and step by step."""
    pairs = len(families)
    whole = functional.normalize(encoded.whole.float(), dim=-1)
    frames = functional.normalize(encoded.frames, dim=-1)
    importance = encoded.importance.float()
    steps = (frames[:pairs].flatten(0, 1) @ frames[pairs:].flatten(0, 1).T).view(pairs, frames.shape[1], pairs, -1)
    there = (steps.max(dim=3).values.float() * importance[:pairs, :, None]).sum(dim=1)
    back = (steps.max(dim=1).values.float() * importance[None, pairs:]).sum(dim=2)
    targets = torch.arange(pairs, device=families.device)
    related = (families[:, None] == families) & (targets[:, None] != targets)
    losses = [
        _tolerant(side.masked_fill(related, _EXCLUDED) * _SCALE, targets)
        for likeness in (whole[:pairs] @ whole[pairs:].T, (there + back) / 2)
        for side in (likeness, likeness.T)
    ]
    return torch.stack(losses).sum() / 2


def centre_loss(whole: Tensor, centres: Tensor, signs: Tensor, families: Tensor) -> Tensor:
    """Each real take must lie nearest to its own sign's centre."""
    likeness = functional.normalize(whole, dim=-1) @ functional.normalize(centres, dim=-1).T
    related = (families[signs, None] == families).scatter(1, signs[:, None], False)
    return _tolerant(likeness.float().masked_fill(related, _EXCLUDED) * _SCALE, signs)


def _tolerant(logits: Tensor, targets: Tensor) -> Tensor:
    """Generalised cross-entropy: takes that fit very badly pull less, since one label can hide two forms."""
    losses = functional.cross_entropy(logits, targets, reduction="none")
    return ((1 - torch.exp(-_TOLERANCE * losses)) / _TOLERANCE).mean()
