"""Find the signer's face with the Viola-Jones detector, and guess the body from it."""

import math
from dataclasses import dataclass
from importlib.resources import files

import cv2
import numpy as np

from tutor.model.landmarks import BODY_POINTS, EARS, EYES, MOUTH, NOSE, SHOULDERS, Array, missing_points
from tutor.tracking.flow import grey_patch
from tutor.tracking.regions import Region
from tutor.tracking.signer_selector import Person, SignerSelector
from tutor.video.frame import Frame

# Face widths from the face's centre: medians over WLASL's training videos.
SHOULDER_WIDTH, NECK = 1.68, 1.06j
_BODY = {
    NOSE: 0.06j,
    **dict(zip(EYES, (0.18 - 0.085j, -0.18 - 0.085j), strict=True)),
    **dict(zip(EARS, (0.33 + 0.015j, -0.33 + 0.015j), strict=True)),
    **dict(zip(MOUTH, (0.135 + 0.265j, -0.135 + 0.265j), strict=True)),
    **dict(zip(SHOULDERS, (NECK + SHOULDER_WIDTH / 2, NECK - SHOULDER_WIDTH / 2), strict=True)),
}

_CASCADE = files("cv2") / "data" / "haarcascade_frontalface_alt2.xml"
_SEARCH_SIDE = 288
_NEARBY_FACES, _NEARBY_FACE_PIXELS = 2.0, 32

# Seconds.
_EAGER = 0.3
_EMPTY_ROOM_INTERVAL = 0.4
_NEARBY_INTERVAL = 0.19
_RIVAL_INTERVAL = 3.0
_LONGEST_HIDDEN = 3.0

_STEADYING_SIGHTINGS = 8


@dataclass(frozen=True)
class Face:
    centre: complex
    width: float
    """Both in frame heights."""
    seen_at: float

    @property
    def body(self) -> Array:
        """(33, 3) with only the head and the shoulders."""
        places = self.centre + self.width * np.array(list(_BODY.values()))
        points = missing_points(BODY_POINTS)
        points[list(_BODY)] = np.stack([places.real, places.imag, np.zeros(len(places))], axis=1)
        return points


class FaceFinder:
    def __init__(self) -> None:
        self._cascade = cv2.CascadeClassifier()
        # Read from memory: on Windows, OpenCV cannot open a path with letters outside the system's code page.
        storage = cv2.FileStorage(_CASCADE.read_text("utf-8"), cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
        self._cascade.read(storage.getFirstTopLevelNode())
        self.reset()

    def reset(self) -> None:
        self.selector = SignerSelector()
        self.lose()

    def lose(self) -> None:
        """The face has gone."""
        self._face: Face | None = None
        self._sightings = 0
        self._searched_at = self._checked_at = -math.inf
        self._missing_since = math.inf

    def follow(self, frame: Frame) -> Face | None:
        """The face, which stays where it was last seen while a hand hides it."""
        if self._face and frame.time - self._checked_at >= _NEARBY_INTERVAL:
            self._look_nearby(frame, self._face)
        if self._face and frame.time - self._face.seen_at > _LONGEST_HIDDEN:
            self.lose()
        interval = _RIVAL_INTERVAL
        if self._face is None:
            self._missing_since = min(self._missing_since, frame.time)
            interval = 0 if frame.time - self._missing_since < _EAGER else _EMPTY_ROOM_INTERVAL
        movement = self.selector.movement_beside(frame)
        if frame.time - self._searched_at >= interval:
            self._searched_at = frame.time
            faces, people = self._people_in(frame, Region(complex(frame.aspect / 2, 0.5), max(frame.aspect, 1)))
            self._take_first(frame, faces, self.selector.claimants(people, frame, is_followed=self._face is not None))
        elif movement and self._face:
            faces, people = self._people_in(frame, movement)
            self._take_first(frame, faces, self.selector.challengers(people, frame.time))
        if face := self._face:
            self.selector.hold(Person(face.centre, face.width), SHOULDER_WIDTH * face.width, face.seen_at)
        return self._face

    def _people_in(self, frame: Frame, region: Region) -> tuple[list[Face], list[Person]]:
        side = round(_SEARCH_SIDE * min(region.size / max(frame.aspect, 1), 1))
        faces = self._detect(frame, region, side, 0, region.size, step=1.15)
        return faces, [Person(face.centre, face.width) for face in faces]

    def _take_first(self, frame: Frame, faces: list[Face], places: list[int]) -> None:
        for place in places:
            # A second look, on another grid of pixels, is rarely fooled by the same pattern.
            if confirmed := self._near(frame, faces[place]):
                self._face, self._sightings, self._checked_at = confirmed, 1, frame.time
                return

    def _look_nearby(self, frame: Frame, known: Face) -> None:
        self._checked_at = frame.time
        if face := self._near(frame, known):
            self._sightings = min(self._sightings + 1, _STEADYING_SIGHTINGS)
            self._face = Face(face.centre, known.width + (face.width - known.width) / self._sightings, frame.time)

    def _near(self, frame: Frame, known: Face) -> Face | None:
        region, side = Region(known.centre, _NEARBY_FACES * known.width), round(_NEARBY_FACES * _NEARBY_FACE_PIXELS)
        faces = self._detect(frame, region, side, 0.75 * known.width, 1.35 * known.width, step=1.1)
        return min(faces, key=lambda face: abs(face.centre - known.centre), default=None)

    def _detect(
        self, frame: Frame, region: Region, side: int, smallest: float, largest: float, step: float
    ) -> list[Face]:
        grey = grey_patch(frame.rgb, region, side)
        # The detector skips windows of low contrast, such as a dark face in a dim room. A curve lifts them.
        grey = cv2.normalize(np.sqrt(grey, dtype=np.float32), grey, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U)
        least, most = (round(size / region.size * side) for size in (smallest, largest))
        boxes = self._cascade.detectMultiScale(grey, step, 2, minSize=(least, least), maxSize=(most, most))
        return [
            Face(complex(region.to_picture(np.array(x + 1j * y + size * (0.5 + 0.5j)))), size * region.size, frame.time)
            for x, y, size, _ in (np.reshape(boxes, (-1, 4)) / side).tolist()
        ]
