"""`sign-tutor evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tutor.cli.common import EngineOption, JsonOption, TrackerOption
from tutor.cli.moved import moved
from tutor.console import err, out, output_option, progress_bars
from tutor.engines.engine import ALL
from tutor.errors import FileError, TutorError
from tutor.progress import Stages
from tutor.text import tr
from tutor.tracking.trackers import DEFAULT_TRACKER

if TYPE_CHECKING:
    from tutor.evaluation.episodes import Episode


def evaluate(
    folders: Annotated[list[Path] | None, typer.Argument(metavar="FOLDER...", help="Each holds word/*.mp4.")] = None,
    engine: EngineOption = ALL,
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="Weights that `train` wrote.")] = None,
    tracker: TrackerOption = DEFAULT_TRACKER,
    baseline: Annotated[bool, typer.Option(help="Run Angle DTW beside the engines. Slow on many clips.")] = False,
    conditions: Annotated[bool, typer.Option("--conditions", help="Also judge altered clips and non-signs.")] = False,
    output: Annotated[Path, output_option(help="The folder for plots.")] = Path("evaluation"),
    as_json: JsonOption = False,
    moved_option: Annotated[str | None, typer.Option("--data", "--tracked", hidden=True)] = None,
    moved_flag: Annotated[bool, typer.Option("--fairness", hidden=True)] = False,
) -> None:
    """Measure recognition and verdicts on your own clips, each judged against the others."""
    advice = moved("evaluate [PROTOCOL...]")
    if moved_option or moved_flag or not folders:
        raise TutorError(tr("Name only folders of clips. Did you mean a protocol? {advice}", advice=advice))
    for folder in folders:
        if not folder.is_dir():
            raise FileError(folder, tr("is not a folder. Did you mean a protocol? {advice}", advice=advice))
    from tutor.evaluation.report import Evaluation

    evaluation = Evaluation(engine, model, output, baseline, conditions, as_json)
    with progress_bars() as stages:
        for folder in folders:
            episodes, name = _cross_validated(folder, tracker, evaluation.needs_face, stages), folder.resolve().name
            out.print(evaluation.report(name, episodes, stages(name)))


def _cross_validated(folder: Path, tracker: str, face: bool, stages: Stages) -> list["Episode"]:
    from tutor.evaluation.episodes import cross_validation
    from tutor.lexicon.build import track_takes
    from tutor.lexicon.folder import find_takes
    from tutor.model.lexicon import Example

    examples: dict[str, list[Example]] = {}
    for take, outcome in track_takes(find_takes(folder), tracker, stages(tr("Tracking")), face):
        if isinstance(outcome, FileError):
            err.print(tr("Not used: {problem}", problem=outcome))
        else:
            examples.setdefault(take.gloss, []).append(outcome)
    episodes = cross_validation(examples)
    if not episodes:
        raise FileError(
            folder, tr("has no word with two usable clips, so there is nothing to test with. Add word/2.mp4")
        )
    return episodes
