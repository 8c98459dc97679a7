"""The signer's body, as the schedule knows it."""

import math
from dataclasses import dataclass

from tutor.model.landmarks import LEFT, NOSE, RIGHT, SHOULDERS, WRIST, WRISTS, Array, found
from tutor.tracking.regions import Region, positions

HEAD = slice(0, 11)

_LITTLE_FINGERS, _INDEX_FINGERS, _THUMBS = [17, 18], [19, 20], [21, 22]
_HIPS = 1.45
"""Shoulder widths below the shoulders."""


@dataclass(frozen=True)
class Body:
    points: Array
    """(33, 3) float32."""
    wrists_visible: list[bool]
    measured_at: float
    has_moved: bool = False
    """Whether it is far from where it was measured, or no longer looks the same."""

    @property
    def shoulder_width(self) -> float:
        """In frame heights. For a signer who turns sideways, the neck's length stands in."""
        nose, left, right = positions(self.points[[NOSE, *SHOULDERS]]).tolist()
        return max(abs(left - right), abs(nose - (left + right) / 2), 1e-3)

    @property
    def has_hand_up(self) -> bool:
        hips = self.points[SHOULDERS, 1].mean() + _HIPS * self.shoulder_width
        return bool(((self.points[_INDEX_FINGERS, 1] < min(hips, 1)) & self.wrists_visible).any())

    def hand_region(self, side: int) -> Region:
        """A wide region centred on where the body network puts one hand."""
        chosen = [WRISTS[side], _LITTLE_FINGERS[side], _INDEX_FINGERS[side]]
        wrist, little, index = positions(self.points[chosen]).tolist()
        up = (2 * index + little) / 3 - wrist
        return Region.facing(wrist + 1.2 * up, up, 5.4 * abs(up))

    def hand_outside(self, side: int, aspect: float) -> float:
        """Shoulder widths by which a hand is beyond the picture: negative inside, infinite if hidden."""
        if not self.wrists_visible[side]:
            return math.inf
        return self.hand_region(side).distance_outside(aspect) / self.shoulder_width

    def reaching(self, hands: Array) -> Array:
        """(33, 3) points whose arms lead to (2, 21, 3) hands, which are measured more often."""
        points = self.points.copy()
        for side in LEFT, RIGHT:
            if found(hands[side]):
                shift = hands[side, WRIST, :2] - points[WRISTS[side], :2]
                points[[WRISTS[side], _LITTLE_FINGERS[side], _INDEX_FINGERS[side], _THUMBS[side]], :2] += shift
        return points
