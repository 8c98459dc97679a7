"""MediaPipe's two single-shot detectors: of people and of faces. Both centre on the face."""

from dataclasses import dataclass

import numpy as np

from tutor.model.landmarks import Array
from tutor.tracking.network import Network, sigmoid
from tutor.tracking.regions import Region, positions

_SAME_FACE = 0.5
"""Boxes whose centres are within this much of their width are one detection."""


@dataclass(frozen=True)
class Detection:
    centre: complex
    keypoints: Array
    """(keypoints,) complex."""


class Detector:
    def __init__(self, name: str, anchors_by_stride: dict[int, int]) -> None:
        self._network = Network(name, outputs=(0, 1), is_detector=True)
        grids = []
        for stride, count in anchors_by_stride.items():
            cells = (np.arange(self._network.side // stride) + 0.5) * stride / self._network.side
            grids.append(np.repeat((cells[None] + 1j * cells[:, None]).ravel(), count))
        self._anchors = np.concatenate(grids)

    def __call__(self, rgb: Array, region: Region) -> list[Detection]:
        """What is in the region, surest first."""
        boxes, logits = self._network(rgb, region)
        likely = np.flatnonzero(logits[:, 0] > 0)
        scores = sigmoid(logits[likely, 0])
        # Each row: the box's centre, its extent, then the keypoints.
        pairs = positions(boxes[likely].reshape(len(likely), boxes.shape[1] // 2, 2)) / self._network.side
        sizes = np.abs(pairs[:, 1].real) * region.size
        places = region.to_picture(pairs + self._anchors[likely, None])
        detections = []
        while scores.any():
            best = scores.argmax()
            weights = scores * (np.abs(places[:, 0] - places[best, 0]) <= _SAME_FACE * sizes[best])
            mean = np.average(places, axis=0, weights=weights)
            detections.append(Detection(complex(mean[0]), mean[2:]))
            scores = scores - weights
        return detections
