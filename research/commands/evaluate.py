"""`python -m research evaluate` and `letters`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from research.evaluation.fairness import fairness_report
from research.evaluation.learners import OF_LEARNERS, Rates
from research.evaluation.protocols import FROM_PIXELS, PROTOCOLS, read_protocol
from research.letters.protocols import HELD_OUT, LetterProtocols
from research.options import DEFAULT_DATA, DataOption, EngineOption, OutputOption, TrackedOption, TrackerOption
from tutor.console import out, progress_bars
from tutor.engines.engine import ALL
from tutor.engines.weights import read_model
from tutor.errors import TutorError
from tutor.evaluation.markdown import table
from tutor.evaluation.report import Evaluation
from tutor.tracking.trackers import DEFAULT_TRACKER

_NAMES = (*PROTOCOLS, *OF_LEARNERS)


def evaluate(
    protocols: Annotated[list[str] | None, typer.Argument(help=", ".join(_NAMES), show_default="all")] = None,
    data: DataOption = DEFAULT_DATA,
    engine: EngineOption = ALL,
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="Weights that `train` wrote.")] = None,
    tracker: TrackerOption = DEFAULT_TRACKER,
    tracked: TrackedOption = None,
    baseline: Annotated[bool, typer.Option(help="Run Angle DTW beside the engines.")] = True,
    conditions: Annotated[bool, typer.Option("--conditions", help="Also alter the attempts.")] = False,
    fairness: Annotated[
        bool, typer.Option("--fairness", help="Only report each test signer, also in dim light and left-handed.")
    ] = False,
    output: OutputOption = Path("evaluation"),
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Measure recognition, verdicts and hints on the fixed protocols."""
    if fairness and (conditions or as_json or set(protocols or ()) - {FROM_PIXELS}):
        raise TutorError(f"--fairness prints one table, for {FROM_PIXELS}. Drop other names, --conditions and --json.")
    for name in protocols or ():
        if name not in _NAMES and not (data / "protocols" / f"{name}.csv").is_file():
            raise TutorError(f'There is no protocol called "{name}". Choose from: {", ".join(_NAMES)}.')
    evaluation = Evaluation(engine, model, output, baseline, conditions, as_json)
    with progress_bars() as stages:
        for name in [FROM_PIXELS] if fairness else protocols or _NAMES:
            if name in OF_LEARNERS:
                out.print(_written(name, OF_LEARNERS[name](data, engine, stages(name)), as_json))
                continue
            episodes = read_protocol(data, name, tracker, tracked, stages, evaluation.needs_face)
            if fairness:
                (episode,) = evaluation.with_model(episodes)
                out.print(fairness_report(data, episode, engine, tracker, stages("Dim and left-handed")))
            else:
                out.print(evaluation.report(name, episodes, stages(name)))


def letters(
    model: Annotated[Path, typer.Argument(help=f"What `train handshape --held-out {','.join(HELD_OUT)}` wrote.")],
    data: DataOption = DEFAULT_DATA,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Measure letters, teachers' alphabets and spelling, on hands that the network has not seen."""
    protocols = LetterProtocols(data, read_model(model))
    with progress_bars() as stages:
        for protocol in (protocols.letters, protocols.teachers, protocols.spelling):
            out.print(_written(protocol.__name__, protocol(stages(protocol.__name__)), as_json))


def _written(name: str, rates: Rates, as_json: bool) -> str:
    if as_json:
        return json.dumps({"name": name, "rates": rates}, default=asdict)
    columns = list(dict.fromkeys(column for row in rates.values() for column in row))
    rows = [
        [label, *(f"{row[c]}, of {row[c].total}" if c in row else "" for c in columns)] for label, row in rates.items()
    ]
    return table([name, *columns], rows) + "\n"
