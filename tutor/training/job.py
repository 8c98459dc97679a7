"""What `sign-tutor train` asks of an engine's trainer."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from tutor.model.lexicon import Lexicon
from tutor.progress import Stages, no_progress


@dataclass(frozen=True)
class Job:
    folder: Path
    """For checkpoints."""
    data: Path
    """Holds WLASL, whose `train` split is used where there is no lexicon."""
    lexicon: Lexicon | None = None
    steps: int | None = None
    """None for the engine's own choice."""
    bfloat16: bool = False
    stages: Stages = lambda stage: no_progress
    streams: tuple[str, ...] = ()
    backbone: str | None = None
    without: tuple[str, ...] = ()
    """Parts to leave out, for an ablation."""


def train_model(engine: str, job: Job) -> bytes:
    """The engine's file of weights."""
    return import_module(f"tutor.training.{engine}.train").train(job)
