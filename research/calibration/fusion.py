"""Chooses each engine's weight in `all`."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from tutor.engines.embedding.encoder import Encoder
from tutor.engines.embedding.engine import EmbeddingEngine
from tutor.engines.engine import MEMBERS, Engine, create_engine
from tutor.evaluation.episodes import Episode
from tutor.model.landmarks import Array
from tutor.signing.extract import signing_of

_PARTS = 20


def fusion_weights(episodes: Sequence[Episode], encoder: Encoder) -> dict[str, float]:
    """The weights that give the best mean reciprocal rank. Every member counts for something."""
    unbiased = encoder.for_validation()
    engines = {name: EmbeddingEngine(unbiased) if name == "embedding" else create_engine(name) for name in MEMBERS}
    choices = np.array([p for p in product(range(1, _PARTS), repeat=len(engines)) if sum(p) == _PARTS]) / _PARTS
    reciprocal_ranks = []
    for episode in episodes:
        for scores, expected in _scored(episode, engines):
            fused = choices @ scores
            reciprocal_ranks.append(1 / (fused >= fused[:, [expected]]).sum(axis=1))
    weights = choices[np.mean(reciprocal_ranks, axis=0).argmax()]
    # The encoder's other networks could not be judged here. Each counts as much as one that was.
    weights[MEMBERS.index("embedding")] *= len(encoder) / len(unbiased)
    return dict(zip(engines, (weights / weights.sum()).round(2).tolist(), strict=True))


def _scored(episode: Episode, engines: Mapping[str, Engine]) -> list[tuple[Array, int]]:
    """For each attempt, its (engines, signs) scores and the right sign."""
    scorers = [engine.load(engine.fit(episode.signings())) for engine in engines.values()]
    return [
        (np.stack([scorer.score(signing_of(attempt.clip)) for scorer in scorers]), episode.places[attempt.expected])
        for attempt in episode.judgeable
    ]
