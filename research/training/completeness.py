"""Trains the network that tells an unfinished sign."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import softplus

from research.datasets import Clip, takes_by_sign
from research.training import unfinished
from tutor.assessment.completeness import NAME, compare, vectors_of
from tutor.engines.embedding.features import STEPS, features_of
from tutor.engines.weights import pack_weights
from tutor.model.geometry import as_right_hands, handshapes
from tutor.model.landmarks import Array
from tutor.model.signing import Signing
from tutor.signing.stroke import stroke_of
from tutor.training.batches import Batches, as_learners_sign
from tutor.training.job import Job
from tutor.training.loop import muon_and_adamw, run_steps
from tutor.training.model import WHOLE_SIZE, TorchOperations, as_stored, as_tensors, initial_weights, trainable

_WIDTH, _BLOCKS = 128, 2
_STEPS, _PAIRS = 8000, 48
_RATE, _WEIGHT_DECAY, _DROP_SHARE = 4e-3, 0.1, 0.1
_MOTIONLESS_SHARE, _SPLICED_SHARE, _DELIBERATE_SHARE = 0.25, 0.25, 0.3
_MOST_END_MISSING = 0.08


def train(clips: Sequence[Clip], job: Job) -> bytes:
    batches = Batches(*takes_by_sign(clips), pace=_take_and_stroke)
    torch.manual_seed(0)
    weights = trainable(_initial_weights())

    def loss(rng: np.random.Generator) -> Tensor:
        return _loss({n: w.bfloat16() for n, w in weights.items()} if job.bfloat16 else weights, _draw(batches, rng))

    run_steps(
        loss,
        weights,
        muon_and_adamw(weights, _RATE, _WEIGHT_DECAY),
        job.steps or _STEPS,
        job.folder / f"{NAME}.pt",
        {"clips": len(clips), "bfloat16": job.bfloat16},
        job.stages("Training"),
    )
    return pack_weights(NAME, as_stored(weights))


def _initial_weights() -> dict[str, Tensor]:
    weights = initial_weights(_WIDTH, _BLOCKS, signs=0)
    del weights["centres"]
    for layer, shape in (("compare.in", (_WIDTH, 4 * WHOLE_SIZE)), ("compare.out", (1, _WIDTH))):
        weights |= {f"{layer}.weight": torch.randn(shape) * 0.03, f"{layer}.bias": torch.zeros(shape[0])}
    return weights


def _take_and_stroke(signing: Signing, steps: int) -> Array:
    """(2 * steps, 2, 21, 3)."""
    return np.concatenate([signing.paced(steps), stroke_of(signing).paced(steps)])


def _draw(batches: Batches, rng: np.random.Generator) -> Array:
    """(2 * 2 * pairs, steps, 2, 21, 3): two takes of each sign, whole and then unfinished."""
    takes, strokes = np.split(batches.real_pairs(_PAIRS, rng)[-1], 2, axis=2)
    made = np.stack([takes, takes])
    for pair in range(_PAIRS):
        spoil = unfinished.motionless if rng.random() < _MOTIONLESS_SHARE else unfinished.false_start
        for place, (take, stroke) in enumerate(zip(takes[:, pair], strokes[:, pair], strict=True)):
            if rng.random() < _DELIBERATE_SHARE:
                loose = handshapes(as_right_hands(takes[place, pair - 1, -1]))
                both = [unfinished.deliberate(own, loose, rng) for own in (stroke, unfinished.begun(stroke, rng))]
            else:
                both = [unfinished.whole(take, rng) if rng.random() < _SPLICED_SHARE else take, spoil(take, rng)]
            made[:, place, pair] = [unfinished.refilmed(hands, take, rng) for hands in both]
    return as_learners_sign(made.reshape(-1, *takes.shape[2:]), STEPS, rng, _MOST_END_MISSING)


def _loss(weights: dict[str, Tensor], hands: Array) -> Tensor:
    ops = TorchOperations(_DROP_SHARE)
    vectors = vectors_of(weights, as_tensors(features_of(hands), weights["compare.in.bias"]), ops)
    whole, short = vectors.view(2, 2, _PAIRS, -1)

    def odds(attempts: Tensor, examples: Tensor) -> Tensor:
        """Each take is offered against the other take of its pair."""
        return compare(weights, attempts.flatten(0, 1), examples.flip(0).flatten(0, 1), ops).float()

    # Some signs are only a held pose, so against an example that does as little, nothing is missing.
    passing = softplus(odds(whole, whole)) + 0.5 * softplus(odds(short, short)) + 0.1 * softplus(odds(whole, short))
    return (passing + softplus(-odds(short, whole))).mean()
