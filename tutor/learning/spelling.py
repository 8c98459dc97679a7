"""What there is to spell, and how fast the figure spells it."""

from collections.abc import Iterable
from contextlib import suppress
from difflib import SequenceMatcher

from tutor.errors import TutorError
from tutor.model.feedback import PartFeedback, Verdict
from tutor.model.letters import FASTEST, SLOWEST, SPELT, spell
from tutor.model.lexicon import Lexicon, Sign

OWN_NAME = Sign(f"{SPELT}(own name)", (), id=SPELT, parts=(SPELT,))
"""It is recorded so, and not as the name, which is nobody else's to read in a report."""
_FASTER, _SLOWER = 0.2, 0.1
_SHORTEST, _LONGEST = 3, 7


def can_be_spelt(word: str, lexicon: Lexicon) -> bool:
    with suppress(TutorError):
        return bool(lexicon.letters and spell(word, lexicon.letters))
    return False


def spelt_words(signs: Iterable[Sign], lexicon: Lexicon) -> list[Sign]:
    """The spellings of those that are single words of a handy length."""
    words = (sign.gloss for sign in signs if not sign.parts and _SHORTEST <= len(sign.gloss) <= _LONGEST)
    return [Sign.spelling(word) for word in words if word.isalpha() and can_be_spelt(word, lexicon)]


def next_speed(speed: float, was_read: bool) -> float:
    return min(max(round(speed + (_FASTER if was_read else -_SLOWER), 1), SLOWEST), FASTEST)


def letters_read(word: Sign, typed: str, lexicon: Lexicon) -> tuple[list[PartFeedback], bool]:
    """Which of a spelt word's letters are in what was typed, and whether that is the word. Case and spaces are free."""
    letters = [sign.gloss for sign in lexicon.signs_in(word)]
    given = spell(typed, lexicon.letters) if can_be_spelt(typed, lexicon) else list(typed.upper())
    read = {
        start + n for start, _, size in SequenceMatcher(None, letters, given).get_matching_blocks() for n in range(size)
    }
    parts = [PartFeedback(letter, Verdict.CORRECT if n in read else Verdict.WRONG) for n, letter in enumerate(letters)]
    return parts, given == letters
