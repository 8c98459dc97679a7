"""The baseline: angles between all pairs of hand bones, L1 distance, time warping, nearest example."""

import numpy as np
from scipy.spatial.distance import cdist

from tutor.engines.engine import Examples
from tutor.model.geometry import bone_directions
from tutor.model.landmarks import HAND_BONES, Array
from tutor.model.signing import Signing
from tutor.signing.alignment import warp_distance

_STEPS = 16
_PAIRS = np.triu_indices(len(HAND_BONES), 1)


class AngleDtw:
    def __init__(self, examples: Examples) -> None:
        self._steps = np.concatenate([_angles(signing) for sign in examples for signing in sign])
        self._firsts = np.cumsum([0, *map(len, examples)])[:-1]

    def score(self, signing: Signing) -> Array:
        costs = cdist(self._steps, _angles(signing), "cityblock")
        costs = np.ascontiguousarray(costs.reshape(-1, _STEPS, _STEPS).T)
        return 1 / (1 + np.minimum.reduceat(warp_distance(costs), self._firsts))


def _angles(signing: Signing) -> Array:
    """(steps, 380); zero for a resting hand."""
    bones = bone_directions(signing.sampled(_STEPS))
    cosines = (bones @ bones.swapaxes(-1, -2))[..., _PAIRS[0], _PAIRS[1]]
    return np.nan_to_num(np.arccos(np.clip(cosines, -1, 1))).reshape(_STEPS, -1).astype(np.float64)
