"""Tracks eight-colour gloves by colour alone. Only the shoulders need a network, and seldom."""

import math

import cv2
import numpy as np

from tutor.model.body_frame import BodyFrame
from tutor.model.landmarks import BODY_POINTS, FACE_POINTS, FINGERTIPS, HAND_POINTS, Array, Detail, Observation
from tutor.tracking.body import Body
from tutor.tracking.body_follower import BodyFollower
from tutor.tracking.face_follower import FaceFollower
from tutor.tracking.gloves.assembly import Memory, Spot, Worn, assemble
from tutor.tracking.gloves.marks import BAND, PATCH, Marks, band_centres, hands_of, patch_centres
from tutor.tracking.gloves.palette import Palette
from tutor.tracking.gloves.regions import RegionFinder
from tutor.tracking.regions import positions
from tutor.video.frame import Frame

_BODY_SECONDS = 1.5
_AS_RIGHT = np.array([[-1, 1, 1], [1, 1, 1]], np.float32)[:, None]
_HIDDEN = complex(math.nan, math.nan)


class EightColourTracker:
    def __init__(self, palette: Palette, *, face: bool = False) -> None:
        cv2.setNumThreads(1)
        self._regions = RegionFinder(palette)
        self._follower = BodyFollower()
        self._face = FaceFollower() if face else None
        self.reset()

    def track(self, frame: Frame) -> Observation:
        body = self._follow_body(frame)
        hands = np.full((2, HAND_POINTS, 3), np.nan, np.float32)
        if self._trunk:
            self._find_hands(frame, self._trunk, hands)
        face = self._face.follow(frame, body) if self._face and body else None
        return Observation(
            time=frame.time,
            hands=hands,
            body=body.reaching(hands) if body else np.full((BODY_POINTS, 3), np.nan, np.float32),
            face=np.full((FACE_POINTS, 3), np.nan, np.float32) if self._face and face is None else face,
            frame_wh=frame.wh,
            brightness=frame.brightness,
            detail=Detail.TIPS,
            flaws=self._follower.selector.flaw,
        )

    def reset(self) -> None:
        self._follower.reset()
        self._regions.reset()
        if self._face:
            self._face.reset()
        self._body: Body | None = None
        self._trunk: BodyFrame | None = None
        self._memories: list[Memory | None] = [None, None]

    def close(self) -> None:
        """Nothing is held but memory."""

    def _follow_body(self, frame: Frame) -> Body | None:
        if self._follower.search(frame, for_rivals=False):
            self._body, self._memories = self._follower.carry(frame), [None, None]
        elif self._body is None:
            return None
        elif frame.time - self._body.measured_at >= _BODY_SECONDS:
            self._body = self._follower.measure(frame)
        else:
            return self._follower.carry(frame) if self._face else self._body
        self._trunk = BodyFrame.of(self._body.points[None]) if self._body else None
        return self._body

    def _find_hands(self, frame: Frame, trunk: BodyFrame, hands: Array) -> None:
        neck, across = complex(*trunk.neck), complex(*trunk.across)
        patches = self._regions.find(frame, neck, abs(across))
        spots = [
            [Spot((p.centre - neck) / across, p.area / abs(across) ** 2, p.purity, rank) for rank, p in enumerate(own)]
            for own in patches
        ]
        worn = {side: hand for side, hand in enumerate(assemble(spots, self._memories, frame.time)) if hand}
        if not worn:
            return
        sides = list(worn)
        estimated = hands_of(_marks(worn)) * _AS_RIGHT[sides]
        hands[sides] = trunk.to_picture(estimated)
        guesses = [band_centres(estimated)[:, None], estimated[:, FINGERTIPS], patch_centres(estimated)[:, None]]
        for side, places in zip(sides, positions(np.concatenate(guesses, axis=1)).tolist(), strict=True):
            for mark, spot in enumerate(worn[side]):
                if spot:
                    colour = side if mark == BAND else mark + 1
                    self._regions.confirm(colour, patches[colour][spot.rank])
                    places[mark] = spot.place
            self._memories[side] = Memory(frame.time, places)


def _marks(worn: dict[int, Worn]) -> Marks:
    places = np.array([[spot.place if spot else _HIDDEN for spot in hand] for hand in worn.values()])
    areas = np.array([[spot.area if spot else math.nan for spot in hand] for hand in worn.values()])
    flat = np.stack([places.real, places.imag], axis=-1) * _AS_RIGHT[list(worn), :, :2]
    return Marks(flat, areas[:, PATCH] / areas[:, BAND])
