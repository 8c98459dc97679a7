"""The commands that need no window. Each imports its heavy parts when it runs, so that all start quickly."""

import io
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import typer

from tutor.cli import lexicon
from tutor.cli.bundle import bundle
from tutor.cli.check import check
from tutor.cli.doctor import doctor
from tutor.cli.evaluate import evaluate
from tutor.cli.report import report
from tutor.cli.spot import spot
from tutor.cli.track import track
from tutor.cli.train import train
from tutor.console import err
from tutor.errors import TutorError, file_errors

_USED_LATE = ("output", "data", "tracked")


def _paths_first(command: Callable[..., Any]) -> Callable[..., Any]:
    """So that a folder that cannot be entered, or too long a name, is refused before the long work."""

    @wraps(command)
    def checked(**given: Any) -> Any:
        for path in filter(None, map(given.get, _USED_LATE)):
            with suppress(FileNotFoundError):
                Path(path).stat()
        return command(**given)

    return checked


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(lexicon.app, name="lexicon")
for command in (check, spot, track, evaluate, train, report, bundle, doctor):
    app.command()(command)
for registered in (*app.registered_commands, *lexicon.app.registered_commands):
    registered.callback = registered.callback and _paths_first(registered.callback)


def run() -> None:
    """Run the command line. What the user can fix ends in a message and status 1."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A Windows pipe cannot carry every gloss.
    try:
        with file_errors():
            app(prog_name="sign-tutor")
    except TutorError as error:
        err.print(str(error))
        sys.exit(1)
