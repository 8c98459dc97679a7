"""Chooses every fusion weight, threshold and tolerance, on clips of `train` that the encoder has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from research.calibration.fusion import fusion_weights
from research.datasets import train_split
from research.evaluation.protocols import read_protocol
from research.validation import new_sign_episodes, new_signer_episodes
from tutor.assessment.calibration import Calibration, Threshold, Thresholds, Tolerances
from tutor.assessment.comparison import Comparison
from tutor.assessment.faults import Fault, find_faults
from tutor.assessment.measures import PARAMETERS
from tutor.engines.embedding.encoder import Encoder
from tutor.engines.embedding.engine import EmbeddingEngine, Match
from tutor.evaluation.episodes import Attempt, Episode
from tutor.model.feedback import Parameter
from tutor.model.geometry import length
from tutor.model.landmarks import Array, Detail
from tutor.model.signing import DOMINANT
from tutor.progress import Progress, no_progress
from tutor.signing.ability import ABILITIES, Ability
from tutor.signing.extract import signing_of

# The error rates that the product allows itself: chosen, not fitted. False praise from one example is held a fifth
# under 1%, as a margin for languages that the encoder has never seen. The validation clips hold no such language,
# and only LSA64 does, so its figures are no independent test of that margin.
_MISSED_WITH_ONE, _MISSED_WITH_MANY = 0.2, 0.1
_PRAISED_WITH_ONE, _PRAISED_WITH_MANY = 0.008, 0.005
_NEAR_MISSES_PRAISED = 0.02
_OTHERS_CLOSE = 0.02
_VETOED = 0.005
_SURELY_RIGHT = 0.5
_OTHERS_EACH = 40
_LEVELS = np.arange(0.1, 0.99, 0.005)


@dataclass(frozen=True)
class _Trial:
    attempt: Attempt
    match: Match
    comparison: Comparison
    others: list[Match]


def calibrate(data: Path, encoder: Encoder, progress: Progress = no_progress) -> Calibration:
    train = train_split(data)
    one, three, signers = new_sign_episodes(train, 1, 4), new_sign_episodes(train, 3, 2), new_signer_episodes(train)
    near = read_protocol(data, "near-misses-validation")
    engine = EmbeddingEngine(encoder.for_validation())
    thresholds, tolerances = {}, {}
    for done, ability in enumerate(ABILITIES):
        progress(done, len(ABILITIES) + 1)
        unlimited, detail = ability.two_hands and ability.fingers, ability.detail.name.lower()
        with_one = _trials(one if unlimited or ability.detail == Detail.JOINTS else one[:2], engine, ability)
        with_many = _trials(signers + near if unlimited else signers[:1], engine, ability)
        if ability.detail == Detail.OUTLINE:  # An outline cannot show these, and the feedback says so.
            with_many = [trial for trial in with_many if trial.attempt.differs != Parameter.HANDSHAPE]
        if unlimited:
            tolerances[detail] = _tolerances(with_one + with_many)
        thresholds[ability.name] = _thresholds(with_one, with_many, tolerances[detail], ability.detail)
    fusion = fusion_weights(one + three + signers, encoder)
    progress(len(ABILITIES) + 1, len(ABILITIES) + 1)
    return Calibration(encoder=encoder.version, fusion=fusion, thresholds=thresholds, tolerances=tolerances)


def _trials(episodes: Sequence[Episode], engine: EmbeddingEngine, ability: Ability) -> list[_Trial]:
    rng = np.random.default_rng(0)
    trials = []
    for episode in episodes:
        examples = episode.signings(ability)
        matcher = engine.load(engine.fit(examples))
        for attempt in episode.judgeable:
            signing, sign = ability.reduce(signing_of(attempt.clip)), episode.places[attempt.expected]
            match = matcher.match(signing, sign)
            comparison = Comparison.of(signing, [examples[sign][e] for e in match.examples], matcher, sign, match)
            unrelated = [
                place for gloss, place in episode.places.items() if not episode.related(gloss, attempt.expected)
            ]
            others = (
                []
                if attempt.differs
                else [matcher.match(signing, o) for o in rng.permutation(unrelated)[:_OTHERS_EACH]]
            )
            trials.append(_Trial(attempt, match, comparison, others))
    return trials


def _faults(trials: Sequence[_Trial], spreads: dict[str, float]) -> list[list[Fault]]:
    return [find_faults(trial.comparison.made, trial.comparison.wanted, spreads) for trial in trials]


def _surely_right(trials: Sequence[_Trial]) -> list[_Trial]:
    """A label can cover two forms, so only attempts that plainly are the example's form show how signers vary."""
    return [trial for trial in trials if not trial.attempt.differs and trial.match.likeness > _SURELY_RIGHT]


