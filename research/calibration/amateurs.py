"""Episodes of the amateurs' takes on which thresholds may be chosen, against the starter's words."""

from collections.abc import Container
from pathlib import Path

from research.amateurs import NO_SIGN, read_amateurs
from research.datasets import read_wlasl
from research.starter.tables import read_forms
from tutor.evaluation.episodes import Attempt, Episode, shows_a_sign
from tutor.model.lexicon import Example


def no_sign_episode(data: Path, examples: int | None = None) -> Episode:
    return Episode(_references(data, examples), _attempts(data, [NO_SIGN]))


def amateurs_episode(data: Path, examples: int | None = None) -> Episode:
    references = _references(data, examples)
    return Episode(references, _attempts(data, references))


def _references(data: Path, most: int | None) -> dict[str, list[Example]]:
    """The starter's own `train` clips stand in for it, as it is built only once the encoder is in place."""
    forms = read_forms(read_wlasl(data))
    return {g: [c.example for form in own for c in form if c.split == "train"][:most] for g, own in forms.items()}


def _attempts(data: Path, glosses: Container[str]) -> list[Attempt]:
    takes = [take for take in read_amateurs(data) if take.is_for_thresholds and take.gloss in glosses]
    attempts = (Attempt(take.gloss, Example.of(take.gloss, take.landmarks)) for take in takes)
    return [attempt for attempt in attempts if shows_a_sign(attempt.clip)]
