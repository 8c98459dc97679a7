from dataclasses import replace

import numpy as np
import pytest

from tutor.assessment.judge import Judge
from tutor.engines.mhi.classifier import Classifier, fit_svm
from tutor.engines.weights import pack_weights, shipped_model, unpack_weights
from tutor.errors import TutorError
from tutor.evaluation.run import judge_for
from tutor.model.geometry import unit
from tutor.model.lexicon import Blob


def test_one_example_names_most_unseen_signs(episode):
    judge = judge_for(episode, "mhi")
    assert np.mean([judge.judge(a.clip.landmarks).top[0].gloss == a.expected for a in episode.attempts]) > 0.7


def test_the_svm_keeps_two_forms_of_one_sign_apart_from_what_lies_between_them():
    rng = np.random.default_rng(0)
    angles = np.array([-1, 1] * 5 + [0] * 10) + rng.normal(0, 0.05, 20)
    vectors = unit(np.column_stack([np.cos(angles), np.sin(angles)]))
    classifier = Classifier(fit_svm(vectors, np.array([0, 10, 20])))
    assert [classifier.score(np.array([np.cos(a), np.sin(a)])).argmax() for a in (-1, 0, 1)] == [0, 1, 0]


def test_the_shipped_model_is_within_its_size():
    assert len(shipped_model("mhi").read()) < 25e6


@pytest.mark.parametrize("damaged", ["hands/layer2.0.conv1.kernels", "merged-hands/conv1.scale", "hands/head.weight"])
def test_a_model_of_the_wrong_shape_is_refused(episode, damaged):
    arrays, notes = unpack_weights(shipped_model("mhi"))
    arrays[damaged] = arrays[damaged][:-1]
    model = Blob.of(pack_weights("mhi", arrays, streams=notes["streams"]))
    with pytest.raises(TutorError, match="mhi model is damaged"):
        Judge(replace(episode.lexicon, models={"mhi": model}), "mhi")
