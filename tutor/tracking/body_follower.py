"""Find the signer, and keep their body's landmarks up to date between runs of the body network."""

import math
from dataclasses import replace

import numpy as np

from tutor.model.landmarks import BODY_POINTS, NOSE, SHOULDERS, WRISTS, Array
from tutor.tracking.body import HEAD, Body
from tutor.tracking.detector import Detector
from tutor.tracking.flow import Keyframe, common_shift
from tutor.tracking.network import Network, sigmoid
from tutor.tracking.regions import Region, positions, shifted
from tutor.tracking.signer_selector import Person, SignerSelector
from tutor.video.frame import Frame

_HIP_CENTRE, _ABOVE_HEAD = 33, 34
_HEATMAP_REACH = np.arange(-3, 4)
_MIN_PRESENCE = 0.5
_MIN_WRIST_VISIBILITY = 0.1
_SETTLING_RUNS = 3

_COLLAR = np.array([-0.05, 0, 0.1, 0.3, 0.7, 0.9, 1, 1.05])
"""Places along the line of the shoulders, by which the trunk is followed."""
_MAX_MISMATCH = 8.0

_EAGER_SECONDS = 0.3
"""For this long after the start or a loss, every frame is searched for a person."""
_EMPTY_ROOM_INTERVAL = 0.2
_RIVAL_INTERVAL = 2.0


