"""Each frame's hands as the judge of letters sees them: free of place and size, and each as a right hand."""

from typing import NamedTuple, Self

import numpy as np

from tutor.engines.embedding.network import NumpyOperations
from tutor.engines.handshape.network import HandshapeNetwork
from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import FLIP_X, as_right_hands, in_palms, length, palm_axes, palm_centres, palm_sizes, unit
from tutor.model.landmarks import FINGERS, FINGERTIPS, Array, Landmarks, found
from tutor.signing.ability import FLAT_HAND
from tutor.signing.repair import drop_ghosts
from tutor.signing.rest import lying
from tutor.video.frame import thinning_step

_KEY_POINTS = np.array([0, 2, 4, 5, 6, 8, 10, 12, 14, 16, 18, 20])
_FIRST, _SECOND = _KEY_POINTS[np.array(np.triu_indices(len(_KEY_POINTS), 1))]
LEARNT, SHAPE, POINTING, PALM = slice(-9 - len(_FIRST)), slice(-9), slice(-9, -3), slice(-3, None)
"""Parts of a hand's vector. Its squared distances are log-odds, by weights that were fitted on validation letters."""
FINGERS_WAY = slice(-9, -6)
"""The first half of `POINTING`."""
LEARNT_WEIGHT, _MEASURED_WEIGHT = 2.4, 0.5
FINGERS_WEIGHTS, _TIPS_WEIGHTS = np.outer((1.3, 1.4), (0.6, 1.6, 0.35))
"""Up and down count most, since signers turn to the side freely and a tracker guesses depth."""
_HIPS, _SOFT_CONTACT, _OUTERMOST = 1.45, 0.08, 15
_SAME_POSTURE = 0.22


