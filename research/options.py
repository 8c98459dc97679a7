"""The options that the maintainers' commands and the benchmarks share."""

from pathlib import Path
from typing import Annotated

import typer

from tutor.console import output_option
from tutor.engines.engine import ENGINE_NAMES
from tutor.tracking.trackers import TRACKER_NAMES

DEFAULT_DATA = Path("..", "shared", "data")


DataOption = Annotated[Path, typer.Option(metavar="FOLDER", help="The folder that holds wlasl-hands and protocols.")]
TrackedOption = Annotated[Path | None, typer.Option(metavar="FOLDER", help="The protocol videos' .pose files.")]
OutputOption = Annotated[Path, output_option(help="Where to write.")]
TrackerOption = Annotated[str, typer.Option(metavar="NAME", help=f"One of: {', '.join(TRACKER_NAMES)}.")]
EngineOption = Annotated[str, typer.Option(metavar="NAME", help=f"One of: {', '.join(ENGINE_NAMES)}.")]
