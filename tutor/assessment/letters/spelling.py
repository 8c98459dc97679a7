"""The verdict on each letter of a spelt word."""

from collections.abc import Sequence

import numpy as np

from tutor.assessment.letters.judge import grade_letter
from tutor.assessment.letters.reading import DRAWN, PLAINLY_DRAWN, Reading, Showing
from tutor.assessment.sequence import Alignment, Sighting, align, extra_hint, unmatched
from tutor.model.feedback import Hint, Parameter, PartFeedback, Verdict
from tutor.model.lexicon import Strictness
from tutor.model.message import Message

DOUBLE = Hint(Parameter.MOVEMENT, Message("letter.double"))
_PLAUSIBLE = (0.15, 0.5), (0.15, 0.25)
"""The chance that an expected letter needs, by the seconds for which it is held. A fast one is only half formed."""
_PLAIN = 0.75
"""The chance at which a letter that was not expected is named."""
_SHORTEST_MATCH, _SHORTEST_OTHER = (0.04, 0.2), (0.1, 0.55)
"""In seconds, and as a share of the usual hold."""
_WAVERING, _DETOUR, _LONGER = 0.3, 1.3, 1.15


class Spelling:
    """A reading, aligned with the letters that were expected."""

    def __init__(self, reading: Reading, letters: Sequence[str]) -> None:
        self._reading, self.letters = reading, letters
        self.showing_of: dict[Sighting, Showing] = {}
        # What counts as held, and what as only passed through, depends on the speller's pace.
        holds = [self.showing_of[own] for own in self._aligned(0).matched if own]
        holds = [showing for showing in holds or self._reading.showings if not showing.is_drawn]
        self.alignment = self._aligned(float(np.median([showing.held for showing in holds])) if holds else 0)

    def parts(self) -> list[PartFeedback]:
        return [self.part(place) for place in range(len(self.letters))]

    def part(self, place: int) -> PartFeedback:
        gloss, alignment = self.letters[place], self.alignment
        if alignment.matched[place]:
            return PartFeedback(gloss, Verdict.CORRECT)
        if other := alignment.instead.get(place):
            return self.compared(gloss, self.showing_of[other])
        if place and self.letters[place - 1] == gloss and alignment.matched[place - 1]:
            return PartFeedback(gloss, Verdict.CLOSE, DOUBLE)
        return unmatched(alignment, place, gloss)

    def compared(self, gloss: str, showing: Showing) -> PartFeedback:
        """For a showing that stands where this letter belongs."""
        reading, alphabet = self._reading, self._reading.alphabet
        postures, costs = reading.postures.at(showing.frames), reading.costs[showing.frames]
        weights = postures.sameness(np.arange(len(costs)), np.abs(postures.times - showing.moment).argmin())
        chances = alphabet.chances(weights @ costs / weights.sum())
        chances[showing.letter] = max(chances[showing.letter], showing.chance)
        letter = alphabet.glosses.index(gloss)
        chances[letter] = min(chances[letter], _PLAUSIBLE[1][0])
        feedback = grade_letter(alphabet, postures, weights, letter, chances, Strictness.STANDARD)
        verdict = Verdict.WRONG if feedback.instead and feedback.verdict == Verdict.CLOSE else feedback.verdict
        return PartFeedback(gloss, verdict, feedback.hints[0], feedback.instead)

    def extra(self, between_letters: bool = False) -> list[Hint]:
        """With `between_letters`, none at either end, where the hand comes from a sign or goes to one."""
        moments = [own.start for own in self.alignment.matched if own] or [np.inf]
        extra = [own for own in self.alignment.extra if not between_letters or moments[0] < own.start < moments[-1]]
        return [extra_hint(sighting.gloss) for sighting in extra]

    def _aligned(self, pace: float) -> Alignment:
        glosses, self.showing_of = self._reading.alphabet.glosses, {}
        shortest_match, shortest_other = (
            max(least, share * pace) for least, share in (_SHORTEST_MATCH, _SHORTEST_OTHER)
        )
        for showing in self._reading.showings:
            chance, held = showing.chance, showing.held
            if showing.is_drawn:
                matches, stands_out = chance >= DRAWN, chance >= PLAINLY_DRAWN
            else:
                matches = chance >= float(np.interp(held, *_PLAUSIBLE)) and held >= shortest_match
                stands_out = chance >= _PLAIN and held >= shortest_other and not showing.is_low
            worth = chance * min(held, 0.5)
            if matches or stands_out:
                self.showing_of[
                    Sighting(glosses[showing.letter], *showing.core, matches * (1 + worth), stands_out * worth / 2)
                ] = showing
        return align(self.letters, list(self.showing_of), self._belongs)

    def _belongs(self, other: Sighting, neighbours: list[Sighting]) -> bool:
        """Whether it is the same letter still, part of a drawn one, a tracker's wavering, or on the way between two."""
        own, beside, postures = self.showing_of[other], [self.showing_of[n] for n in neighbours], self._reading.postures
        for matched in beside:
            touches = own.frames.start <= matched.frames.stop + 1 and matched.frames.start <= own.frames.stop + 1
            if self._reading.alphabet.same_form[own.letter, matched.letter] or (matched.is_drawn and touches):
                return True
        if own.is_drawn or not beside or own.held > _LONGER * max(matched.held for matched in beside):
            return False
        peak, *peaks = np.searchsorted(postures.times, [showing.moment for showing in (own, *beside)])
        apart = postures.apart(peak, np.array(peaks))
        return bool(apart.min() < _WAVERING or (len(peaks) == 2 and apart.sum() < _DETOUR * postures.apart(*peaks)))
