"""The loop that every network is trained by. A run that is stopped goes on from its last checkpoint."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.optim import Optimizer

from tutor.errors import FileError
from tutor.files import replacing
from tutor.progress import Progress, no_progress
from tutor.text import tr

_WARM_UP_STEPS = 40
_DECAY_SHARE = 0.7


def muon_and_adamw(weights: Mapping[str, Tensor], rate: float, weight_decay: float) -> list[Optimizer]:
    """Muon for the matrices named `*.weight`, as it needs few steps; it is not defined for the rest."""
    matrices = {name for name, w in weights.items() if name.endswith(".weight") and w.ndim == 2 and min(w.shape) > 1}
    rest = [weight for name, weight in weights.items() if name not in matrices]
    return [
        torch.optim.AdamW(rest, lr=rate, weight_decay=0.02, fused=True),
        torch.optim.Muon(
            [weight for name, weight in weights.items() if name in matrices],
            lr=rate,
            weight_decay=weight_decay,
            momentum=0.9,
            adjust_lr_fn="match_rms_adamw",
        ),
    ]


def run_steps(
    loss: Callable[[np.random.Generator], Tensor],
    state: Mapping[str, Tensor],
    optimisers: Sequence[Optimizer],
    steps: int,
    checkpoint: Path,
    run: Mapping[str, object],
    progress: Progress = no_progress,
    *,
    seed: int = 0,
    checkpoint_every: int = 200,
    clip: float | None = None,
) -> None:
    """Lower `loss`, which draws its own batch. Each step is seeded, so a stop does not change the result.

    `state` is all that training changes, such as a module's `state_dict()`. `run` tells this run's checkpoints from
    those of other settings or data. The optimisers' rates are the peaks of the schedule. `clip` bounds the gradient.
    """
    peaks = [[group["lr"] for group in optimiser.param_groups] for optimiser in optimisers]
    trained = [weight for optimiser in optimisers for group in optimiser.param_groups for weight in group["params"]]
    run = {**run, "steps": steps}
    for step in range(_resume(checkpoint, run, state, optimisers), steps):
        torch.manual_seed(seed + step + 1)
        loss(np.random.default_rng(seed + step + 1)).backward()
        if clip:
            torch.nn.utils.clip_grad_norm_(trained, clip)
        rate = min((step + 1) / min(_WARM_UP_STEPS, 1 + steps // 5), 1, (steps - step) / (_DECAY_SHARE * steps))
        for optimiser, rates in zip(optimisers, peaks, strict=True):
            for group, peak in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = peak * rate
            optimiser.step()
            optimiser.zero_grad()
        if (step + 1) % checkpoint_every == 0 or step + 1 == steps:
            states = [optimiser.state_dict() for optimiser in optimisers]
            with replacing(checkpoint) as file:
                torch.save({"run": run, "steps": step + 1, "weights": dict(state), "optimisers": states}, file)
        progress(step + 1, steps)


def _resume(
    checkpoint: Path, run: Mapping[str, object], state: Mapping[str, Tensor], optimisers: Sequence[Optimizer]
) -> int:
    """Load the checkpoint, if there is one, and return how many steps it has behind it."""
    if not checkpoint.exists():
        return 0
    try:
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
    except (OSError, RuntimeError, EOFError, pickle.UnpicklingError) as error:
        raise FileError(checkpoint, tr("is damaged. Delete it to train from the start")) from error
    if saved["run"] != run:
        raise FileError(
            checkpoint, tr("belongs to a run with other settings or data. Delete it, or train in another folder")
        )
    with torch.no_grad():
        for name, weight in state.items():
            weight.copy_(saved["weights"][name])
    for optimiser, kept in zip(optimisers, saved["optimisers"], strict=True):
        optimiser.load_state_dict(kept)
    return int(saved["steps"])
