"""Finds a teacher's clips in a folder, and the word that each one shows."""

from dataclasses import dataclass
from pathlib import Path

from tutor.errors import FileError
from tutor.lexicon.lexicon import tidy_gloss
from tutor.tracking.clips import CLIP_SUFFIXES


@dataclass(frozen=True)
class Take:
    path: Path
    gloss: str
    lesson: str = ""


def find_takes(folder: Path) -> list[Take]:
    """Clips at `word.mp4`, `word/*.mp4` and `lesson/word/*.mp4`. Other and hidden files are passed over."""
    if not folder.is_dir():
        raise FileError(folder, "is not a folder")
    takes = []
    for path in sorted(path for depth in ("*", "*/*", "*/*/*") for path in folder.glob(depth)):
        parts = path.relative_to(folder).parts
        if is_clip(parts) and not path.is_dir():
            *lesson, word = parts[:-1] or [path.stem]
            takes.append(Take(path, tidy_gloss(word), tidy_gloss("".join(lesson))))
    if not takes:
        raise FileError(folder, "holds no videos or .pose files. Name them word.mp4, or word/anything.mp4")
    return takes


def is_clip(parts: tuple[str, ...]) -> bool:
    """Whether a relative path names a clip, and not one of the shadows that macOS leaves beside files."""
    hidden = any(part.startswith(".") or part == "__MACOSX" for part in parts)
    return not hidden and Path(parts[-1]).suffix.lower() in CLIP_SUFFIXES
