"""One way to make a letter, from one take of it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from tutor.assessment.letters.drawing import Drawing
from tutor.assessment.letters.holds import longest_hold
from tutor.assessment.letters.postures import LEARNT, Postures, reaches
from tutor.engines.handshape.network import HandshapeNetwork
from tutor.model.cause import Cause
from tutor.model.description import FREE, Part
from tutor.model.geometry import in_palms, unit
from tutor.model.landmarks import Array, found
from tutor.model.lexicon import Example
from tutor.signing.extract import signing_of
from tutor.signing.stroke import stroke_times
from tutor.signing.unseen import NotSeenError

_TAKES_PART, _TOUCHING, _WITHIN_REACH = 0.4, 0.5, 1.5
"""The share of a hold in which the other hand is there, and how near it is when low and when raised, in palms."""
_HELD_OUT = 0.8
_DRAWN_SIZE, _DRAWN_SECONDS, _KEEPS_ITS_SHAPE = 1.2, 0.3, 0.6


@dataclass(frozen=True)
class LetterForm:
    hands: Array
    """(2, 21, 3) as it is held, in palms. The second is NaN for a letter of one hand."""
    vectors: Array
    """(kinds, 2, n). A take is one kind, and a template has several."""
    contact: Array | None
    """As in `Postures.contacts`, for a letter of two hands."""
    drawing: Drawing | None

    @classmethod
    def of(cls, take: Example, network: HandshapeNetwork, two_hands: bool = True) -> Self:
        """A teacher's word on the hands or the movement counts before the take's. Raises TutorError."""
        given, (start, end) = dict(take.described), stroke_times(signing_of(take))
        whole = Postures.of(take.landmarks, network).led()
        if not len(whole.times):
            raise NotSeenError(Cause.NO_SIGN)
        within = (whole.times >= start) & (whole.times <= end)
        stroke = whole.at(within) if within.any() else whole
        hold = longest_hold(stroke)
        drawing = _drawing(stroke, hold, given.get(Part.MOVEMENT), take.is_computed)
        contacts = stroke.contacts()
        beside = contacts[:, -1] < np.where(stroke.low[:, 1], _TOUCHING, _WITHIN_REACH)
        is_paired = (
            two_hands and given.get(Part.HANDS) not in ("one", FREE) and hold[beside].sum() > _TAKES_PART * hold.sum()
        )
        fingers_out = (reaches(stroke.hands[beside]) > _HELD_OUT).sum(axis=(0, 2))
        if is_paired and not drawing and fingers_out[0] > fingers_out[1] + beside.sum() > beside.sum():
            stroke = stroke.swapped(np.ones_like(beside))  # The hand that points is the one that touches.
            contacts = stroke.contacts()
        kept = beside if is_paired else found(stroke.hands[:, 0])
        hands, vectors, contact = (
            np.average(own[kept], axis=0, weights=hold[kept] + 1e-9)
            for own in (in_palms(stroke.hands), stroke.vectors, contacts)
        )
        if not is_paired:
            hands[1] = vectors[1] = np.nan
        kinds = take.centres.get(network.version, np.empty(0))
        if kinds.shape[1:] == vectors.shape[1:] and np.isfinite(kinds).all() and len(kinds):
            vectors = np.stack([kinds, np.full_like(kinds, np.nan)], axis=1)
        kinds = vectors.reshape(-1, *vectors.shape[-2:]).astype(np.float32)
        return cls(hands, kinds, contact if is_paired else None, drawing)


def _drawing(stroke: Postures, hold: Array, given: str | None, is_exact: bool) -> Drawing | None:
    """The path that the hand takes for as long as it has the letter's shape, where that is more than a drift."""
    learnt = unit(stroke.vectors[:, 0, LEARNT])
    shaped = np.flatnonzero(learnt @ unit(hold @ learnt) > _KEEPS_ITS_SHAPE)
    if given in ("still", FREE) or len(shaped) < 2:
        return None
    stroke = stroke.at(slice(shaped[0], shaped[-1] + 1))
    finger = 1 + int(np.quantile(reaches(stroke.hands[:, 0]), 0.75, axis=0).argmax())
    drawing = Drawing.of(stroke.hands[:, 0], finger, is_exact)
    is_plain = drawing.size > _DRAWN_SIZE and drawing.seconds_in(stroke) > _DRAWN_SECONDS
    return drawing if is_plain or (given and drawing.size > _DRAWN_SIZE / 3) else None
