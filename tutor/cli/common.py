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
TRACKER_HELP = f"One of: {', '.join(TRACKER_NAMES)}. skin is experimental: 22% top-1, against the default's 90%."
_ENGINE_HELP = (
    f"One of: {', '.join(ENGINE_NAMES)}. Two are experimental: keypoints has 65% top-1 against the default's 90%, "
    "and detr 52% against 100% on nine words."
)
TrackerOption = Annotated[str, typer.Option(metavar="NAME", help=TRACKER_HELP)]
EngineOption = Annotated[str, typer.Option(metavar="NAME", help=_ENGINE_HELP)]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
