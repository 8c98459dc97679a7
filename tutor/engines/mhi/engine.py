"""The `mhi` engine: draws a sign, and classifies what ResNet-18 sees in the drawings."""

from collections.abc import Sequence

import numpy as np

from tutor.engines.engine import Examples, State
from tutor.engines.mhi.classifier import Classifier, fit_prototypes, fit_svm
from tutor.engines.mhi.network import network_of
from tutor.engines.weights import shipped_model
from tutor.model.landmarks import Array
from tutor.model.lexicon import Blob
from tutor.model.signing import Signing
from tutor.progress import Progress, counted, no_progress

_FEWEST_FOR_SVM = 8
"""Examples for each sign. With up to four, prototypes measured as well, even against an SVM on varied copies."""


class MhiEngine:
    def __init__(self, model: Blob, streams: Sequence[str] = ()) -> None:
        """`streams` narrows it to some of the model's, to measure them."""
        self._network, self._streams = network_of(model), streams
        self.version = f"1-{model.digest[:12]}"
        self.needs_face = self._network.needs_face

    def describe(self, signing: Signing) -> Array:
        return self._network.describe(signing, self._streams)

    def fit(self, examples: Examples, progress: Progress = no_progress) -> State:
        vectors = [self._example_vector(signing) for sign in counted(examples, progress) for signing in sign]
        counts = list(map(len, examples))
        plenty = len(counts) > 1 and np.median(counts) >= _FEWEST_FOR_SVM
        return (fit_svm if plenty else fit_prototypes)(np.stack(vectors), np.cumsum([0, *counts]))

    def load(self, state: State) -> "MhiScorer":
        return MhiScorer(self, Classifier(state))

    def _example_vector(self, signing: Signing) -> Array:
        centre = signing.centre(self.version, self._network.size)
        return self.describe(signing) if centre is None else centre


class MhiScorer:
    def __init__(self, engine: MhiEngine, classifier: Classifier) -> None:
        self._engine, self._classifier = engine, classifier

    def score(self, signing: Signing) -> Array:
        return self._classifier.score(self._engine.describe(signing))


def create(model: Blob | None) -> MhiEngine:
    return MhiEngine(model or shipped_model("mhi"))
