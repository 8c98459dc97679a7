"""What the users' and the maintainers' commands share: messages, progress bars, the output option, and how they end."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bars

from tutor.errors import TutorError, file_errors
from tutor.progress import Progress, Stages

# Glosses and file names are users' text, never markup.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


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


def _reachable(path: Path | None) -> Path | None:
    """Refuses a folder that cannot be entered, or too long a name, before the long work."""
    if path:
        with suppress(FileNotFoundError):
            path.stat()
    return path


output_option = partial(typer.Option, "--output", "-o", callback=_reachable)


def run_commands(app: typer.Typer, name: str) -> None:
    """Run a command line. What the user can fix ends in a message and status 1."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A Windows pipe cannot carry every gloss.
    try:
        with file_errors():
            app(prog_name=name)
    except TutorError as error:
        err.print(str(error))
        sys.exit(1)
