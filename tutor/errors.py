"""The errors that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tutor.text import tr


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
    cause = tr("could not be read ({cause})", cause=error.strerror)
    return FileError(path, tr("does not exist") if isinstance(error, FileNotFoundError) else cause)


def unwritable(path: Path | str, error: OSError) -> FileError:
    return FileError(path, tr("could not be written ({cause})", cause=error.strerror))


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    """Turns any OSError into a FileError that says that `path` could not be read."""
    try:
        yield
    except OSError as error:
        raise unreadable(path, error) from error


@contextmanager
def file_errors() -> Iterator[None]:
    """Turns the system's refusal of a path into a FileError. Even `Path.exists` raises one. Also a decorator."""
    try:
        yield
    except OSError as error:
        if error.filename is None:
            raise
        raise FileError(error.filename, tr("could not be used ({cause})", cause=error.strerror)) from error
