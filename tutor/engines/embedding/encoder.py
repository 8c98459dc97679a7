"""Runs the trained encoder on numpy."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import safetensors.numpy

from tutor.engines.embedding.features import STEPS, features_of
from tutor.engines.embedding.network import Encoded, NumpyOperations, forward
from tutor.errors import FileError
from tutor.files import TRAINED
from tutor.signing.geometry import unit
from tutor.signing.signing import Signing
from tutor.tracking.landmarks import Array

ENCODER_FILE = "encoder.safetensors"
_BATCH = 64


class Encoder:
    def __init__(self, weights: Mapping[str, Array], version: str) -> None:
        self._weights = {name: weight.astype(np.float32) for name, weight in weights.items()}
        self.version = version

    def encode(self, signings: Sequence[Signing]) -> Encoded:
        """Unit vectors for each sign, and for each step of `Signing.paced`."""
        return self.encode_paced(np.stack([signing.paced(STEPS) for signing in signings]))

    def encode_paced(self, hands: Array) -> Encoded:
        """The same for (signs, steps, 2, 21, 3) hands."""
        batches = [
            forward(self._weights, features_of(hands[start : start + _BATCH]), NumpyOperations())
            for start in range(0, len(hands), _BATCH)
        ]
        whole, frames, importance = (np.concatenate(parts) for parts in zip(*batches, strict=True))
        return Encoded(unit(whole), unit(frames), importance)


def read_encoder(path: Path) -> Encoder:
    try:
        data = path.read_bytes()
        return Encoder(safetensors.numpy.load(data), hashlib.sha256(data).hexdigest()[:12])
    except (OSError, safetensors.SafetensorError) as error:
        raise FileError(path, "is missing or damaged. Install Sign Tutor again") from error


@cache
def shipped_encoder() -> Encoder:
    return read_encoder(TRAINED / ENCODER_FILE)
