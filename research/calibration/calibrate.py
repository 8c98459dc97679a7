"""Chooses every fusion weight, threshold and limit, on clips that the encoder has not seen."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from research.calibration.amateurs import amateurs_episode, no_sign_episode
from research.calibration.fusion import fusion_weights
from research.calibration.reader import temperatures_of
from research.datasets import train_split
from research.validation import new_sign_episodes, new_signer_episodes
from tutor.assessment.calibration import Calibration, Threshold, Thresholds
from tutor.assessment.checks import Check, doubts_about, failed_checks
from tutor.assessment.comparison import Comparison
from tutor.assessment.forms import Forms
from tutor.assessment.measures import PARAMETERS
from tutor.engines.embedding.encoder import Encoder
from tutor.engines.embedding.engine import EmbeddingEngine, Match
from tutor.evaluation.episodes import Episode
from tutor.model.description import Part
from tutor.model.geometry import length
from tutor.model.landmarks import Array, Detail
from tutor.model.signing import DOMINANT, Signing
from tutor.progress import Progress, no_progress
from tutor.signing.ability import ABILITIES, FULL_ABILITY, Ability
from tutor.signing.extract import signing_of

# The error rates that the product allows itself, from one example and from many. They are chosen, not fitted.
_PRAISED = 0.004, 0.002
_MISSED_WITH_LIMITS, _PRAISED_WITH_LIMITS = (0.2, 0.1), (0.008, 0.005)
"""For a learner or a tracker that cannot show every part."""
_OTHERS_CLOSE, _NO_SIGNS_NAMED = 0.02, 0.03
_FAILED = {
    Check.HANDSHAPE: 0.007,
    Check.FINGER: 0.012,
    Check.PLACE: 0.04,
    Check.HEIGHT: 0.02,
    Check.SIDE: 0.01,
    Check.MOVEMENT: 0.015,
    Check.REVERSED: 0.01,
    Check.UNFINISHED: 0.005,
    Check.PALM: 0.008,
}
"""Of the plainly right attempts that a check applies to."""
_LEAST_ODDS = -2.5
"""Of the comparer. On validation, lower limits refused more right attempts and caught no more slips."""
_SURELY_RIGHT, _WORTH_CHECKING = 0.55, 0.38
_OTHERS_EACH = 12
_LEVELS = np.arange(0.1, 0.99, 0.005)
_LEAST_CLOSE_BAND = 0.05


@dataclass(frozen=True)
class _Trial:
    match: Match
    doubts: dict[Check, float]
    gaps: dict[str, float]
    """For each measure, between the attempt and the form."""


@dataclass(frozen=True)
class _Trials:
    right: list[_Trial]
    others: list[_Trial]
    """Attempts offered as the unrelated signs that they are most like."""
    offered: int
    """As how many unrelated signs in all."""


def calibrate(data: Path, encoder: Encoder, progress: Progress = no_progress) -> Calibration:
    unbiased = encoder.for_validation()
    temperatures = temperatures_of(data, unbiased)
    thresholds: dict[str, Thresholds] = {}
    spreads: dict[str, dict[str, float]] = {}
    with ProcessPoolExecutor() as pool:
        fusion = pool.submit(_fusion, data, encoder)
        chosen = pool.map(partial(_for_ability, data, unbiased, temperatures), ABILITIES)
        for done, (ability, (own, spread)) in enumerate(zip(ABILITIES, chosen, strict=True), 1):
            thresholds[ability.name] = own
            spreads.setdefault(ability.detail.name.lower(), spread)
            progress(done, len(ABILITIES))
    share = max(
        _raise_for_no_signs(episode, unbiased, temperatures, thresholds[FULL_ABILITY.name])
        for episode in (no_sign_episode(data), no_sign_episode(data, examples=1))
    )
    for own in thresholds.values():
        own.unprompted = _raised(own.correct, share)
    return Calibration(
        encoder=encoder.version,
        fusion=fusion.result(),
        thresholds=thresholds,
        spreads=spreads,
        temperatures=temperatures,
    )


def _fusion(data: Path, encoder: Encoder) -> dict[str, float]:
    train = train_split(data)
    kinds = [new_sign_episodes(train, 1, 4), new_sign_episodes(train, 3, 2), new_signer_episodes(train)]
    return fusion_weights([*kinds, [amateurs_episode(data, examples=1)]], encoder)


def _for_ability(
    data: Path, encoder: Encoder, temperatures: dict[Part, float], ability: Ability
) -> tuple[Thresholds, dict[str, float]]:
    train, is_full = train_split(data), ability == FULL_ABILITY
    kinds = new_sign_episodes(train, 1, 4 if is_full else 1), new_signer_episodes(train)[: 2 if is_full else 1]
    with_one, with_many, at_home = (
        _trials(episodes, EmbeddingEngine(encoder), ability, temperatures)
        for episodes in (*kinds, [amateurs_episode(data)] * is_full)
    )
    right = [t for t in with_one.right + with_many.right + at_home.right if t.match.likeness > _SURELY_RIGHT]
    return _thresholds(with_one, with_many, _limits(right), ability), _spreads(right)


def _forms(episode: Episode, engine: EmbeddingEngine, ability: Ability, temperatures: dict[Part, float]) -> Forms:
    matcher, signs = engine.load(engine.fit(episode.signings(ability))), episode.lexicon.signs
    return Forms(matcher, lambda sign, place: signs[sign].examples[place], ability, temperatures)


def _trials(
    episodes: Sequence[Episode], engine: EmbeddingEngine, ability: Ability, temperatures: dict[Part, float]
) -> _Trials:
    right, others, offered = [], [], 0
    for episode in episodes:
        forms = _forms(episode, engine, ability, temperatures)
        for attempt in episode.judgeable:
            signing = ability.reduce(signing_of(attempt.clip))
            right.append(_trial(signing, forms, episode.places[attempt.expected]))
            unrelated = np.array(
                [p for gloss, p in episode.places.items() if not episode.related(gloss, attempt.expected)]
            )
            nearest = unrelated[np.argsort(-forms.matcher.score(signing)[unrelated])[:_OTHERS_EACH]]
            for place, sign in enumerate(nearest.tolist()):
                match = forms.matcher.match(signing, sign)
                # Checking them all would take hours. Those that are left out count against the threshold.
                is_checked = match.likeness > _WORTH_CHECKING and (ability == FULL_ABILITY or place < 1)
                others.append(_trial(signing, forms, sign) if is_checked else _Trial(match, {}, {}))
            offered += len(unrelated)
    return _Trials(right, others, offered)


def _trial(signing: Signing, forms: Forms, sign: int) -> _Trial:
    comparison = Comparison.of(signing, forms, sign)
    gaps = {name: float(length(comparison.made[name] - comparison.wanted[name])[DOMINANT]) for name in PARAMETERS}
    return _Trial(comparison.match, doubts_about(comparison), gaps)


def _spreads(right: Sequence[_Trial]) -> dict[str, float]:
    """From the tail, since some measures are nearly zero for most signs."""
    gaps = {name: [trial.gaps[name] for trial in right] for name in PARAMETERS}
    return {name: round(0.7 * float(np.nanpercentile(v, 90)), 3) for name, v in gaps.items() if np.isfinite(v).any()}


def _limits(right: Sequence[_Trial]) -> dict[Check, float]:
    doubts = {check: [trial.doubts[check] for trial in right if check in trial.doubts] for check in _FAILED}
    limits = {check: float(np.quantile(own, 1 - _FAILED[check])) for check, own in doubts.items() if own}
    return {check: round(max(limit, _LEAST_ODDS), 2) for check, limit in limits.items()}


def _thresholds(with_one: _Trials, with_many: _Trials, limits: dict[Check, float], ability: Ability) -> Thresholds:
    """False praise is the worse error, so it is held to its allowance, and right attempts bear the cost.

    For a learner with limits that would refuse too much. There the error furthest over its allowance is made least so.
    """

    def levels(trials: _Trials, case: int, correct: float | None, close: float | None) -> tuple[float, float]:
        praised = _passing(trials.others, limits, correct) / trials.offered
        praised /= (_PRAISED if ability == FULL_ABILITY else _PRAISED_WITH_LIMITS)[case]
        missed = (1 - _passing(trials.right, limits, correct) / len(trials.right)) / _MISSED_WITH_LIMITS[case]
        within, balanced = _LEVELS[np.argmax(praised <= 1)], _LEVELS[np.maximum(praised, missed).argmin()]
        level = (
            within
            if ability == FULL_ABILITY
            else balanced
            if ability.detail == Detail.JOINTS
            else max(within, balanced)
        )
        lower = _LEVELS[np.argmax(_passing(trials.others, {}, close) / trials.offered <= _OTHERS_CLOSE)]
        return round(level, 3), round(min(level - _LEAST_CLOSE_BAND, lower), 3)

    correct_one, close_one = levels(with_one, 0, None, None)
    correct_many, close_many = levels(with_many, 1, correct_one, close_one)
    correct = Threshold(one_take=correct_one, many_takes=correct_many)
    close = Threshold(one_take=close_one, many_takes=close_many)
    return Thresholds(correct=correct, close=close, unprompted=correct, limits=limits)


def _passing(trials: Sequence[_Trial], limits: dict[Check, float], one_take: float | None) -> Array:
    """(levels,) how many pass with each as the threshold for many takes, and for one take too unless that is given."""
    matches = [trial.match for trial in trials if not (limits and failed_checks(trial.doubts, limits))]
    likeness, takes = np.array([(match.likeness, match.takes) for match in matches]).T
    heights = (Threshold(one_take=one_take or level, many_takes=level).height(takes) for level in _LEVELS)
    return np.array([(likeness >= height).sum() for height in heights])


def _raise_for_no_signs(
    episode: Episode, encoder: Encoder, temperatures: dict[Part, float], usual: Thresholds
) -> float:
    """The share of the way from `correct` to a perfect likeness at which few enough takes of no sign reach any."""
    forms = _forms(episode, EmbeddingEngine(encoder), FULL_ABILITY, temperatures)
    signings = [signing_of(attempt.clip) for attempt in episode.attempts]
    matches = [Comparison.of(signing, forms, int(forms.matcher.score(signing).argmax())).match for signing in signings]
    shares = [(match.likeness - (bar := usual.correct.height(match.takes))) / (1 - bar) for match in matches]
    return max(float(np.quantile(shares, 1 - _NO_SIGNS_NAMED)), 0)


def _raised(threshold: Threshold, share: float) -> Threshold:
    return Threshold(**{name: round(level + share * (1 - level), 3) for name, level in threshold})
