"""Chooses every fusion weight, threshold and tolerance, on clips of `train` that the encoder has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from tutor.assessment.ability import ABILITIES, FULL_ABILITY, Ability
from tutor.assessment.calibration import Bar, Calibration, Thresholds, Tolerances
from tutor.assessment.comparison import Comparison
from tutor.assessment.faults import Fault, find_faults
from tutor.assessment.feedback import Parameter
from tutor.assessment.measures import PARAMETERS
from tutor.engines.embedding.encoder import Encoder
from tutor.engines.embedding.engine import EmbeddingEngine, Match
from tutor.engines.engine import Progress, unwatched
from tutor.evaluation.datasets import read_clips
from tutor.evaluation.episodes import Attempt, Episode, shows_a_sign
from tutor.evaluation.fusion import fusion_weights
from tutor.evaluation.protocols import read_protocol
from tutor.evaluation.validation import new_sign_episodes, new_signer_episodes
from tutor.signing.geometry import length
from tutor.signing.signing import DOMINANT, Signing
from tutor.tracking.landmarks import Array

# The error rates that the product allows itself. Signs of a language that the encoder has never seen lie closer
# together than WLASL's, so false praise from one example is held a fifth under its 1%.
_MISSED_WITH_ONE, _MISSED_WITH_MANY = 0.2, 0.1
_PRAISED_WITH_ONE, _PRAISED_WITH_MANY = 0.008, 0.005
_NEAR_MISSES_PRAISED = 0.02
_OTHERS_CLOSE = 0.02
_VETOED = 0.005
_SURELY_RIGHT = 0.5
_OTHERS_EACH = 40
_LEVELS = np.arange(0.1, 0.95, 0.005)
_GRADED = tuple(dict.fromkeys(PARAMETERS.values()))


@dataclass(frozen=True)
class _Trial:
    attempt: Attempt
    match: Match
    comparison: Comparison
    others: list[Match]


def calibrate(data: Path, encoder: Encoder, progress: Progress = unwatched) -> Calibration:
    train = [clip for clip in read_clips(data / "wlasl-hands").values() if clip.split == "train"]
    one, three, signers = new_sign_episodes(train, 1, 4), new_sign_episodes(train, 3, 2), new_signer_episodes(train)
    near = read_protocol(data, "near-misses-validation")
    engine = EmbeddingEngine(encoder.for_validation())
    thresholds = {}
    for done, ability in enumerate(ABILITIES):
        progress(done, len(ABILITIES) + 1)
        with_one = _trials(one, engine, ability)
        with_many = _trials(signers + near if ability == FULL_ABILITY else signers[:1], engine, ability)
        if ability == FULL_ABILITY:
            tolerances = _tolerances(with_one + with_many)
        thresholds[ability.name] = _thresholds(with_one, with_many, tolerances)
    fusion = fusion_weights(one + three + signers, engine)
    progress(len(ABILITIES) + 1, len(ABILITIES) + 1)
    return Calibration(encoder=encoder.version, fusion=fusion, thresholds=thresholds, tolerances=tolerances)


def _examples(episode: Episode, ability: Ability = FULL_ABILITY) -> list[list[Signing]]:
    return [[ability.reduce(example.signing) for example in sign.examples] for sign in episode.lexicon.signs]


def _judgeable(episode: Episode) -> list[Attempt]:
    return [a for a in episode.attempts if a.expected in episode.places and shows_a_sign(a.clip)]


def _trials(episodes: Sequence[Episode], engine: EmbeddingEngine, ability: Ability) -> list[_Trial]:
    rng = np.random.default_rng(0)
    trials = []
    for episode in episodes:
        examples = _examples(episode, ability)
        matcher = engine.load(engine.fit(examples))
        for attempt in _judgeable(episode):
            signing, sign = ability.reduce(attempt.clip.signing), episode.places[attempt.expected]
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


def _tolerances(trials: Sequence[_Trial]) -> Tolerances:
    # A label can cover two forms, so only attempts that plainly are the example's form show how signers vary.
    right = [trial for trial in trials if not trial.attempt.differs and trial.match.likeness > _SURELY_RIGHT]
    gaps = {
        name: [length(t.comparison.made[name] - t.comparison.wanted[name])[DOMINANT] for t in right]
        for name in PARAMETERS
    }
    # From the tail, since some measures are nearly zero for most signs.
    spreads = {name: round(0.7 * float(np.nanpercentile(values, 90)), 3) for name, values in gaps.items()}
    limits = np.quantile([[f.prominence for f in faults] for faults in _faults(right, spreads)], 1 - _VETOED, axis=0)

    near = [trial for trial in trials if trial.attempt.differs]
    severities = np.array([[fault.severity for fault in faults] for faults in _faults(near, spreads)])
    differs = np.array([_GRADED.index(Parameter(trial.attempt.differs)) for trial in near])
    # The near misses do not code orientation, so its priority is not tuned.
    choices = [np.array([1, *pair, 1]) for pair in product(np.arange(0.8, 1.85, 0.1), repeat=2)]
    priorities = max(choices, key=lambda choice: ((severities * choice).argmax(axis=1) == differs).mean())
    return Tolerances(
        spreads=spreads,
        priorities=dict(zip(_GRADED, priorities.round(2).tolist(), strict=True)),
        limits=dict(zip(_GRADED, limits.round(2).tolist(), strict=True)),
    )


def _thresholds(with_one: list[_Trial], with_many: list[_Trial], tolerances: Tolerances) -> Thresholds:
    """Each bar stands where the error that is furthest over its allowance is least so."""

    def passing(trials: list[_Trial], one_take: float | None) -> Array:
        found = _faults(trials, tolerances.spreads)
        vetoed = np.array([any(fault.rules_out_praise(tolerances.limits) for fault in faults) for faults in found])
        vetoed |= [trial.comparison.extra_hands != 0 for trial in trials]
        return (_clears([trial.match for trial in trials], one_take) & ~vetoed).mean(axis=1)

    def bars(
        trials: list[_Trial], missed: float, praised: float, correct: float | None, close: float | None
    ) -> tuple[float, float]:
        others = [match for trial in trials for match in trial.others]
        errors = [
            (1 - passing([trial for trial in trials if not trial.attempt.differs], correct)) / missed,
            _clears(others, correct).mean(axis=1) / praised,
        ]
        if near := [trial for trial in trials if trial.attempt.differs]:
            errors.append(passing(near, correct) / _NEAR_MISSES_PRAISED)
        chosen = np.max(errors, axis=0).argmin(), np.argmax(_clears(others, close).mean(axis=1) <= _OTHERS_CLOSE)
        return round(_LEVELS[chosen[0]], 3), round(_LEVELS[min(chosen[0] - 10, chosen[1])], 3)

    correct_one, close_one = bars(with_one, _MISSED_WITH_ONE, _PRAISED_WITH_ONE, None, None)
    correct_many, close_many = bars(with_many, _MISSED_WITH_MANY, _PRAISED_WITH_MANY, correct_one, close_one)
    return Thresholds(
        correct=Bar(one_take=correct_one, many_takes=correct_many), close=Bar(one_take=close_one, many_takes=close_many)
    )


def _clears(matches: Sequence[Match], one_take: float | None) -> Array:
    """(levels, matches) with each level as the bar for many takes, and for one take too unless that is given."""
    likeness, takes = np.array([(match.likeness, match.takes) for match in matches]).T
    return np.array([likeness >= Bar(one_take=one_take or level, many_takes=level).height(takes) for level in _LEVELS])
