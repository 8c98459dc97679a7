"""Looks for signs all along an attempt at a phrase. The amounts were chosen on synthetic joins of validation clips."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from tutor.assessment.recogniser import Recogniser
from tutor.assessment.sequence import Sighting
from tutor.model.geometry import length, palm_centres
from tutor.model.landmarks import Array, found
from tutor.model.signing import DOMINANT, OTHER, Signing
from tutor.signing.extract import FEWEST_FRAMES

EASE = 0.08
"""How much less likeness a sign needs in a phrase, where its neighbours bend it and its place is known."""
_NEARLY = 0.15
"""How much less again it may have, and still be found."""
_WINDOW_SECONDS, _WINDOW_STEP = (0.3, 0.45, 0.7, 1.05, 1.6, 2.4), 0.3
_DENSE_SECONDS = 8
"""A longer attempt gets no more windows."""
_FAINTEST, _FAINTEST_OTHER, _SHORTEST_OTHER, _TRIES, _OTHER_TRIES, _MORE_PLACES = 0.15, 0.5, 0.4, 4, 2, 5
_OUT_OF_ORDER_WORTH, _OTHER_WORTH = 0.2, 0.12
_OVERLAP, _KINDRED, _CLEAR_LEAD = 0.15, 0.25, 0.22
_PASSING_HAND, _PARTED_HANDS = 0.4, 0.45
"""An other hand that is raised for a lesser share of a window belongs to the sign before or after."""
_DOMINANT_ONLY = np.array([True, False])[:, None, None]


class PhraseSearch:
    def __init__(self, stretches: Sequence[Signing], recogniser: Recogniser) -> None:
        self._recogniser, self._thresholds = recogniser, recogniser.grader.thresholds
        self.index = {sign.gloss: index for index, sign in enumerate(recogniser.signs)}
        sparseness = max(1, sum(own.duration for own in stretches) / _DENSE_SECONDS)
        self._windows = [window for stretch in stretches for window in _windows(stretch, sparseness)] or list(stretches)
        vectors = (
            recogniser.grader.forms.encoder.first(1).encode(self._windows).whole
        )  # One member is enough to screen.
        self._cosines = recogniser.grader.matcher.cosines(vectors)
        self._spans = np.array([window.times[[0, -1]] for window in self._windows])
        self._place_of: dict[Sighting, int] = {}

    def sightings(self, expected: Collection[str]) -> list[Sighting]:
        """The best few places for each expected sign, and any other sign that is plainly there."""
        wanted, firsts = [self.index[gloss] for gloss in sorted(expected)], self._cosines.argmax(axis=1)
        pairs = [(place, sign) for sign in wanted for place in self._best(self._cosines[:, sign], _FAINTEST, _TRIES)]
        may_be_other = ~np.isin(firsts, wanted) & (np.diff(self._spans).ravel() >= _SHORTEST_OTHER)
        others = self._best(self._cosines.max(axis=1) * may_be_other, _FAINTEST_OTHER, _OTHER_TRIES)
        for place, sign in pairs + [(place, firsts[place]) for place in others]:
            window, (start, end) = self._windows[place], self._spans[place].tolist()
            match = self._recogniser.matcher.match(window, sign)
            margin = match.likeness + EASE - float(self._thresholds.correct.height(match.takes))
            worth, inset = max(margin + _NEARLY, 0) * min(window.duration, 2.5) ** 0.4, _OVERLAP * window.duration
            if sign in wanted:
                worths = worth, worth * _OUT_OF_ORDER_WORTH * (margin > 0)
            else:
                worths = 0, worth * _OTHER_WORTH * (match.likeness > self._recogniser.unprompted_height(sign, match))
            self._place_of[Sighting(self._recogniser.signs[sign].gloss, start + inset, end - inset, *worths)] = place
        return list(self._place_of)

    def likeliest(self, count: int) -> set[str]:
        """The signs that rank first, and fit well, in some window that is long enough for a sign."""
        cosines = self._cosines[np.diff(self._spans).ravel() >= _SHORTEST_OTHER]
        best = (cosines * (cosines == cosines.max(axis=1, keepdims=True))).max(axis=0, initial=0)
        return {
            self._recogniser.signs[sign].gloss for sign in np.argsort(-best)[:count] if best[sign] > _FAINTEST_OTHER
        }

    def window_of(self, sighting: Sighting) -> Signing:
        return self._windows[self._place_of[sighting]]

    def belongs(self, other: Sighting, neighbours: list[Sighting]) -> bool:
        """Whether it is only more of a sign beside it, or the way to or from that."""
        return any(self._cosines[self._place_of[other], self.index[own.gloss]] > _KINDRED for own in neighbours)

    def rival_of(self, sighting: Sighting) -> str | None:
        """The other sign that it plainly was."""
        cosines = self._cosines[self._place_of[sighting]]
        needed = max(cosines[self.index[sighting.gloss]] + _CLEAR_LEAD, self._thresholds.unprompted.many_takes)
        return self._recogniser.signs[cosines.argmax()].gloss if cosines.max() > needed else None

    def _best(self, cosines: Array, least: float, each: int) -> Iterator[int]:
        """The windows that fit best, and at most `each` about any one moment."""
        chosen: list[int] = []
        for place in np.argsort(-cosines).tolist():
            if cosines[place] < max(least, cosines.max() / 2) or len(chosen) == each + _MORE_PLACES:
                return
            (start, end), (starts, ends) = self._spans[place], self._spans[chosen].T
            shared = np.minimum(ends, end) - np.maximum(starts, start)
            if (shared > 2 * _OVERLAP * np.minimum(end - start, ends - starts)).sum() < each:
                chosen.append(place)
                yield place


def _windows(stretch: Signing, sparseness: float) -> Iterator[Signing]:
    """The whole of it, and parts of many lengths. Where the other hand is raised but idle, also without that."""
    times, bounds = stretch.times, {(0, len(stretch))}
    for seconds in (own for own in _WINDOW_SECONDS if own < stretch.duration):
        count = 1 + round((stretch.duration / seconds - 1) / (_WINDOW_STEP * sparseness) + 0.5)
        starts = np.linspace(times[0], times[-1] - seconds, count)
        firsts, stops = (np.searchsorted(times, own).tolist() for own in (starts, starts + seconds + 1e-6))
        bounds |= set(zip(firsts, stops, strict=True))
    for first, stop in sorted(bounds):
        window = replace(stretch, times=times[first:stop], hands=stretch.hands[first:stop])
        if len(window) < FEWEST_FRAMES or (shares := found(window.hands).mean(axis=0)).max() < 0.7:
            continue
        window = window.flipped() if shares[DOMINANT] < 0.5 else window
        both = found(window.hands).all(axis=1)
        if both.mean() >= _PASSING_HAND:
            yield window
        if both.mean() < 2 * _PASSING_HAND or _is_other_hand_idle(window.hands[both]):
            yield replace(window, hands=np.where(_DOMINANT_ONLY, window.hands, np.nan))


def _is_other_hand_idle(hands: Array) -> bool:
    """Whether it only stays where the last sign left it, lower and out of the way."""
    apart = palm_centres(hands[:, OTHER]) - palm_centres(hands[:, DOMINANT])
    return bool(np.median(length(apart)) > _PARTED_HANDS and np.median(apart[:, 1]) > 0.1)
