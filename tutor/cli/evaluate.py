"""`sign-tutor evaluate`."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tutor.cli.common import DEFAULT_DATA, DataOption, EngineOption, JsonOption, TrackerOption
from tutor.console import err, out, progress_bars
from tutor.engines.engine import ALL, create_engine, members_of
from tutor.errors import FileError, TutorError
from tutor.progress import Stages
from tutor.tracking.trackers import DEFAULT_TRACKER

if TYPE_CHECKING:
    from tutor.evaluation.episodes import Episode


def evaluate(
    what: Annotated[
        list[str] | None,
        typer.Argument(help="Protocols by name, or folders of clips to cross-validate.", show_default="every protocol"),
    ] = None,
    data: DataOption = DEFAULT_DATA,
    engine: EngineOption = ALL,
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="Weights that `train` wrote.")] = None,
    tracker: TrackerOption = DEFAULT_TRACKER,
    tracked: Annotated[Path | None, typer.Option(metavar="FOLDER", help="The protocol videos' .pose files.")] = None,
    baseline: Annotated[
        bool | None, typer.Option(help="Run Angle DTW beside the engines.", show_default="for protocols")
    ] = None,
    conditions: Annotated[
        bool, typer.Option("--conditions", help="Also judge altered attempts and non-signs.")
    ] = False,
    fairness: Annotated[
        bool, typer.Option("--fairness", help="Only report each test signer, also in dim light and left-handed.")
    ] = False,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="For the plots.")] = Path(
        "evaluation"
    ),
    as_json: JsonOption = False,
) -> None:
    """Measure recognition, verdicts and hints."""
    from research.evaluation.fairness import fairness_report
    from research.evaluation.protocols import FROM_PIXELS, PROTOCOLS
    from tutor.engines.weights import read_model, unpack_weights
    from tutor.evaluation import tables
    from tutor.evaluation.conditions import CONDITIONS, NON_SIGNS
    from tutor.evaluation.confusion import plot_confusion
    from tutor.evaluation.figures import Figures, answers
    from tutor.evaluation.run import run_conditions, run_episodes

    if fairness and (conditions or as_json or set(what or ()) - {FROM_PIXELS}):
        raise TutorError(
            f"--fairness prints one table, for {FROM_PIXELS}. Leave out other names, --conditions, --json."
        )
    models = {}
    if model:
        weights = read_model(model)
        trained = unpack_weights(weights).notes["engine"]
        if trained not in members_of(engine):
            raise TutorError(f"{model} is for another engine. Add: --engine {trained}")
        models[trained] = weights
    face = any(create_engine(name, models.get(name)).needs_face for name in members_of(engine))
    with progress_bars() as stages:
        names = [FROM_PIXELS] if fairness else what or list(PROTOCOLS)
        for name, plain in _episodes(names, data, tracker, tracked, face, stages):
            episodes = [replace(episode, models=models) for episode in plain]
            if fairness:
                out.print(fairness_report(data, episodes[0], engine, tracker, stages("Dim and left-handed")))
                continue
            # Angle DTW's time grows with the square of a folder's clips.
            with_baseline = name in PROTOCOLS if baseline is None else baseline
            outcomes = run_episodes(episodes, engine, with_baseline, stages(name))
            figures = Figures.of(outcomes)
            plot = output / f"{name}.png"
            plot_confusion(*answers(outcomes, engine), name, plot)
            runs = run_conditions(episodes[0], CONDITIONS | NON_SIGNS, engine) if conditions else ()
            altered = {condition: Figures.of(judged) for condition, judged in runs}
            if as_json:
                under = {condition: asdict(measured) for condition, measured in altered.items()}
                out.print(json.dumps({"name": name, **asdict(figures), "conditions": under, "plot": str(plot)}))
            else:
                out.print(tables.report(name, figures, altered, engine), f"Confusion plot: {plot}\n", sep="\n")


def _episodes(
    names: list[str], data: Path, tracker: str, tracked: Path | None, face: bool, stages: Stages
) -> Iterator[tuple[str, list["Episode"]]]:
    from research.evaluation.protocols import FROM_PIXELS, PROTOCOLS, read_protocol

    folders = {name for name in names if Path(name).is_dir()}
    for name in set(names) - folders - set(PROTOCOLS):
        if not (data / "protocols" / f"{name}.csv").is_file():
            raise TutorError(f'"{name}" is neither a folder nor a protocol. The protocols: {", ".join(PROTOCOLS)}.')
    for name in names:
        if name in folders:
            yield Path(name).resolve().name, _cross_validated(Path(name), tracker, face, stages)
        elif name == FROM_PIXELS:
            yield name, read_protocol(data, name, tracker, tracked, stages("Tracking"), face)
        else:
            yield name, read_protocol(data, name)


def _cross_validated(folder: Path, tracker: str, face: bool, stages: Stages) -> list["Episode"]:
    from tutor.evaluation.episodes import cross_validation
    from tutor.lexicon.build import track_takes
    from tutor.lexicon.folder import find_takes
    from tutor.model.lexicon import Example

    examples: dict[str, list[Example]] = {}
    for take, outcome in track_takes(find_takes(folder), tracker, stages("Tracking"), face):
        if isinstance(outcome, FileError):
            err.print(f"Not used: {outcome}")
        else:
            examples.setdefault(take.gloss, []).append(outcome)
    episodes = cross_validation(examples)
    if not episodes:
        raise FileError(folder, "has no word with two usable clips, so there is nothing to test with. Add word/2.mp4")
    return episodes
