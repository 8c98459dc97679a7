"""The settings of one training run, and the engines' trainers by name."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from tutor.model.lexicon import Lexicon
from tutor.progress import Stages, no_progress


@dataclass(frozen=True)
class Job:
    folder: Path
    """For checkpoints."""
    steps: int | None = None
    """None for the engine's own choice."""
    bfloat16: bool = False
    stages: Stages = lambda stage: no_progress
    streams: tuple[str, ...] = ()
    backbone: str | None = None
    without: tuple[str, ...] = ()
    """Parts to leave out, for an ablation."""


def train_model(engine: str, lexicon: Lexicon, job: Job) -> bytes:
    """The engine's file of weights."""
    return import_module(f"tutor.training.{engine}.train").train(lexicon, job)


def listed(names: str) -> tuple[str, ...]:
    """The names in an option such as `--streams a,b`."""
    return tuple(dict.fromkeys(names.replace(",", " ").lower().split()))
