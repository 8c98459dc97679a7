"""The settings of one training run, and the engines' trainers by name."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Self

from tutor.errors import TutorError
from tutor.model.lexicon import Lexicon
from tutor.progress import Stages, no_progress
from tutor.text import tr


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

    def checked_for(self, engine: str) -> Self:
        """Itself, unless it has an option of another engine."""
        for owner, option in (("mhi", "streams"), ("graph", "without"), ("detr", "backbone")):
            if getattr(self, option) and owner != engine:
                raise TutorError(tr("--{option} goes with --engine {engine}.", option=option, engine=owner))
        return self


def train_model(engine: str, lexicon: Lexicon, job: Job) -> bytes:
    """The engine's file of weights."""
    if len(lexicon.signs) < 2 and engine != "detr":  # A detector also tells a sign from no sign.
        raise TutorError(tr("Training needs at least two signs to tell apart."))
    return import_module(f"tutor.training.{engine}.train").train(lexicon, job)


def listed(names: str) -> tuple[str, ...]:
    """The names in an option such as `--streams a,b`."""
    return tuple(dict.fromkeys(names.replace(",", " ").lower().split()))
