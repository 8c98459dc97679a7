"""Fits the six classifiers with scikit-learn and hmmlearn, and keeps only their numbers.

The SVM and the tree are binary learners, one for each sign against a bounded set of rivals. That keeps
fitting linear in the number of signs, where one-against-one would be quadratic. They, the linear classifier and
k-NN work along the discriminant analysis's axes, where signers' differences count for less than signs'.
"""

import numpy as np
import sklearn
from hmmlearn.hmm import GaussianHMM
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from tutor.engines.engine import Examples
from tutor.engines.ensemble.classifiers import HMM_STATES, TREE_DEPTH, squared_distances
from tutor.engines.ensemble.features import FEATURES, SEQUENCE_STEPS, averaged, feature_sequences
from tutor.model.landmarks import Array
from tutor.progress import Progress, counted
from tutor.signing.augment import restage, retime

_FEWEST_SAMPLES = 10
_PROJECTED_SIZE = 32
_HMM_SEQUENCES = 8
_NEAR_RIVALS, _RANDOM_RIVALS = 40, 60
_TREE_NODES = 2 ** (TREE_DEPTH + 1) - 1


def fit_ensemble(examples: Examples, progress: Progress) -> dict[str, Array]:
    rng = np.random.default_rng(0)
    paced = (np.stack([signing.paced(SEQUENCE_STEPS) for signing in sign]) for sign in examples)
    described = [feature_sequences(with_varied_copies(hands, rng)) for hands in paced]
    bounds = np.cumsum([0, *(len(sign[FEATURES[0]]) for sign in described)])
    state = {"bounds": bounds}
    for feature in counted(FEATURES, progress):
        fitted = fit_feature([sign[feature] for sign in described], bounds, rng)
        state |= {f"{feature}.{name}": values for name, values in fitted.items()}
    return state


def with_varied_copies(real: Array, rng: np.random.Generator) -> Array:
    """A sign's (examples, steps, 2, 21, 3) hands, then varied copies of them: one example is enough."""
    copies = real[np.arange(max(_FEWEST_SAMPLES - len(real), min(len(real), _FEWEST_SAMPLES))) % len(real)]
    return np.concatenate([real, restage(retime(copies, SEQUENCE_STEPS, rng, crop=0.3), rng, 1.3)])


def fit_feature(sequences: list[Array], bounds: Array, rng: np.random.Generator) -> dict[str, Array]:
    """The state of `Classifiers`, from each sign's (samples, steps, n) sequences."""
    # These matrices are too small for threads to pay, and the tracker may need the other core.
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True), threadpool_limits(1):
        return _fit_classifiers(sequences, bounds, rng)


def _fit_classifiers(sequences: list[Array], bounds: Array, rng: np.random.Generator) -> dict[str, Array]:
    labels = np.repeat(np.arange(len(sequences)), np.diff(bounds))
    raw = np.concatenate([averaged(sign) for sign in sequences])
    raw += rng.normal(0, 1e-3, raw.shape).astype(np.float32)  # A hand that always rests has no variance.
    even = np.full(len(sequences), 1 / len(sequences))
    discriminant = LinearDiscriminantAnalysis(solver="eigen", shrinkage=0.5, priors=even).fit(raw, labels)
    projection = discriminant.scalings_[:, :_PROJECTED_SIZE].astype(np.float32)
    samples = raw @ projection
    spread = float(samples.var(axis=0).sum())
    variance = np.mean([sign.var(axis=0).mean(axis=0) for sign in sequences], axis=0)
    variance += 0.3 * variance.mean() + 1e-6
    norms = np.square(samples).sum(axis=1)
    means = np.add.reduceat(samples, bounds[:-1]) / np.diff(bounds)[:, None].astype(np.float32)

    per_sign = []
    for sign, sequence in enumerate(sequences):
        own = np.arange(bounds[sign], bounds[sign + 1])
        rows = np.concatenate([own, _rivals(sign, means, bounds, rng)])
        is_own = labels[rows] == sign
        kernel = np.exp(-squared_distances(samples[rows], samples[rows], norms[rows]) / spread)
        per_sign.append(_svm(kernel, is_own, rows) | _tree(samples[rows], is_own) | _hmm(sequence, variance))
    fitted = {name: np.stack([sign[name] for sign in per_sign]) for name in per_sign[0] if "support" not in name}
    fitted |= {name: np.concatenate([sign[name] for sign in per_sign]) for name in per_sign[0] if "support" in name}
    fitted["svm.bounds"] = np.cumsum([0, *(len(sign["svm.support"]) for sign in per_sign)])

    return fitted | {
        "discriminant": _linear_weights(discriminant),
        "linear": _ridge(samples, bounds, 0.002 * spread * len(samples)),
        "projection": projection,
        "samples": samples,
        "spread": np.array([spread]),
    }


