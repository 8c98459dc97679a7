"""The options that the maintainers' commands and the benchmarks share."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tutor.engines.engine import ENGINE_NAMES
from tutor.tracking.trackers import TRACKER_NAMES

DEFAULT_DATA = Path("..", "shared", "data")


def _reachable(path: Path | None) -> Path | None:
    """Refuses a folder that cannot be entered, or too long a name, before the long work."""
    if path:
        with suppress(FileNotFoundError):
            path.stat()
    return path


DataOption = Annotated[Path, typer.Option(metavar="FOLDER", help="The folder that holds wlasl-hands and protocols.")]
TrackedOption = Annotated[Path | None, typer.Option(metavar="FOLDER", help="The protocol videos' .pose files.")]
OutputOption = Annotated[Path, typer.Option("--output", "-o", help="Where to write.", callback=_reachable)]
TrackerOption = Annotated[str, typer.Option(metavar="NAME", help=f"One of: {', '.join(TRACKER_NAMES)}.")]
EngineOption = Annotated[str, typer.Option(metavar="NAME", help=f"One of: {', '.join(ENGINE_NAMES)}.")]
