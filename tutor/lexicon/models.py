"""Puts a teacher's own trained weights into a lexicon."""

from dataclasses import replace
from pathlib import Path

from tutor.engines.engine import MEMBERS, TRAINABLE, Stages, unwatched
from tutor.engines.fitting import engine_for, with_fitted
from tutor.engines.weights import read_model, unpack_weights
from tutor.errors import FileError
from tutor.lexicon.faces import with_faces
from tutor.lexicon.pack import read_whole_lexicon, refuse_starter, write_lexicon


def attach_model(pack: Path, model: Path, stages: Stages = lambda stage: unwatched) -> str:
    """Returns the engine's name. The lexicon is saved only once the engine has been fitted with the model."""
    refuse_starter(pack)
    lexicon, weights = read_whole_lexicon(pack), read_model(model)
    engine = unpack_weights(weights).notes["engine"]
    if engine not in TRAINABLE:
        raise FileError(model, f"is not for an engine that takes a model ({', '.join(TRAINABLE)})")
    lexicon = replace(lexicon, models={**lexicon.models, engine: weights})
    if engine_for(engine, lexicon).needs_face:
        lexicon = with_faces(lexicon, stages("Tracking faces"))
    fitted = with_fitted(lexicon.as_taught(), dict.fromkeys((*MEMBERS, engine)), stages("Fitting")).fitted
    write_lexicon(replace(lexicon, fitted=fitted), pack)
    return engine
