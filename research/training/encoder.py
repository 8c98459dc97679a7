"""Trains the sign encoder. A run that is stopped goes on from its last checkpoint, to the same result."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import safetensors.numpy
import torch
from torch.nn import functional

from research.asl_lex import Coding
from research.datasets import Clip
from research.training.coded_batches import CodedBatch, CodedBatches
from research.training.heads import comparing_loss, head_weights, reading_loss
from research.validation import is_validation
from tutor.engines.embedding.encoder import UNBIASED_MEMBERS
from tutor.engines.embedding.features import STEPS, features_of
from tutor.engines.embedding.network import NumpyOperations, forward
from tutor.model.geometry import unit
from tutor.model.landmarks import Array
from tutor.progress import Progress
from tutor.training.job import Job
from tutor.training.loop import muon_and_adamw, run_steps
from tutor.training.model import (
    TorchOperations,
    as_stored,
    as_tensors,
    centre_loss,
    initial_weights,
    pair_loss,
    trainable,
)


@dataclass(frozen=True)
class Recipe:
    members: int = 5
    """Small networks that are trained apart and read together. They beat one large one of the same cost."""
    steps: int = 4000
    width: int = 192
    blocks: int = 2
    real_pairs: int = 62
    changed_pairs: int = 46
    reading: float = 0.7
    comparing: float = 6.0
    """The two heads' weights in the loss."""
    learning_rate: float = 4e-3
    weight_decay: float = 0.15
    drop_share: float = 0.13
    checkpoint_every: int = 200
    start: str = ""
    """An encoder's file to go on from, in place of random weights."""


SHIPPED = Recipe()
_RATE_TO_GO_ON = 2.5e-3


def train(
    clips: Sequence[Clip],
    job: Job,
    codings: Mapping[str, list[Coding]],
    start: Path | None = None,
    recipe: Recipe = SHIPPED,
) -> bytes:
    """The file of weights. `clips` include the validation part, which the first members are kept from."""
    recipe, progress = replace(recipe, steps=job.steps or recipe.steps), job.stages("Training")
    recipe = replace(recipe, start=str(start), learning_rate=_RATE_TO_GO_ON) if start else recipe
    arrays: dict[str, Array] = {}
    for member in range(recipe.members):
        batches = CodedBatches([c for c in clips if member >= UNBIASED_MEMBERS or not is_validation(c)], codings)
        weights = _train_member(batches, recipe, member, job, progress)
        arrays |= {f"{member}/{name}": array for name, array in weights.items()}
    return safetensors.numpy.save(arrays)


def _train_member(batches: CodedBatches, recipe: Recipe, member: int, job: Job, progress: Progress) -> dict[str, Array]:
    torch.manual_seed(member)
    weights = initial_weights(recipe.width, recipe.blocks, len(batches.plain.counts)) | head_weights()
    weights = trainable(weights | (_earlier_weights(Path(recipe.start), member, batches) if recipe.start else {}))
    earlier = member * recipe.steps

    def loss(rng: np.random.Generator) -> torch.Tensor:
        batch = batches.draw(recipe.real_pairs, recipe.changed_pairs, rng)
        working = {name: weight.bfloat16() for name, weight in weights.items()} if job.bfloat16 else weights
        return _loss(working, batch, batches.plain.families, recipe)

    run_steps(
        loss,
        weights,
        muon_and_adamw(weights, recipe.learning_rate, recipe.weight_decay),
        recipe.steps,
        job.folder / f"checkpoint{member}.pt",
        # More members may join a finished run.
        asdict(recipe) | {"clips": len(batches.plain.hands), "bfloat16": job.bfloat16, "members": None},
        lambda done, steps: progress(earlier + done, recipe.members * steps),
        seed=earlier,
        checkpoint_every=recipe.checkpoint_every,
    )
    return as_stored(weights)


def _earlier_weights(path: Path, member: int, batches: CodedBatches) -> dict[str, torch.Tensor]:
    """One network of that file, with each sign's centre where it puts the sign's takes."""
    arrays, prefix = safetensors.numpy.load_file(path), f"{member}/"
    own = {name.removeprefix(prefix): a.astype(np.float32) for name, a in arrays.items() if name.startswith(prefix)}
    hands = batches.plain.hands[:, np.linspace(0, batches.plain.hands.shape[1] - 1, STEPS).round().astype(int)]
    parts = np.array_split(hands, 1 + len(hands) // 64)
    vectors = np.concatenate([forward(own, features_of(part), NumpyOperations()).whole for part in parts])
    own["centres"] = unit(np.add.reduceat(unit(vectors), batches.plain.firsts))
    return {name: torch.from_numpy(array) for name, array in own.items()}


def _loss(weights: dict[str, torch.Tensor], batch: CodedBatch, families: Array, recipe: Recipe) -> torch.Tensor:
    centres, count = weights["centres"], len(batch.signs)
    encoded = forward(weights, as_tensors(features_of(batch.hands), centres), TorchOperations(recipe.drop_share))
    vectors = functional.normalize(encoded.whole, dim=-1).unflatten(0, (2, -1))
    real, changed = vectors[:, :count], vectors[:, count:]
    signs, of_pairs, of_signs = (
        torch.from_numpy(labels).to(centres.device) for labels in (np.tile(batch.signs, 2), batch.families, families)
    )
    return (
        pair_loss(encoded, of_pairs)
        + centre_loss(real.flatten(0, 1), centres, signs, of_signs)
        + recipe.reading * reading_loss(weights, real.flatten(0, 1), batch.allowed)
        + recipe.comparing * comparing_loss(weights, real, changed, centres[signs[:count]], batch.changes)
    )
