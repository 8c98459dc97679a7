"""The `graph` engine: the skeleton stream's likeness, and the head stream's where faces were tracked."""

import numpy as np

from tutor.engines.embedding.engine import EmbeddingEngine
from tutor.engines.engine import Engine, Examples, Scorer, State
from tutor.engines.graph.encoder import NAME, Part, encoder_of
from tutor.engines.weights import shipped_model
from tutor.model.landmarks import Array
from tutor.model.lexicon import Blob
from tutor.model.signing import Signing
from tutor.progress import Progress, no_progress

HEAD_WEIGHT = 0.05


def create(model: Blob | None) -> Engine:
    encoder = encoder_of(model or shipped_model(NAME))
    skeleton = EmbeddingEngine(encoder)
    return skeleton if Part.HEAD in encoder.without else TwoStreamEngine(skeleton)


class TwoStreamEngine:
    needs_face = True

    def __init__(self, skeleton: Engine) -> None:
        self._skeleton = skeleton
        self.version = skeleton.version

    def fit(self, examples: Examples, progress: Progress = no_progress) -> State:
        heads = [np.mean([_head_vector(signing) for signing in sign], axis=0) for sign in examples]
        return {**self._skeleton.fit(examples, progress), "heads": np.stack(heads)}

    def load(self, state: State) -> Scorer:
        return _TwoStreams(self._skeleton.load(state), state["heads"])


class _TwoStreams:
    def __init__(self, skeleton: Scorer, heads: Array) -> None:
        self._skeleton, self._heads = skeleton, heads

    def score(self, signing: Signing) -> Array:
        return (1 - HEAD_WEIGHT) * self._skeleton.score(signing) + HEAD_WEIGHT * self._heads @ _head_vector(signing)


def _head_vector(signing: Signing) -> Array:
    from tutor.engines.graph.head_stream import head_vector  # It brings SciPy, which the skeleton does without.

    return head_vector(signing)
