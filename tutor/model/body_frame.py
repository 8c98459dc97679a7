"""The change of coordinates between the picture and the signer's body."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from tutor.model.geometry import length
from tutor.model.landmarks import SHOULDERS, Array

_NARROWEST_SHOULDERS = 0.01


@dataclass(frozen=True)
class BodyFrame:
    """Origin between the shoulders, x along them, unit their width: free of distance, place and camera tilt."""

    neck: Array
    """(2,) in frame heights."""
    across: Array
    """(2,) from the shoulder on the picture's left to the other one."""

    @classmethod
    def of(cls, body: Array) -> Self | None:
        """The typical frame of (frames, 33, 3) bodies, or None where nobody was found."""
        shoulders = body[:, SHOULDERS, :2]
        shoulders = shoulders[np.isfinite(shoulders).all(axis=(1, 2))]
        if not len(shoulders):
            return None
        across = shoulders[:, 0] - shoulders[:, 1]
        across = np.median(across * np.where(across[:, :1] < 0, -1, 1), axis=0)
        if length(across) < _NARROWEST_SHOULDERS:
            return None
        return cls(np.median(shoulders.mean(axis=1), axis=0), across)

    @property
    def width(self) -> float:
        """The shoulder width in frame heights."""
        return float(length(self.across))

    def to_body(self, points: Array) -> Array:
        """(..., 3) picture points in the body frame."""
        return ((points - np.append(self.neck, 0)) @ np.linalg.inv(self._axes)).astype(np.float32)

    def to_picture(self, points: Array) -> Array:
        """(..., 3) body-frame points in the picture."""
        return (points @ self._axes + np.append(self.neck, 0)).astype(np.float32)

    @property
    def _axes(self) -> Array:
        x, y = self.across
        return np.array([(x, y, 0), (-y, x, 0), (0, 0, self.width)])
