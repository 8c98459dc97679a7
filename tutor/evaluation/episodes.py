"""What is evaluated: a lexicon's worth of examples, and attempts to judge against it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tutor.model.lexicon import Blob, Example, Lexicon, Sign
from tutor.model.signing import Signing
from tutor.signing.ability import FULL_ABILITY, Ability
from tutor.signing.extract import signing_of
from tutor.signing.unseen import NotSeenError

MOST_FOLDS = 5


@dataclass(frozen=True)
class Attempt:
    expected: str
    clip: Example
    differs: str = ""
    """For a near miss, the parameter in which the sign that was made differs from `expected`."""


@dataclass(frozen=True)
class Episode:
    references: Mapping[str, Sequence[Example]]
    attempts: Sequence[Attempt]
    families: Mapping[str, str] = field(default_factory=dict)
    """Glosses of one family may share a form, so accepting one for another is no false praise."""
    models: Mapping[str, Blob] = field(default_factory=dict)

    @cached_property
    def lexicon(self) -> Lexicon:
        """Leaves out what `lexicon build` would: examples that show no sign, and signs left with none."""
        usable = {gloss: tuple(filter(shows_a_sign, examples)) for gloss, examples in self.references.items()}
        signs = tuple(Sign(gloss, examples) for gloss, examples in usable.items() if examples)
        return Lexicon("evaluation", signs, models=self.models)

    @cached_property
    def places(self) -> dict[str, int]:
        return {sign.gloss: place for place, sign in enumerate(self.lexicon.signs)}

    @cached_property
    def judgeable(self) -> list[Attempt]:
        """The attempts that show a sign, at signs that the lexicon has."""
        return [a for a in self.attempts if a.expected in self.places and shows_a_sign(a.clip)]

    def signings(self, ability: Ability = FULL_ABILITY) -> list[list[Signing]]:
        """Each sign's examples, as an engine is fitted on them."""
        return [[ability.reduce(signing_of(example)) for example in sign.examples] for sign in self.lexicon.signs]

    def related(self, gloss: str, other: str) -> bool:
        return self.families.get(gloss, gloss) == self.families.get(other, other)


def shows_a_sign(example: Example) -> bool:
    try:
        return bool(signing_of(example))
    except NotSeenError:
        return False


def cross_validation(examples: Mapping[str, Sequence[Example]]) -> list[Episode]:
    """Each clip is judged once, against the other clips. A sign with one clip is only ever a reference."""
    episodes = []
    for fold in range(MOST_FOLDS):
        held = {gloss: clips[fold::MOST_FOLDS] if len(clips) > 1 else [] for gloss, clips in examples.items()}
        references = {g: [c for c in clips if not any(c is h for h in held[g])] for g, clips in examples.items()}
        attempts = [Attempt(gloss, clip) for gloss, clips in held.items() for clip in clips]
        if attempts:
            episodes.append(Episode(references, attempts))
    return episodes
