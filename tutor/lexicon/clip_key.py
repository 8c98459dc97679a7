"""The key under which the cache keeps a video's landmarks, so that it is tracked only once."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from tutor import tracking, video
from tutor.files import TRAINED, digest_of
from tutor.tracking.trackers import kind_of


def clip_key(digest: str, tracker: str, face: bool) -> str:
    """The key for a video's digest. A tracker's name includes the colours of calibrated gloves."""
    return hashlib.sha256(repr((digest, tracker, face, _tracker_version(kind_of(tracker)))).encode()).hexdigest()


@cache
def _tracker_version(kind: str) -> list[str]:
    """All else that decides the landmarks: the code, the tracker's own weights, and the libraries."""
    code = [path for package in (tracking, video) for path in Path(package.__path__[0]).rglob("*.py")]
    libraries = map(version, ("ai-edge-litert", "av", "mediapipe"))
    return [*map(digest_of, sorted([*code, *TRAINED.glob(f"{kind}*")])), *libraries]
