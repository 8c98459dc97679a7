"""`sign-tutor train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tutor.cli.common import TrackerOption
from tutor.cli.moved import moved
from tutor.console import err, out, output_option, progress_bars
from tutor.engines.engine import TRAINABLE
from tutor.errors import TutorError
from tutor.extras import require_extra
from tutor.files import write_file
from tutor.progress import Stages
from tutor.text import tr
from tutor.tracking.trackers import DEFAULT_TRACKER

if TYPE_CHECKING:
    from tutor.model.lexicon import Lexicon


def train(
    engine: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="mhi, graph or detr (experimental: 52% right on nine words, where the default has 100%).",
        ),
    ] = "",
    lexicon: Annotated[Path | None, typer.Option(metavar="PACK", help="Train on this lexicon's examples.")] = None,
    videos: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Train on word/*.mp4 in this folder.")] = None,
    tracker: TrackerOption = DEFAULT_TRACKER,
    output: Annotated[
        Path | None,
        output_option(metavar="FOLDER", help="For checkpoints and weights.", show_default="runs/NAME"),
    ] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="Batches for each network.")] = None,
    bfloat16: Annotated[bool, typer.Option("--bfloat16", help="Faster where the processor has it.")] = False,
    streams: Annotated[str, typer.Option(metavar="A,B", help="mhi: the streams to train.")] = "",
    without: Annotated[str, typer.Option(metavar="A,B", help="graph: parts to leave out.")] = "",
    backbone: Annotated[str | None, typer.Option(metavar="NAME", help="detr: the ResNet to start from.")] = None,
    moved_option: Annotated[str | None, typer.Option("--data", hidden=True)] = None,
    moved_flag: Annotated[bool, typer.Option("--calibrate-only", hidden=True)] = False,
) -> None:
    """Train an engine on your own signs. Run it again to go on after a stop."""
    if moved_option or moved_flag or not (lexicon or videos):
        advice = moved("calibrate FOLDER" if moved_flag else "train NETWORK")
        raise TutorError(tr("Name your signs with --lexicon or --videos. Did you mean WLASL? {advice}", advice=advice))
    if lexicon and videos:
        raise TutorError(tr("Give --lexicon or --videos, not both."))
    if engine not in TRAINABLE:
        raise TutorError(tr("Choose what to train with --engine: {names}.", names=", ".join(TRAINABLE)))
    require_extra(tr("Training"))
    from tutor.engines.weights import SUFFIX
    from tutor.training.job import Job, listed, train_model

    folder = output or Path("runs", engine)
    with progress_bars() as stages:
        job = Job(folder, steps, bfloat16, stages, listed(streams), backbone, listed(without)).checked_for(engine)
        weights = train_model(engine, _own_signs(lexicon, videos, tracker, stages).words, job)
    model = folder / f"{engine}{SUFFIX}"
    write_file(model, weights)
    out.print(
        tr("Wrote {model}. To use it: sign-tutor lexicon attach {pack} {model}", model=model, pack=lexicon or "PACK")
    )


def _own_signs(pack: Path | None, videos: Path | None, tracker: str, stages: Stages) -> "Lexicon":
    from tutor.lexicon.build import lexicon_of_folder
    from tutor.lexicon.pack import read_lexicon

    if videos is None:
        return read_lexicon(pack)
    built = lexicon_of_folder(videos, tracker, stages)
    for problem in built.unused:
        err.print(tr("Not used: {problem}", problem=problem))
    return built.lexicon
