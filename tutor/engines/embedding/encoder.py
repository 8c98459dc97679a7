"""Runs the trained encoder on numpy."""

import hashlib
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cache
from pathlib import Path

import numpy as np
import safetensors.numpy

from tutor.engines.embedding import heads
from tutor.engines.embedding.features import STEPS, features_of
from tutor.engines.embedding.network import Encoded, NumpyOperations, forward
from tutor.errors import FileError
from tutor.files import TRAINED
from tutor.model.description import Part
from tutor.model.geometry import unit
from tutor.model.landmarks import Array
from tutor.model.signing import Signing
from tutor.text import tr

ENCODER_FILE = "encoder.safetensors"
UNBIASED_MEMBERS = 3
"""The first members never see the validation clips, so that the verdict can be calibrated on those."""
_BATCH = 64


class Encoder:
    """A few networks side by side. Their vectors are joined, so a cosine is the mean of theirs."""

    def __init__(self, weights: Mapping[str, Array], version: str) -> None:
        members: dict[str, dict[str, Array]] = {}
        for path, weight in sorted(weights.items()):
            member, name = path.split("/")
            members.setdefault(member, {})[name] = weight.astype(np.float32)
        self._members = list(members.values())
        self.version = version

    def __len__(self) -> int:
        return len(self._members)

    def for_validation(self) -> "Encoder":
        """Only the members to which the validation clips are new."""
        return self.first(UNBIASED_MEMBERS)

    def first(self, members: int) -> "Encoder":
        encoder = copy(self)
        encoder._members = self._members[:members]
        return encoder

    def encode(self, signings: Sequence[Signing]) -> Encoded:
        """Unit vectors for each sign, and for each step of `Signing.paced`."""
        batches = [self._encode(signings[start : start + _BATCH]) for start in range(0, len(signings), _BATCH)]
        return Encoded(*(np.concatenate(parts) for parts in zip(*batches, strict=True)))

    def read(self, vectors: Array) -> dict[Part, Array]:
        """(signs, classes) the logits of each part's `heads.CLASSES`, from signs' whole vectors."""
        outputs = [
            heads.read(w, own, NumpyOperations()) for w, own in zip(self._members, self._split(vectors), strict=True)
        ]
        return {part: np.mean([output[part] for output in outputs], axis=0) for part in heads.CLASSES}

    def compare(self, attempt: Array, examples: Array) -> Array:
        """(examples, `heads.COMPARED`) the log-odds that an attempt differs from each, by whole vectors."""
        sides = self._split(np.broadcast_to(attempt, examples.shape)), self._split(examples)
        members = zip(self._members, *sides, strict=True)
        return np.mean([heads.compare(w, made, wanted, NumpyOperations()) for w, made, wanted in members], axis=0)

    def _split(self, vectors: Array) -> list[Array]:
        return [unit(own) for own in np.split(vectors, len(self._members), axis=-1)]

    def _encode(self, signings: Sequence[Signing]) -> Encoded:
        features = features_of(np.stack([signing.paced(STEPS) for signing in signings]))
        outputs = [forward(weights, features, NumpyOperations()) for weights in self._members]
        return Encoded(
            whole=unit(np.concatenate([unit(output.whole) for output in outputs], axis=-1)),
            frames=unit(np.concatenate([unit(output.frames) for output in outputs], axis=-1)),
            importance=np.mean([output.importance for output in outputs], axis=0),
        )


def read_encoder(path: Path) -> Encoder:
    try:
        data = path.read_bytes()
        return Encoder(safetensors.numpy.load(data), hashlib.sha256(data).hexdigest()[:12])
    except (OSError, ValueError, safetensors.SafetensorError) as error:
        raise FileError(path, tr("is missing or damaged. Install Sign Tutor again")) from error


@cache
def shipped_encoder() -> Encoder:
    return read_encoder(TRAINED / ENCODER_FILE)
