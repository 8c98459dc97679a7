"""One run of an `evaluate` command, from episodes to the text that it prints."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

from tutor.engines.engine import create_engine, members_of
from tutor.engines.weights import read_model, unpack_weights
from tutor.errors import TutorError
from tutor.evaluation.conditions import CONDITIONS, NON_SIGNS
from tutor.evaluation.confusion import plot_confusion
from tutor.evaluation.episodes import Episode
from tutor.evaluation.figures import Figures, answers
from tutor.evaluation.run import run_conditions, run_episodes
from tutor.evaluation.tables import figure_tables
from tutor.model.lexicon import Blob
from tutor.progress import Progress
from tutor.text import tr


@dataclass(frozen=True)
class Evaluation:
    engine: str
    model: Path | None
    """Trained weights, to use in place of the shipped ones."""
    plots: Path
    baseline: bool
    conditions: bool
    as_json: bool

    @cached_property
    def needs_face(self) -> bool:
        return any(create_engine(name, self._models.get(name)).needs_face for name in members_of(self.engine))

    def with_model(self, episodes: Sequence[Episode]) -> list[Episode]:
        return [replace(episode, models=self._models) for episode in episodes]

    def report(self, name: str, episodes: Sequence[Episode], progress: Progress) -> str:
        """The figures, as tables or as one line of JSON. Also writes the confusion plot."""
        episodes = self.with_model(episodes)
        outcomes = run_episodes(episodes, self.engine, self.baseline, progress)
        figures, plot = Figures.of(outcomes), self.plots / f"{name}.png"
        plot_confusion(*answers(outcomes, self.engine), name, plot)
        runs = run_conditions(episodes[0], CONDITIONS | NON_SIGNS, self.engine) if self.conditions else ()
        altered = {condition: Figures.of(judged) for condition, judged in runs}
        if self.as_json:
            under = {condition: asdict(measured) for condition, measured in altered.items()}
            return json.dumps({"name": name, **asdict(figures), "conditions": under, "plot": str(plot)})
        return "\n".join(
            [figure_tables(name, figures, altered, self.engine), tr("Confusion plot: {path}", path=plot), ""]
        )

    @cached_property
    def _models(self) -> dict[str, Blob]:
        if self.model is None:
            return {}
        weights = read_model(self.model)
        trained = unpack_weights(weights).notes["engine"]
        if trained not in members_of(self.engine):
            raise TutorError(tr("{path} is for another engine. Add: --engine {name}", path=self.model, name=trained))
        return {trained: weights}
