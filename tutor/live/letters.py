"""Follows a held letter or a spelt word frame by frame, so that nothing waits for the hand to be lowered."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.assessment.judge import Judge
from tutor.assessment.letters.alphabet import Alphabet
from tutor.assessment.letters.judge import judge_letter
from tutor.assessment.letters.postures import Postures
from tutor.assessment.letters.reading import Reading
from tutor.assessment.letters.spelling import DOUBLE, Spelling
from tutor.assessment.sequence import overall
from tutor.assessment.visibility import not_seen
from tutor.model.feedback import Feedback, PartFeedback, Verdict
from tutor.model.geometry import length
from tutor.model.landmarks import Array, Detail, Landmarks, Observation
from tutor.model.lexicon import Sign, Strictness
from tutor.signing.unseen import flaw_of

_KEPT_SECONDS, _AWAY_SECONDS = 5.0, 0.6
_RIGHT_AFTER, _WRONG_AFTER, _UNLIKE_ANY_AFTER = 0.3, 1.0, 2.5
"""Seconds for which a posture is held before it is judged. A learner who is thinking holds no letter."""
_HELD, _CHANGED = 0.3, 0.3
"""How far a fingertip may stray within a hold, and must go to start a new one. In palms."""


class Spelt(NamedTuple):
    """How far a word has got."""

    lit: tuple[bool, ...]
    misses: dict[int, PartFeedback]
    """By place, the first miss of each letter that has had one."""
    advice: Feedback | None
    """On the letter that is due, where another was made."""

    def feedback(self, gloss: str, letters: Sequence[str]) -> Feedback:
        """By each letter's first try. One that was never reached was not seen."""
        states = zip(letters, self.lit, strict=True)
        plain = (PartFeedback(letter, Verdict.CORRECT if lit else Verdict.NOT_SEEN) for letter, lit in states)
        return overall(gloss, [self.misses.get(place, part) for place, part in enumerate(plain)], [])


