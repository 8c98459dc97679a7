"""The `ensemble` engine: the sign with the smallest sum of 36 ranks wins."""

import numpy as np

from tutor.engines.engine import Examples, State
from tutor.engines.ensemble.classifiers import CLASSIFIERS, Classifiers
from tutor.engines.ensemble.features import FEATURES, SEQUENCE_STEPS, feature_sequences
from tutor.model.landmarks import Array
from tutor.model.lexicon import Blob
from tutor.model.signing import Signing
from tutor.progress import Progress, no_progress


class EnsembleEngine:
    version = "1"
    needs_face = False

    def fit(self, examples: Examples, progress: Progress = no_progress) -> State:
        if len(examples) == 1:  # A lone sign comes first whatever is fitted.
            return {"bounds": np.array([0, len(examples[0])])}
        from tutor.engines.ensemble.fit import fit_ensemble  # scikit-learn is slow to import.

        return fit_ensemble(examples, progress)

    def load(self, state: State) -> "RankFusion":
        return RankFusion(state)


def create(model: Blob | None) -> EnsembleEngine:
    return EnsembleEngine()


class RankFusion:
    def __init__(self, state: State) -> None:
        self._signs = len(state["bounds"]) - 1
        self._classifiers = {}
        for feature in FEATURES if self._signs > 1 else ():
            own = {name.removeprefix(f"{feature}."): values for name, values in state.items()}
            self._classifiers[feature] = Classifiers(own, state["bounds"])

    def ranks(self, signing: Signing) -> Array:
        """(features, classifiers, signs) each sign's rank, from 1."""
        if not self._classifiers:
            return np.ones((len(FEATURES), len(CLASSIFIERS), 1))
        sequences = feature_sequences(signing.paced(SEQUENCE_STEPS)[None])
        return fair_ranks(np.stack([self._classifiers[name].scores(sequences[name][0]) for name in FEATURES]))

    def score(self, signing: Signing) -> Array:
        return 1 - np.log(self.ranks(signing).mean(axis=(0, 1))) / np.log(self._signs + 1)


def fair_ranks(scores: Array) -> Array:
    """Ranks along the last axis, 1 for the highest score. Tied scores share the mean of their places."""
    order = np.argsort(-scores.astype(np.float32), axis=-1)
    ordered = np.take_along_axis(scores.astype(np.float32), order, axis=-1)
    starts = np.flatnonzero(np.diff(ordered, prepend=np.float32(np.nan), axis=-1) != 0)
    sizes = np.diff(starts, append=scores.size)
    places = np.repeat(starts % scores.shape[-1] + (sizes + 1) / 2, sizes).reshape(scores.shape)
    ranks = np.empty(scores.shape)
    np.put_along_axis(ranks, order, places, axis=-1)
    return ranks
