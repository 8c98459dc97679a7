"""Takes what a teacher has deleted out of the places beyond the draft: the published copy and the caches."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tutor.cache import erase
from tutor.errors import NOT_DELETED, FileError, TutorError, writing
from tutor.lexicon.damage import find_damage, without_damage
from tutor.lexicon.manifest import NewerFormatError
from tutor.lexicon.merging import with_examples
from tutor.lexicon.pack import read_whole_lexicon, write_lexicon
from tutor.model.landmarks import found
from tutor.model.lexicon import Blob, Example, Lexicon, Sign
from tutor.text import tr


def erase_from_copy(published: Path, draft: Lexicon, deleted: bool) -> None:
    """Leave in the copy only the takes, pictures and models that the draft has. Other edits wait for publishing.

    A copy that is left with nothing to teach is removed. So is one too damaged to open, if parts were `deleted`.
    """
    for stray in published.parent.glob(f"{published.stem} (*){published.suffix}"):
        stray.unlink()  # Saved under another name while the copy was locked.
    try:
        copy = read_whole_lexicon(published)
    except FileError as error:
        if isinstance(error, NewerFormatError) or isinstance(error.__cause__, PermissionError):
            raise
        if deleted:
            published.unlink(missing_ok=True)
        return
    held = {_identity(take): take for sign in draft.signs for take in sign.examples}
    current = {sign.id: sign.examples for sign in draft.signs}

    pictures = {sign.picture for sign in draft.signs}

    def rest_of(sign: Sign) -> Sign:
        sign = sign if sign.picture in pictures else replace(sign, picture=None)
        takes = [take for take in sign.examples if _identity(take) in held]
        return sign if len(takes) == len(sign.examples) else with_examples(sign, current.get(sign.id, takes))

    signs = tuple(sign for sign in map(rest_of, copy.signs) if sign.examples or sign.parts)
    rest = replace(copy, signs=signs, models={e: model for e, model in copy.models.items() if e in draft.models})
    if rest == copy:
        return
    forget(take.stored for sign in copy.signs for take in sign.examples if _identity(take) not in held)
    # Fitted state holds the deleted takes' movements. The judge fits again when it needs to.
    rest = replace(without_damage(rest, find_damage(rest)), fitted={})
    if rest.as_taught().signs:
        write_lexicon(rest, published)
    else:
        published.unlink()


def delete_copy(published: Path) -> None:
    """Delete a published copy, and what the cache holds of it."""
    with writing(tr("The lexicon"), NOT_DELETED):
        erase_from_copy(published, Lexicon("", ()), deleted=True)


def forget(parts: Iterable[Blob]) -> None:
    """Drop all cached engines, and the cached landmarks of the videos that these parts were cut from."""

    def unwanted(entry: bytes) -> bool:
        cached = _frames(Blob.of(entry))
        return not cached or not frames.isdisjoint(cached)  # What shows no hand is a fitted engine, or damaged.

    if frames := {frame for part in parts for frame in _frames(part)}:
        erase(unwanted)


def _identity(take: Example) -> tuple[Blob, Blob | None, str]:
    return take.stored, take.video, take.source


def _frames(part: Blob) -> list[int]:
    """A hash of each hand in a part, which cutting and trimming leave alone. Empty unless it holds landmarks."""
    with suppress(TutorError):
        hands = Example("", part).landmarks.hands
        return [hash(hand.tobytes()) for hand in hands[found(hands)]]
    return []
