"""The options that commands share."""

from pathlib import Path
from typing import Annotated

import typer

from tutor.engines.engine import ENGINE_NAMES
from tutor.tracking.trackers import TRACKER_NAMES

LexiconOption = Annotated[
    Path | None,
    typer.Option("--lexicon", metavar="PACK", help="A .signs file.", show_default="the starter lexicon"),
]
TrackerOption = Annotated[str, typer.Option(metavar="NAME", help=f"One of: {', '.join(TRACKER_NAMES)}.")]
EngineOption = Annotated[str, typer.Option(metavar="NAME", help=f"One of: {', '.join(ENGINE_NAMES)}.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DataOption = Annotated[Path, typer.Option(metavar="FOLDER", help="The folder that holds wlasl-hands and protocols.")]

DEFAULT_DATA = Path("..", "shared", "data")
