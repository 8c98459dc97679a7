"""Trains the sign encoder. A run that is stopped goes on from its last checkpoint, to the same result."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import safetensors.numpy
import torch

from research.datasets import Clip, takes_by_sign
from research.validation import is_validation
from tutor.engines.embedding.encoder import ENCODER_FILE, UNBIASED_MEMBERS
from tutor.engines.embedding.features import features_of
from tutor.engines.embedding.network import forward
from tutor.engines.torch_device import best_device
from tutor.files import replacing
from tutor.model.landmarks import Array
from tutor.progress import Progress, no_progress
from tutor.training.batches import INVENTED, Batch, Batches
from tutor.training.loop import muon_and_adamw, run_steps
from tutor.training.model import TorchOperations, as_tensors, centre_loss, initial_weights, pair_loss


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
    bfloat16: bool = False
    checkpoint_every: int = 200


def train_encoder(clips: Sequence[Clip], recipe: Recipe, folder: Path, progress: Progress = no_progress) -> None:
    """Train on `clips`, keeping checkpoints in `folder`, and write the encoder's file there."""
    arrays: dict[str, Array] = {}
    for member in range(recipe.members):
        batches = Batches(*takes_by_sign([c for c in clips if member >= UNBIASED_MEMBERS or not is_validation(c)]))
        weights = _train_member(batches, recipe, member, folder / f"checkpoint{member}.pt", progress)
        del weights["centres"]  # They only serve training.
        arrays |= {f"{member}/{name}": weight.detach().half().cpu().numpy() for name, weight in weights.items()}
    with replacing(folder / ENCODER_FILE) as file:
        file.write(safetensors.numpy.save(arrays))


def _train_member(
    batches: Batches, recipe: Recipe, member: int, checkpoint: Path, progress: Progress
) -> dict[str, torch.Tensor]:
    device = best_device()
    torch.manual_seed(member)
    weights = initial_weights(recipe.width, recipe.blocks, len(batches.counts))
    weights = {name: weight.to(device).requires_grad_() for name, weight in weights.items()}
    families = torch.from_numpy(batches.families).to(device)
    earlier = member * recipe.steps
    run_steps(
        lambda rng: _loss(weights, batches.draw(recipe.pairs, recipe.invented_pairs, rng), families, recipe),
        weights,
        muon_and_adamw(weights, recipe.learning_rate, recipe.weight_decay),
        recipe.steps,
        checkpoint,
        asdict(recipe) | {"clips": len(batches.hands), "members": None},  # More members may join a finished run.
        lambda done, steps: progress(earlier + done, recipe.members * steps),
        seed=earlier,
        checkpoint_every=recipe.checkpoint_every,
    )
    return weights


def _loss(weights: dict[str, torch.Tensor], batch: Batch, families: torch.Tensor, recipe: Recipe) -> torch.Tensor:
    working = {name: weight.bfloat16() for name, weight in weights.items()} if recipe.bfloat16 else weights
    centres = working["centres"]
    encoded = forward(working, as_tensors(features_of(batch.hands), centres), TorchOperations(recipe.drop_share))
    signs = torch.from_numpy(np.tile(batch.signs, 2)).to(centres.device)
    real = signs != INVENTED
    paired = pair_loss(encoded, torch.from_numpy(batch.families).to(centres.device))
    return paired + centre_loss(encoded.whole[real], centres, signs[real], families)
