"""Judges every attempt of some episodes, through the judge that learners get."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from tutor.assessment.judge import Judge
from tutor.engines.engine import ALL, members_of
from tutor.engines.ensemble.engine import RankFusion
from tutor.engines.fitting import with_fitted
from tutor.evaluation.angle_dtw import AngleDtw
from tutor.evaluation.conditions import Condition
from tutor.evaluation.episodes import Attempt, Episode
from tutor.model.feedback import Feedback, Verdict
from tutor.model.landmarks import Array, Landmarks
from tutor.model.signing import Signing
from tutor.progress import Progress, no_progress

BASELINE = "angle-dtw"
_COULD_PASS = 32
"""How many of the likeliest other signs are asked whether they would accept an attempt."""


@dataclass(frozen=True)
class Outcome:
    attempt: Attempt
    verdict: Verdict
    tops: dict[str, list[str]] = field(default_factory=dict)
    """Each engine's best three. Empty where the attempt could not be judged, which counts as a miss."""
    others_offered: int = 0
    others_passed: int = 0
    """Of the lexicon's unrelated signs, how many would call this attempt `correct` if each stood alone."""
    cell_credit: Array | None = None
    """(7, 7) whether each feature and classifier of the ensemble ranks it first; their sums come last."""


def judge_for(episode: Episode, engine: str = ALL) -> Judge:
    return Judge(with_fitted(episode.lexicon, {*members_of(engine), "embedding"}), engine)


def run_episodes(
    episodes: Sequence[Episode], engine: str = ALL, baseline: bool = False, progress: Progress = no_progress
) -> list[Outcome]:
    outcomes: list[Outcome] = []
    total = sum(len(episode.attempts) for episode in episodes)
    for episode in episodes:
        judge = judge_for(episode, engine)
        peer = AngleDtw(episode.signings()) if baseline else None
        for attempt in episode.attempts:
            outcomes.append(_outcome(judge, engine, episode, attempt, attempt.clip.landmarks, peer))
            progress(len(outcomes), total)
    return outcomes


def run_conditions(
    episode: Episode, conditions: Mapping[str, Condition], engine: str = ALL
) -> Iterator[tuple[str, list[Outcome]]]:
    """The episode's attempts again under each condition, against its unchanged references."""
    judge = judge_for(episode, engine)
    for name, condition in conditions.items():
        rng = np.random.default_rng(0)
        yield name, [_outcome(judge, engine, episode, a, condition(a.clip.landmarks, rng)) for a in episode.attempts]


def _outcome(
    judge: Judge, engine: str, episode: Episode, attempt: Attempt, clip: Landmarks, peer: AngleDtw | None = None
) -> Outcome:
    words = [sign.gloss for sign in judge.words.lexicon.signs]
    others = [place for place, gloss in enumerate(words) if not episode.related(gloss, attempt.expected)]
    feedback = (
        judge.judge(clip, attempt.expected) if attempt.expected in episode.places else Feedback(None, Verdict.NOT_SEEN)
    )
    if feedback.top and attempt.expected in judge.lexicon.letters:
        return _letter_outcome(judge, engine, attempt, clip, feedback)
    signing = feedback.signing
    if signing is None:
        return Outcome(attempt, feedback.verdict, others_offered=len(others))
    tops = {name: [c.gloss for c in top] for name, top in {engine: feedback.top, **feedback.engines}.items()}
    if peer:
        tops[BASELINE] = [episode.lexicon.signs[place].gloss for place in np.argsort(-peer.score(signing))[:3]]
    recogniser = judge.words.recogniser_for(signing.detail)
    signing = recogniser.ability.reduce(signing)
    likeliest = np.argsort(-recogniser.matcher.score(signing))[:_COULD_PASS]
    ensemble = recogniser.scorers.get("ensemble")
    return Outcome(
        attempt=attempt,
        verdict=feedback.verdict,
        tops=tops,
        others_offered=len(others),
        others_passed=sum(recogniser.grader.passes(signing, place) for place in np.intersect1d(likeliest, others)),
        cell_credit=_cell_credit(ensemble, signing, words.index(attempt.expected))
        if isinstance(ensemble, RankFusion)
        else None,
    )


def _letter_outcome(judge: Judge, engine: str, attempt: Attempt, clip: Landmarks, feedback: Feedback) -> Outcome:
    top = [candidate.gloss for candidate in feedback.top]
    passed = sum(judge.judge(clip, other).verdict == Verdict.CORRECT for other in top if other != attempt.expected)
    return Outcome(attempt, feedback.verdict, {engine: top}, len(judge.lexicon.letters) - 1, passed)


def _cell_credit(ensemble: RankFusion, signing: Signing, sign: int) -> Array:
    """Signs that tie for first place share the credit."""
    ranks = ensemble.ranks(signing)
    ranks = np.concatenate([ranks, ranks.sum(axis=0, keepdims=True)], axis=0)
    ranks = np.concatenate([ranks, ranks.sum(axis=1, keepdims=True)], axis=1)
    first = ranks == ranks.min(axis=-1, keepdims=True)
    return first[..., sign] / first.sum(axis=-1)
