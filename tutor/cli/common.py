"""What the commands share: options, messages and progress bars."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bars

from tutor.engines.engine import ENGINE_NAMES, Progress, Stages
from tutor.tracking.trackers import TRACKER_NAMES

# Glosses and file names are users' text, never markup.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

LexiconOption = Annotated[
    Path | None,
    typer.Option("--lexicon", metavar="PACK", help="A .signs file.", show_default="the starter lexicon"),
]
TrackerOption = Annotated[str, typer.Option(metavar="NAME", help=f"One of: {', '.join(TRACKER_NAMES)}.")]
EngineOption = Annotated[str, typer.Option(metavar="NAME", help=f"One of: {', '.join(ENGINE_NAMES)}.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DataOption = Annotated[Path, typer.Option(metavar="FOLDER", help="The folder that holds wlasl-hands and protocols.")]

DEFAULT_DATA = Path("..", "shared", "data")


@contextmanager
def progress_bars() -> Iterator[Stages]:
    """Bars on standard error, one for each stage, where that is a terminal."""
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
    )
    with Bars(
        *columns, console=err, transient=True, disable=not err.is_terminal, redirect_stdout=out.is_terminal
    ) as bars:

        def stage(name: str) -> Progress:
            task = bars.add_task(name, total=None)
            return lambda done, total: bars.update(task, completed=done, total=total, visible=done < total)

        yield stage
