"""`sign-tutor train`."""

import importlib.util
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tutor.cli.common import DEFAULT_DATA, DataOption, out, progress_bars
from tutor.errors import TutorError
from tutor.files import replacing


def train(
    engine: Annotated[str, typer.Option(metavar="NAME", help="The engine to train: embedding.")] = "embedding",
    data: DataOption = DEFAULT_DATA,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="For the checkpoint, weights and calibration.")
    ] = Path("runs", "embedding"),
    steps: Annotated[
        int | None, typer.Option(min=1, help="Batches for each network.", show_default="as shipped")
    ] = None,
    bfloat16: Annotated[bool, typer.Option("--bfloat16", help="Faster where the processor has it.")] = False,
    calibrate_only: Annotated[bool, typer.Option("--calibrate-only", help="Keep the folder's weights.")] = False,
) -> None:
    """Train the sign encoder, then calibrate the verdict. Run it again to go on after a stop."""
    from tutor.assessment.calibration import CALIBRATION_FILE
    from tutor.engines.embedding.encoder import ENCODER_FILE, read_encoder
    from tutor.evaluation.calibrate import calibrate
    from tutor.evaluation.datasets import read_clips

    if engine != "embedding":
        raise TutorError(
            f"Only the embedding engine is trained, not '{engine}'. The ensemble is fitted by lexicon build."
        )
    with progress_bars() as stages:
        if not calibrate_only:
            if not importlib.util.find_spec("torch"):
                raise TutorError('Training needs PyTorch. In the project\'s folder, run: pip install ".[train]"')
            from tutor.training.encoder import Recipe, train_encoder

            clips = [clip for clip in read_clips(data / "wlasl-hands").values() if clip.split == "train"]
            recipe = replace(Recipe(), bfloat16=bfloat16, steps=steps or Recipe.steps)
            train_encoder(clips, recipe, output, stages("Training"))
        calibration = calibrate(data, read_encoder(output / ENCODER_FILE), stages("Calibrating"))
    with replacing(output / CALIBRATION_FILE) as file:
        file.write(f"{calibration.model_dump_json(indent=2)}\n".encode())
    out.print(f"{ENCODER_FILE} and {CALIBRATION_FILE} are in {output}.")
