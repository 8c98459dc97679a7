"""How a tracker's hands compare with Holistic's, and with the data set's own hand landmarks."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from research.datasets import read_wlasl
from tutor.model.landmarks import SHOULDERS, WRIST, WRISTS, Array, Landmarks, found

# Mean distances between two hands' points, in shoulder widths.
_IDENTICAL, _ON_TOP, _NEAR = 0.06, 0.1, 0.15
_OFF_THE_ARM = 0.4


def data_set_hands(data: Path, clips: Iterable[str]) -> list[Array]:
    """Each clip's (frames, 2, 21, 3) hands from `wlasl-hands`, which neither tracker made."""
    return [read_wlasl(data)[clip].landmarks.hands for clip in clips]


def agreement(clip: Landmarks, holistic: Landmarks) -> Counter[str]:
    """Counts of hands: Holistic's, ours, and Holistic's that we have too, on the same side and frame."""
    return Counter(
        holistic=int(holistic.hands_found.sum()),
        ours=int(clip.hands_found.sum()),
        both=int((clip.hands_found & holistic.hands_found).sum()),
    )


def mistakes(hands: Array, truth: Array, body: Array) -> Counter[str]:
    """Counts of (frames, 2, 21, 3) hands that are wrong, judged by `truth` and a (frames, 33, 3) body.

    A swap lies on the other side's true hand and not on its own. A phantom lies on no true hand and
    is off its own arm. A double is one hand given as both.
    """
    width = np.linalg.norm(body[:, SHOULDERS[0], :2] - body[:, SHOULDERS[1], :2], axis=-1)[:, None]
    own, other = _distance(hands, truth) / width, _distance(hands, truth[:, ::-1]) / width
    from_arm = np.linalg.norm(hands[:, :, WRIST, :2] - body[:, WRISTS, :2], axis=-1) / width
    astray = found(hands) & ~(own < _NEAR)
    return Counter(
        swaps=int((astray & (other < _ON_TOP)).sum()),
        phantoms=int((astray & ~(other < _NEAR) & (from_arm > _OFF_THE_ARM)).sum()),
        doubles=int((_distance(hands[:, :1], hands[:, 1:]) / width < _IDENTICAL).sum()),
    )


def _distance(first: Array, second: Array) -> Array:
    return np.linalg.norm(first[..., :2] - second[..., :2], axis=-1).mean(axis=-1)
