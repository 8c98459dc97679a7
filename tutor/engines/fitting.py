"""Gets an engine ready for a lexicon: from state in the lexicon, from this computer's cache, or by fitting."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np
import safetensors.numpy

from tutor.cache import recall, remember
from tutor.engines.engine import MEMBERS, Engine, Scorer, create_engine
from tutor.errors import TutorError
from tutor.model.lexicon import Blob, Lexicon
from tutor.model.signing import Signing
from tutor.progress import Progress, no_progress
from tutor.signing.ability import FULL_ABILITY, Ability
from tutor.signing.extract import signing_of
from tutor.signing.unseen import NotSeenError
from tutor.text import tr

SIGNING_VERSION = 4
"""Raise it when landmarks turn into a different `Signing`: every engine must then be fitted again."""
_BAD_STATE = OSError, TutorError, safetensors.SafetensorError, LookupError, TypeError, ValueError, MemoryError


def engine_for(name: str, lexicon: Lexicon) -> Engine:
    return create_engine(name, lexicon.models.get(name))


def with_fitted(lexicon: Lexicon, engines: Iterable[str] = MEMBERS, progress: Progress = no_progress) -> Lexicon:
    """The lexicon carrying the engines' current state, so that it opens at once on any computer."""
    fitted, best = {}, FULL_ABILITY.best_takes(lexicon.words)
    for name in engines:
        engine = engine_for(name, lexicon)
        key = _key(name, engine, best, FULL_ABILITY)
        fitted[key] = lexicon.fitted.get(key) or Blob.of(_fit(engine, best, FULL_ABILITY, progress))
    return replace(lexicon, fitted=fitted)


def load_scorer(name: str, lexicon: Lexicon, ability: Ability = FULL_ABILITY) -> Scorer:
    engine, lexicon = engine_for(name, lexicon), ability.best_takes(lexicon)
    key = _key(name, engine, lexicon, ability)
    probe = _signings_of(lexicon, 0)[0]
    for read in (lambda: lexicon.fitted[key].read(), lambda: recall(key) or b""):
        with suppress(*_BAD_STATE):  # State that is missing, damaged or not what it claims to be is a cache miss.
            scorer = engine.load(safetensors.numpy.load(read()))
            scores = scorer.score(probe)
            if scores.shape == (len(lexicon.signs),) and np.isfinite(scores).all():
                return scorer
    data = _fit(engine, lexicon, ability, no_progress)
    remember(key, data)
    return engine.load(safetensors.numpy.load(data))


def _key(name: str, engine: Engine, lexicon: Lexicon, ability: Ability) -> str:
    return f"{name}-{SIGNING_VERSION}-{engine.version}-{ability.name}-{lexicon.examples_digest[:32]}"


def _fit(engine: Engine, lexicon: Lexicon, ability: Ability, progress: Progress) -> bytes:
    examples = [list(map(ability.reduce, _signings_of(lexicon, sign))) for sign in range(len(lexicon.signs))]
    state = engine.fit(examples, progress)
    return safetensors.numpy.save({name: np.ascontiguousarray(values) for name, values in state.items()})


def _signings_of(lexicon: Lexicon, index: int) -> list[Signing]:
    sign = lexicon.signs[index]
    try:
        return [signing_of(example) for example in sign.examples]
    except NotSeenError as error:
        message = tr('An example of "{word}" shows no sign. Build the lexicon again.', word=sign.gloss)
        raise TutorError(message) from error
