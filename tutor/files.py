"""Where shipped data lives, and how files are written safely."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from tutor.errors import FileError

_PACKAGE = Path(__file__).parent
# A wheel carries the data folders inside the package; a checkout has them beside it.
_SHIPPED = _PACKAGE.parent if (_PACKAGE.parent / "pyproject.toml").is_file() else _PACKAGE / "shipped"

ASSETS = _SHIPPED / "assets"
TRAINED = _SHIPPED / "trained"
STARTER_LEXICON = _SHIPPED / "lexicon" / "starter.signs"


def cache_folder() -> Path:
    """For what can be computed again."""
    return Path(os.environ.get("SIGN_TUTOR_CACHE") or platformdirs.user_cache_dir("sign-tutor", appauthor=False))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` only once it is whole and on disk."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise FileError(path, f"could not be written ({error.strerror})") from error
    finally:
        with suppress(OSError):
            partial.unlink()