class Postures(NamedTuple):
    times: Array
    hands: Array
    """(frames, 2, 21, 3) in the picture, with a left hand mirrored. NaN for one that is missing or hangs."""
    vectors: Array
    """(frames, 2, n)."""
    low: Array
    """(frames, 2) bool: it may only be lying there."""
    is_left: Array
    """(frames,) bool: the first of the two hands is the signer's left."""

    @classmethod
    def of(cls, clip: Landmarks, network: HandshapeNetwork) -> Self:
        """With the right hand first. A hand that hides the body still counts."""
        clip = clip[:: thinning_step(float(np.median(np.diff(clip.times))))] if len(clip) > 1 else clip
        hands = clip.hands[:, ::-1]
        there, low = np.isfinite(hands).all(axis=(2, 3)) & (palm_sizes(hands) > 1e-3), np.zeros((len(clip), 2), bool)
        if frame := BodyFrame.of(clip.body):
            on_body = drop_ghosts(clip.times, frame.to_body(clip.hands))[:, ::-1]
            there, low = there & (palm_centres(on_body)[..., 1] < _HIPS), lying(on_body)
        hands = np.where(there[..., None, None], as_right_hands(hands), np.nan)
        own = vectors_of(hands[there], network)
        vectors = np.full((*there.shape, own.shape[1]), np.nan, dtype=np.float32)
        vectors[there] = own
        return cls(clip.times, hands, vectors, low, np.zeros(len(clip), dtype=bool))

    def at(self, frames: Array | slice) -> "Postures":
        return Postures(*(part[frames] for part in self))

    def followed_by(self, later: "Postures") -> "Postures":
        return Postures(*map(np.concatenate, zip(self, later, strict=True)))

    def swapped(self, frames: Array) -> "Postures":
        """With the other hand first in these (frames,)."""
        rows, order = np.arange(len(frames))[:, None], np.where(frames[:, None], (1, 0), (0, 1))
        hands, vectors, low = (part[rows, order] for part in (self.hands, self.vectors, self.low))
        return Postures(self.times, hands, vectors, low, self.is_left ^ frames)

    def led(self) -> "Postures":
        """The frames that show a hand, with the spelling hand first: the one that is raised more and does more."""
        there, tips = found(self.hands), in_palms(self.hands)[:, :, FINGERTIPS]
        ranges = [tips[there[:, hand], hand].std(axis=0).mean() if there[:, hand].any() else 0 for hand in (0, 1)]
        heights = np.nan_to_num(
            np.diff(palm_centres(self.hands)[..., 1]) / palm_sizes(self.hands).mean(axis=1)[:, None]
        )
        efforts = (there & ~self.low).sum(axis=0) * np.add(ranges, 0.05) + 0.02 * np.tanh(heights).sum() * np.array(
            [1, -1]
        )
        lead = int(efforts.argmax())
        # A lone hand leads, unless it was also seen beside the lead: a tracker can give it either side.
        stands_in = ~there[:, lead] & (there.all(axis=1).sum() < 0.3 * there[:, 1 - lead].sum())
        swapped = self.swapped(stands_in != bool(lead))
        return swapped.at(found(swapped.hands[:, 0]))

    def tips(self) -> Array:
        """(frames, 5, 3) the first hand's, from its wrist in palms. Depth is less sure, so it counts for half."""
        return in_palms(self.hands[:, 0])[:, FINGERTIPS] * (1, 1, 0.5)

    def apart(self, first: Array | int, second: Array | int) -> Array:
        """How far the first hand's busiest fingertip goes between these frames, which are broadcast. In palms."""
        tips = self.tips()
        return length(tips[first] - tips[second]).max(axis=-1)

    def sameness(self, first: Array | int, second: Array | int) -> Array:
        """From 0 to 1, how far it keeps one posture between them."""
        return np.exp(-np.square(self.apart(first, second) / _SAME_POSTURE))

    def contacts(self) -> Array:
        """(frames, 5): the place on a flat hand that the second's fingers are at, the first's, and the hands' gap."""
        hands = self.hands * np.stack([np.ones(3), FLIP_X])[:, None]
        hands = hands[..., :2] / palm_sizes(hands).mean(axis=1)[:, None, None, None]
        # The fingers that are held out do the touching. A fist has none, and its tips all count.
        leads = NumpyOperations().softmax(_OUTERMOST * reaches(self.hands))[..., None]
        tips = (hands[:, :, FINGERTIPS[1:]] * leads).sum(axis=2, keepdims=True)
        shares = NumpyOperations().softmax(-length(hands - tips[:, ::-1]) / _SOFT_CONTACT)
        gaps = length(hands[:, 0, :, None] - hands[:, 1, None]).min(axis=(1, 2))
        return np.column_stack([(shares @ FLAT_HAND[:, :2]).reshape(len(gaps), -1), np.minimum(gaps, 2)])


def vectors_of(hands: Array, network: HandshapeNetwork) -> Array:
    """(hands, n) for (hands, 21, 3) right hands."""
    hands = in_palms(hands)
    parts = (
        network.encode(hands) * LEARNT_WEIGHT,
        length(hands[:, _FIRST] - hands[:, _SECOND]) * _MEASURED_WEIGHT,
        finger_direction(hands) * FINGERS_WEIGHTS,
        unit(hands[:, FINGERTIPS[:3]].mean(axis=1)) * _TIPS_WEIGHTS,
        palm_axes(hands)[:, 2],
    )
    return np.concatenate(parts, axis=1, dtype=np.float32)


def finger_direction(hands: Array) -> Array:
    """(..., 3) where the fingers that are held out point. Zero for a fist."""
    hands = in_palms(hands)
    tips = hands[..., FINGERTIPS[1:], :]
    out = np.clip((length(tips) - 1) / 0.6, 0, 1)[..., None]
    return (unit(tips - hands[..., FINGERS[1:, 0], :]) * out).sum(axis=-2) / np.maximum(out.sum(axis=-2), 1)


def reaches(hands: Array) -> Array:
    """(..., 4) how far each fingertip is from the wrist, beside a flat hand's."""
    return length(in_palms(hands)[..., FINGERTIPS[1:], :]) / length(FLAT_HAND[FINGERTIPS[1:]])
