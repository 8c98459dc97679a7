"""The `keypoints` engine."""

from dataclasses import dataclass

import numpy as np

from tutor.engines.engine import Examples, State
from tutor.engines.ensemble.classifiers import CLASSIFIERS, Classifiers
from tutor.engines.keypoints.trajectories import from_head, trajectory_matrices
from tutor.model.landmarks import Array
from tutor.model.lexicon import Blob
from tutor.model.signing import Signing
from tutor.progress import Progress, counted, no_progress


@dataclass(frozen=True)
class KeypointsEngine:
    remove_redundant: bool = True
    needs_face = False

    @property
    def version(self) -> str:
        return "1" if self.remove_redundant else "1-every-frame"

    def fit(self, examples: Examples, progress: Progress = no_progress) -> State:
        if len(examples) == 1:  # A lone sign comes first whatever is fitted.
            return {"bounds": np.array([0, len(examples[0])])}
        from tutor.engines.ensemble.fit import fit_feature, with_varied_copies  # scikit-learn is slow to import.

        rng, matrices = np.random.default_rng(0), []
        for sign in counted(examples, progress):
            hands = np.stack([from_head(signing, self.remove_redundant) for signing in sign])
            matrices.append(trajectory_matrices(with_varied_copies(hands, rng)))
        bounds = np.cumsum([0, *map(len, matrices)])
        return fit_feature(matrices, bounds, rng) | {"bounds": bounds}

    def load(self, state: State) -> "TrajectoryScorer":
        return TrajectoryScorer(state, self.remove_redundant)


class TrajectoryScorer:
    def __init__(self, state: State, remove_redundant: bool) -> None:
        self._classifiers = Classifiers(state, state["bounds"]) if len(state["bounds"]) > 2 else None
        self._remove_redundant = remove_redundant

    def by_classifier(self, signing: Signing) -> dict[str, Array]:
        """(signs,) the SVM's margins, and the HMM's log likelihoods."""
        if self._classifiers is None:
            return {"svm": np.ones(1), "hmm": np.zeros(1)}
        (matrix,) = trajectory_matrices(from_head(signing, self._remove_redundant)[None])
        scores = self._classifiers.scores(matrix)
        return {name: scores[CLASSIFIERS.index(name)] for name in ("svm", "hmm")}

    def score(self, signing: Signing) -> Array:
        """(signs,) by the SVM, which ranks better on validation. Its margins run from -1 for a rival to 1."""
        return (1 + self.by_classifier(signing)["svm"]) / 2


def create(model: Blob | None) -> KeypointsEngine:
    return KeypointsEngine()
