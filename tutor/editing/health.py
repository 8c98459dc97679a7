"""Finds what would make the tutor judge a lexicon's signs badly."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from tutor.errors import TutorError
from tutor.lexicon.build import WELL_SEEN
from tutor.lexicon.damage import Part, find_damage
from tutor.lexicon.likeness import SAME_FORM, UNLIKE, cosines_of
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.progress import Progress, counted, no_progress
from tutor.signing.ability import FULL_ABILITY
from tutor.signing.extract import signing_of


class Kind(Enum):
    """The most pressing first."""

    DAMAGED = auto()
    UNUSABLE = auto()
    POORLY_SEEN = auto()
    DISAGREES = auto()
    CONFUSABLE = auto()


@dataclass(frozen=True)
class Finding:
    kind: Kind
    sign: Sign
    take: Example
    figure: float = 0.0
    """The share of frames with the hands in view, or the cosine with what it is compared to."""
    other: Sign | None = None
    other_take: Example | None = None

    @property
    def key(self) -> str:
        """The finding's name in `Lexicon.accepted`. It stays for as long as the takes do, whatever they are called."""
        return " ".join([self.kind.name, *sorted(t.stored.digest[:16] for t in (self.take, self.other_take) if t)])


def check_health(lexicon: Lexicon, progress: Progress = no_progress) -> list[Finding]:
    """The findings on taught or damaged signs, but for those that the teacher has accepted."""
    damaged = {(part.sign, part.take): None for part in find_damage(replace(lexicon, models={}), progress)}
    findings = [Finding(Kind.DAMAGED, sign, take) for sign, take in damaged if sign and take]
    unsound = {finding.sign.id for finding in findings}
    signs = [
        sign for sign in FULL_ABILITY.best_takes(lexicon.as_taught()).signs if sign.id not in unsound and not sign.parts
    ]
    usable = []
    for sign in counted(signs, progress):
        own = list(_badly_seen(sign))
        if all(finding.kind != Kind.UNUSABLE for finding in own):
            usable += [sign] * (sign.gloss not in lexicon.letters)  # The encoder of words takes most letters for one.
            own += _disagreeing(sign)
        findings += own
    findings += sorted(_confusable(usable), key=lambda finding: (not finding.sign.video, -finding.figure))
    return sorted((f for f in findings if f.key not in lexicon.accepted), key=lambda finding: finding.kind.value)


def damaged_models(lexicon: Lexicon) -> list[Part]:
    return find_damage(replace(lexicon, signs=()))


def _badly_seen(sign: Sign) -> Iterator[Finding]:
    for take in sign.examples:
        try:
            if signing_of(take).seen_share < WELL_SEEN:
                yield Finding(Kind.POORLY_SEEN, sign, take, signing_of(take).seen_share)
        except TutorError:
            yield Finding(Kind.UNUSABLE, sign, take)


def _disagreeing(sign: Sign) -> Iterator[Finding]:
    """Filmed takes that are like no other of the same variant. Of two such takes, the later one is named."""
    takes = sign.examples
    if len(takes) < 2 or all(take.is_computed for take in takes):
        return
    cosines = cosines_of([signing_of(take) for take in takes])
    for place, take in enumerate(takes):
        peers = [other for other in range(len(takes)) if other != place and takes[other].variant == take.variant]
        spoken_for = len(peers) == 1 and peers[0] > place and not takes[peers[0]].is_computed
        if peers and not take.is_computed and not spoken_for and cosines[place, peers].max() < UNLIKE:
            yield Finding(Kind.DISAGREES, sign, take, float(cosines[place, peers].max()), sign, takes[peers[0]])


def _confusable(signs: list[Sign]) -> Iterator[Finding]:
    """Each sign with the nearest one that the judge takes for the same form."""
    from tutor.engines.embedding.engine import EmbeddingEngine

    if len(signs) < 2:
        return
    engine = EmbeddingEngine()
    matcher = engine.load(engine.fit([[signing_of(take) for take in sign.examples] for sign in signs]))
    pairs = {}
    for place in range(len(signs)):
        resemblance = matcher.resemblance(place)
        resemblance[place] = -1
        nearest = int(resemblance.argmax())
        if resemblance[nearest] >= SAME_FORM:
            pairs[min(place, nearest), max(place, nearest)] = float(resemblance[nearest])
    for (first, second), cosine in pairs.items():
        one, other = signs[first], signs[second]
        matches = {take: matcher.match(signing_of(take), second) for take in one.examples}
        take = max(matches, key=lambda take: matches[take].whole)
        yield Finding(Kind.CONFUSABLE, one, take, cosine, other, other.examples[matches[take].example])
