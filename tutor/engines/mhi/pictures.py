"""The paper's eight streams: four series of pose pictures, and four motion history images of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from tutor.engines.mhi.drawing import Area, Stroke, draw, focus_area
from tutor.engines.mhi.history import history_by_thirds, motion_history
from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import FLIP_X, interpolate, palm_sizes
from tutor.model.landmarks import FINGERS, PALM, WRIST, Array
from tutor.model.signing import DOMINANT, OTHER, Signing

FRAMES, SIDE = 32, 112

SIGNING_SPACE = Area(np.array([0, -0.15]), 1.8)
"""The hands' focus area. One that hugged the hands would not show where on the body they are."""

_FINGER_SHADES = (135, 255, 225, 195, 165)
_PALM_SHADE, _BODY_SHADE = 100, 70
_OTHER_HAND_DIMMED = 0.7
_HAND_IN_PALMS = 2.5
_BODY_LINES = ((15, 13, 11), (16, 14, 12), (11, 12), (7, 2, 0, 5, 8), (9, 10))
_FACE_LINES = (
    (10, 297, 284, 389, 454, 361, 397, 379, 400, 152, 176, 150, 172, 132, 234, 162, 54, 67, 10),
    (70, 63, 105, 66, 107),
    (300, 293, 334, 296, 336),
    (33, 160, 158, 133, 153, 144, 33),
    (263, 387, 385, 362, 380, 373, 263),
    (168, 1, 98, 327, 1),
    (61, 40, 37, 267, 270, 291, 321, 314, 84, 91, 61),
    (78, 81, 13, 311, 308, 402, 14, 178, 78),
)


@dataclass(frozen=True, eq=False)
class Pictures:
    """One sign's pictures, each drawn when first asked for. Points are in the body frame, as in `Signing`."""

    hands: Array
    """(frames, 2, 21, 3)."""
    body: Array | None = None
    """(frames, 33, 3)."""
    face: Array | None = None
    """(frames, 468, 3)."""
    side: int = SIDE
    """Smaller pictures make the first part of training quicker. The close-ups of the hands keep their size."""

    @classmethod
    def of(cls, signing: Signing, times: Array | None = None, *, only_hands: bool = True) -> Self:
        times = signing.paced_times(FRAMES) if times is None else times
        hands = interpolate(signing.times, signing.hands, times)
        clip = None if only_hands or signing.source is None else signing.source()
        frame = clip and BodyFrame.of(clip.body)
        if clip is None or not frame:
            return cls(hands)
        # The lines are symmetrical, so a left-hander's points need no renumbering.
        mirror = FLIP_X if signing.mirrored else 1
        body, face = (
            None if part is None else frame.to_body(interpolate(clip.times, part, times)) * mirror
            for part in (clip.body, clip.face)
        )
        return cls(hands, body, face)

    @cached_property
    def hand_poses(self) -> Array:
        return self._draw(self._both_hands(thickness=1), SIGNING_SPACE)

    @cached_property
    def merged_hands(self) -> Array:
        """Each hand close up, side by side."""
        halves = []
        for hand in self.hands.swapaxes(0, 1):
            sizes = palm_sizes(hand)
            size = float(np.nanmedian(sizes)) if np.isfinite(sizes).any() else 1
            centres = (hand.min(axis=1, keepdims=True) + hand.max(axis=1, keepdims=True))[..., :2] / 2
            area = Area(centres, size * _HAND_IN_PALMS)
            halves.append(draw(_hand_strokes(hand, 1, 2), area, len(hand), SIDE // 2))
        return np.concatenate(halves, axis=2)

    @cached_property
    def finger_history(self) -> Array:
        """(5, side, side): the paper's FP-MHI, thumb first."""
        area = focus_area(self.hands[..., :2])
        fingers = ([Stroke(self.hands[:, hand, finger, :2], 255) for hand in (OTHER, DOMINANT)] for finger in FINGERS)
        return np.stack([motion_history(self._draw(strokes, area)) for strokes in fingers])

    @cached_property
    def body_poses(self) -> Array:
        strokes = [*_lines(self.body, _BODY_LINES, _BODY_SHADE), *self._both_hands(thickness=1)]
        return self._draw(strokes, _area_around(strokes))

    @cached_property
    def face_poses(self) -> Array:
        strokes = _lines(self.face, _FACE_LINES, 255)
        return self._draw(strokes, _area_around(strokes))

    def _both_hands(self, thickness: int) -> list[Stroke]:
        other = _hand_strokes(self.hands[:, OTHER], _OTHER_HAND_DIMMED, thickness)
        return [*other, *_hand_strokes(self.hands[:, DOMINANT], 1, thickness)]

    def _draw(self, strokes: list[Stroke], area: Area) -> Array:
        return draw(strokes, area, len(self.hands), self.side)


class Stream(NamedTuple):
    channels: int
    picture: Callable[[Pictures], Array]
    """(channels, height, width) uint8."""
    height: int = SIDE


HAND_STREAMS = {
    "hands": Stream(FRAMES, lambda pictures: pictures.hand_poses),
    "merged-hands": Stream(FRAMES, lambda pictures: pictures.merged_hands, SIDE // 2),
    "hands-history": Stream(3, lambda pictures: history_by_thirds(pictures.hand_poses)),
    "fingers-history": Stream(5, lambda pictures: pictures.finger_history),
}
BODY_STREAMS = {
    "body": Stream(FRAMES, lambda pictures: pictures.body_poses),
    "body-history": Stream(3, lambda pictures: history_by_thirds(pictures.body_poses)),
}
FACE_STREAMS = {
    "face": Stream(FRAMES, lambda pictures: pictures.face_poses),
    "face-history": Stream(3, lambda pictures: history_by_thirds(pictures.face_poses)),
}
STREAMS = HAND_STREAMS | BODY_STREAMS | FACE_STREAMS


def stacked(signs: Sequence[Pictures], streams: Iterable[str]) -> dict[str, Array]:
    """(signs, channels, height, width) for each stream."""
    return {name: np.stack([STREAMS[name].picture(sign) for sign in signs]) for name in streams}


def _hand_strokes(hand: Array, brightness: float, thickness: int) -> Iterator[Stroke]:
    yield Stroke(hand[:, [FINGERS[0, 0], *PALM, WRIST], :2], int(_PALM_SHADE * brightness), thickness)
    for finger, shade in zip(FINGERS[::-1], _FINGER_SHADES[::-1], strict=True):
        yield Stroke(hand[:, finger, :2], int(shade * brightness), thickness)


def _lines(points: Array | None, lines: tuple[tuple[int, ...], ...], shade: int) -> list[Stroke]:
    return [] if points is None else [Stroke(points[:, line, :2], shade, 1) for line in lines]


def _area_around(strokes: list[Stroke]) -> Area:
    return focus_area(np.concatenate([np.empty((0, 2)), *(stroke.points.reshape(-1, 2) for stroke in strokes)]))
