"""`python -m research train` and `calibrate`."""

from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

import typer

from research.asl_lex import read_codings
from research.calibration import calibrate as calibration
from research.datasets import train_split
from research.options import DEFAULT_DATA, DataOption, OutputOption
from research.validation import train_without_validation
from tutor.assessment.calibration import CALIBRATION_FILE
from tutor.console import out, progress_bars
from tutor.engines.embedding.encoder import ENCODER_FILE, read_encoder
from tutor.engines.weights import SUFFIX
from tutor.extras import require_extra
from tutor.files import write_file
from tutor.training.job import Job, listed


def train(
    network: Literal["encoder", "completeness", "handshape", "mhi", "graph", "gloves"],
    output: OutputOption,
    data: DataOption = DEFAULT_DATA,
    steps: Annotated[int | None, typer.Option(min=1, help="Batches for each network.")] = None,
    bfloat16: Annotated[bool, typer.Option("--bfloat16", help="Faster where the processor has it.")] = False,
    streams: Annotated[str, typer.Option(metavar="A,B", help="mhi: the hand streams to train.")] = "",
    without: Annotated[str, typer.Option(metavar="A,B", help="graph: parts to leave out.")] = "",
    start: Annotated[Path | None, typer.Option(metavar="FILE", help="encoder: weights to go on from.")] = None,
    held_out: Annotated[str, typer.Option(metavar="A,B", help="handshape: sources of letters to keep back.")] = "",
) -> None:
    """Train a shipped network on WLASL, into a folder. The encoder is then calibrated."""
    require_extra("Training")
    # The encoder keeps the validation clips from some of its members only.
    clips = train_split(data) if network in ("encoder", "handshape") else train_without_validation(data)
    with progress_bars() as stages:
        job = Job(output, steps, bfloat16, stages, listed(streams), without=listed(without))
        extra: dict[str, object] = {"codings": read_codings(data), "start": start} if network == "encoder" else {}
        extra |= {"data": data, "held_out": listed(held_out)} if network == "handshape" else {}
        weights = import_module(f"research.training.{network}").train(clips, job.checked_for(network), **extra)
    _write(output / f"{network}{SUFFIX}", weights)
    if network == "encoder":
        calibrate(output, data)


def calibrate(folder: Path, data: DataOption = DEFAULT_DATA) -> None:
    """Choose the thresholds, tolerances and fusion weights for the encoder in a folder, and write them beside it."""
    with progress_bars() as stages:
        chosen = calibration.calibrate(data, read_encoder(folder / ENCODER_FILE), stages("Calibrating"))
    _write(folder / CALIBRATION_FILE, f"{chosen.model_dump_json(indent=2)}\n".encode())


def _write(path: Path, content: bytes) -> None:
    write_file(path, content)
    out.print(f"Wrote {path}.")
