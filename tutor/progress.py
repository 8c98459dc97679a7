"""Reports of how far slow work has come."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Told how many of how many steps are done."""
Stages = Callable[[str], Progress]
"""Given a stage's name, the `Progress` to report it to."""


def no_progress(done: int, total: int) -> None:
    """The `Progress` of work that nobody is waiting for."""
