"""Reports of how far slow work has come."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Told how many of how many steps are done."""
Stages = Callable[[str], Progress]
"""Given a stage's name, the `Progress` to report it to."""


def no_progress(done: int, total: int) -> None:
    """The `Progress` of work that nobody is waiting for."""


def counted(items: Collection[T], progress: Progress) -> Iterator[T]:
    """The items, each reported as a step once the loop has dealt with it."""
    for done, item in enumerate(items, 1):
        yield item
        progress(done, len(items))
