"""Reads the letters in a stretch of spelling, whatever was expected."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tutor.assessment.letters.alphabet import Alphabet
from tutor.assessment.letters.holds import frame_seconds, palm_speeds, steadied, stillness
from tutor.assessment.letters.postures import Postures
from tutor.model.geometry import runs

DRAWN, PLAINLY_DRAWN = 0.5, 0.75
"""The fit at which a path passes as its letter, and that at which it can be nothing else."""
_NOTICED, _KEPT = 0.06, 0.7
_HASTE = 0.65
"""Scales the costs, since letters in a word are formed less carefully than letters alone."""
_BREAK_SECONDS, _SAME_DRAWING_SECONDS = 0.4, 0.15
_SLIDE, _LEAST_BESIDE_A_SLIDE = 1.0, 0.06
"""A double letter's slide or bounce in palms a second, and the seconds of the letter on each side of it."""


@dataclass(frozen=True, eq=False)
class Showing:
    """Some frames that look like one letter."""

    letter: int
    frames: slice
    moment: float
    """When it is plainest."""
    core: tuple[float, float]
    """The middle of its hold or its path, which no other letter can share."""
    chance: float
    held: float
    """For how many seconds that posture is kept."""
    is_drawn: bool = False
    is_low: bool = False


class Reading:
    def __init__(self, alphabet: Alphabet, postures: Postures) -> None:
        """`postures` have at least one frame, and the spelling hand first."""
        self.alphabet, self.postures = alphabet, postures
        self.costs, self._speeds = alphabet.costs(postures), palm_speeds(postures)
        self.fits = np.zeros((len(postures.times), len(alphabet.forms)))
        """(frames, letters) how well each letter's drawing, ending there, fits."""
        self._starts = np.zeros_like(self.fits)
        for letter, forms in enumerate(alphabet.forms):
            for form in forms:
                if form.drawing:
                    fits, starts = form.drawing.fits(postures, alphabet.shaped(postures, form))
                    better = fits > self.fits[:, letter]
                    self.fits[better, letter], self._starts[better, letter] = fits[better], starts[better]

    @cached_property
    def showings(self) -> list[Showing]:
        times, drawn = self.postures.times, list(self._drawn())
        costs, held = steadied(self.postures, self.costs)
        chances, held = self.alphabet.chances(costs * _HASTE), held * stillness(self._speeds)
        for showing in drawn:
            chances[showing.frames][1:] *= showing.chance < PLAINLY_DRAWN
        plainness = chances * np.sqrt(np.minimum(held, 0.25))[:, None]
        showings = drawn
        for letter in np.flatnonzero(chances.max(axis=0) > _NOTICED).tolist():
            for frames in (part for run in runs(chances[:, letter] > _NOTICED) for part in self._parts(*run)):
                peak = frames.start + int(plainness[frames, letter].argmax())
                seconds = min(held[peak], frame_seconds(times)[frames].sum())
                low = bool(self.postures.low[peak, 0])
                kept = times[frames][self.postures.sameness(np.arange(frames.start, frames.stop), peak) > _KEPT]
                core = _middle(kept[0], kept[-1])
                showings.append(Showing(letter, frames, times[peak], core, chances[peak, letter], seconds, is_low=low))
        return showings

    def _drawn(self) -> Iterator[Showing]:
        times = self.postures.times
        for letter in np.flatnonzero(self.fits.any(axis=0)).tolist():
            fits, starts = self.fits[:, letter].copy(), self._starts[:, letter]
            while fits[end := int(fits.argmax())] > _NOTICED:
                frames = slice(int(np.searchsorted(times, starts[end])), end + 1)
                core, seconds = _middle(starts[end], times[end]), times[end] - starts[end]
                yield Showing(letter, frames, sum(core) / 2, core, fits[end], seconds, is_drawn=True)
                fits[(starts < times[end] - _SAME_DRAWING_SECONDS) & (times > starts[end]) | (times == times[end])] = 0

    def _parts(self, start: int, stop: int) -> Iterator[slice]:
        """A letter's frames, parted where the hand was away and where it slid or bounced."""
        times = self.postures.times[start:stop]
        gaps = np.diff(times, prepend=times[0])
        inner = (times > times[0] + _LEAST_BESIDE_A_SLIDE) & (times < times[-1] - _LEAST_BESIDE_A_SLIDE)
        slides = self._speeds[start:stop]
        # A hand that is only arriving was no slower before, and one that is leaving is no slower afterwards.
        slowest = np.maximum(np.minimum.accumulate(slides), np.minimum.accumulate(slides[::-1])[::-1])
        slides = slides * inner * (slides > 1.5 * slowest)
        cut = int(gaps.argmax() if gaps.max() > _BREAK_SECONDS else slides.argmax() * (slides.max() > _SLIDE))
        yield from (slice(start, start + cut), slice(start + cut, stop)) if cut else (slice(start, stop),)


def _middle(start: float, end: float) -> tuple[float, float]:
    return (3 * start + end) / 4 - 1e-3, (start + 3 * end) / 4 + 1e-3
