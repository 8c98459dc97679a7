"""`sign-tutor train`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tutor.cli.common import DEFAULT_DATA, DataOption, TrackerOption
from tutor.console import err, out, progress_bars
from tutor.engines.engine import TRAINABLE
from tutor.errors import TutorError
from tutor.extras import require_extra
from tutor.files import replacing
from tutor.progress import Stages
from tutor.tracking.trackers import DEFAULT_TRACKER

if TYPE_CHECKING:
    from tutor.model.lexicon import Lexicon

_ENCODER = "embedding"
_OPTIONS = {
    _ENCODER: {"--calibrate-only"},
    "mhi": {"--lexicon", "--videos", "--streams"},
    "graph": {"--lexicon", "--videos", "--without"},
    "detr": {"--lexicon", "--videos", "--backbone"},
}


def train(
    engine: Annotated[str, typer.Option(metavar="NAME", help=f"One of: {', '.join(_OPTIONS)}.")] = _ENCODER,
    lexicon: Annotated[Path | None, typer.Option(metavar="PACK", help="Train on this lexicon's examples.")] = None,
    videos: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Train on word/*.mp4 in this folder.")] = None,
    tracker: TrackerOption = DEFAULT_TRACKER,
    data: DataOption = DEFAULT_DATA,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="For checkpoints and weights.", show_default="runs/NAME"),
    ] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="Batches for each network.")] = None,
    bfloat16: Annotated[bool, typer.Option("--bfloat16", help="Faster where the processor has it.")] = False,
    streams: Annotated[str, typer.Option(metavar="A,B", help="mhi: the streams to train.")] = "",
    without: Annotated[str, typer.Option(metavar="A,B", help="graph: parts to leave out.")] = "",
    backbone: Annotated[str | None, typer.Option(metavar="NAME", help="detr: the ResNet to start from.")] = None,
    calibrate_only: Annotated[
        bool, typer.Option("--calibrate-only", help="embedding: keep the folder's weights.")
    ] = False,
) -> None:
    """Train an engine on your own signs, or else on WLASL. Run it again to go on after a stop."""
    if engine not in _OPTIONS:
        raise TutorError(f"'{engine}' is not an engine that is trained. Choose from: {', '.join(_OPTIONS)}.")
    given: dict[str, object] = {"--lexicon": lexicon, "--videos": videos, "--streams": streams, "--without": without}
    given |= {"--backbone": backbone, "--calibrate-only": calibrate_only}
    for option in given.keys() - _OPTIONS[engine]:
        if given[option]:
            takers = " or ".join(name for name, options in _OPTIONS.items() if option in options)
            raise TutorError(f"{option} goes with --engine {takers}.")
    if lexicon and videos:
        raise TutorError("Give --lexicon or --videos, not both.")
    if not calibrate_only:
        require_extra("Training")
    folder = output or Path("runs", engine)
    with progress_bars() as stages:
        if engine not in TRAINABLE:
            _train_encoder(data, folder, steps, bfloat16, calibrate_only, stages)
            return
        from tutor.engines.weights import SUFFIX
        from tutor.training.job import Job, train_model

        own = _own_signs(lexicon, videos, tracker, stages)
        job = Job(folder, data, own, steps, bfloat16, stages, _listed(streams), backbone, _listed(without))
        weights, model = train_model(engine, job), folder / f"{engine}{SUFFIX}"
    with replacing(model) as file:
        file.write(weights)
    out.print(f"Wrote {model}. To use it: sign-tutor lexicon attach {lexicon or 'PACK'} {model}")


def _listed(names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names.replace(",", " ").lower().split()))


def _own_signs(pack: Path | None, videos: Path | None, tracker: str, stages: Stages) -> "Lexicon | None":
    from tutor.lexicon.build import lexicon_of_folder
    from tutor.lexicon.pack import read_lexicon

    if videos is None:
        return read_lexicon(pack) if pack else None
    built = lexicon_of_folder(videos, tracker, stages)
    for problem in built.unused:
        err.print(f"Not used: {problem}")
    return built.lexicon


def _train_encoder(data: Path, folder: Path, steps: int | None, bfloat16: bool, keep: bool, stages: Stages) -> None:
    from research.calibration.calibrate import calibrate
    from research.datasets import read_clips
    from tutor.assessment.calibration import CALIBRATION_FILE
    from tutor.engines.embedding.encoder import ENCODER_FILE, read_encoder

    if not keep:
        from research.training.encoder import Recipe, train_encoder

        clips = [clip for clip in read_clips(data / "wlasl-hands").values() if clip.split == "train"]
        recipe = replace(Recipe(), bfloat16=bfloat16, steps=steps or Recipe.steps)
        train_encoder(clips, recipe, folder, stages("Training"))
    calibration = calibrate(data, read_encoder(folder / ENCODER_FILE), stages("Calibrating"))
    with replacing(folder / CALIBRATION_FILE) as file:
        file.write(f"{calibration.model_dump_json(indent=2)}\n".encode())
    out.print(f"{ENCODER_FILE} and {CALIBRATION_FILE} are in {folder}.")
