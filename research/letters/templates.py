"""The starter's letters. Those that are held are averaged over the people of the still hands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from sklearn.cluster import KMeans

from research.letters.stills import SHAPE_OF, Stills
from research.starter.filming import film_plainly
from research.starter.sources import DRAWN_LETTERS, LETTERS_CREDIT, STILL_LETTERS
from research.starter.tables import Entry, Word
from research.starter.template import as_landmarks
from tutor.assessment.letters.postures import LEARNT, LEARNT_WEIGHT, POINTING, vectors_of
from tutor.engines.handshape.network import HandshapeNetwork
from tutor.guide.acting import act
from tutor.guide.hand import PALM_SIZE
from tutor.model.geometry import in_palms, unit
from tutor.model.landmarks import HAND_POINTS, Array
from tutor.model.lexicon import Example, Sign
from tutor.model.notation import parse
from tutor.model.signing import Signing

_KINDS, _LEAST_SHARE, _OF_THE_SHAPE = 6, 0.04, 0.6
_WRIST = np.array([-0.45, 0.2, 0])
_FRAMES = 30


def letter_signs(
    words: Mapping[str, Word], entries: Sequence[Entry], stills: Stills, network: HandshapeNetwork
) -> list[Sign]:
    signs = []
    for gloss, notation, _, source in entries:
        if source in (STILL_LETTERS, DRAWN_LETTERS):
            form = (
                _drawn(gloss, notation, network) if source == DRAWN_LETTERS else letter_template(gloss, stills, network)
            )
            form = replace(form, notation=notation, credit=LETTERS_CREDIT)
            signs.append(Sign(gloss, (form,), words[gloss].lesson, id=gloss))
    return signs


def letter_template(letter: str, stills: Stills, network: HandshapeNetwork) -> Example:
    """It holds the usual hand, and a vector for each of the ways in which people turn it."""
    own = stills.where(stills.labels == letter).from_the_front()
    vectors, centre = vectors_of(own.hands, network), network.centres[network.shapes.index(SHAPE_OF[letter])]
    sound = unit(vectors[:, LEARNT]) @ centre > _OF_THE_SHAPE
    own, vectors = own.where(sound), vectors[sound]
    people, person, counts = np.unique(own.people, return_inverse=True, return_counts=True)
    weights = np.minimum(counts, 10)[person] ** 0.5 / counts[person]
    turns = vectors[:, POINTING.start :] * np.repeat([1, 0.7], [6, 3])
    groups = KMeans(_KINDS, n_init=4, random_state=0).fit_predict(turns, sample_weight=weights)
    shares = np.bincount(groups, weights) / weights.sum()
    members = [weights * (groups == group) for group in np.argsort(-shares) if shares[group] > _LEAST_SHARE]
    kinds = np.stack([np.average(vectors, axis=0, weights=chosen) for chosen in members])
    kinds[:, LEARNT] = centre * LEARNT_WEIGHT
    hand = in_palms(np.average(own.hands, axis=0, weights=members[0]))
    return Example.of(
        f"{letter}, form 1", as_landmarks(_held(hand)), len(people), {network.version: kinds.astype("f2")}
    )


def _drawn(letter: str, notation: str, network: HandshapeNetwork) -> Example:
    """The figure's own path, with the vector of its handshape as real hands make it."""
    segments = parse(notation)
    performance = act(segments, None, set())
    kinds = vectors_of(performance.hands()[performance.stroke[0], :1], network)
    kinds[:, LEARNT] = network.centres[network.shapes.index(segments[0].dominant[0].shape)] * LEARNT_WEIGHT
    return Example.of(f"{letter}, form 1", film_plainly(performance), centres={network.version: kinds.astype("f2")})


def _held(hand: Array) -> Signing:
    hands = np.full((_FRAMES, 2, HAND_POINTS, 3), np.nan, dtype=np.float32)
    hands[:, 0] = hand * PALM_SIZE + _WRIST
    return Signing(np.arange(_FRAMES) / _FRAMES, hands)
