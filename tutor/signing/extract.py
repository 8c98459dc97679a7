"""From a clip's landmarks to the sign in it."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import length, palm_centres, runs
from tutor.model.landmarks import EYES, MOUTH, NOSE, Array, Landmarks, changes_signer, found
from tutor.model.lexicon import Example
from tutor.model.signing import DOMINANT, OTHER, Signing
from tutor.signing.repair import close_gaps, drop_ghosts, fill_gaps, unswap_sides
from tutor.signing.rest import raised_hands, reach, still_frames
from tutor.signing.unseen import NotSeenError, why_unseen
from tutor.video.frame import thinning_step

FEWEST_FRAMES = 3
_FEWEST_TO_THIN = 6
_LEAST_SEEN_SHARE = 0.25
_GAP_SECONDS = 0.4
_PAUSE_SECONDS = 0.45
_SEPARATE_SECONDS = 1.0
_SAME_PATH_DISTANCE = 0.22
_TRANSITION_HEIGHT = 0.85
_BYSTANDERS_REACH = 0.1


def signing_of(example: Example) -> Signing:
    """The example's sign, extracted once. Raises `NotSeenError`."""
    if not example.extracted:
        signing, source = extract_signing(example.landmarks), lambda: example.landmarks
        example.extracted.append(replace(signing, takes=example.takes, centres=example.centres, source=source))
    return example.extracted[0]


def extract_signing(landmarks: Landmarks) -> Signing:
    """The clip's sign: its fullest showing, where it is shown more than once. Raises `NotSeenError`."""
    showings = find_signings(landmarks)
    if not showings:
        raise NotSeenError(why_unseen(landmarks))
    return max(showings, key=lambda signing: signing.duration * signing.seen_share * signing.effort[DOMINANT])


def find_signings(landmarks: Landmarks) -> list[Signing]:
    """Every sign between pauses, in order."""
    changes = np.flatnonzero(changes_signer(landmarks.body[:-1], landmarks.body[1:])) + 1
    if not len(changes):
        return _signings_of_one(landmarks)
    turns = [landmarks[start:stop] for start, stop in pairwise((0, *changes, len(landmarks)))]
    signings = [signing for turn in turns for signing in _signings_of_one(turn)]
    # A bystander's raised hand, as under the chin, is no sign beside one that moves.
    return [signing for signing in signings if reach(signing.hands).max() > _BYSTANDERS_REACH] or signings


def _signings_of_one(landmarks: Landmarks) -> list[Signing]:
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
    """A fast clip, thinned. Some rules count frames, and would believe a briefer slip from a faster camera."""
    step = thinning_step(float(np.median(np.diff(clip.times)))) if len(clip) > 1 else 1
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
