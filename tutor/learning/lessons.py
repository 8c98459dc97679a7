"""A lexicon as a list of lessons."""

from dataclasses import dataclass

from tutor.model.lexicon import Lexicon, Sign

_UNNAMED_SIZE = 20


@dataclass(frozen=True)
class Lesson:
    name: str
    """The teacher's name for it, or else its first and last word."""
    signs: tuple[Sign, ...]


def lessons_of(lexicon: Lexicon) -> list[Lesson]:
    """The teacher's lessons, then the signs that are in none, a few at a time."""
    lessons = [Lesson(name, tuple(signs)) for name, signs in lexicon.lessons.items() if name]
    loose = lexicon.lessons.get("", [])
    for start in range(0, len(loose), _UNNAMED_SIZE):
        signs = tuple(loose[start : start + _UNNAMED_SIZE])
        lessons.append(Lesson(" … ".join(dict.fromkeys([signs[0].gloss, signs[-1].gloss])), signs))
    return lessons


def signs_by_id(lexicon: Lexicon) -> dict[str, Sign]:
    """Each sign by its id, and by the ids of the signs that were joined to it."""
    former = {id_: sign for sign in lexicon.signs for id_ in sign.former_ids}
    return former | {sign.id: sign for sign in lexicon.signs}
