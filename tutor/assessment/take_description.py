"""Descriptions with no judge around them: of one take, and of every sign of a lexicon."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from tutor.assessment.forms import Forms
from tutor.assessment.recogniser import forms_of
from tutor.engines.embedding.engine import EmbeddingEngine, Matcher
from tutor.engines.fitting import load_scorer
from tutor.errors import TutorError
from tutor.model.description import Description
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.progress import Progress, counted, no_progress
from tutor.signing.ability import FULL_ABILITY, Ability
from tutor.signing.extract import signing_of


def describe_take(sign: Sign, take: Example) -> tuple[Description, list[Example]]:
    """What the judge holds attempts to, and the sign's takes that show the same form. Raises TutorError."""
    ability, engine = Ability(detail=take.detail), EmbeddingEngine()
    takes = [take, *(other for other in sign.examples if other.detail >= take.detail and other != take)]
    matcher = engine.load(engine.fit([[ability.reduce(signing_of(example)) for example in takes]]))
    forms = forms_of(matcher, [Sign(sign.gloss, tuple(takes))], ability)
    return forms.of(0, 0).description, [takes[place] for place in matcher.kindred(0, 0)]


def describe_lexicon(lexicon: Lexicon, progress: Progress = no_progress) -> Iterator[Description | None]:
    """Each sign's taught form. None for a phrase, where its notation says more, and where it is damaged."""
    words = lexicon.words
    fitted = None if all(sign.examples[0].notation for sign in words.signs) else _fitted_forms(words)
    places = {sign.id: place for place, sign in enumerate(words.signs)}
    for sign in counted(lexicon.signs, progress):
        description = None
        with suppress(TutorError):
            if not (sign.parts or (take := sign.examples[0]).notation):
                is_fitted = sign.id in places and take.detail == FULL_ABILITY.detail
                description = (
                    fitted.of(places[sign.id], 0).description if fitted and is_fitted else describe_take(sign, take)[0]
                )
        yield description


def _fitted_forms(lexicon: Lexicon) -> Forms | None:
    """From the vectors that the lexicon carries, which halves the time. None where a damaged take stops a fit."""
    with suppress(TutorError):
        matcher = cast(Matcher, load_scorer("embedding", lexicon))
        return forms_of(matcher, FULL_ABILITY.best_takes(lexicon).signs, FULL_ABILITY)
    return None