def _linear_weights(model: LinearDiscriminantAnalysis) -> Array:
    """(signs, n + 1) with the intercept last. For two classes scikit-learn keeps only the second's row."""
    weights = np.column_stack([np.atleast_2d(model.coef_), model.intercept_]).astype(np.float32)
    return np.concatenate([-weights, weights]) if len(weights) == 1 else weights


def _ridge(samples: Array, bounds: Array, alpha: float) -> Array:
    """(signs, n + 1) as RidgeClassifier fits them, but without its table of samples by signs, which is gigabytes."""
    mean = samples.mean(axis=0, dtype=np.float64)
    centred = samples - mean
    sums = np.add.reduceat(centred, bounds[:-1])
    weights = np.linalg.solve(centred.T @ centred + alpha * np.eye(len(mean)), 2 * sums.T).T
    intercepts = 2 * np.diff(bounds) / len(samples) - 1 - weights @ mean
    return np.column_stack([weights, intercepts]).astype(np.float32)


def _rivals(sign: int, means: Array, bounds: Array, rng: np.random.Generator) -> Array:
    """Rows of other signs' samples: some from the nearest signs, some from any."""
    distances = np.square(means - means[sign]).sum(axis=1)
    others = np.argsort(distances)
    others = others[others != sign]
    signs = np.concatenate([np.resize(others[:10], _NEAR_RIVALS), rng.choice(others, _RANDOM_RIVALS)])
    return np.unique(rng.integers(bounds[signs], bounds[signs + 1]))


def _svm(kernel: Array, is_own: Array, rows: Array) -> dict[str, Array]:
    svm = SVC(kernel="precomputed", C=3).fit(kernel, is_own)
    return {
        "svm.support": rows[svm.support_].astype(np.int32),
        "svm.support_weights": svm.dual_coef_[0].astype(np.float32),
        "svm.intercept": svm.intercept_[0],
    }


def _tree(samples: Array, is_own: Array) -> dict[str, Array]:
    model = DecisionTreeClassifier(max_depth=TREE_DEPTH, criterion="entropy", random_state=0)
    tree = model.fit(samples, is_own).tree_
    nodes = np.arange(tree.node_count)
    leaf = tree.children_left < 0
    children = np.where(leaf, nodes, [tree.children_left, tree.children_right]).T
    arrays = {
        "tree.children": children.astype(np.int8),
        "tree.feature": np.where(leaf, 0, tree.feature).astype(np.int16),
        "tree.threshold": tree.threshold.astype(np.float32),
        "tree.share": tree.value[:, 0, 1].astype(np.float32),
    }
    return {name: np.resize(values, (_TREE_NODES, *values.shape[1:])) for name, values in arrays.items()}


def left_to_right_hmm(sequences: Array, variance: Array) -> GaussianHMM:
    """Fit (takes, steps, n) sequences. The lexicon's `variance` is a prior, as one sign's takes are few."""
    takes, steps, size = sequences.shape
    prior = 2.0 * takes * steps / HMM_STATES
    priors = {"covars_prior": variance * prior, "covars_weight": prior + 1}
    hmm = GaussianHMM(HMM_STATES, "diag", n_iter=1, init_params="", params="mc", **priors)
    advance = HMM_STATES / steps
    hmm.startprob_ = np.eye(HMM_STATES)[0]
    hmm.transmat_ = np.diag([1 - advance] * (HMM_STATES - 1) + [1]) + np.eye(HMM_STATES, k=1) * advance
    hmm.means_ = sequences.reshape(takes, HMM_STATES, -1, size).mean(axis=(0, 2))
    hmm.covars_ = np.tile(variance, (HMM_STATES, 1))
    # The faint pull towards the even split keeps a state that no take reaches defined.
    hmm.means_prior, hmm.means_weight = hmm.means_.copy(), 1.0
    return hmm.fit(sequences.reshape(-1, size), [steps] * takes)


def _hmm(sequences: Array, variance: Array) -> dict[str, Array]:
    spread_out = np.linspace(0, len(sequences) - 1, _HMM_SEQUENCES).astype(int)
    hmm = left_to_right_hmm(sequences[spread_out], variance)
    variances = np.diagonal(hmm.covars_, axis1=1, axis2=2)
    return {"hmm.means": hmm.means_.astype(np.float32), "hmm.variances": variances.astype(np.float32)}
