from dataclasses import replace

import numpy as np
import pytest

from tests.takes import most_filmed_signs
from tutor.engines.engine import create_engine
from tutor.engines.graph.encoder import GraphEncoder
from tutor.engines.graph.key_frames import key_frames
from tutor.engines.graph.network import NumpyGraphOperations, constants, forward
from tutor.engines.graph.skeleton import KEY_FRAMES, Skeletons, skeletons_of
from tutor.engines.weights import shipped_model, unpack_weights
from tutor.errors import FileError, TutorError
from tutor.model.lexicon import Blob, Example, Lexicon, Sign
from tutor.signing.extract import signing_of
from tutor.training.job import Job, train_model

torch = pytest.importorskip("torch", reason="training needs the train extra")

from tutor.training.graph.model import TorchGraphOperations, initial_weights  # noqa: E402


@pytest.fixture(scope="module")
def takes(data):
    return [[clip.example for clip in clips] for clips in most_filmed_signs(data, 16)]


@pytest.fixture(scope="module")
def lexicon(takes):
    return Lexicon("test", tuple(Sign(str(sign), tuple(own[:5])) for sign, own in enumerate(takes)))


@pytest.fixture
def job(tmp_path):
    return Job(tmp_path, steps=2)


@pytest.mark.parametrize("attentive", [True, False])
def test_numpy_and_torch_compute_the_same(takes, attentive):
    weights = {name: weight.numpy() for name, weight in initial_weights(attentive, 1).items()} | constants()
    skeletons = skeletons_of(np.stack([key_frames(signing_of(take), KEY_FRAMES) for take in takes[0][:3]]))
    tensors = {name: torch.from_numpy(weight) for name, weight in weights.items()}
    with_torch = forward(tensors, Skeletons._make(map(torch.from_numpy, skeletons)), TorchGraphOperations(0))
    for ours, theirs in zip(forward(weights, skeletons, NumpyGraphOperations()), with_torch, strict=True):
        np.testing.assert_allclose(ours, theirs.numpy(), atol=1e-4)


def test_training_on_a_lexicon_starts_from_the_shipped_network(lexicon, job, takes):
    tuned, shipped = GraphEncoder(Blob.of(train_model("graph", lexicon, job))), GraphEncoder(shipped_model("graph"))
    signings = [signing_of(takes[0][0])]
    assert 0.9 < np.vdot(tuned.encode(signings).whole, shipped.encode(signings).whole) < 0.99999


def test_lone_takes_move_the_shipped_network_less_than_several_do(lexicon, job):
    def change(lexicon, job):
        tuned = unpack_weights(Blob.of(train_model("graph", lexicon, job))).arrays
        shipped = unpack_weights(shipped_model("graph")).arrays
        return sum(np.abs(tuned[name].astype(float) - shipped[name]).sum() for name in tuned)

    lone = replace(lexicon, signs=tuple(replace(sign, examples=sign.examples[:1]) for sign in lexicon.signs))
    assert 0 < change(lone, replace(job, folder=job.folder / "lone")) < 0.5 * change(lexicon, job)


def test_parts_can_be_left_out(lexicon, job, takes):
    whole = Blob.of(train_model("graph", lexicon, job))
    assert create_engine("graph", whole).needs_face
    steps = []
    resumed = replace(job, without=("head",), stages=lambda stage: lambda done, total: steps.append(done))
    assert not create_engine("graph", Blob.of(train_model("graph", lexicon, resumed))).needs_face
    assert not steps
    plain = replace(job, without=("attention", "normalisation", "head"))
    with pytest.raises(FileError, match="other settings"):
        train_model("graph", lexicon, plain)
    model = Blob.of(train_model("graph", lexicon, replace(plain, folder=job.folder / "plain")))
    assert unpack_weights(model).arrays.keys() < unpack_weights(whole).arrays.keys()

    def likeness_from_further_away(model):
        near = takes[0][0].landmarks
        far = Example.of("far", replace(near, hands=near.hands / 2, body=near.body / 2))
        encoder = GraphEncoder(model)
        return np.dot(*encoder.encode([signing_of(takes[0][0]), signing_of(far)]).whole)

    assert likeness_from_further_away(whole) > 0.9999 > likeness_from_further_away(model)


def test_what_cannot_be_trained_is_refused(lexicon, job):
    with pytest.raises(TutorError, match="no part 'arms'"):
        train_model("graph", lexicon, replace(job, without=("arms",)))
    with pytest.raises(TutorError, match="at least two signs"):
        train_model("graph", replace(lexicon, signs=lexicon.signs[:1]), job)
