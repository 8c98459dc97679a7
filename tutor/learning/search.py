"""Find signs by text, ignoring case and accents."""

from collections.abc import Sequence
from functools import lru_cache

from tutor.model.letters import without_accents
from tutor.model.lexicon import MOST_SIGNS, Sign


@lru_cache(4 * MOST_SIGNS)
def fold(text: str) -> str:
    return " ".join(without_accents(text).split())


def search(signs: Sequence[Sign], query: str) -> list[Sign]:
    """The word itself, then signs that it is another word for, words that start so or contain it, and lessons."""
    wanted = fold(query)

    def order(sign: Sign) -> tuple[bool, bool, bool, bool, str]:
        word = fold(sign.gloss)
        return word != wanted, wanted not in map(fold, sign.also), not word.startswith(wanted), wanted not in word, word

    return sorted((s for s in signs if any(wanted in fold(text) for text in (s.gloss, s.lesson, *s.also))), key=order)
