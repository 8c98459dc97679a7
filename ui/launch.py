"""The `sign-tutor` program: the command line, with the window as its default command."""

import os

# Set before numpy loads. The matrices are small, and idle BLAS threads would spin on the tracker's core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from tutor.cli.app import app, run
from tutor.cli.common import TRACKER_HELP, EngineOption, LexiconOption
from tutor.engines.engine import ALL, members_of
from tutor.errors import TutorError
from tutor.text import tr
from tutor.tracking.trackers import check_tracker_name

CameraOption = Annotated[
    str | None,
    typer.Option(metavar="NUMBER_OR_VIDEO", help="A camera's number, or a video to play in its place."),
]
TrackerOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help=TRACKER_HELP, show_default="as chosen in the window"),
]


@app.callback(invoke_without_command=True)
def window(
    context: typer.Context,
    lexicon: LexiconOption = None,
    camera: CameraOption = None,
    tracker: TrackerOption = None,
    engine: EngineOption = ALL,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A sign-language tutor. With no command, it opens its window."""
    if show_version:
        print(version("sign-tutor"))
        raise typer.Exit
    if context.invoked_subcommand:
        if (lexicon, camera, tracker, engine) != (None, None, None, ALL):
            name = context.invoked_subcommand
            raise TutorError(tr("Put the options after the command: sign-tutor {name} --option ...", name=name))
        return
    _open(lexicon, camera, tracker, engine, as_kiosk=False)


@app.command()
def kiosk(
    lexicon: LexiconOption = None,
    camera: CameraOption = None,
    tracker: TrackerOption = None,
    engine: EngineOption = ALL,
) -> None:
    """Run full screen for a class. The first time, it leads the teacher through the set-up."""
    _open(lexicon, camera, tracker, engine, as_kiosk=True)


def _open(lexicon: Path | None, camera: str | None, tracker: str | None, engine: str, as_kiosk: bool) -> None:
    if tracker is not None:
        check_tracker_name(tracker)
    members_of(engine)
    from ui.app import run_window

    raise typer.Exit(run_window(lexicon, camera, tracker, engine, as_kiosk))


main = run
