"""The protocols for letters and spelling. Every attempt is a synthetic clip, made from real still hands of `aslnow`."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from research.datasets import read_wlasl
from research.evaluation.learners import Rates, rates_of
from research.letters.joins import Join, held, spelt
from research.letters.stills import STILL_LETTERS, TEST_SOURCE, Stills, read_stills
from research.letters.templates import letter_signs
from research.starter.tables import read_entries, read_words
from tutor.assessment.judge import Judge
from tutor.engines.handshape.network import HandshapeNetwork
from tutor.engines.weights import unpack_weights
from tutor.errors import TutorError
from tutor.model.feedback import Verdict
from tutor.model.landmarks import Landmarks
from tutor.model.letters import SPELT
from tutor.model.lexicon import Blob, Example, Lexicon, Sign
from tutor.progress import Progress, counted

HELD_OUT = (TEST_SOURCE, "anmol", "leetest")
_LOOKALIKES = ("AEMNST", "UVR", "KP", "GHQ")
_WORDS, _RATES, _ATTEMPTS_FOR_A_TEACHER, _WHOLE_ALPHABET = 800, (1, 2, 3, 4), 240, 20
_Events = dict[str, dict[str, list[bool]]]


class LetterProtocols:
    def __init__(self, data: Path, model: Blob) -> None:
        if not set(HELD_OUT) <= set(unpack_weights(model).notes.get("held_out", "").split()):
            raise TutorError(f"That network has seen the test's hands. Train one with --held-out {','.join(HELD_OUT)}.")
        self._network, self._stills = HandshapeNetwork(model), read_stills(data)
        self._test = self._stills.of([TEST_SOURCE])
        signs = letter_signs(
            read_words(), read_entries(read_wlasl(data)), self._stills.without(HELD_OUT), self._network
        )
        self._judge = self._judge_of(signs)

    def letters(self, progress: Progress) -> Rates:
        """Against the starter's alphabet, built again without the test's hands."""
        events, rng = _no_events(), np.random.default_rng(0)
        for hand, letter in counted(list(zip(self._test.hands, self._test.labels.tolist(), strict=True)), progress):
            rows = ["all", *(group for group in _LOOKALIKES if letter in group)]
            _note([events[row] for row in rows], self._judge, held(hand, rng), letter)
        return rates_of(events)

    def teachers(self, progress: Progress) -> Rates:
        """Each person who made nearly every letter is a teacher, with one still of each."""
        events, rng = _no_events(), np.random.default_rng(0)
        others = self._stills.without([TEST_SOURCE]).letters.from_the_front()
        teachers = (others.where(others.people == person) for person in np.unique(others.people))
        for own in counted([own for own in teachers if len(set(own.labels)) >= _WHOLE_ALPHABET], progress):
            letters = sorted(set(own.labels.tolist()))
            judge = self._judge_of(
                [Sign(name, (Example.of(name, held(any_still(own, name, rng), rng)),)) for name in letters]
            )
            rows = ["all teachers", f"{'unseen' if own.sources[0] in HELD_OUT else 'seen'} by the network"]
            for letter in rng.choice(letters, _ATTEMPTS_FOR_A_TEACHER).tolist():
                _note([events[row] for row in rows], judge, held(any_still(self._test, letter, rng), rng), letter)
        return rates_of(events)

    def spelling(self, progress: Progress) -> Rates:
        """The starter's words of three to seven letters. The test has no J or Z."""
        events, rng, words = _no_events(), np.random.default_rng(0), still_words()
        for turn, word in enumerate(counted(rng.choice(words, _WORDS).tolist(), progress)):
            rate, at = _RATES[turn % len(_RATES)], rng.integers(len(word))
            alike = [(n, own) for n, c in enumerate(word) for g in _LOOKALIKES if c in g for own in g.replace(c, "")]
            changes = {"one letter changed": (at, rng.choice(list(STILL_LETTERS.replace(word[at], ""))))}
            changes |= {"changed to a look-alike": alike[rng.integers(len(alike))]} if alike else {}
            attempts = {name: word[:n] + letter + word[n + 1 :] for name, (n, letter) in changes.items()}
            for column, made in {"right": word, **attempts, "one left out": word[:at] + word[at + 1 :]}.items():
                feedback = self._judge.judge(spelt_from(self._test, made, rate, rng).clip, SPELT + word)
                for row in ("all: correct", f"{rate} a second"):
                    events[row][column].append(feedback.verdict == Verdict.CORRECT)
        return rates_of(events)

    def _judge_of(self, letters: Sequence[Sign]) -> Judge:
        judge = Judge(Lexicon("letters", tuple(letters)), "embedding")
        judge.network = self._network
        return judge


def still_words() -> list[str]:
    return [word.upper() for word in read_words() if 3 <= len(word) <= 7 and set(word.upper()) <= set(STILL_LETTERS)]


def any_still(stills: Stills, letter: str, rng: np.random.Generator) -> np.ndarray:
    return stills.hands[rng.choice(np.flatnonzero(stills.labels == letter))]


def spelt_from(stills: Stills, word: str, rate: float, rng: np.random.Generator) -> Join:
    hands = {letter: any_still(stills, letter, rng) for letter in sorted(set(word))}
    return spelt([hands[letter] for letter in word], [word[n - 1 : n] == own for n, own in enumerate(word)], rate, rng)


def _no_events() -> _Events:
    return defaultdict(lambda: defaultdict(list))


def _note(rows: Sequence[dict[str, list[bool]]], judge: Judge, clip: Landmarks, letter: str) -> None:
    """Only a letter that ranks high can pass, so the others are not asked."""
    feedback = judge.judge(clip, letter)
    passed = [judge.judge(clip, own.gloss).verdict == Verdict.CORRECT for own in feedback.top if own.gloss != letter]
    for row in rows:
        row["top-1"].append(feedback.rank == 1)
        row["correct"].append(feedback.verdict == Verdict.CORRECT)
        row["asked to turn"].append(feedback.verdict == Verdict.NOT_SEEN)
        row["other letters correct"] += passed + [False] * (len(judge.lexicon.letters) - 1 - len(passed))
