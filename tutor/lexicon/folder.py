"""Finds a teacher's clips in a folder, and all else that is there."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from tutor.errors import FileError, reading, unreadable
from tutor.model.lexicon import tidy_gloss
from tutor.text import mark, tr
from tutor.tracking.clips import CLIP_SUFFIXES, POSE_SUFFIX

DECK_SUFFIXES = frozenset({".apkg", ".colpkg"})
DEEPEST = 50
"""Python makes and deletes folders by recursion, which a thousand levels exhaust."""
TOO_DEEP = mark("lies over {most} folders deep. Move it up")
_SYSTEM_NAMES = frozenset({"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "system volume information"})


@dataclass(frozen=True)
class Take:
    path: Path
    name: str
    """Its path within the folder."""
    gloss: str
    """Its folder's name, or its own where it has none, until `layout` has told words from lessons."""
    lesson: str = ""

    @classmethod
    def at(cls, path: Path, folder: Path) -> "Take":
        name = readable(path.relative_to(folder).as_posix())
        return cls(path, name, next(reversed(folders_of(name)), word_of(name)))


@dataclass(frozen=True)
class FolderContents:
    takes: list[Take] = field(default_factory=list)
    unread: list[FileError] = field(default_factory=list)
    """The folders within it that could not be looked into."""
    others: list[Path] = field(default_factory=list)
    """Files that are neither clips nor litter."""

    def __iter__(self) -> Iterator[Take]:
        return iter(self.takes)


def find_takes(folder: Path) -> FolderContents:
    """A folder's contents. Raises FileError where it holds no takes."""
    contents = scan_folder(folder)
    if not contents.takes:
        cause = tr("holds no videos or .pose files. Name them word.mp4, or word/anything.mp4")
        raise FileError(folder, "\n".join([cause, *map(str, contents.unread)]))
    return contents


def scan_folder(folder: Path) -> FolderContents:
    """Everything in it and below it. Links are followed, unless they lead back up."""
    contents = FolderContents()

    def scan(here: Path, above: tuple[str, ...]) -> None:
        if (real := os.path.realpath(here)) in above:
            return
        for path in sorted(path for path in here.iterdir() if not is_litter((path.name,))):
            try:
                if not path.is_dir():
                    if is_clip((path.name,)):
                        contents.takes.append(Take.at(path, folder))
                    elif path.exists():
                        contents.others.append(path)
                    else:
                        contents.unread.append(FileError(path, tr("is a link to something that is not there")))
                elif len(above) < DEEPEST:
                    scan(path, (*above, real))
                else:
                    contents.unread.append(FileError(path, tr(TOO_DEEP, most=DEEPEST)))
            except OSError as error:
                contents.unread.append(unreadable(path, error))

    with reading(folder):
        if not folder.is_dir():
            raise FileError(folder, tr("is not a folder"))
        scan(folder, ())
    contents.takes.sort(key=lambda take: (counting_order(*folders_of(take.name)), counting_order(take.name), take.name))
    return contents


def word_of(name: str) -> str:
    """The word that a clip's own name spells. `track` writes `book.webm.pose` where there is a `book.mp4` too."""
    path = PurePosixPath(name)
    inner = PurePosixPath(path.stem)
    has_two_endings = path.suffix.lower() == POSE_SUFFIX and inner.suffix.lower() in CLIP_SUFFIXES
    return tidy_gloss(inner.stem if has_two_endings else path.stem) or "?"


def folders_of(name: str) -> list[str]:
    """The folders in a take's name, as words."""
    return [tidy_gloss(part) or "?" for part in name.split("/")[:-1]]


def is_clip(parts: tuple[str, ...]) -> bool:
    """Whether a relative path names a clip."""
    return not is_litter(parts) and Path(parts[-1]).suffix.lower() in CLIP_SUFFIXES


def is_deck(path: Path) -> bool:
    return path.suffix.lower() in DECK_SUFFIXES and not path.is_dir()


def is_litter(parts: tuple[str, ...]) -> bool:
    """Hidden files, what macOS and Windows leave beside files, and Office's locks."""
    return any(part.startswith((".", "~$")) or part.lower() in _SYSTEM_NAMES for part in parts)


def readable(name: str) -> str:
    """A file's name as text that can be saved. Bytes that the system could not decode are read as UTF-8, or as "?"."""
    with suppress(UnicodeError):
        return name.encode(errors="surrogateescape").decode()
    return name.encode(errors="replace").decode()


def counting_order(*texts: str) -> list[str]:
    """A key by which 2 comes before 10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold()) for text in texts]
