"""Picks the stretches of a recording that are signs of the lexicon."""

from bisect import bisect, insort
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from tutor.assessment.calibration import Threshold
from tutor.assessment.judge import Judge
from tutor.assessment.recogniser import Recogniser
from tutor.model.landmarks import Landmarks
from tutor.model.signing import Signing
from tutor.progress import Progress, no_progress
from tutor.spotting.stretches import Stretch, stretches, without_resting_hands

_FOR_EACH_CUT = 0.035
_FOR_CUTTING_ONE_SIGN = 0.03
_ONE_SIGN_SECONDS = 2.5
_FOR_BREVITY = 0.06
_USUAL_THRESHOLD = 0.52
"""The threshold for `unprompted` that the amounts above were chosen beside."""
_WORTH_MATCHING = 0.1
_MOST_OVERLAP = 0.3
_SAME_SHOWING_SECONDS = 0.3
_BATCH = 64


@dataclass(frozen=True)
class Spot:
    gloss: str
    score: float
    signing: Signing

    @property
    def start(self) -> float:
        return float(self.signing.times[0])

    @property
    def end(self) -> float:
        return float(self.signing.times[-1])


class _Find(NamedTuple):
    margin: float
    sign: int
    stretch: Stretch
    start: float
    end: float


def find_spots(recording: Landmarks, judge: Judge, progress: Progress = no_progress) -> list[Spot]:
    """The signs in order. The encoder finds stretches and the judge's engine names them. Progress is in seconds."""
    recogniser, spots = judge.words.recogniser_for(recording.detail), []
    for find in _best_apart(list(_finds(without_resting_hands(recording), recogniser, progress))):
        attempt = recogniser.ability.reduce(find.stretch.signing)
        scores = recogniser.scores(attempt)[0]
        sign = int(scores.argmax())
        if _margin(find.stretch, attempt, sign, recogniser) > 0:
            score = float(np.clip(scores[sign], 0, 1))
            spots.append(Spot(recogniser.signs[sign].gloss, score, find.stretch.signing))
    return spots


def _finds(recording: Landmarks, recogniser: Recogniser, progress: Progress) -> Iterator[_Find]:
    waiting, unprompted = stretches(recording), recogniser.unprompted
    while batch := list(islice(waiting, _BATCH)):
        attempts = [recogniser.ability.reduce(stretch.signing) for stretch in batch]
        for stretch, attempt, cosines in zip(batch, attempts, recogniser.matcher.screen(attempts), strict=True):
            sign = int(cosines.argmax())
            promising = cosines[sign] > unprompted.one_take + _for_cutting(stretch, unprompted) - _WORTH_MATCHING
            if promising and (margin := _margin(stretch, attempt, sign, recogniser)) > 0:
                yield _Find(margin, sign, stretch, *stretch.signing.times[[0, -1]].tolist())
        progress(int(batch[-1].signing.times[0]), int(recording.times[-1]) + 1)


def _margin(stretch: Stretch, attempt: Signing, sign: int, recogniser: Recogniser) -> float:
    match = recogniser.matcher.match(attempt, sign)
    return match.likeness - recogniser.unprompted_height(sign, match) - _for_cutting(stretch, recogniser.unprompted)


def _for_cutting(stretch: Stretch, unprompted: Threshold) -> float:
    """How much more likeness it needs. A piece of one sign often looks like the whole of another."""
    extra = _FOR_EACH_CUT * stretch.cut_ends
    extra += _FOR_CUTTING_ONE_SIGN * (stretch.cut_ends > 0 and stretch.phrase_seconds < _ONE_SIGN_SECONDS)
    extra -= _FOR_BREVITY * np.log(np.clip(stretch.signing.duration, 0.1, 1))
    # Without fingers all signs are more alike, and there is less room above the threshold.
    return float(extra * (1 - unprompted.one_take) / (1 - _USUAL_THRESHOLD))


def _best_apart(finds: list[_Find]) -> list[_Find]:
    """The best of each group that claims the same moment, in order of time."""
    kept: list[_Find] = []
    for find in sorted(finds, key=lambda find: -find.margin):
        place = bisect(kept, find.start, key=lambda other: other.start)
        if not any(_clash(find, other) for other in kept[max(place - 2, 0) : place + 2]):
            insort(kept, find, key=lambda other: other.start)
    return kept


def _clash(first: _Find, second: _Find) -> bool:
    shared = min(first.end, second.end) - max(first.start, second.start)
    if first.sign == second.sign:
        return shared > -_SAME_SHOWING_SECONDS
    return shared > _MOST_OVERLAP * min(first.end - first.start, second.end - second.start)
