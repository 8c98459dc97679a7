"""Finds a lexicon's damaged parts, names them as a teacher knows them, and does without them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from tutor.errors import FileError, TutorError
from tutor.lexicon.archive import DamagedPartError
from tutor.model.lexicon import Blob, Example, Lexicon, Sign
from tutor.progress import Progress, counted, no_progress
from tutor.text import mark, tr

MOST_NAMED = 5
FROM_THE_EDITOR = mark("A lexicon from the editor")
_ID = re.compile("[0-9a-f]{32}")


class PartKind(StrEnum):
    VIDEO = mark('the video of "{owner}"')
    LANDMARKS = mark('the landmarks of "{owner}"')
    PICTURE = mark('the picture of "{owner}"')
    MODEL = mark('the model for "{owner}"')


@dataclass(frozen=True)
class Part:
    kind: PartKind
    owner: str
    """The word, or a model's engine."""
    blob: Blob
    sign: Sign | None = None
    take: Example | None = None

    def __str__(self) -> str:
        return tr(self.kind.value, owner=self.owner)


def named_parts(lexicon: Lexicon) -> Iterator[Part]:
    """Every part but the engines' fitted state, which is only a cache."""
    for sign in lexicon.signs:
        for take in sign.examples:
            yield Part(PartKind.LANDMARKS, sign.gloss, take.stored, sign, take)
            if take.video:
                yield Part(PartKind.VIDEO, sign.gloss, take.video, sign, take)
        if sign.picture:
            yield Part(PartKind.PICTURE, sign.gloss, sign.picture, sign)
    for engine, model in lexicon.models.items():
        yield Part(PartKind.MODEL, engine, model)


def part_name(lexicon: Lexicon, digest: str) -> str:
    return next((str(part) for part in named_parts(lexicon) if part.blob.digest == digest), tr("one of its parts"))


def is_editors_copy(path: Path) -> bool:
    """Whether the editor named it, by an id that means nothing to a user."""
    return bool(_ID.fullmatch(path.stem))


@contextmanager
def called(name: str) -> Iterator[None]:
    """Make errors about a file or folder that is named by an id or a digest speak of `name` instead."""
    try:
        yield
    except FileError as error:
        if ids := _ID.findall("/".join(Path(error.path).parts[-2:])):
            error.path, error.cause = name, error.cause.replace(ids[-1], name)
        raise


def find_damage(lexicon: Lexicon, progress: Progress = no_progress) -> list[Part]:
    """The damaged parts, found by reading them all. Raises FileError where the whole file cannot be read."""
    damaged = []
    for part in counted(list(named_parts(lexicon)), progress):
        try:
            _ = part.take.landmarks if part.take and part.kind == PartKind.LANDMARKS else part.blob.read()
        except TutorError as error:
            if isinstance(error, FileError) and not isinstance(error, DamagedPartError):
                raise
            damaged.append(part)
    return damaged


def listed(names: Sequence[str]) -> str:
    """The first few names, each once, and how many more there are."""
    names = list(dict.fromkeys(names))
    return ", ".join(names[:MOST_NAMED]) + (f" (+{len(names) - MOST_NAMED})" if len(names) > MOST_NAMED else "")


def without_damage(lexicon: Lexicon, damaged: Sequence[Part]) -> Lexicon:
    """The lexicon without these parts: takes lose their videos, signs their takes, and engines their models."""
    if not (lost := {part.blob for part in damaged}):
        return lexicon

    def rest_of(sign: Sign) -> Sign:
        takes = tuple(replace(t, video=None) if t.video in lost else t for t in sign.examples if t.stored not in lost)
        approved = sign.approved and takes[:1] == sign.examples[:1]
        return replace(sign, examples=takes, approved=approved, picture=None if sign.picture in lost else sign.picture)

    models = {engine: model for engine, model in lexicon.models.items() if model not in lost}
    return replace(lexicon, signs=tuple(map(rest_of, lexicon.signs)), models=models).without_gaps()
