"""From a clip's landmarks to the sign in it."""

from dataclasses import replace
from enum import StrEnum

import numpy as np

from tutor.errors import TutorError
from tutor.signing.body_frame import BodyFrame
from tutor.signing.geometry import length, palm_centres, runs
from tutor.signing.repair import close_gaps, drop_ghosts, fill_gaps, unswap_sides
from tutor.signing.rest import raised_hands, still_frames
from tutor.signing.signing import DOMINANT, OTHER, Signing
from tutor.tracking.landmarks import EYES, MOUTH, NOSE, Array, Detail, Landmarks, found

FEWEST_FRAMES = 3
_USUAL_FRAME_SECONDS, _SHORTEST_FRAME_SECONDS = 1 / 24, 1 / 240
_FEWEST_TO_THIN = 6
_LEAST_SEEN_SHARE = 0.25
_GAP_SECONDS = 0.4
_PAUSE_SECONDS = 0.45
_SEPARATE_SECONDS = 1.0
_SAME_PATH_DISTANCE = 0.22
_TRANSITION_HEIGHT = 0.85
_DARK = 0.13
_NARROW_SHOULDERS_PIXELS = 45


class Cause(StrEnum):
    """Why no sign was seen."""

    NOBODY = "nobody"
    TOO_DARK = "too-dark"
    TOO_FAR = "too-far"
    OUT_OF_PICTURE = "out-of-picture"
    NO_GLOVES = "no-gloves"
    NO_SIGN = "no-sign"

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
}


class NotSeenError(TutorError):
    """Too little of the hands was seen to judge a sign."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return self.cause.advice


def extract_signing(landmarks: Landmarks) -> Signing:
    """The clip's sign: its fullest showing, where it is shown more than once. Raises `NotSeenError`."""
    showings = find_signings(landmarks)
    if not showings:
        raise NotSeenError(why_unseen(landmarks))
    return max(showings, key=lambda signing: signing.duration * signing.seen_share * signing.effort[DOMINANT])


def find_signings(landmarks: Landmarks) -> list[Signing]:
    """Every sign between pauses, in order."""
    clip = _at_usual_rate(landmarks)
    frame = BodyFrame.of(clip.body)
    if frame is None:
        return []
    times = clip.times
    hands = unswap_sides(times, drop_ghosts(times, frame.to_body(clip.hands)))
    raised = raised_hands(times, hands)
    face = _face_of(frame.to_body(clip.body))
    signings = []
    for start, stop in _spans(times, hands, raised):
        signing = _cut(times[start:stop], hands[start:stop], raised[start:stop])
        if signing is not None:
            signing = replace(signing, face=face, detail=landmarks.detail, source=lambda: landmarks)
            signings.append(signing.flipped() if signing.effort[OTHER] > signing.effort[DOMINANT] else signing)
    return signings


def _at_usual_rate(clip: Landmarks) -> Landmarks:
    """Some rules count frames, and would believe a briefer slip of the tracker from a faster camera."""
    if len(clip) < 2:
        return clip
    step = int(_USUAL_FRAME_SECONDS / max(float(np.median(np.diff(clip.times))), _SHORTEST_FRAME_SECONDS))
    return clip[::step] if step > 1 and len(clip) > _FEWEST_TO_THIN * step else clip


def _spans(times: Array, hands: Array, raised: Array) -> list[tuple[int, int]]:
    """Stretches with a raised hand. A short break is lost tracking, unless the same path is then taken again."""
    spans: list[tuple[int, int]] = []
    for start, stop in runs(close_gaps(times, raised.any(axis=1), _PAUSE_SECONDS)):
        if spans:
            earlier = slice(*spans[-1])
            brief = times[start] - times[earlier.stop - 1] < _SEPARATE_SECONDS
            if brief and not _same_path(hands[earlier], hands[start:stop]):
                start = spans.pop()[0]
        spans.append((start, stop))
    return spans


def _same_path(first: Array, second: Array) -> bool:
    paths = []
    for hands in (first, second):
        centres = palm_centres(hands[found(hands).any(axis=1)])
        paths.append(np.nanmean(centres, axis=1)[np.linspace(0, len(centres) - 1, 12).round().astype(int)])
    alike_in_length = 0.5 < len(first) / len(second) < 2
    return alike_in_length and bool(length(paths[0] - paths[1]).mean() < _SAME_PATH_DISTANCE)


def _cut(times: Array, hands: Array, raised: Array) -> Signing | None:
    """Keep the raised hands of one span, right hand first, without the way up from rest and back."""
    raised = raised & (raised.sum(axis=0) >= max(FEWEST_FRAMES, 0.12 * raised.sum(axis=0).max()))
    if not raised.any():
        return None
    # Cutting at one height makes a sign start alike whether or not the picture reaches the lap.
    heights = np.where(raised, palm_centres(hands)[..., 1], np.inf).min(axis=1)
    held = raised.any(axis=1) & still_frames(times, hands)
    high = np.flatnonzero(held | (heights < max(_TRANSITION_HEIGHT, heights.min() + 0.5)))
    kept = slice(high[0], high[-1] + 1) if len(high) >= FEWEST_FRAMES else slice(None)
    seen_share = float(raised[kept].any(axis=1).mean())
    if seen_share < _LEAST_SEEN_SHARE:
        return None
    dipped = np.stack([close_gaps(times, raised[:, side], np.inf) for side in (0, 1)], axis=1)
    hands = fill_gaps(times, np.where(dipped[..., None, None], hands, np.nan), _GAP_SECONDS)
    # With no hand left in view the sign cannot have gone on without them, so longer gaps are bridged too.
    empty = ~found(hands).any(axis=1)
    hands[empty] = fill_gaps(times, hands, np.inf)[empty]
    return Signing(times[kept], hands[kept, ::-1], seen_share=seen_share)


def _face_of(body: Array) -> Array | None:
    face = np.stack([body[:, points, :2].mean(axis=1) for points in (EYES, [NOSE], MOUTH)], axis=1)
    measured = face[np.isfinite(face).all(axis=(1, 2))]
    return np.median(measured, axis=0) if len(measured) else None


def why_unseen(landmarks: Landmarks) -> Cause:
    """The likeliest cause, for a clip in which no sign was found."""
    frame = BodyFrame.of(landmarks.body)
    in_view = landmarks.hands_found.any(axis=1).mean() > 0.5
    if frame is not None and in_view:
        return Cause.NO_SIGN
    if landmarks.brightness is not None and landmarks.brightness < _DARK:
        return Cause.TOO_DARK
    if frame is None:
        return Cause.NOBODY
    if frame.width < 0.15 or frame.width * landmarks.frame_wh[1] < _NARROW_SHOULDERS_PIXELS:
        return Cause.TOO_FAR
    if landmarks.detail == Detail.TIPS and not landmarks.hands_found.any():
        return Cause.NO_GLOVES
    return Cause.OUT_OF_PICTURE
