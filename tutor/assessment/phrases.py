"""The verdict on each sign of a phrase that is signed straight through."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from tutor.assessment.checks import Check, doubts_about, failed_checks
from tutor.assessment.comparison import Comparison
from tutor.assessment.grader import Grade
from tutor.assessment.phrase_search import EASE, PhraseSearch
from tutor.assessment.recogniser import Recogniser
from tutor.assessment.sequence import Sighting, align, extra_hint, replaced, unmatched
from tutor.model.feedback import Hint, Parameter, PartFeedback, Verdict
from tutor.model.landmarks import Landmarks
from tutor.model.lexicon import LONGEST_PHRASE, Lexicon, Sign, Strictness
from tutor.model.message import Message
from tutor.signing.ability import Ability
from tutor.signing.extract import find_signings

_UNCHECKED = Check.UNFINISHED, Check.HANDS
"""In a phrase, signs are cut short, and the other hand lingers."""
_MEASURED, _WIDER, _MORE_ODDS = (Check.FINGER, Check.HEIGHT, Check.SIDE, Check.REVERSED), 1.5, 3.0
"""The other checks' limits are widened: measures by a factor, and log-odds by an amount."""


@dataclass(frozen=True)
class Phrase:
    parts: list[PartFeedback | None]
    """None where something is spelt."""
    extra: list[Hint]
    _spans: list[tuple[float, float] | None]

    @classmethod
    def of(cls, clip: Landmarks, signs: Sequence[Sign | None], recogniser: Recogniser, lexicon: Lexicon) -> Self | None:
        """None stands for a letter among `signs`, and is returned where no signing was seen."""
        stretches = [recogniser.ability.reduce(signing) for signing in find_signings(clip)]
        if not stretches:
            return None
        places = [place for place, sign in enumerate(signs) if sign]
        words = list(filter(None, signs))
        search = PhraseSearch(stretches, recogniser)
        sightings = search.sightings({sign.gloss for sign in words})
        alignment = align([sign.gloss for sign in words], sightings, search.belongs)
        parts: list[PartFeedback | None] = [None] * len(signs)
        spans: list[tuple[float, float] | None] = [None] * len(signs)
        for turn, (place, sign) in enumerate(zip(places, words, strict=True)):
            if sighting := alignment.matched[turn]:
                parts[place] = _graded(sighting, search, recogniser, lexicon.strictness_of(sign))
                spans[place] = sighting.start, sighting.end
            else:
                parts[place] = unmatched(alignment, turn, sign.gloss)
        phrase = cls(parts, [], spans)
        spelt = [phrase._between(place) for place, sign in enumerate(signs) if not sign]
        extra = [own for own in alignment.extra if not any(start <= own.start <= end for start, end in spelt)]
        return replace(phrase, extra=[extra_hint(own.gloss) for own in extra])

    def around(self, place: int, clip: Landmarks) -> Landmarks:
        """What lies between the signs before and after a letter."""
        start, end = self._between(place)
        return clip[(clip.times >= start) & (clip.times <= end)]

    def _between(self, place: int) -> tuple[float, float]:
        before, after = (list(filter(None, spans)) for spans in (self._spans[:place], self._spans[place:]))
        return before[-1][1] if before else -np.inf, after[0][0] if after else np.inf


def signs_in_film(film: Sign, lexicon: Lexicon) -> list[str]:
    """The ids of the other signs that a teacher's take seems to show, in order. Words of its name are preferred."""
    others = replace(lexicon, signs=tuple(sign for sign in lexicon.signs if sign.id != film.id)).as_taught().words
    if not others.signs:
        return []
    clip = film.examples[0].landmarks
    recogniser = Recogniser(others, "embedding", Ability(detail=clip.detail))
    search = PhraseSearch(list(map(recogniser.ability.reduce, find_signings(clip))), recogniser)
    words = " ".join(re.findall(r"[\w']+", film.gloss.casefold()))
    named = {
        s.gloss for s in others.signs if any(f" {word.casefold()} " in f" {words} " for word in (s.gloss, *s.also))
    }
    sightings = [
        own._replace(otherwise=own.otherwise * (1 + (own.gloss in named)))
        for own in search.sightings(named | search.likeliest(LONGEST_PHRASE))
    ]
    kept: list[Sighting] = []
    for sighting in align([], sightings).extra:
        if kept and search.belongs(sighting, kept[-1:]):
            kept[-1] = max(kept[-1], sighting, key=lambda own: own.otherwise)
        else:
            kept.append(sighting)
    return [others.signs[search.index[sighting.gloss]].id for sighting in kept][:LONGEST_PHRASE]


def _graded(sighting: Sighting, search: PhraseSearch, recogniser: Recogniser, strictness: Strictness) -> PartFeedback:
    if rival := search.rival_of(sighting):
        return replaced(sighting.gloss, rival)
    grader, sign = recogniser.grader, search.index[sighting.gloss]
    comparison = Comparison.of(search.window_of(sighting), grader.forms, sign)
    limits = {c: v * _WIDER if c in _MEASURED else v + _MORE_ODDS for c, v in grader.thresholds.limits.items()}
    failed = [check for check in failed_checks(doubts_about(comparison), limits) if check not in _UNCHECKED]
    match = comparison.match._replace(whole=comparison.match.whole + EASE, stepwise=comparison.match.stepwise + EASE)
    replay = comparison.replay(comparison.attempt, recogniser.signs[sign].examples[match.example])
    if grader.thresholds.verdict(match, strictness) == Verdict.CORRECT and not failed:
        return PartFeedback(sighting.gloss, Verdict.CORRECT, replay=replay)
    hints = grader.hints(Grade(Verdict.CLOSE, comparison, failed)) or [Hint(Parameter.SIGN, Message("sign.unlike"))]
    return PartFeedback(sighting.gloss, Verdict.CLOSE, hints[0], replay=replay)
