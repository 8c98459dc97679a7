"""The `keypoints` engine by SVM and HMM, with and without frame removal: `python -m research keypoints`."""

from collections.abc import Iterator

import numpy as np

from research.evaluation.protocols import FROM_PIXELS, read_protocol
from research.options import DEFAULT_DATA, DataOption, TrackedOption, TrackerOption
from tutor.console import out, progress_bars
from tutor.engines.keypoints.engine import KeypointsEngine
from tutor.evaluation.episodes import Episode
from tutor.evaluation.figures import Rate
from tutor.evaluation.markdown import table
from tutor.signing.ability import Ability
from tutor.signing.extract import signing_of
from tutor.tracking.trackers import DEFAULT_TRACKER


def keypoints(
    data: DataOption = DEFAULT_DATA, tracker: TrackerOption = DEFAULT_TRACKER, tracked: TrackedOption = None
) -> None:
    """Measure the keypoints engine on videos-new-signers, by classifier."""
    with progress_bars() as stages:
        (episode,) = read_protocol(data, FROM_PIXELS, tracker, tracked, stages)
    out.print(table(("Redundant frames", "Classifier", "Top-1", "Top-3"), rows(episode)))


def rows(episode: Episode) -> Iterator[list[str]]:
    ability = Ability(detail=min(attempt.clip.detail for attempt in episode.attempts))
    expected = np.array([[episode.places[attempt.expected]] for attempt in episode.judgeable])
    for frames, engine in {"removed": KeypointsEngine(), "kept": KeypointsEngine(remove_redundant=False)}.items():
        scorer = engine.load(engine.fit(episode.signings(ability)))
        scores = [scorer.by_classifier(ability.reduce(signing_of(attempt.clip))) for attempt in episode.judgeable]
        for classifier in scores[0]:
            is_right = np.argsort([-scored[classifier] for scored in scores]) == expected
            rates = (Rate(int(is_right[:, :count].sum()), len(episode.attempts)) for count in (1, 3))
            yield [frames, classifier.upper(), *map(str, rates)]
