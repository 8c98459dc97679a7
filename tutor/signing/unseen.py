"""Why a sign was not seen, or not well enough to be called a miss."""

import numpy as np

from tutor.errors import TutorError
from tutor.model.body_frame import BodyFrame
from tutor.model.cause import Cause
from tutor.model.landmarks import Array, Detail, Flaw, Landmarks
from tutor.model.signing import Signing

DARK = 0.13
"""A picture less bright than this is the likely cause of hands that are not found."""
LONGEST_GAP_SECONDS = 0.35
"""A longer hole in a sign begins to turn right attempts into wrong ones."""
_NARROW_SHOULDERS_PIXELS = 45
_MARGIN_FRAMES = 2
_TAKEOVER_SECONDS = 1.3
"""Where someone else was followed this shortly before a sign, its start may be lost."""


_FLAWS = {
    Flaw.FROZEN: (Cause.FROZEN, 0.0),
    Flaw.CROWDED: (Cause.CROWDED, 0.0),
    Flaw.BACKLIT: (Cause.BACKLIT, 0.2),
    Flaw.DARK: (Cause.TOO_DARK, 0.2),
    Flaw.UNEVEN_LIGHT: (Cause.UNEVEN_LIGHT, 0.2),
    Flaw.SLOW: (Cause.SLOW_PICTURE, 0.25),
}
"""Each flaw's cause, and the share of frames that may have it. The most pressing is first."""


class NotSeenError(TutorError):
    """Too little of the hands was seen to judge a sign."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return self.cause.advice


def flaw_during(signing: Signing, clip: Landmarks) -> Cause | None:
    """What was wrong with the picture of a sign that was cut from this clip."""
    return _flaw_between(clip, *signing.times[[0, -1]])


def flaw_of(clip: Landmarks) -> Cause | None:
    """The same, from the first hand that was seen to the last."""
    seen = np.flatnonzero(clip.hands_found.any(axis=1))
    return _flaw_between(clip, *clip.times[seen[[0, -1]]]) if len(seen) else None


def _flaw_between(clip: Landmarks, start: float, end: float) -> Cause | None:
    first, last = np.searchsorted(clip.times, (start, end))
    if np.diff(clip.times[first : last + 1]).max(initial=0) > LONGEST_GAP_SECONDS:
        return Cause.FROZEN
    lead = clip[np.searchsorted(clip.times, start - _TAKEOVER_SECONDS) : first + 1]
    if lead.flaws is not None and (lead.flaws & Flaw.CROWDED).any():
        return Cause.CROWDED
    return _worst_of(clip[max(first - _MARGIN_FRAMES, 0) : last + 1 + _MARGIN_FRAMES].flaws)


def why_unseen(landmarks: Landmarks) -> Cause:
    """The likeliest cause, for a clip in which no sign was found."""
    frame = BodyFrame.of(landmarks.body)
    in_view = landmarks.hands_found.any(axis=1).mean() > 0.5
    if frame is not None and in_view:
        return Cause.NO_SIGN
    if landmarks.brightness is not None and landmarks.brightness < DARK:
        return Cause.TOO_DARK
    if frame is None:
        return Cause.NOBODY
    if frame.width < 0.15 or frame.width * landmarks.frame_wh[1] < _NARROW_SHOULDERS_PIXELS:
        return Cause.TOO_FAR
    if landmarks.detail == Detail.TIPS and not landmarks.hands_found.any():
        return Cause.NO_GLOVES
    return _worst_of(landmarks.flaws) or Cause.OUT_OF_PICTURE


def _worst_of(flaws: Array | None) -> Cause | None:
    if flaws is None:
        return None
    return next((cause for flaw, (cause, share) in _FLAWS.items() if (flaws & flaw > 0).mean() > share), None)
