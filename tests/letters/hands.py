"""Real still hands as synthetic clips of letters and spelling."""

from dataclasses import replace

import numpy as np
import pytest

from research.letters.joins import held, spelt
from research.letters.stills import STILL_LETTERS, read_stills
from research.starter.template import as_landmarks
from tutor.assessment.judge import Judge
from tutor.engines.handshape.network import shipped_network
from tutor.lexicon.pack import read_lexicon
from tutor.model.geometry import FLIP_X
from tutor.model.landmarks import FINGERTIPS
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.model.signing import Signing


class Hands:
    def __init__(self, data):
        self._stills = read_stills(data).from_the_front()

    def still(self, label, source="boris"):
        """The source's most usual hand for it."""
        own = self._stills.hands[(self._stills.labels == label) & (self._stills.sources == source)]
        vectors = shipped_network().encode(own)
        return own[(vectors @ vectors.mean(axis=0)).argmax()]

    def held(self, label, source="boris", seed=0):
        return held(self.still(label, source), np.random.default_rng(seed))

    def spelt(self, word, rate=2, seed=0, source="boris"):
        doubles = [word[n - 1 : n] == letter for n, letter in enumerate(word)]
        return spelt([self.still(letter, source) for letter in word], doubles, rate, np.random.default_rng(seed))

    def alphabet(self, source, letters=STILL_LETTERS):
        return lexicon_of_clips({letter: self.held(letter, source) for letter in letters})


def lexicon_of_clips(clips, **options):
    return Lexicon("Letters", tuple(Sign(name, (Example.of(name, clip),)) for name, clip in clips.items()), **options)


def kept_up(*stills, seconds=1.5, other=None, wrist=(-0.4, 0.1, 0)):
    """Each still in turn, with no lowering. `other` is (21, 3), where it lies beside the first's wrist."""
    hands = np.full((len(stills), 2, 21, 3), np.nan, np.float32)
    hands[:, 0] = stills
    hands[:, 1] = np.nan if other is None else other
    hands = np.repeat(hands, round(seconds * 30), axis=0)
    hands = (hands + np.random.default_rng(0).normal(0, 0.01, hands.shape)) * 0.26 + wrist
    return as_landmarks(Signing(np.arange(len(hands)) / 30, hands.astype(np.float32)))


def touching(pointer, base, finger):
    """A clip in which the first hand's index finger is on a fingertip of the other hand."""
    pointer = pointer @ np.array([(0.6, 0.8, 0), (-0.8, 0.6, 0), (0, 0, 1)])
    base = base * FLIP_X
    return kept_up(pointer, other=base + (pointer[FINGERTIPS[1]] - base[FINGERTIPS[finger]]) * (1, 1, 0))


def mirrored(clip):
    """The same, by the other hand."""
    flip, width = np.array([-1, 1, 1]), np.array([clip.aspect, 0, 0])
    return replace(clip, hands=clip.hands[:, ::-1] * flip + width, body=clip.body * flip + width)


@pytest.fixture(scope="session")
def hands(data):
    return Hands(data)


@pytest.fixture(scope="session")
def starter_judge():
    return Judge(read_lexicon(), "embedding")
