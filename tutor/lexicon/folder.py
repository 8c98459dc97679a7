"""Finds a teacher's clips in a folder, and the word that each one shows."""

import re
from dataclasses import dataclass
from pathlib import Path

from tutor.errors import FileError
from tutor.lexicon.lexicon import tidy_gloss
from tutor.tracking.clips import CLIP_SUFFIXES


@dataclass(frozen=True)
class Take:
    path: Path
    name: str
    """Its path within the folder."""
    gloss: str
    lesson: str = ""

    @classmethod
    def at(cls, path: Path, folder: Path) -> "Take":
        parts = [readable(part) for part in path.relative_to(folder).parts]
        *lesson, word = parts[:-1] or [readable(path.stem)]
        return cls(path, "/".join(parts), tidy_gloss(word) or "?", tidy_gloss("".join(lesson)))


def find_takes(folder: Path) -> list[Take]:
    """Clips at `word.mp4`, `word/*.mp4` and `lesson/word/*.mp4`. Other and hidden files are passed over."""
    if not folder.is_dir():
        raise FileError(folder, "is not a folder")
    paths = (path for depth in ("*", "*/*", "*/*/*") for path in folder.glob(depth))
    takes = [Take.at(path, folder) for path in paths if is_clip(path.relative_to(folder).parts) and not path.is_dir()]
    if not takes:
        raise FileError(folder, "holds no videos or .pose files. Name them word.mp4, or word/anything.mp4")
    return sorted(takes, key=lambda take: [*map(_counting_order, (take.lesson, take.gloss, take.name)), take.name])


def is_clip(parts: tuple[str, ...]) -> bool:
    """Whether a relative path names a clip."""
    return not is_litter(parts) and Path(parts[-1]).suffix.lower() in CLIP_SUFFIXES


def is_litter(parts: tuple[str, ...]) -> bool:
    """Hidden files, the shadows that macOS leaves beside files, and Office's locks."""
    return any(part.startswith((".", "~$")) or part == "__MACOSX" for part in parts)


def readable(name: str) -> str:
    """A file's name can hold bytes that are no text, and those could not be saved."""
    return name.encode(errors="replace").decode()


def _counting_order(text: str) -> str:
    """So that 2 comes before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold())
