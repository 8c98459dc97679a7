"""Each video's landmarks, kept by the video's content so that it is tracked only once."""

import hashlib
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from tutor import tracking, video
from tutor.errors import FileError
from tutor.files import TRAINED, cache_folder, digest_of, replacing
from tutor.tracking.trackers import kind_of

LARGEST_CACHE = 500 << 20


def key_of(digest: str, tracker: str, face: bool) -> str:
    """For a video's digest. A tracker's name includes the colours of calibrated gloves."""
    return hashlib.sha256(repr((digest, tracker, face, _makings(kind_of(tracker)))).encode()).hexdigest()


@cache
def _makings(kind: str) -> list[str]:
    """All else that decides the landmarks: the code, the tracker's own weights, and the libraries."""
    code = [path for package in (tracking, video) for path in Path(package.__path__[0]).rglob("*.py")]
    libraries = map(version, ("ai-edge-litert", "av", "mediapipe"))
    return [*map(digest_of, sorted([*code, *TRAINED.glob(f"{kind}*")])), *libraries]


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
    """Drop the oldest entries that are over the limit. One from the future is as stale as one from the past."""
    with suppress(OSError):
        size, now = 0, time.time()
        for status, path in sorted(
            ((p.stat(), p) for p in _folder().iterdir()), key=lambda e: abs(now - e[0].st_mtime)
        ):
            size += status.st_size
            if size > LARGEST_CACHE:
                path.unlink()


def _folder() -> Path:
    return cache_folder() / "clips"
