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


def _output_checked(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command, refusing an output path that is out of reach or too long before its long work begins."""

    @wraps(command)
    def checked(**given: Any) -> Any:
        if output := given.get("output"):
            with suppress(FileNotFoundError):
                Path(output).stat()
        return command(**given)

    return checked


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(lexicon.app, name="lexicon")
for command in (check, spot, track, evaluate, train, report, bundle, doctor):
    app.command()(command)
for registered in (*app.registered_commands, *lexicon.app.registered_commands):
    registered.callback = registered.callback and _output_checked(registered.callback)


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
