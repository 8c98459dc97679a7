"""Trains the sign encoder. A run that is stopped goes on from its last checkpoint, to the same result."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np
import safetensors.numpy
import torch

from research.datasets import Clip, takes_by_sign
from research.validation import is_validation
from tutor.engines.embedding.encoder import UNBIASED_MEMBERS
from tutor.engines.embedding.features import features_of
from tutor.engines.embedding.network import forward
from tutor.model.landmarks import Array
from tutor.progress import Progress
from tutor.training.batches import Batches
from tutor.training.job import Job
from tutor.training.loop import muon_and_adamw, run_steps
from tutor.training.model import TorchOperations, as_stored, as_tensors, batch_loss, initial_weights, trainable


@dataclass(frozen=True)
class Recipe:
    members: int = 5
    """Small networks that are trained apart and read together. They beat one large one of the same cost."""
    steps: int = 4000
    width: int = 192
    blocks: int = 2
    pairs: int = 108
    invented_pairs: int = 36
    learning_rate: float = 4e-3
    weight_decay: float = 0.15
    drop_share: float = 0.13
    checkpoint_every: int = 200


SHIPPED = Recipe()


def train(clips: Sequence[Clip], job: Job, recipe: Recipe = SHIPPED) -> bytes:
    """The file of weights. `clips` include the validation part, which the first members are kept from."""
    recipe, progress = replace(recipe, steps=job.steps or recipe.steps), job.stages("Training")
    arrays: dict[str, Array] = {}
    for member in range(recipe.members):
        batches = Batches(*takes_by_sign([c for c in clips if member >= UNBIASED_MEMBERS or not is_validation(c)]))
        weights = _train_member(batches, recipe, member, job, progress)
        arrays |= {f"{member}/{name}": array for name, array in weights.items()}
    return safetensors.numpy.save(arrays)


def _train_member(batches: Batches, recipe: Recipe, member: int, job: Job, progress: Progress) -> dict[str, Array]:
    torch.manual_seed(member)
    weights = trainable(initial_weights(recipe.width, recipe.blocks, len(batches.counts)))
    earlier = member * recipe.steps

    def loss(rng: np.random.Generator) -> torch.Tensor:
        batch = batches.draw(recipe.pairs, recipe.invented_pairs, rng)
        working = {name: weight.bfloat16() for name, weight in weights.items()} if job.bfloat16 else weights
        features = as_tensors(features_of(batch.hands), working["centres"])
        encoded = forward(working, features, TorchOperations(recipe.drop_share))
        return batch_loss(encoded, batch, working["centres"], batches.families)

    run_steps(
        loss,
        weights,
        muon_and_adamw(weights, recipe.learning_rate, recipe.weight_decay),
        recipe.steps,
        job.folder / f"checkpoint{member}.pt",
        # More members may join a finished run.
        asdict(recipe) | {"clips": len(batches.hands), "bfloat16": job.bfloat16, "members": None},
        lambda done, steps: progress(earlier + done, recipe.members * steps),
        seed=earlier,
        checkpoint_every=recipe.checkpoint_every,
    )
    return as_stored(weights)
