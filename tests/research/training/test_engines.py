import numpy as np
import pytest

from research.validation import train_without_validation
from tests.takes import BOOK, most_filmed_signs, wlasl
from tutor.engines.engine import create_engine
from tutor.engines.mhi.network import Network
from tutor.engines.mhi.pictures import HAND_STREAMS
from tutor.engines.weights import unpack_weights
from tutor.model.lexicon import Blob
from tutor.training.job import Job

pytest.importorskip("torch", reason="training needs the train extra")

from research.training import graph, mhi


def test_the_graph_network_learns_takes_that_it_never_saw(data, tmp_path):
    signs = most_filmed_signs(data, 16)

    def top1(steps):
        model = graph.train([clip for clips in signs for clip in clips[:5]], Job(tmp_path / str(steps), steps))
        engine = create_engine("graph", Blob.of(model))
        scorer = engine.load(engine.fit([[clips[0].signing] for clips in signs]))
        return np.mean([scorer.score(c.signing).argmax() == sign for sign, own in enumerate(signs) for c in own[5:]])

    assert top1(60) > top1(1) + 0.15


def test_the_mhi_recipe_makes_one_trunk_with_a_head_for_each_stream(data, tmp_path, monkeypatch):
    monkeypatch.setattr(mhi, "_BATCH", 4)
    monkeypatch.setattr(mhi, "_INVENTED", 1)
    model = Blob.of(mhi.train(train_without_validation(data)[:100], Job(tmp_path, steps=2)))
    assert len(model.read()) < 14e6
    assert {name.partition("/")[0] for name in unpack_weights(model).arrays if "head" in name} == set(HAND_STREAMS)
    assert np.linalg.norm(Network(model).describe(wlasl(data)[BOOK].signing)) == pytest.approx(1, abs=1e-3)
