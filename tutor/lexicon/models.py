"""Puts a teacher's own trained weights into a lexicon."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tutor.engines.engine import MEMBERS, TRAINABLE
from tutor.engines.fitting import engine_for, with_fitted
from tutor.engines.weights import read_model, unpack_weights
from tutor.errors import FileError, TutorError
from tutor.lexicon.faces import with_faces
from tutor.lexicon.pack import read_whole_lexicon, refuse_starter, write_lexicon
from tutor.model.lexicon import Lexicon
from tutor.progress import Progress, Stages, no_progress
from tutor.text import tr


def attach_model(pack: Path | str, model: Path | str, stages: Stages = lambda stage: no_progress) -> str:
    """Add a model to a lexicon, and return its engine's name. Nothing is saved unless the engine can be fitted."""
    refuse_starter(pack)
    lexicon, weights = read_whole_lexicon(pack), read_model(Path(model))
    engine = unpack_weights(weights).notes["engine"]
    if engine not in TRAINABLE:
        raise FileError(model, tr("is not for an engine that takes a model ({names})", names=", ".join(TRAINABLE)))
    lexicon = replace(lexicon, models={**lexicon.models, engine: weights})
    if engine_for(engine, lexicon).needs_face:
        lexicon = with_faces(lexicon, stages(tr("Tracking faces")))
    fitted = with_fitted(lexicon.as_taught(), [engine], progress := stages(tr("Fitting"))).fitted
    write_lexicon(ready_to_open(replace(lexicon, fitted={**lexicon.fitted, **fitted}), progress), pack)
    return engine


def needs_faces(lexicon: Lexicon) -> bool:
    """Whether one of its own models looks at the face, which new examples must then keep."""
    for engine in _own_engines(lexicon):
        with suppress(TutorError):
            if engine_for(engine, lexicon).needs_face:
                return True
    return False


def ready_to_open(lexicon: Lexicon, progress: Progress = no_progress) -> Lexicon:
    """The lexicon with the usual engines and its own fitted to the signs that are taught.

    A model that lacks its libraries here, or must be trained again for a new sign, is only carried along.
    Its engine says so when it is chosen.
    """
    taught = lexicon.as_taught()
    fitted = dict(with_fitted(taught, MEMBERS, progress).fitted)
    for engine in _own_engines(lexicon):
        if engine not in MEMBERS:
            with suppress(TutorError):
                fitted |= with_fitted(taught, [engine], progress).fitted
    return replace(lexicon, fitted=fitted)


def _own_engines(lexicon: Lexicon) -> list[str]:
    """The engines that the lexicon has models for, but for a later version's, which this one does not know."""
    return [engine for engine in lexicon.models if engine in TRAINABLE]
