"""A benchmark's table of targets."""

from collections.abc import Iterable
from typing import NamedTuple

from tutor.evaluation.markdown import table


class Row(NamedTuple):
    what: str
    target: str
    measured: str


def as_markdown(rows: Iterable[Row]) -> str:
    return table(("What", "Target", "Measured"), rows)
