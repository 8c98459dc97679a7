"""Which names are letters, and how a word is spelt with an alphabet's letters."""

import unicodedata
from collections.abc import Collection, Sequence

from tutor.errors import TutorError
from tutor.text import tr

SPELT = "fs-"
"""Starts the gloss of a spelt word, as in "fs-SAM". Alone, it stands for the learner's own name."""
LONGEST_SPELLING = 40
SLOWEST, USUAL_SPEED, FASTEST = 0.5, 1.0, 5.0
"""Of the figure's spelling, in letters a second."""
_FEWEST_LETTERS, _PLAINLY_AN_ALPHABET = 3, 10
_PLAIN_LETTERS = str.maketrans("øłđħ\N{LATIN SMALL LETTER DOTLESS I}", "oldhi")
"""Unicode does not count a stroke or a missing dot as an accent, but people who type do."""


def is_letter(gloss: str) -> bool:
    """Whether it is one letter of any script. A Chinese character is a word."""
    return len(gloss) == 1 and " LETTER " in unicodedata.name(gloss, "")


def looks_like_an_alphabet(glosses: Sequence[str]) -> bool:
    """Of a lesson. A few words of one letter, such as "I" and "a", make none."""
    count = sum(map(is_letter, glosses))
    return count >= _PLAINLY_AN_ALPHABET or count >= max(_FEWEST_LETTERS, len(glosses) / 2)


def without_accents(text: str) -> str:
    """In lower case."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_PLAIN_LETTERS)


def spell(word: str, alphabet: Collection[str]) -> list[str]:
    """The word's letters, with "CH" where the alphabet has it, and no accent that it lacks. Raises TutorError."""
    known = {name.lower(): name for name in alphabet}
    longest = max(map(len, known), default=1)
    letters: list[str] = []
    rest = unicodedata.normalize("NFC", word).lower()
    while rest and len(letters) <= LONGEST_SPELLING:
        if found := next((rest[:size] for size in range(longest, 0, -1) if rest[:size] in known), ""):
            letters.append(known[found])
        elif rest[0].isalnum():
            if (plain := without_accents(rest[0])) == rest[0] or not all(own in known for own in plain):
                raise TutorError(
                    tr(
                        'The alphabet has no "{letter}", so "{word}" cannot be spelt.',
                        letter=rest[0].upper(),
                        word=word,
                    )
                )
            letters += [known[own] for own in plain]
        rest = rest[len(found) or 1 :]
    if not 0 < len(letters) <= LONGEST_SPELLING:
        raise TutorError(tr("A spelt word has from 1 to {most} letters.", most=LONGEST_SPELLING))
    return letters
