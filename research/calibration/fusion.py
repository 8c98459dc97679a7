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

_OTHERS_WEIGHTS = (0.01, 0.03, 0.06, 0.12, 0.25, 0.5, 1)
"""Beside the encoder's."""


def fusion_weights(kinds: Sequence[Sequence[Episode]], encoder: Encoder) -> dict[str, float]:
    """The best mean reciprocal rank, of the weights that rank no kind of episode worse than the encoder alone does."""
    unbiased = encoder.for_validation()
    engines = {name: EmbeddingEngine(unbiased) if name == "embedding" else create_engine(name) for name in MEMBERS}
    choices = np.array(list(product(*([1.0] if name == "embedding" else _OTHERS_WEIGHTS for name in MEMBERS))))
    alone = np.array([[name == "embedding" for name in MEMBERS]], dtype=float)
    losses, reciprocal_ranks = np.zeros(len(choices)), []
    for episodes in kinds:
        scored = [(np.vstack([alone, choices]) @ s, sign) for e in episodes for s, sign in _scored(e, engines)]
        ranks = np.array([(fused >= fused[:, [expected]]).sum(axis=1) for fused, expected in scored])
        firsts = (ranks == 1).mean(axis=0)
        losses = np.maximum(losses, firsts[0] - firsts[1:])
        reciprocal_ranks.append((1 / ranks[:, 1:]).mean(axis=0))
    weights = choices[np.lexsort((-np.mean(reciprocal_ranks, axis=0), losses))[0]]
    # The encoder's other networks could not be judged here. Each counts as much as one that was.
    weights[MEMBERS.index("embedding")] *= len(encoder) / len(unbiased)
    return dict(zip(engines, (weights / weights.sum()).round(3).tolist(), strict=True))


def _scored(episode: Episode, engines: Mapping[str, Engine]) -> list[tuple[Array, int]]:
    """For each attempt, its (engines, signs) scores and the right sign."""
    scorers = [engine.load(engine.fit(episode.signings())) for engine in engines.values()]
    return [
        (np.stack([scorer.score(signing_of(attempt.clip)) for scorer in scorers]), episode.places[attempt.expected])
        for attempt in episode.judgeable
    ]
