from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy

from tests.takes import BOOK, DRINK, lexicon_of
from tutor.assessment.calibration import shipped_calibration
from tutor.engines import fitting
from tutor.engines.embedding.encoder import shipped_encoder
from tutor.engines.engine import MEMBERS
from tutor.model.lexicon import Blob
from tutor.signing.extract import signing_of


@pytest.fixture
def lexicon(data, tmp_path, monkeypatch):
    monkeypatch.setenv("SIGN_TUTOR_CACHE", str(tmp_path))
    return fitting.with_fitted(lexicon_of(data, {"book": [BOOK], "drink": [DRINK]}))


def first_ranked(name, lexicon):
    scorer = fitting.load_scorer(name, lexicon)
    return [lexicon.signs[scorer.score(signing_of(sign.examples[0])).argmax()].gloss for sign in lexicon.signs]


def test_the_calibration_belongs_to_the_shipped_encoder():
    assert shipped_calibration().encoder == shipped_encoder().version


@pytest.mark.parametrize("name", MEMBERS)
def test_state_in_the_lexicon_spares_fitting(lexicon, tmp_path, name):
    assert first_ranked(name, lexicon) == ["book", "drink"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", MEMBERS)
def test_state_from_other_examples_is_not_used(lexicon, name):
    assert first_ranked(name, replace(lexicon, signs=lexicon.signs[::-1])) == ["drink", "book"]


@pytest.mark.parametrize("name", MEMBERS)
@pytest.mark.parametrize("state", [b"junk", safetensors.numpy.save({"bounds": np.arange(3)})])
def test_damaged_state_is_fitted_again_and_cached(lexicon, monkeypatch, name, state):
    damaged = replace(lexicon, fitted=dict.fromkeys(lexicon.fitted, Blob.of(state)))
    assert first_ranked(name, damaged) == ["book", "drink"]
    monkeypatch.delattr(fitting, "_fit")
    assert first_ranked(name, damaged) == ["book", "drink"]
