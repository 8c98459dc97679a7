"""Find signs by text, ignoring case and accents."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from tutor.model.lexicon import MOST_SIGNS, Sign

# Unicode does not count a stroke or a missing dot as an accent, but people who type do.
_PLAIN_LETTERS = str.maketrans("øłđħ\N{LATIN SMALL LETTER DOTLESS I}", "oldhi")


@lru_cache(MOST_SIGNS)
def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.translate(_PLAIN_LETTERS).split())


def search(signs: Sequence[Sign], query: str) -> list[Sign]:
    """The word itself, then words that start so, words that contain it, and signs of a lesson so named."""
    wanted = fold(query)

    def order(sign: Sign) -> tuple[bool, bool, bool, str]:
        word = fold(sign.gloss)
        return word != wanted, not word.startswith(wanted), wanted not in word, word

    return sorted((s for s in signs if wanted in fold(s.gloss) or wanted in fold(s.lesson)), key=order)
