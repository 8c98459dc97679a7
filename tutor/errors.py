"""The errors that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class TutorError(Exception):
    """A problem that the user can fix. Interfaces show its message and no traceback."""


class FileError(TutorError):
    """A file that cannot be used, with the cause in plain words."""

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"


def unreadable(path: Path | str, error: OSError) -> FileError:
    missing = isinstance(error, FileNotFoundError)
    return FileError(path, "does not exist" if missing else f"could not be read ({error.strerror})")


def unwritable(path: Path | str, error: OSError) -> FileError:
    return FileError(path, f"could not be written ({error.strerror})")


@contextmanager
def file_errors() -> Iterator[None]:
    """Turns the system's refusal of a path into a FileError. Even `Path.exists` raises one. Also a decorator."""
    try:
        yield
    except OSError as error:
        if error.filename is None:
            raise
        raise FileError(error.filename, f"could not be used ({error.strerror})") from error
