"""The engine interface, and engines by name."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from tutor.errors import TutorError
from tutor.signing.signing import Signing
from tutor.tracking.landmarks import Array

State = Mapping[str, Array]
"""All that an engine learns of a lexicon, as plain arrays that are safe to store and to pass around."""
Examples = Sequence[Sequence[Signing]]
"""Each sign's examples."""
Progress = Callable[[int, int], None]
"""Told how many of how many steps are done."""
Stages = Callable[[str], Progress]
"""Given a stage's name, the `Progress` to report it to."""


def unwatched(done: int, total: int) -> None:
    """The `Progress` of work that nobody is waiting for."""


class Scorer(Protocol):
    def score(self, signing: Signing) -> Array:
        """(signs,) 1 for a perfect match, falling to about 0 for an unrelated sign."""


class Engine(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever fitted state would."""

    def fit(self, examples: Examples, progress: Progress = unwatched) -> State: ...

    def load(self, state: State) -> Scorer: ...


def _ensemble() -> Engine:
    from tutor.engines.ensemble.engine import EnsembleEngine

    return EnsembleEngine()


def _embedding() -> Engine:
    from tutor.engines.embedding.engine import EmbeddingEngine

    return EmbeddingEngine()


_FACTORIES = {"ensemble": _ensemble, "embedding": _embedding}

ALL = "all"
MEMBERS = tuple(_FACTORIES)
ENGINE_NAMES = (ALL, *MEMBERS)


def members_of(name: str) -> tuple[str, ...]:
    """The engines that rank when `name` is chosen."""
    if name not in ENGINE_NAMES:
        raise TutorError(f"There is no engine called '{name}'. Choose from: {', '.join(ENGINE_NAMES)}.")
    return MEMBERS if name == ALL else (name,)


def create_engine(name: str) -> Engine:
    return _FACTORIES[name]()
