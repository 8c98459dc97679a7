from dataclasses import replace

import numpy as np
import pytest

from research.asl_lex import read_codings
from research.validation import train_without_validation
from tutor.engines.embedding.encoder import ENCODER_FILE, read_encoder
from tutor.engines.embedding.engine import EmbeddingEngine
from tutor.engines.embedding.features import STEPS, features_of
from tutor.engines.embedding.network import NumpyOperations, forward
from tutor.errors import FileError
from tutor.signing.extract import signing_of
from tutor.training.job import Job

torch = pytest.importorskip("torch", reason="training needs the train extra")

from research.training.encoder import Recipe  # noqa: E402
from research.training.encoder import train as train_encoder  # noqa: E402
from tutor.training.model import TorchOperations, as_tensors, initial_weights  # noqa: E402

SMALL = Recipe(members=1, steps=12, width=48, blocks=1, real_pairs=18, changed_pairs=6, checkpoint_every=5)


@pytest.fixture(scope="module")
def clips(data):
    return train_without_validation(data)[:700]


@pytest.fixture(scope="module")
def train(data):
    return lambda clips, job, recipe: train_encoder(clips, job, read_codings(data), recipe=recipe)


def test_numpy_and_torch_compute_the_same(clips):
    weights = initial_weights(48, 2, signs=1)
    features = features_of(np.stack([clip.signing.paced(STEPS) for clip in clips[:4]]))
    with_torch = forward(weights, as_tensors(features, weights["centres"]), TorchOperations(0))
    with_numpy = forward({name: weight.numpy() for name, weight in weights.items()}, features, NumpyOperations())
    for ours, theirs in zip(with_numpy, with_torch, strict=True):
        np.testing.assert_allclose(ours, theirs.numpy(), atol=1e-4)


def test_training_helps_on_signs_that_it_never_saw(train, clips, episode, tmp_path):
    def top1(steps):
        weights = train(clips, Job(tmp_path / str(steps), steps), replace(SMALL, checkpoint_every=1000))
        (path := tmp_path / str(steps) / ENCODER_FILE).write_bytes(weights)
        engine = EmbeddingEngine(read_encoder(path))
        matcher = engine.load(engine.fit(episode.signings()))
        return np.mean(
            [matcher.score(signing_of(a.clip)).argmax() == episode.places[a.expected] for a in episode.attempts]
        )

    assert top1(200) > top1(1) + 0.08


def test_a_stopped_run_goes_on_to_the_same_weights(train, clips, tmp_path):
    def stop(done, total):
        if done == 8:
            raise KeyboardInterrupt

    whole, stopped, steps = train(clips, Job(tmp_path / "whole"), SMALL), Job(tmp_path / "stopped"), []
    with pytest.raises(KeyboardInterrupt):
        train(clips, replace(stopped, stages=lambda stage: stop), SMALL)
    assert train(clips, replace(stopped, stages=lambda stage: lambda done, total: steps.append(done)), SMALL) == whole
    assert steps == list(range(6, 13))
    with pytest.raises(FileError, match="other settings"):
        train(clips, replace(stopped, steps=20), SMALL)
