"""Why a sign was not seen, or not well enough to be called a miss."""

from enum import StrEnum

import numpy as np

from tutor.errors import TutorError
from tutor.signing.body_frame import BodyFrame
from tutor.signing.signing import Signing
from tutor.tracking.landmarks import Array, Detail, Flaw, Landmarks

DARK = 0.13
"""A picture less bright than this is the likely cause of hands that are not found."""
LONGEST_GAP_SECONDS = 0.35
"""A longer hole in a sign begins to turn right attempts into wrong ones."""
_NARROW_SHOULDERS_PIXELS = 45
_MARGIN_FRAMES = 2


class Cause(StrEnum):
    """Why no sign was seen."""

    NOBODY = "nobody"
    TOO_DARK = "too-dark"
    TOO_FAR = "too-far"
    OUT_OF_PICTURE = "out-of-picture"
    NO_GLOVES = "no-gloves"
    NO_SIGN = "no-sign"
    BACKLIT = "backlit"
    UNEVEN_LIGHT = "uneven-light"
    SLOW_PICTURE = "slow-picture"
    FROZEN = "frozen"
    CROWDED = "crowded"

    @property
    def reason(self) -> str:
        """For a teacher, about a clip."""
        return _WORDING[self][0]

    @property
    def advice(self) -> str:
        """For a learner, about an attempt."""
        return _WORDING[self][1]


_WORDING = {
    Cause.NOBODY: (
        "nobody is in the picture",
        "Nobody was in the picture. Sit so that your head and shoulders show.",
    ),
    Cause.TOO_DARK: (
        "it is too dark",
        "It was too dark to see your hands. Turn on a light, or face a window.",
    ),
    Cause.TOO_FAR: (
        "the signer is too far away",
        "You were too far away to see your hands. Come closer to the camera.",
    ),
    Cause.OUT_OF_PICTURE: (
        "the hands are out of the picture",
        "Your hands were out of the picture. Raise them to sign, or move back from the camera.",
    ),
    Cause.NO_GLOVES: (
        "no eight-colour gloves were seen",
        "No eight-colour gloves were seen. Put them on and raise them, or check their colours.",
    ),
    Cause.NO_SIGN: (
        "the hands stay at rest",
        "Your hands stayed at rest. Raise them, sign, and lower them again.",
    ),
    Cause.BACKLIT: (
        "the light is behind the signer",
        "The light was behind you, so your hands were in shadow. Turn to face the light.",
    ),
    Cause.UNEVEN_LIGHT: (
        "coloured or uneven light falls on the signer",
        "Coloured or uneven light fell on your hands. Move out of a projector's beam or a patch of sun.",
    ),
    Cause.SLOW_PICTURE: (
        "the picture is too slow for the hands",
        "The picture was too slow to follow your hands. Add light, or sign more slowly.",
    ),
    Cause.FROZEN: (
        "the picture freezes",
        "The picture froze during your sign. Sign it again.",
    ),
    Cause.CROWDED: (
        "someone else is in view",
        "Someone else was in view. Sit in the middle of the picture, and sign it again.",
    ),
}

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
    first, last = np.searchsorted(clip.times, signing.times[[0, -1]])
    if np.diff(clip.times[first : last + 1]).max(initial=0) > LONGEST_GAP_SECONDS:
        return Cause.FROZEN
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
