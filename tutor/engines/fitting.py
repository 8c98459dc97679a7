"""Gets an engine ready for a lexicon: from state in the lexicon, from this computer's cache, or by fitting."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import safetensors.numpy

from tutor.engines.engine import MEMBERS, Engine, Scorer, create_engine
from tutor.errors import FileError, TutorError
from tutor.files import cache_folder, replacing
from tutor.model.lexicon import Blob, Lexicon
from tutor.model.signing import Signing
from tutor.progress import Progress, no_progress
from tutor.signing.ability import FULL_ABILITY, Ability
from tutor.signing.extract import signing_of
from tutor.signing.unseen import NotSeenError

SIGNING_VERSION = 3
"""Raise it when landmarks turn into a different `Signing`: every engine must then be fitted again."""
_CACHED_STATES = 12


def engine_for(name: str, lexicon: Lexicon) -> Engine:
    return create_engine(name, lexicon.models.get(name))


def with_fitted(lexicon: Lexicon, engines: Iterable[str] = MEMBERS, progress: Progress = no_progress) -> Lexicon:
    """The lexicon carrying the engines' current state, so that it opens at once on any computer."""
    fitted, best = {}, FULL_ABILITY.best_takes(lexicon)
    for name in engines:
        engine = engine_for(name, lexicon)
        key = _key(name, engine, best, FULL_ABILITY)
        fitted[key] = lexicon.fitted.get(key) or Blob.of(_fit(engine, best, FULL_ABILITY, progress))
    return replace(lexicon, fitted=fitted)


def load_scorer(name: str, lexicon: Lexicon, ability: Ability = FULL_ABILITY) -> Scorer:
    engine, lexicon = engine_for(name, lexicon), ability.best_takes(lexicon)
    key = _key(name, engine, lexicon, ability)
    cached = cache_folder() / f"{key}.safetensors"
    probe = _signings_of(lexicon, 0)[0]
    for read in _stored(lexicon, key, cached):
        # State that is damaged, or not what it claims to be, is only a cache miss.
        with suppress(
            OSError, TutorError, safetensors.SafetensorError, LookupError, TypeError, ValueError, MemoryError
        ):
            scorer = engine.load(safetensors.numpy.load(read()))
            scores = scorer.score(probe)
            if scores.shape == (len(lexicon.signs),) and np.isfinite(scores).all():
                return scorer
    data = _fit(engine, lexicon, ability, no_progress)
    _remember(cached, data)
    return engine.load(safetensors.numpy.load(data))


def _key(name: str, engine: Engine, lexicon: Lexicon, ability: Ability) -> str:
    return f"{name}-{SIGNING_VERSION}-{engine.version}-{ability.name}-{lexicon.examples_digest[:32]}"


def _stored(lexicon: Lexicon, key: str, cached: Path) -> Iterator[Callable[[], bytes]]:
    if key in lexicon.fitted:
        yield lexicon.fitted[key].read
    yield cached.read_bytes


def _fit(engine: Engine, lexicon: Lexicon, ability: Ability, progress: Progress) -> bytes:
    examples = [list(map(ability.reduce, _signings_of(lexicon, sign))) for sign in range(len(lexicon.signs))]
    state = engine.fit(examples, progress)
    return safetensors.numpy.save({name: np.ascontiguousarray(values) for name, values in state.items()})


def _signings_of(lexicon: Lexicon, index: int) -> list[Signing]:
    sign = lexicon.signs[index]
    try:
        return [signing_of(example) for example in sign.examples]
    except NotSeenError as error:
        raise TutorError(f'An example of "{sign.gloss}" shows no sign. Build the lexicon again.') from error


def _remember(path: Path, data: bytes) -> None:
    """A read-only or full disk only costs the next launch some time."""
    with suppress(OSError, FileError):
        with replacing(path) as file:
            file.write(data)
        for stale in sorted(path.parent.glob("*.safetensors"), key=lambda p: p.stat().st_mtime)[:-_CACHED_STATES]:
            stale.unlink()
