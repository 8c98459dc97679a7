"""Each video's landmarks, kept by the video's content so that it is tracked only once."""

import hashlib
from contextlib import suppress
from pathlib import Path

from tutor.errors import FileError
from tutor.files import cache_folder, replacing

LARGEST_CACHE = 500 << 20


def recall(key: str) -> bytes | None:
    with suppress(OSError):
        entry = (_folder() / key).read_bytes()
        if hashlib.sha256(entry[32:]).digest() == entry[:32]:
            return entry[32:]
    return None


def remember(key: str, data: bytes) -> None:
    """A full disk only costs the next import some time."""
    with suppress(FileError), replacing(_folder() / key) as file:
        file.write(hashlib.sha256(data).digest() + data)


def prune() -> None:
    """Drop the oldest entries that are over the limit."""
    with suppress(OSError):
        size = 0
        for status, path in sorted(((p.stat(), p) for p in _folder().iterdir()), key=lambda e: -e[0].st_mtime):
            size += status.st_size
            if size > LARGEST_CACHE:
                path.unlink()


def _folder() -> Path:
    return cache_folder() / "clips"
