"""Find the signer, and keep their body's landmarks up to date between runs of the body network."""

import math
from dataclasses import replace

import numpy as np

from tutor.tracking.body import HEAD, Body
from tutor.tracking.detector import Detection, Detector
from tutor.tracking.flow import Keyframe, common_shift
from tutor.tracking.landmarks import BODY_POINTS, NOSE, SHOULDERS, WRISTS, Array
from tutor.tracking.network import Network, sigmoid
from tutor.tracking.regions import Region, positions, shifted
from tutor.tracking.turn import Person, Turn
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
        self.networks = [self._detector.network, self._network]
        self.reset()

    def reset(self) -> None:
        self._measured: Body | None = None
        self._searched_at = -math.inf
        self._missing_since = math.inf
        self.turn = Turn()

    @property
    def measured(self) -> Body | None:
        return self._measured

    def is_search_due(self, time: float) -> bool:
        interval = _RIVAL_INTERVAL
        if self._measured is None:
            interval = 0 if time - self._missing_since < _EAGER_SECONDS else _EMPTY_ROOM_INTERVAL
        return time - self._searched_at >= interval

    def search(self, frame: Frame) -> bool:
        """Look for a signer, if it is time to. Returns whether a new one was found and measured."""
        if self._measured is None:
            self._missing_since = min(self._missing_since, frame.time)
        if not self.is_search_due(frame.time):
            return False
        self._searched_at = frame.time
        people = self._detector(frame.rgb, Region(complex(frame.aspect / 2, 0.5), max(frame.aspect, 1)))
        # The detector's boxes are all of one size. Only its keypoints tell who is nearest.
        sized = [Person(person.centre, _detected_region(person).size) for person in people]
        claimants = self.turn.claimants(sized, frame, is_followed=self._measured is not None)
        if not claimants or not self._measure_in(frame, _detected_region(people[claimants[0]])):
            return False
        self._settle(frame, self._region)  # In the detector's crop, arms are often missed.
        return True

    def measure(self, frame: Frame) -> Body | None:
        """Run the body network where the signer was last seen."""
        if not self._settle(frame, self._region.moved(self._trunk_shift)):
            self._measured = None
        return self._measured

    def carry(self, frame: Frame) -> Body | None:
        """The last measured body, with its head and its trunk each moved as a whole by optical flow."""
        body = self._measured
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

    def _settle(self, frame: Frame, region: Region) -> bool:
        """Landmarks depend on the crop, so measure until it is the one that they themselves ask for."""
        for run in range(_SETTLING_RUNS):
            if not self._measure_in(frame, region):
                return run > 0
            if self._region.resembles(region, shift=0.05, scale=0.1, degrees=8):
                break
            region = self._region
        return True

    def _measure_in(self, frame: Frame, region: Region) -> bool:
        values, presence, heatmaps = self._network(frame.rgb, region)
        if presence[0] < _MIN_PRESENCE:
            return False
        values = values.reshape(-1, 5)
        points = region.points_to_picture(_refined(values[:, :3] / self._network.side, heatmaps))
        wrists_visible = (sigmoid(values[WRISTS, 3]) > _MIN_WRIST_VISIBILITY).tolist()
        self._measured = Body(points[:BODY_POINTS], wrists_visible, frame.time)
        self._missing_since = math.inf
        places = positions(points)
        self._region = _body_region(places[_HIP_CENTRE], places[_ABOVE_HEAD])
        self.turn.hold(Person(complex(places[NOSE]), self._region.size), self._measured.shoulder_width, frame.time)
        self._trunk_shift = self._head_shift = 0j
        left, right = places[SHOULDERS]
        bust = Region(complex((left + right) / 4 + places[NOSE] / 2), 1.8 * self._measured.shoulder_width)
        self._keyframe = Keyframe(frame.rgb, bust, np.append(places[HEAD], left + (right - left) * _COLLAR))
        return True


def _detected_region(person: Detection) -> Region:
    return _body_region(*person.keypoints[:2])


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
