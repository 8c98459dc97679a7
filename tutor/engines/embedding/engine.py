"""The `embedding` engine: compares an attempt with each example as a whole, and step by step."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from tutor.engines.embedding.encoder import shipped_encoder
from tutor.engines.embedding.network import Encoded
from tutor.engines.engine import Examples, State
from tutor.model.geometry import unit
from tutor.model.landmarks import Array
from tutor.model.lexicon import Blob
from tutor.model.signing import DOMINANT, OTHER, Signing
from tutor.progress import Progress, no_progress

_SAME_FORM = 0.35
_SHORTLIST = 32
_BEST_EXAMPLE_BIAS = 8
_BALANCED_HANDS = 0.5
_KINDRED_FORMS = 0.85


class Encoder(Hashable, Protocol):
    @property
    def version(self) -> str: ...

    def encode(self, signings: Sequence[Signing]) -> Encoded: ...


class Match(NamedTuple):
    """How like one sign an attempt is. Nothing in it depends on the lexicon's other signs."""

    whole: float
    """The cosine with the nearest form."""
    stepwise: float
    """The mean cosine between matching steps."""
    takes: float
    """How many takes stand behind that form."""
    example: int
    """The sign's example that fits best."""
    flipped: bool
    """Whether the attempt matches better with its other hand as the dominant one."""

    @property
    def likeness(self) -> float:
        return (self.whole + self.stepwise) / 2


class EmbeddingEngine:
    needs_face = False

    def __init__(self, encoder: Encoder | None = None) -> None:
        self.encoder = encoder or shipped_encoder()

    @property
    def version(self) -> str:
        return f"2-{self.encoder.version}"

    def fit(self, examples: Examples, progress: Progress = no_progress) -> State:
        signings = [signing for sign in examples for signing in sign]
        encoded = self.encoder.encode(signings)
        own = encoded.whole.astype(np.float16)
        for whole, signing in zip(encoded.whole, signings, strict=True):
            if (centre := signing.centre(self.encoder.version, len(whole))) is not None:
                whole[:] = centre
        bounds = np.cumsum([0, *map(len, examples)])
        takes = np.array([signing.takes for signing in signings], dtype=np.float32)
        forms, support = np.empty_like(encoded.whole), np.empty_like(takes)
        for rows in map(slice, bounds[:-1], bounds[1:]):
            # Each example is averaged with those of its own form only, so that variants are never blended.
            whole = encoded.whole[rows]
            kinship = takes[rows] / (1 + np.exp(12 * (_SAME_FORM - whole @ whole.T)))
            forms[rows], support[rows] = unit(kinship @ whole), kinship.sum(axis=1)
        progress(len(examples), len(examples))
        return {
            "bounds": bounds,
            "forms": forms.astype(np.float16),
            "own": own,
            "takes": support,
            "frames": encoded.frames.astype(np.float16),
            "importance": encoded.importance,
        }

    def load(self, state: State) -> "Matcher":
        return Matcher(self.encoder, state)


def create(model: Blob | None) -> EmbeddingEngine:
    """The engine, always with the shipped encoder, since the verdict is calibrated for that one."""
    return EmbeddingEngine()


