"""Tells a learner how to sit, before a sign is lost to a bad picture."""

from collections import Counter, deque
from enum import StrEnum

import numpy as np

from tutor.model.body_frame import BodyFrame
from tutor.model.landmarks import Flaw, Observation
from tutor.signing.unseen import DARK
from tutor.text import mark
from tutor.video.frame import BLACK

_NARROWEST, _WIDEST = 0.17, 0.8
"""Shoulder widths, in frame heights."""
_ROOM_ABOVE, _ROOM_BELOW, _ROOM_ASIDE = 0.85, 0.45, 0.62
"""From the neck to the picture's edges, in shoulder widths."""
_MOST_POINTS_OUTSIDE = 5
_STEADY_SECONDS = 1.0
_SLOWEST_FPS = 8


class Framing(StrEnum):
    """How well the learner is in view. The value is the advice."""

    GOOD = mark("You are well in view.")
    NOBODY = mark("Nobody in view. Sit so that your head and shoulders show.")
    BLACK = mark("The picture is black. Open the camera's cover, or turn on a light.")
    TOO_DARK = mark("Too dark. Turn on a light, or face a window.")
    BACKLIT = mark("The light is behind you. Turn to face it.")
    UNEVEN_LIGHT = mark("Coloured or uneven light falls on you. Move out of it.")
    TOO_CLOSE = mark("Too close. Move back until your chest shows.")
    TOO_FAR = mark("Too far. Come closer to the camera.")
    HEAD_CUT_OFF = mark("Your head is cut off. Tilt the camera up.")
    CHEST_CUT_OFF = mark("Your hands will be cut off. Tilt the camera down.")
    OFF_CENTRE = mark("Move to the middle of the picture.")
    HANDS_CUT_OFF = mark("Your hands are cut off. Keep them in the picture.")
    SLOW = mark("The picture is slow. Add light, and close other programs.")
    BROKEN = mark("Part of that sign was not seen, so it does not count. Sign it again.")
    CROWDED = mark("Someone else was in view, so that sign does not count. Sign it again, alone.")


def framing_of(seen: Observation) -> Framing:
    """The most pressing fault of one frame."""
    body = BodyFrame.of(seen.body[None])
    if seen.brightness < BLACK:
        return Framing.BLACK
    # A dark backdrop is harmless for as long as the hands are found.
    if seen.brightness < DARK and np.isnan(seen.hands).all():
        return Framing.TOO_DARK
    if body is None:
        return Framing.NOBODY
    aspect = seen.frame_wh[0] / seen.frame_wh[1]
    (x, y), width = body.neck, body.width
    across, down = seen.hands[..., 0], seen.hands[..., 1]
    # Hands leave by the bottom edge whenever they rest, so only the other three count.
    outside = ((across < 0) | (across > aspect) | (down < 0)) & (down < 1)
    faults = {
        Framing.TOO_CLOSE: width > min(_WIDEST, aspect / (2 * _ROOM_ASIDE)),
        Framing.TOO_FAR: width < _NARROWEST,
        Framing.HEAD_CUT_OFF: y < _ROOM_ABOVE * width,
        Framing.CHEST_CUT_OFF: 1 - y < _ROOM_BELOW * width,
        Framing.OFF_CENTRE: min(x, aspect - x) < _ROOM_ASIDE * width,
        Framing.HANDS_CUT_OFF: outside.sum(axis=1).max() > _MOST_POINTS_OUTSIDE,
        Framing.BACKLIT: Flaw.BACKLIT in seen.flaws,
        Framing.UNEVEN_LIGHT: Flaw.UNEVEN_LIGHT in seen.flaws,
    }
    return next((fault for fault, present in faults.items() if present), Framing.GOOD)


class FramingGuide:
    """The last second's usual framing, so that advice does not flicker."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, Framing]] = deque()

    def push(self, seen: Observation) -> Framing:
        if self._recent and not 0 <= seen.time - self._recent[-1][0] <= _STEADY_SECONDS:
            self._recent.clear()  # The picture was paused, or began again.
        self._recent.append((seen.time, framing_of(seen)))
        full = seen.time - self._recent[0][0] > _STEADY_SECONDS
        while seen.time - self._recent[0][0] > _STEADY_SECONDS:
            self._recent.popleft()
        counts = Counter(framing for _, framing in self._recent)
        # Frames are thinned on purpose while nobody is there.
        if full and len(self._recent) < _SLOWEST_FPS * _STEADY_SECONDS and set(counts) == {Framing.GOOD}:
            return Framing.SLOW
        return counts.most_common(1)[0][0]
