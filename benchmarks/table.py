"""A benchmark's table of targets."""

from collections.abc import Iterable
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    target: str
    measured: str


def as_markdown(rows: Iterable[Row]) -> str:
    lines = [("What", "Target", "Measured"), ("---",) * 3, *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