class _Recent:
    """The last few seconds of the spelling hand."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.postures: Postures | None = None
        self._kept: Postures | None = None
        self._seen: list[Observation] = []
        self._answered: Array | None = None
        self._is_first, self._answered_letter = True, ""

    def push(self, seen: Observation) -> bool:
        """Whether the frame shows the spelling hand."""
        if self._seen and seen.time <= self._seen[-1].time:  # The picture began again.
            self._kept, self._seen = None, []
        self._seen = [*(own for own in self._seen if own.time > seen.time - _WRONG_AFTER), seen]
        new = Postures.of(Landmarks.from_observations([seen]), self.alphabet.network)
        self._kept = self._kept.followed_by(new) if self._kept else new
        self.forget_before(seen.time - _KEPT_SECONDS)
        shown = self.postures is not None and self.postures.times[-1] == seen.time
        if self._is_first and shown:
            self.answer()  # What the hand already holds is left over from before.
        self._is_first = False
        if self.postures is None or seen.time - self.postures.times[-1] > _AWAY_SECONDS:
            self._answered, self._answered_letter = None, ""
        return shown

    def forget_before(self, time: float) -> None:
        assert self._kept
        self._kept = self._kept.at(self._kept.times >= time)
        led = self._kept.led()
        self.postures = led if len(led.times) else None

    def answer(self, letter: str = "") -> None:
        """Say no more of the present posture, or of this letter that it is becoming, until another is answered."""
        assert self.postures
        self._answered, self._answered_letter = np.median(self.postures.tips()[-3:], axis=0), letter

    def hold(self) -> Postures:
        """The frames since the hand took its present posture."""
        assert self.postures
        times, tips = self.postures.times, self.postures.tips()
        strays = length(tips - np.median(tips[-3:], axis=0)).max(axis=1) > _HELD
        breaks = (strays & np.roll(strays, 1)) | (np.diff(times, append=times[-1]) > _AWAY_SECONDS)
        return self.postures.at(slice(np.flatnonzero(breaks[:-1]).max(initial=-1) + 1, None))

    def miss(self, letter: int, strictness: Strictness) -> Feedback | None:
        """On a posture that has been held for long and is not this letter. Each is answered once."""
        hold = self.hold()
        seconds = hold.times[-1] - hold.times[0]
        if seconds < _WRONG_AFTER or hold.low[-1, 0]:
            return None
        if self._answered is not None and length(np.median(hold.tips(), axis=0) - self._answered).max() < _CHANGED:
            return None
        feedback = judge_letter(Reading(self.alphabet, hold), letter, strictness)
        is_plain = feedback.instead or feedback.verdict != Verdict.WRONG
        is_drawn = any(form.drawing for form in self.alphabet.forms[letter])
        if feedback.verdict == Verdict.CORRECT or (seconds < _UNLIKE_ANY_AFTER and (is_drawn or not is_plain)):
            return None
        is_old = feedback.top[0].gloss == self._answered_letter
        self._answered = np.median(hold.tips(), axis=0)
        if is_old:
            return None
        self._answered_letter = ""
        cause = flaw_of(Landmarks.from_observations(self._seen))
        return not_seen(feedback.expected, cause) if cause else feedback


class LetterFollower:
    def __init__(self, alphabet: Alphabet, gloss: str, strictness: Strictness) -> None:
        self._recent, self._letter, self._strictness = _Recent(alphabet), alphabet.glosses.index(gloss), strictness
        self._is_over = False

    def push(self, seen: Observation) -> Feedback | None:
        """A miss for each other posture that is held, and in the end `correct`."""
        recent = self._recent
        if self._is_over or not recent.push(seen) or not recent.postures:
            return None
        is_drawn = any(form.drawing for form in recent.alphabet.forms[self._letter])
        shown = recent.postures if is_drawn else recent.hold()
        if shown.times[-1] - shown.times[0] >= _RIGHT_AFTER:
            shown = shown if is_drawn else shown.at(shown.times >= seen.time - 2 * _RIGHT_AFTER)
            feedback = judge_letter(Reading(recent.alphabet, shown), self._letter, self._strictness)
            if feedback.verdict == Verdict.CORRECT:
                self._is_over = True
                return feedback
        return recent.miss(self._letter, self._strictness)


class SpellingFollower:
    def __init__(self, alphabet: Alphabet, letters: Sequence[str]) -> None:
        self._recent, self._letters = _Recent(alphabet), letters
        self.spelt = Spelt((False,) * len(letters), {}, None)
        self._last: tuple[int, float] | None = None
        """The place that lit last, and when its letter was held. That hold must not light another."""
        self._next = 0

    def push(self, seen: Observation) -> Spelt | None:
        """The new state, where this frame changes it."""
        recent, before = self._recent, self.spelt
        if all(before.lit) or not recent.push(seen) or not recent.postures:
            return None
        due = [place for place in range(self._next, len(self._letters)) if not before.lit[place]]
        anchor = [self._last[0]] if self._last and self._last[1] >= recent.postures.times[0] else []
        places = anchor + due
        spelling = Spelling(Reading(recent.alphabet, recent.postures), [self._letters[place] for place in places])
        found = [turn for turn in range(len(anchor), len(places)) if spelling.alignment.matched[turn]]
        # A later letter may only be a wrong try at this one, unless the word plainly went on.
        if found and (found[0] == len(anchor) or len(found) > 1 or len(anchor) in spelling.alignment.instead):
            self._light(spelling, places, range(len(anchor), found[0] + 1))
        elif advice := recent.miss(recent.alphabet.glosses.index(self._letters[due[0]]), Strictness.STANDARD):
            self._miss(due[0], PartFeedback(self._letters[due[0]], advice.verdict, advice.hints[0], advice.instead))
            self.spelt = self.spelt._replace(advice=advice)
        elif (
            anchor
            and self._letters[anchor[0]] == self._letters[due[0]]
            and not before.advice
            and self._has_waited(seen)
        ):
            self.spelt = before._replace(advice=Feedback(self._letters[due[0]], Verdict.CLOSE, hints=(DOUBLE,)))
        return None if self.spelt is before else self.spelt

    def _has_waited(self, seen: Observation) -> bool:
        return self._last is not None and seen.time - self._last[1] > 2 * _WRONG_AFTER

    def _light(self, spelling: Spelling, places: list[int], turns: range) -> None:
        """The last of `turns` was matched, and the others were passed over."""
        for turn in turns[:-1]:
            self._miss(places[turn], spelling.part(turn))
        place, sighting = places[turns[-1]], spelling.alignment.matched[turns[-1]]
        assert sighting
        showing, recent = spelling.showing_of[sighting], self._recent
        lit = tuple(own or n == place for n, own in enumerate(self.spelt.lit))
        self._last, self._next = (place, showing.moment), place + 1 if not all(lit[place:]) else 0
        self.spelt = self.spelt._replace(lit=lit, advice=None)
        if not self._next and not all(lit) and (part := self.spelt.misses.get(lit.index(False))) and part.hint:
            self.spelt = self.spelt._replace(advice=Feedback(part.expected, part.verdict, hints=(part.hint,)))
        assert recent.postures
        recent.forget_before(recent.postures.times[showing.frames.start])
        recent.answer(self._letters[place])

    def _miss(self, place: int, part: PartFeedback) -> None:
        if part.verdict != Verdict.NOT_SEEN:
            self.spelt = self.spelt._replace(misses={place: part, **self.spelt.misses})


def follower_for(expected: Sign, judge: Judge) -> LetterFollower | SpellingFollower | None:
    """For a letter or a spelt word. None where this learner's or this lexicon's fingers cannot be read."""
    if not (alphabet := judge.alphabet_for(Detail.JOINTS)):
        return None
    if expected.parts:
        return SpellingFollower(alphabet, [letter.gloss for letter in judge.lexicon.signs_in(expected)])
    return LetterFollower(alphabet, expected.gloss, judge.lexicon.strictness_of(expected))
