"""The errors that users are meant to read."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from tutor.text import mark, tr

_NOT_WRITTEN, NOT_DELETED = mark("could not be written ({cause})"), mark("could not be deleted ({cause})")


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


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    """Turns any OSError into a FileError that says that `path` could not be read."""
    try:
        yield
    except OSError as error:
        raise unreadable(path, error) from error


@contextmanager
def writing(path: Path | str, failure: str = _NOT_WRITTEN) -> Iterator[None]:
    """The same where `path` is written or, given another `failure`, changed in another way."""
    try:
        yield
    except OSError as error:
        raise FileError(path, tr(failure, cause=error.strerror)) from error


@contextmanager
def file_errors() -> Iterator[None]:
    """Turns the system's refusal of a path into a FileError. Even `Path.exists` raises one. Also a decorator."""
    try:
        yield
    except OSError as error:
        if error.filename is None:
            raise
        raise FileError(error.filename, tr("could not be used ({cause})", cause=error.strerror)) from error


def check_choice(name: str, choices: Collection[str], refusal: str) -> None:
    """Raises TutorError for a name that is not among the choices. `refusal` has {name} and {names}."""
    if name not in choices:
        raise TutorError(tr(refusal, name=name, names=", ".join(choices)))


def explain(error: Exception) -> str:
    """What to show for an error on a thread, where it would otherwise go unseen."""
    if not isinstance(error, TutorError):
        logging.getLogger(__name__).error("Work in the background failed", exc_info=error)
    return str(error) or type(error).__name__
