"""The engine interface, and engines by name."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Protocol

from tutor.errors import check_choice
from tutor.model.landmarks import Array
from tutor.model.lexicon import Blob
from tutor.model.signing import Signing
from tutor.progress import Progress, no_progress
from tutor.text import mark

State = Mapping[str, Array]
"""All that an engine learns of a lexicon, as plain arrays that are safe to store and to pass around."""
Examples = Sequence[Sequence[Signing]]
"""Each sign's examples."""


class Scorer(Protocol):
    def score(self, signing: Signing) -> Array:
        """(signs,) 1 for a perfect match, falling to about 0 for an unrelated sign."""


class Engine(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever fitted state would."""

    @property
    def needs_face(self) -> bool:
        """Whether it reads the face of `Signing.source`."""

    def fit(self, examples: Examples, progress: Progress = no_progress) -> State: ...

    def load(self, state: State) -> Scorer: ...


ALL = "all"
MEMBERS = ("embedding", "ensemble", "mhi", "graph")
"""The engines of `all`."""
ENGINE_NAMES = (ALL, "ensemble", "embedding", "mhi", "graph", "keypoints", "detr")
TRAINABLE = ("mhi", "graph", "detr")
"""The engines whose weights a teacher can train and attach to a lexicon."""


def members_of(name: str) -> tuple[str, ...]:
    """The engines that rank when `name` is chosen."""
    check_choice(name, ENGINE_NAMES, mark("There is no engine called '{name}'. Choose from: {names}."))
    return MEMBERS if name == ALL else (name,)


def create_engine(name: str, model: Blob | None = None) -> Engine:
    """The engine of this name, whose libraries load only now. `model` takes the place of the shipped weights."""
    return import_module(f"tutor.engines.{name}.engine").create(model)