class BodyFollower:
    _keyframe: Keyframe
    _region: Region

    def __init__(self) -> None:
        self._detector = Detector("pose_detection/pose_detection", {8: 2, 16: 2, 32: 6})
        # Without the segmentation mask, which is two fifths of the network's time.
        self._network = Network("pose_landmark/pose_landmark_full", outputs=(0, 1, 3))
        self.reset()

    def reset(self) -> None:
        self.measured: Body | None = None
        self._searched_at = -math.inf
        self._missing_since = math.inf
        self.selector = SignerSelector()

    def is_search_due(self, time: float) -> bool:
        interval = _RIVAL_INTERVAL
        if self.measured is None:
            interval = 0 if time - self._missing_since < _EAGER_SECONDS else _EMPTY_ROOM_INTERVAL
        return time - self._searched_at >= interval

    def search(self, frame: Frame, *, for_rivals: bool = True) -> bool:
        """Look for a signer, if it is time to. Returns whether a new one was found and measured.

        Without `for_rivals`, someone else is looked for only where something moves.
        """
        if self.measured is None:
            self._missing_since = min(self._missing_since, frame.time)
        movement = self.selector.movement_beside(frame)
        if self.is_search_due(frame.time) and (for_rivals or self.measured is None):
            self._searched_at = frame.time
            people, regions = self._people_in(frame, Region(complex(frame.aspect / 2, 0.5), max(frame.aspect, 1)))
            claimants = self.selector.claimants(people, frame, is_followed=self.measured is not None)
            is_found = bool(claimants) and self._measure_in(frame, regions[claimants[0]])
        elif movement and self.measured:
            people, regions = self._people_in(frame, movement)
            movers = self.selector.challengers(people, frame.time)
            challengers = [place for place in movers if not self.selector.may_be_passing(people[place], frame.time)]
            is_found = bool(challengers) and self._measure_in(frame, regions[challengers[0]], if_hand_up=True)
        else:
            return False
        if is_found:
            self._settle(frame, self._region)  # In the detector's crop, arms are often missed.
        return is_found

    def measure(self, frame: Frame) -> Body | None:
        """Run the body network where the signer was last seen."""
        if not self._settle(frame, self._region.moved(self._trunk_shift)):
            self.measured = None
        return self.measured

    def carry(self, frame: Frame) -> Body | None:
        """The last measured body, with its head and its trunk each moved as a whole by optical flow."""
        body = self.measured
        if body is None or body.measured_at == frame.time:
            return body
        shifts, mismatch = self._keyframe.follow(frame.rgb)
        sure = mismatch < _MAX_MISMATCH
        head, trunk = shifts[HEAD][sure[HEAD]], shifts[HEAD.stop :][sure[HEAD.stop :]]
        # A hand passing in front drags a few points along, so a part moves only if most of it is seen.
        if len(head) > HEAD.stop / 2:
            self._head_shift = common_shift(head)
        if len(trunk) > len(_COLLAR) / 2:
            self._trunk_shift = common_shift(trunk)
        points = shifted(body.points, self._trunk_shift)
        points[HEAD] = shifted(body.points[HEAD], self._head_shift)
        has_moved = bool(sure.mean() < 0.25) or abs(self._trunk_shift) > 0.1 * body.shoulder_width
        return replace(body, points=points, has_moved=has_moved)

    def _people_in(self, frame: Frame, region: Region) -> tuple[list[Person], list[Region]]:
        """The people in a region, each with the crop for their body."""
        detections = self._detector(frame.rgb, region)
        crops = [_body_region(*detection.keypoints[:2]) for detection in detections]
        # The detector's boxes are all of one size. Only its keypoints tell who is nearest.
        return [Person(seen.centre, crop.size) for seen, crop in zip(detections, crops, strict=True)], crops

    def _settle(self, frame: Frame, region: Region) -> bool:
        """Measure until the crop is the one that the landmarks themselves ask for, since they depend on it."""
        for run in range(_SETTLING_RUNS):
            if not self._measure_in(frame, region):
                return run > 0
            if self._region.resembles(region, shift=0.05, scale=0.1, degrees=8):
                break
            region = self._region
        return True

    def _measure_in(self, frame: Frame, region: Region, *, if_hand_up: bool = False) -> bool:
        values, presence, heatmaps = self._network(frame.rgb, region)
        if presence[0] < _MIN_PRESENCE:
            return False
        values = values.reshape(-1, 5)
        points = region.points_to_picture(_refined(values[:, :3] / self._network.side, heatmaps))
        wrists_visible = (sigmoid(values[WRISTS, 3]) > _MIN_WRIST_VISIBILITY).tolist()
        body = Body(points[:BODY_POINTS], wrists_visible, frame.time)
        if if_hand_up and not body.has_hand_up:
            return False
        self.measured, self._missing_since = body, math.inf
        places = positions(points)
        self._region = _body_region(places[_HIP_CENTRE], places[_ABOVE_HEAD])
        signer = Person(complex(places[NOSE]), self._region.size)
        self.selector.hold(signer, body.shoulder_width, frame.time, body.has_hand_up)
        self._trunk_shift = self._head_shift = 0j
        left, right = places[SHOULDERS]
        bust = Region(complex((left + right) / 4 + places[NOSE] / 2), 1.8 * body.shoulder_width)
        self._keyframe = Keyframe(frame.rgb, bust, np.append(places[HEAD], left + (right - left) * _COLLAR))
        return True


def _body_region(hip_centre: complex, above_head: complex) -> Region:
    return Region.facing(hip_centre, above_head - hip_centre, 2.5 * abs(above_head - hip_centre))


def _refined(points: Array, heatmaps: Array) -> Array:
    """(39, 3) points, moved to the nearby centre of mass of (64, 64, 39) heatmaps where those are sure."""
    side = len(heatmaps)
    cells = np.floor(points[:, :2] * side).astype(int)
    columns = cells[:, 0, None, None] + _HEATMAP_REACH
    rows = cells[:, 1, None, None] + _HEATMAP_REACH[:, None]
    heat = sigmoid(heatmaps[rows % side, columns % side, np.arange(len(points))[:, None, None]])
    heat *= (rows >= 0) & (rows < side) & (columns >= 0) & (columns < side)
    sure = (heat.max(axis=(1, 2)) >= 0.5) & ((cells >= 0) & (cells < side)).all(axis=1)
    moments = np.stack([(heat * columns).sum(axis=(1, 2)), (heat * rows).sum(axis=(1, 2))], axis=1)
    points[sure, :2] = moments[sure] / heat[sure].sum(axis=(1, 2))[:, None] / side
    return points
