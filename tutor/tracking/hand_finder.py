"""The two hand networks, and the crops that they were trained on."""

from dataclasses import dataclass

import numpy as np

from tutor.model.landmarks import INDEX_KNUCKLE, MIDDLE_KNUCKLE, WRIST, Array
from tutor.tracking.network import Network
from tutor.tracking.regions import Region, positions
from tutor.video.frame import Frame

_RING_KNUCKLE = 13
_STEADY_POINTS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]
"""The hand without its outer joints, so that the crop hardly changes as fingers curl."""
_DEPTH_SCALE = np.array([1, 1, 0.4], np.float32)
_MIN_PRESENCE = 0.3
"""Holistic asks for 0.5, and so drops blurred and edge-on hands. Here doubtful hands are checked instead."""

# Fractions of a hand's crop.
_MAX_OUTSIDE = 0.2
_SAME_PLACE = 0.1


@dataclass(frozen=True)
class Hand:
    points: Array
    """(21, 3) float32."""
    region: Region
    """The crop that suits these points."""
    confidence: float
    """From 0 to 1: that this is a hand, and shaped like one of the side that was looked for."""

    def coincides_with(self, other: "Hand") -> bool:
        return bool(np.abs(positions(self.points - other.points)).mean() < _SAME_PLACE * self.region.size)


class HandFinder:
    def __init__(self, side: int) -> None:
        self._side = side
        self._landmarks = Network("hand_landmark/hand_landmark_full", outputs=(0, 1, 2))
        self._recrop = Network("holistic_landmark/hand_recrop", outputs=(0,))

    def recrop(self, frame: Frame, rough: Region) -> Region:
        """The crop for the hand that is somewhere in a wide region. It answers even if there is none."""
        (ends,) = self._recrop(frame.rgb, rough)
        centre, below = rough.to_picture(positions(ends.reshape(2, 2)) / self._recrop.side)
        up = centre - below
        return Region.facing(centre + 0.2 * up, up, 2 * abs(up))

    def measure(self, frame: Frame, region: Region) -> Hand | None:
        if region.distance_outside(frame.aspect) > _MAX_OUTSIDE * region.size:
            return None
        values, (presence,), (rightness,) = self._landmarks(frame.rgb, region)
        if presence < _MIN_PRESENCE:
            return None
        points = region.points_to_picture(values.reshape(-1, 3) / self._landmarks.side / _DEPTH_SCALE)
        places = positions(points)
        knuckles = (places[INDEX_KNUCKLE] + places[_RING_KNUCKLE]) / 4 + places[MIDDLE_KNUCKLE] / 2
        suited = Region.around(places[_STEADY_POINTS], knuckles - places[WRIST], scale=2, rise=0.1)
        return Hand(points, suited, float(presence * (1 - abs(rightness - self._side) / 2)))
