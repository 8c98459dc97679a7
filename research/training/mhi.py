"""Trains the shipped `mhi` model: the hand streams on one trunk, taught to describe unseen signs."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from research.datasets import Clip, takes_by_sign
from tutor.engines.embedding.encoder import shipped_encoder
from tutor.engines.mhi.pictures import FRAMES, HAND_STREAMS, SIDE, Pictures, stacked
from tutor.engines.mhi.resnet import FEATURES
from tutor.engines.torch_device import best_device
from tutor.engines.weights import pack_weights
from tutor.model.geometry import unit
from tutor.model.landmarks import Array
from tutor.model.signing import Signing
from tutor.training.batches import Batches
from tutor.training.job import Job
from tutor.training.loop import muon_and_adamw, run_steps
from tutor.training.mhi.model import Networks
from tutor.training.mhi.train import chosen_streams
from tutor.training.model import as_stored, trainable

_STEPS = 3000
_BATCH, _INVENTED = 32, 6
_SMALL_SIDE, _SMALL_SHARE = 64, 0.8
_RATE, _WEIGHT_DECAY = 2.5e-3, 0.05
_PROJECTED = 256
_SHARPNESS = 14


def train(clips: Sequence[Clip], job: Job) -> bytes:
    """The sign encoder's vector is the target. With four clips to a sign, it teaches far more than their label."""
    streams = chosen_streams(job, HAND_STREAMS)
    signs, families = takes_by_sign(clips)
    batches, teacher, device = Batches(signs, families, steps=FRAMES), _Teacher(signs), best_device()
    centres = torch.from_numpy(teacher.centres).to(device)
    networks = Networks(streams, device, job.bfloat16)
    torch.manual_seed(0)
    heads = {f"{stream}/head.weight": torch.randn(_PROJECTED, FEATURES) * 0.03 for stream in streams}
    heads |= {f"{stream}/head.offset": torch.zeros(_PROJECTED) for stream in streams}
    heads = trainable(heads)
    steps, done = job.steps or _STEPS, torch.zeros((), dtype=torch.int64)

    def loss(rng: np.random.Generator) -> Tensor:
        side = _SMALL_SIDE if done.add_(1) <= _SMALL_SHARE * steps else SIDE
        takes = batches.draw(_BATCH, _INVENTED, rng).hands[:_BATCH]
        wanted = torch.from_numpy(teacher.describe(takes)).to(device)
        features = networks.features(stacked([Pictures(hands, side=side) for hands in takes], streams))
        parts = [functional.linear(features[s], heads[f"{s}/head.weight"], heads[f"{s}/head.offset"]) for s in streams]
        fused = functional.normalize(torch.stack(parts).sum(dim=0))
        alone = 1 - functional.cosine_similarity(torch.stack(parts), wanted, dim=-1).mean()
        ranking = functional.cross_entropy(fused @ centres.T * _SHARPNESS, (wanted @ centres.T * _SHARPNESS).softmax(1))
        return alone + 1 - (fused * wanted).sum(dim=1).mean() + 0.15 * ranking

    weights = networks.weights | heads
    run_steps(
        loss,
        weights | networks.statistics | {"done": done},
        muon_and_adamw(weights, _RATE, _WEIGHT_DECAY),
        steps,
        job.folder / "shared.pt",
        {"streams": streams, "clips": len(clips)},
        job.stages("Training"),
        checkpoint_every=100,
    )
    return pack_weights("mhi", networks.exported() | as_stored(heads), streams=" ".join(streams))


class _Teacher:
    """The encoder's networks that never saw the validation clips, along their main directions."""

    def __init__(self, signs: list[list[Signing]]) -> None:
        self._encoder = shipped_encoder().for_validation()
        vectors = [self._encoder.encode(takes).whole for takes in signs]
        every = np.concatenate(vectors)
        self._directions = np.linalg.eigh(every.T @ every)[1][:, -_PROJECTED:]
        self.centres = unit(np.stack([takes.mean(axis=0) for takes in vectors]) @ self._directions)

    def describe(self, takes: Array) -> Array:
        times = np.linspace(0, 1, FRAMES)
        return unit(self._encoder.encode([Signing(times, hands) for hands in takes]).whole @ self._directions)
