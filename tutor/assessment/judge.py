"""The one judge that the window, the command line and the benchmarks call."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from tutor.assessment.letters.alphabet import Alphabet
from tutor.assessment.letters.holds import longest_hold
from tutor.assessment.letters.judge import judge_letter
from tutor.assessment.letters.postures import Postures
from tutor.assessment.letters.reading import DRAWN, Reading
from tutor.assessment.letters.spelling import Spelling
from tutor.assessment.phrases import Phrase
from tutor.assessment.sequence import missing, overall
from tutor.assessment.take_description import describe_take
from tutor.assessment.visibility import not_seen
from tutor.assessment.word_judge import WordJudge
from tutor.engines.engine import ALL
from tutor.engines.handshape.network import HandshapeNetwork, shipped_network
from tutor.errors import TutorError
from tutor.model.cause import Cause
from tutor.model.description import Description
from tutor.model.feedback import Feedback, Hint, PartFeedback, Verdict
from tutor.model.geometry import runs
from tutor.model.landmarks import Detail, Landmarks
from tutor.model.letters import SPELT
from tutor.model.lexicon import Lexicon, Sign
from tutor.signing.ability import FULL_ABILITY, Ability
from tutor.signing.unseen import flaw_of, why_unseen
from tutor.text import tr

_BEST_FIRST = (Verdict.CORRECT, Verdict.CLOSE, Verdict.NOT_SEEN, Verdict.WRONG)
_PLAIN_LETTER, _DELIBERATE_SECONDS = 0.9, 1.0
"""Where nothing was expected: the chance that a letter needs to be listed, and the hold that it needs to pass."""


class Judge:
    """Gives a verdict on a word, a letter, a spelt word or a phrase, each by the judge that is made for it."""

    def __init__(self, lexicon: Lexicon, engine: str = ALL, ability: Ability = FULL_ABILITY) -> None:
        self.lexicon, self._ability = lexicon, ability
        self.words = WordJudge(lexicon.words, engine, ability)
        self.needs_face = self.words.needs_face
        """Whether attempts must be tracked with the face."""

    def describe(self, gloss: str) -> Description:
        """The form of the sign that is taught."""
        sign = self.lexicon.signs[self.lexicon.index_of(gloss)]
        if sign.parts:
            raise TutorError(tr('"{phrase}" is a phrase. Each of its signs has its own description.', phrase=gloss))
        return describe_take(sign, sign.examples[0])[0]

    def judge(self, landmarks: Landmarks, expected: Sign | str | None = None) -> Feedback:
        """Judge one attempt. With nothing expected, the verdict is about the sign that ranks first, if any fits."""
        if expected is None:
            return self._look_up(landmarks)
        sign = self.lexicon.meant(expected) if isinstance(expected, str) else expected
        if sign.parts:
            return _unless_flawed(self._judge_parts(landmarks, sign), landmarks)
        if sign.gloss not in self.lexicon.letters:
            return self.words.judge(landmarks, sign.gloss)
        if not (alphabet := self.alphabet_for(landmarks.detail)):
            return self._letters_as_words.judge(landmarks, sign.gloss)
        if not (reading := _reading(alphabet, landmarks)):
            return not_seen(sign.gloss, why_unseen(landmarks))
        feedback = judge_letter(reading, alphabet.glosses.index(sign.gloss), self.lexicon.strictness_of(sign))
        return _unless_flawed(feedback, landmarks)

    def judge_among(self, landmarks: Landmarks, signs: Sequence[Sign]) -> Feedback:
        """The verdict on whichever of these signs the attempt comes nearest to."""
        verdicts = [self.judge(landmarks, sign) for sign in signs]
        return min(verdicts, key=lambda own: (_BEST_FIRST.index(own.verdict), own.rank or 0))

    def alphabet_for(self, detail: Detail) -> Alphabet | None:
        """None where fingers cannot be read closely enough. A letter is then judged as any other sign is."""
        return self._alphabet if detail == Detail.JOINTS and self._ability.fingers else None

    def lookalikes(self, gloss: str, count: int) -> list[str]:
        """Those of its own kind that are most like this sign, letter or phrase, but for any that share its form."""
        sign = self.lexicon.meant(gloss)
        if sign.parts:
            others = [other for other in self.lexicon.signs if other.parts and other.parts != sign.parts]
            others.sort(key=lambda other: len(set(other.parts) ^ set(sign.parts)))
            return [other.gloss for other in others or self.lexicon.words.signs][:count]
        if sign.gloss not in self.lexicon.letters:
            return self.words.lookalikes(sign.gloss, count)
        return (
            self._alphabet.lookalikes(sign.gloss, count)
            if self._alphabet
            else self._letters_as_words.lookalikes(gloss, count)
        )

    @cached_property
    def network(self) -> HandshapeNetwork:
        return shipped_network()

    @cached_property
    def _alphabet(self) -> Alphabet | None:
        letters = Ability().best_takes(self._letters).signs
        is_readable = letters and all(sign.examples[0].detail == Detail.JOINTS for sign in letters)
        return Alphabet(letters, self.network, self._ability.two_hands) if is_readable else None

    @property
    def _letters(self) -> Lexicon:
        return Lexicon(self.lexicon.name, tuple(self.lexicon.letters.values()), strictness=self.lexicon.strictness)

    @cached_property
    def _letters_as_words(self) -> WordJudge:
        return WordJudge(self._letters, "embedding", self._ability)

    def _look_up(self, landmarks: Landmarks) -> Feedback:
        """A letter comes first only where no word passes, and second where one has the same form."""
        word = self.words.judge(landmarks)
        if not ((alphabet := self.alphabet_for(landmarks.detail)) and (reading := _reading(alphabet, landmarks))):
            return word
        if self.words.lexicon.signs[0].gloss in self.lexicon.letters:
            return judge_letter(reading, None)
        letter = judge_letter(reading, None, alone=True)
        if letter.verdict != Verdict.CORRECT or letter.top[0].score < _PLAIN_LETTER:
            return word
        if word.verdict == Verdict.CORRECT:
            return replace(word, top=(word.top[0], replace(letter.top[0], score=word.top[0].score), *word.top[1:2]))
        if reading.fits.max() > DRAWN or longest_hold(reading.postures).sum() > _DELIBERATE_SECONDS:
            return replace(letter, top=(letter.top[0], *word.top[:2]))
        return replace(word, top=(replace(letter.top[0], plausible=False), *word.top[:2]))

    def _judge_parts(self, landmarks: Landmarks, sign: Sign) -> Feedback:
        signs, letters = self.lexicon.signs_in(sign), self.lexicon.letters
        alphabet = self.alphabet_for(landmarks.detail)
        if not alphabet and any(own.gloss in letters for own in signs):
            return _all_unseen(sign, signs, Cause.NO_JOINTS)
        phrase = None
        if not all(own.gloss in letters for own in signs):
            recogniser = self.words.recogniser_for(landmarks.detail)
            gaps = [None if own.gloss in letters else own for own in signs] + [None] * (sign.parts[-1:] == (SPELT,))
            if not (phrase := Phrase.of(landmarks, gaps, recogniser, self.lexicon)):
                return _all_unseen(sign, signs, why_unseen(landmarks))
        parts: list[PartFeedback | None] = list(phrase.parts[: len(signs)]) if phrase else [None] * len(signs)
        extra: list[Hint] = list(phrase.extra) if phrase else []
        for start, stop in runs(np.array([part is None for part in parts])):
            assert alphabet
            spelt = [own.gloss for own in signs[start:stop]]
            if reading := _reading(alphabet, phrase.around(start, landmarks) if phrase else landmarks):
                spelling = Spelling(reading, spelt)
                parts[start:stop], extra = spelling.parts(), extra + spelling.extra(between_letters=bool(phrase))
            elif phrase:
                parts[start:stop] = [missing(gloss) for gloss in spelt]
            else:
                return _all_unseen(sign, signs, why_unseen(landmarks))
        feedback = overall(sign.gloss, list(filter(None, parts)), extra)
        return replace(feedback, detail=recogniser.ability.detail) if phrase else feedback


def _reading(alphabet: Alphabet, landmarks: Landmarks) -> Reading | None:
    postures = Postures.of(landmarks, alphabet.network).led() if len(landmarks) else None
    return Reading(alphabet, postures) if postures and len(postures.times) else None


def _all_unseen(sign: Sign, signs: list[Sign], cause: Cause) -> Feedback:
    return replace(not_seen(sign.gloss, cause), parts=tuple(PartFeedback(own.gloss, Verdict.NOT_SEEN) for own in signs))


def _unless_flawed(feedback: Feedback, landmarks: Landmarks) -> Feedback:
    """A miss in a poor picture may be the camera's."""
    if feedback.verdict in (Verdict.CLOSE, Verdict.WRONG) and (cause := flaw_of(landmarks)):
        parts = (
            p if p.verdict == Verdict.CORRECT else PartFeedback(p.expected, Verdict.NOT_SEEN) for p in feedback.parts
        )
        return replace(not_seen(feedback.expected, cause), parts=tuple(parts))
    return feedback
