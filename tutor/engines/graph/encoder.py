"""Runs the trained graph network on numpy."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

import numpy as np

from tutor.engines.embedding.network import Encoded
from tutor.engines.graph.key_frames import key_frames
from tutor.engines.graph.network import NumpyGraphOperations, constants, forward
from tutor.engines.graph.skeleton import KEY_FRAMES, filmed_frame, skeletons_as_filmed, skeletons_of
from tutor.engines.weights import unpack_weights
from tutor.errors import TutorError
from tutor.model.geometry import unit
from tutor.model.lexicon import Blob
from tutor.model.signing import Signing
from tutor.text import tr

NAME = "graph"
_BATCH = 32


class Part(StrEnum):
    """What a model may be trained without."""

    NORMALISATION = "normalisation"
    ATTENTION = "attention"
    HEAD = "head"


class GraphEncoder:
    def __init__(self, model: Blob) -> None:
        arrays, notes = unpack_weights(model)
        self.version = model.digest[:12]
        self.without = notes.get("without", "").split(",")
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()} | constants()
        try:
            trial = self.encode([Signing(np.arange(2.0), np.ones((2, 2, 21, 3), dtype=np.float32))])
            if not all(np.isfinite(part).all() for part in trial):
                raise ValueError("not numbers")
        except (LookupError, ValueError) as error:
            message = tr("The model does not fit the graph engine. Train it again with this version.")
            raise TutorError(message) from error

    def encode(self, signings: Sequence[Signing]) -> Encoded:
        """Unit vectors for each sign, and for each key frame."""
        batches = [self._encode(signings[start : start + _BATCH]) for start in range(0, len(signings), _BATCH)]
        whole, frames, importance = (np.concatenate(parts) for parts in zip(*batches, strict=True))
        return Encoded(unit(whole), unit(frames), importance)

    def _encode(self, signings: Sequence[Signing]) -> Encoded:
        hands = np.stack([key_frames(signing, KEY_FRAMES) for signing in signings])
        if Part.NORMALISATION in self.without:
            skeletons = skeletons_as_filmed(hands, [filmed_frame(signing) for signing in signings])
        else:
            skeletons = skeletons_of(hands)
        return forward(self._weights, skeletons, NumpyGraphOperations())


@lru_cache(maxsize=2)
def encoder_of(model: Blob) -> GraphEncoder:
    return GraphEncoder(model)
