import numpy as np
import pytest

from research.validation import train_without_validation
from tutor.assessment.completeness import shortfall
from tutor.engines.embedding.features import STEPS
from tutor.engines.weights import unpack_weights
from tutor.evaluation.conditions import raise_and_lower
from tutor.model.lexicon import Blob
from tutor.signing.extract import find_signings, signing_of
from tutor.training.job import Job

pytest.importorskip("torch", reason="training needs the train extra")

from research.training.completeness import train


def test_it_learns_to_tell_a_false_start_at_signs_that_it_never_saw(data, episode, tmp_path):
    clips = train_without_validation(data)[:700]
    stored = unpack_weights(Blob.of(train(clips, Job(tmp_path, 40)))).arrays
    weights = {name: weight.astype(np.float32) for name, weight in stored.items()}
    told = []
    for attempt in episode.judgeable:
        example = [signing_of(episode.references[attempt.expected][0]).paced(STEPS)]
        for begun in find_signings(raise_and_lower(attempt.clip.landmarks, None, speed=1 / 3)):
            short, whole = (
                shortfall(take.paced(STEPS), example, weights) for take in (begun, signing_of(attempt.clip))
            )
            told.append(short > whole)
    assert len(told) > 50 and np.mean(told) > 0.75
