import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import rankdata

from tutor.engines.ensemble.classifiers import best_path_likelihood, emission_weights
from tutor.engines.ensemble.engine import EnsembleEngine, fair_ranks
from tutor.engines.ensemble.features import SEQUENCE_STEPS, averaged
from tutor.engines.ensemble.fit import left_to_right_hmm
from tutor.evaluation.figures import Figures
from tutor.evaluation.run import run_episodes
from tutor.signing.extract import signing_of


@given(arrays(float, st.tuples(st.integers(1, 4), st.integers(1, 9)), elements=st.integers(0, 3)))
def test_tied_scores_share_their_places(scores):
    np.testing.assert_array_equal(fair_ranks(scores), rankdata(-scores, axis=-1))


def test_steps_are_averaged_in_ten_groups():
    assert averaged(np.arange(30.0).reshape(1, 30, 1)).tolist() == [list(range(1, 30, 3))]


def test_batched_scoring_agrees_with_hmmlearn():
    rng = np.random.default_rng(0)
    walks = rng.normal(size=(3, 6, SEQUENCE_STEPS, 4)).cumsum(axis=2)
    models = [left_to_right_hmm(takes, np.ones(4)) for takes in walks]
    variances = np.stack([np.diagonal(model.covars_, axis1=1, axis2=2) for model in models])
    emission = emission_weights(np.stack([model.means_ for model in models]), variances)
    sequence = walks[1, 0]
    assert best_path_likelihood(emission, sequence) == pytest.approx([m.decode(sequence)[0] for m in models], rel=1e-5)


@pytest.mark.parametrize("signs", [1, 2, 3])
def test_it_fits_from_one_example_of_very_few_signs(episode, signs):
    examples = [[signing_of(sign.examples[0])] for sign in episode.lexicon.signs[:signs]]
    scorer = EnsembleEngine().load(EnsembleEngine().fit(examples))
    scores = np.array([scorer.score(signing) for (signing,) in examples])
    assert np.isfinite(scores).all()
    assert scores.argmax(axis=1).tolist() == list(range(signs))


def test_every_classifier_and_feature_beats_chance_and_fusion_beats_the_baseline(episode):
    figures = Figures.of(run_episodes([episode], baseline=True))
    top1 = {engine: ranking.top1.percent for engine, ranking in figures.rankings.items()}
    cells = np.array(figures.cells)
    assert min(cells[-1].min(), cells[:, -1].min()) > 4 * 100 / len(episode.references)
    assert top1["ensemble"] > top1["angle-dtw"] > 25
    assert top1["all"] > max(80, top1["embedding"] - 3)