class Matcher:
    def __init__(self, encoder: Encoder, state: State) -> None:
        self.encoder = encoder
        self._bounds, self._forms, self._takes = (
            state["bounds"],
            unit(state["forms"].astype(np.float32)),
            state["takes"],
        )
        self._own = state["own"]
        self._frames, self._importance = state["frames"].astype(np.float32), state["importance"]

    def score(self, signing: Signing) -> Array:
        readings = _readings(self.encoder, signing)
        scores = np.maximum.reduceat((self._forms @ readings.whole.T).max(axis=1), self._bounds[:-1])
        order = np.argsort(-scores)
        shortlist, others = order[:_SHORTLIST], order[_SHORTLIST:]
        likeness = np.array([self._match(readings, sign).likeness for sign in shortlist])
        scores[others] += min(0, likeness.min() - scores[shortlist].min())
        scores[shortlist] = likeness
        return scores

    def screen(self, signings: Sequence[Signing]) -> Array:
        """(signings, signs) the cosine with each sign's nearest form: a quick look at many at once."""
        return self.cosines(self.encoder.encode(signings).whole)

    def cosines(self, vectors: Array) -> Array:
        """(vectors, signs) with each sign's nearest form. Vectors may be those of only the encoder's first members."""
        forms = self._forms if vectors.shape[1] == self._forms.shape[1] else unit(self._forms[:, : vectors.shape[1]])
        return np.maximum.reduceat(vectors @ forms.T, self._bounds[:-1], axis=1)

    def match(self, signing: Signing, sign: int) -> Match:
        return self._match(_readings(self.encoder, signing), sign)

    def steps_of_attempt(self, signing: Signing, match: Match) -> tuple[Array, Array]:
        """The attempt's vector and importance for each step, as `match` read it."""
        readings = _readings(self.encoder, signing)
        return readings.frames[int(match.flipped)], readings.importance[int(match.flipped)]

    def vector_of_attempt(self, signing: Signing, match: Match) -> Array:
        return _readings(self.encoder, signing).whole[int(match.flipped)]

    def vector_of_form(self, sign: int, example: int) -> Array:
        """That of the example, averaged with the others of its form."""
        return self._forms[self._bounds[sign] + example]

    def vector_of_take(self, sign: int, example: int) -> Array:
        """That of the example's own movement."""
        return self._own[self._bounds[sign] + example].astype(np.float32)

    def kindred(self, sign: int, example: int) -> list[int]:
        """The example, then the others of its form, the nearest first."""
        cosines = self._forms[self._bounds[sign] : self._bounds[sign + 1]] @ self.vector_of_form(sign, example)
        others = [
            o for o in np.argsort(-cosines, kind="stable").tolist() if cosines[o] > _KINDRED_FORMS and o != example
        ]
        return [example, *others]

    def steps_of_example(self, sign: int, example: int) -> tuple[Array, Array]:
        row = self._bounds[sign] + example
        return self._frames[row], self._importance[row]

    def resemblance(self, sign: int) -> Array:
        """(signs,) the cosine between the nearest forms of each sign and of this one."""
        own = self._forms[self._bounds[sign] : self._bounds[sign + 1]]
        return np.maximum.reduceat((self._forms @ own.T).max(axis=1), self._bounds[:-1])

    def takes(self, sign: int) -> float:
        """How many takes stand behind the sign's best-known form."""
        return float(self._takes[self._bounds[sign] : self._bounds[sign + 1]].max())

    def _match(self, readings: Encoded, sign: int) -> Match:
        rows = slice(self._bounds[sign], self._bounds[sign + 1])
        whole = readings.whole @ self._forms[rows].T
        stepwise = stepwise_likeness(readings, self._frames[rows], self._importance[rows])
        pooled = np.log(np.exp(stepwise * _BEST_EXAMPLE_BIAS).mean(axis=1)) / _BEST_EXAMPLE_BIAS
        reading = int((whole.max(axis=1) + pooled).argmax())
        form = whole[reading].argmax()
        return Match(
            whole=float(whole[reading, form]),
            stepwise=float(pooled[reading]),
            takes=float(self._takes[rows][form]),
            example=int(stepwise[reading].argmax()),
            flipped=reading == 1,
        )


def stepwise_likeness(attempts: Encoded, frames: Array, importance: Array) -> Array:
    """(attempts, examples): each step finds its best match on the other side, and counts by its importance."""
    size = frames.shape[-1]
    steps = attempts.frames.reshape(-1, size) @ frames.reshape(-1, size).T
    steps = steps.reshape(*attempts.importance.shape, *importance.shape)
    there = np.einsum("ase,as->ae", steps.max(axis=3), attempts.importance)
    back = np.einsum("aes,es->ae", steps.max(axis=1), importance)
    return (there + back) / 2


@lru_cache(maxsize=4)
def _readings(encoder: Encoder, signing: Signing) -> Encoded:
    """The attempt as extracted and, where both hands work, with the other one as dominant."""
    balanced = signing.effort[OTHER] > _BALANCED_HANDS * signing.effort[DOMINANT]
    return encoder.encode([signing, signing.flipped()] if balanced else [signing])
