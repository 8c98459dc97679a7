"""A lexicon as a list of lessons."""

from dataclasses import dataclass

from tutor.learning.spelling import OWN_NAME, spelt_words
from tutor.model.lexicon import Lexicon, Sign
from tutor.text import tr

_UNNAMED_SIZE, _SPELT_WORDS = 20, 9


@dataclass(frozen=True)
class Lesson:
    name: str
    """The teacher's name for it, or else its first and last word."""
    signs: tuple[Sign, ...]


def lessons_of(lexicon: Lexicon) -> list[Lesson]:
    """The teacher's lessons, then the signs that are in none, a few at a time. Spelling follows the alphabet."""
    lessons = [Lesson(name, tuple(signs)) for name, signs in lexicon.lessons.items() if name]
    loose = lexicon.lessons.get("", [])
    for start in range(0, len(loose), _UNNAMED_SIZE):
        signs = tuple(loose[start : start + _UNNAMED_SIZE])
        lessons.append(Lesson(" … ".join(dict.fromkeys([signs[0].gloss, signs[-1].gloss])), signs))
    if not lexicon.letters:
        return lessons
    after = max(place for place, own in enumerate(lessons, 1) if any(s.gloss in lexicon.letters for s in own.signs))
    words = spelt_words((sign for lesson in lessons[: after + 2] for sign in lesson.signs), lexicon)
    name = tr("Fingerspelling") + " (2)" * (tr("Fingerspelling") in lexicon.lessons)
    spelling = Lesson(name, (OWN_NAME, *sorted(words, key=lambda word: len(word.gloss))[:_SPELT_WORDS]))
    return [*lessons[:after], spelling, *lessons[after:]]