def _tolerances(trials: Sequence[_Trial]) -> Tolerances:
    right = _surely_right(trials)
    gaps = {
        name: [length(t.comparison.made[name] - t.comparison.wanted[name])[DOMINANT] for t in right]
        for name in PARAMETERS
    }
    # From the tail, since some measures are nearly zero for most signs.
    spreads = {n: round(0.7 * float(np.nanpercentile(v, 90)), 3) for n, v in gaps.items() if np.isfinite(v).any()}
    graded = list(dict.fromkeys(PARAMETERS[name] for name in spreads))
    limits = np.quantile([[f.prominence for f in faults] for faults in _faults(right, spreads)], 1 - _VETOED, axis=0)

    near = [trial for trial in trials if trial.attempt.differs]
    severities = np.array([[fault.severity for fault in faults] for faults in _faults(near, spreads)])
    differs = np.array([graded.index(Parameter(trial.attempt.differs)) for trial in near])
    # The near misses do not code orientation, so its priority is not tuned.
    tuned = Parameter.LOCATION, Parameter.MOVEMENT
    choices = list(map(np.array, product(*(np.arange(0.8, 1.85, 0.1) if p in tuned else [1.0] for p in graded))))
    priorities = max(choices, key=lambda choice: ((severities * choice).argmax(axis=1) == differs).mean())
    return Tolerances(
        spreads=spreads,
        priorities=dict(zip(graded, priorities.round(2).tolist(), strict=True)),
        limits=dict(zip(graded, limits.round(2).tolist(), strict=True)),
    )


def _thresholds(with_one: list[_Trial], with_many: list[_Trial], tolerances: Tolerances, detail: Detail) -> Thresholds:
    """Each threshold stands where the error that is furthest over its allowance is least so.

    A tracker that measures less gets no more false praise for that: right attempts bear the whole cost.
    """
    shortfalls = [trial.comparison.shortfall for trial in _surely_right(with_one + with_many)]
    most_shortfall = round(float(np.quantile(shortfalls, 1 - _VETOED)), 2)

    def passing(trials: list[_Trial], one_take: float | None) -> Array:
        found = _faults(trials, tolerances.spreads)
        vetoed = np.array([any(fault.rules_out_praise(tolerances.limits) for fault in faults) for faults in found])
        vetoed |= [trial.comparison.rules_out_praise(most_shortfall) for trial in trials]
        return (_clears([trial.match for trial in trials], one_take) & ~vetoed).mean(axis=1)

    def levels(
        trials: list[_Trial], missed: float, praised: float, correct: float | None, close: float | None
    ) -> tuple[float, float]:
        others = [match for trial in trials for match in trial.others]
        errors = [
            (1 - passing([trial for trial in trials if not trial.attempt.differs], correct)) / missed,
            _clears(others, correct).mean(axis=1) / praised,
        ]
        if near := [trial for trial in trials if trial.attempt.differs]:
            errors.append(passing(near, correct) / _NEAR_MISSES_PRAISED)
        lowest = 0 if detail == Detail.JOINTS else np.argmin(np.maximum(errors[1], 1))
        balanced = max(np.max(errors, axis=0).argmin(), lowest)
        chosen = balanced, np.argmax(_clears(others, close).mean(axis=1) <= _OTHERS_CLOSE)
        return round(_LEVELS[chosen[0]], 3), round(_LEVELS[min(chosen[0] - 10, chosen[1])], 3)

    correct_one, close_one = levels(with_one, _MISSED_WITH_ONE, _PRAISED_WITH_ONE, None, None)
    correct_many, close_many = levels(with_many, _MISSED_WITH_MANY, _PRAISED_WITH_MANY, correct_one, close_one)
    return Thresholds(
        correct=Threshold(one_take=correct_one, many_takes=correct_many),
        close=Threshold(one_take=close_one, many_takes=close_many),
        shortfall=most_shortfall,
    )


def _clears(matches: Sequence[Match], one_take: float | None) -> Array:
    """(levels, matches) with each level as the threshold for many takes, and for one take too unless that is given."""
    likeness, takes = np.array([(match.likeness, match.takes) for match in matches]).T
    return np.array(
        [likeness >= Threshold(one_take=one_take or level, many_takes=level).height(takes) for level in _LEVELS]
    )
