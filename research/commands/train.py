"""`python -m research train` and `calibrate`. The trainers are imported late, as only they need torch."""

from pathlib import Path
from typing import Annotated

import typer

from research.calibration import calibrate as calibration
from research.datasets import train_split
from research.options import DEFAULT_DATA, DataOption, OutputOption
from research.validation import train_without_validation
from tutor.assessment.calibration import CALIBRATION_FILE
from tutor.console import out, progress_bars
from tutor.engines.embedding.encoder import ENCODER_FILE, read_encoder
from tutor.engines.weights import SUFFIX, pack_weights
from tutor.extras import require_extra
from tutor.files import replacing
from tutor.tracking.gloves.marks import MODEL_FILE
from tutor.training.job import Job, listed

app = typer.Typer(no_args_is_help=True)

_Steps = Annotated[int | None, typer.Option(min=1, help="Batches for each network.", show_default="as shipped")]
_Bfloat16 = Annotated[bool, typer.Option("--bfloat16", help="Faster where the processor has it.")]


@app.callback()
def train() -> None:
    """Train a shipped network on WLASL's train split. Run it again to go on after a stop."""
    require_extra("Training")


def calibrate(folder: Path, data: DataOption = DEFAULT_DATA) -> None:
    """Choose the thresholds, tolerances and fusion weights for the encoder in a folder, and write them beside it."""
    with progress_bars() as stages:
        chosen = calibration.calibrate(data, read_encoder(folder / ENCODER_FILE), stages("Calibrating"))
    _write(folder / CALIBRATION_FILE, f"{chosen.model_dump_json(indent=2)}\n".encode())


@app.command()
def encoder(
    output: OutputOption, data: DataOption = DEFAULT_DATA, steps: _Steps = None, bfloat16: _Bfloat16 = False
) -> None:
    """The sign encoder, which is then calibrated."""
    from research.training.encoder import Recipe, train_encoder

    recipe = Recipe(bfloat16=bfloat16, steps=steps or Recipe.steps)
    with progress_bars() as stages:
        train_encoder(train_split(data), recipe, output, stages("Training"))
    out.print(f"Wrote {output / ENCODER_FILE}.")
    calibrate(output, data)


@app.command()
def completeness(
    output: OutputOption, data: DataOption = DEFAULT_DATA, steps: _Steps = None, bfloat16: _Bfloat16 = False
) -> None:
    """The network that tells an unfinished sign."""
    from research.training.completeness import NAME, train

    with progress_bars() as stages:
        weights = train(train_without_validation(data), Job(output, steps, bfloat16, stages))
    _write(output / f"{NAME}{SUFFIX}", pack_weights(NAME, weights))


@app.command()
def mhi(
    output: OutputOption,
    data: DataOption = DEFAULT_DATA,
    steps: _Steps = None,
    bfloat16: _Bfloat16 = False,
    streams: Annotated[str, typer.Option(metavar="A,B", help="The hand streams to train.")] = "",
) -> None:
    """The mhi engine's hand streams."""
    from research.training.mhi import train

    with progress_bars() as stages:
        weights = train(train_without_validation(data), Job(output, steps, bfloat16, stages, listed(streams)))
    _write(output / f"mhi{SUFFIX}", weights)


@app.command()
def graph(
    output: OutputOption,
    data: DataOption = DEFAULT_DATA,
    steps: _Steps = None,
    bfloat16: _Bfloat16 = False,
    without: Annotated[str, typer.Option(metavar="A,B", help="Parts to leave out.")] = "",
) -> None:
    """The graph engine's network."""
    from research.training.graph import train

    with progress_bars() as stages:
        weights = train(train_without_validation(data), Job(output, steps, bfloat16, stages, without=listed(without)))
    _write(output / f"graph{SUFFIX}", weights)


@app.command()
def gloves(output: OutputOption, data: DataOption = DEFAULT_DATA, steps: _Steps = None) -> None:
    """The network that finds a hand's points from an eight-colour glove. It keeps no checkpoint."""
    from research.training.gloves import train

    _write(output / MODEL_FILE, train(train_without_validation(data), steps))


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)
    out.print(f"Wrote {path}.")
