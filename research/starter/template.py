"""Averages several signers' takes of one form into a template."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from research.starter.aligned import Aligned
from research.starter.tables import Form
from research.starter.takes import STEPS, swing
from tutor.errors import TutorError
from tutor.guide.depth import bones_of, hands_from_bones, placed_like
from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import as_right_hands, handshapes, interpolate, length, palm_axes, palm_sizes, unit
from tutor.model.landmarks import BODY_POINTS, SHOULDERS, Array, Landmarks
from tutor.model.signing import OTHER, Signing
from tutor.signing.stroke import with_stroke_marked

SIDEWAYS_SIGNERS = frozenset({"10", "11"})
"""They often turn away from the camera: their clips show a handshape well, and its place poorly."""
FPS = 30

_SIDEWAYS_WEIGHT = 0.45
_LARGEST_SHARE = 0.45
_FINGER_TOLERANCE, _TURN_TOLERANCE, _PLACE_TOLERANCE = 0.5, 0.6, 0.2
_JITTER, _MOST_GAIN = 0.003, 2.2
_GRID = 4096  # Finer than a pixel, and it halves the file.
_FRAME_WH = (1280, 960)
_PICTURE = BodyFrame(neck=np.array([2 / 3, 0.42]), across=np.array([0.3, 0.0]))


def average(form: Form) -> Signing:
    """The form at `FPS`. Every signer counts, and none for as much as half."""
    aligned = Aligned.of(form)
    takes, hands = aligned.takes, aligned.hands
    two_handed = takes[0].two_handed
    if any(take.two_handed != two_handed for take in takes):
        names = ", ".join(clip.name for clip in form)
        raise TutorError(f"Clips {names} are not one form: only some of them use both hands.")
    trust = np.array([_SIDEWAYS_WEIGHT if clip.signer in SIDEWAYS_SIGNERS else 1 for clip in form])
    raised = aligned.warped([take.raised.astype(float) for take in takes])

    local = as_right_hands(_held_hands(as_right_hands(hands), trust))
    template = _placed(local, hands, trust**2, two_handed)
    swings = aligned.warped([swing(take.hands)[1] for take in takes])
    template = _with_swing(template, np.median(swings, axis=0))
    template[(raised[:, :, OTHER].mean(axis=0) < 0.5) | (not two_handed), OTHER] = np.nan

    times = _timing(aligned)
    # A median duration often ends on half a frame, where a processor's rounding must not decide.
    clock = np.arange(0, times[-1] + 0.51 / FPS, 1 / FPS)
    frames = interpolate(times, template.astype(np.float32), clock)
    first, last = np.round(FPS * np.interp(aligned.stroke, np.arange(STEPS), times)).astype(int)
    frames = with_stroke_marked(frames, first, last)
    return Signing(np.arange(len(frames)) / FPS, frames, takes=len(takes))


def as_landmarks(template: Signing) -> Landmarks:
    """Synthetic landmarks of a right-hander who makes the template, from which it can be extracted again."""
    body = np.full((len(template), BODY_POINTS, 3), np.nan, dtype=np.float32)
    body[:, SHOULDERS] = _PICTURE.to_picture(np.array([(0.5, 0, 0), (-0.5, 0, 0)]))
    hands = np.round(_PICTURE.to_picture(template.hands[:, ::-1]) * _GRID) / _GRID
    return Landmarks(template.times, hands, body, _FRAME_WH)


def consensus(values: Array, trust: Array, tolerance: float) -> Array:
    """(takes, steps, ...) weights for (takes, steps, ..., n) values. They sum to one, and play down outliers."""
    prior = trust.reshape(-1, *[1] * (values.ndim - 2))
    weights = np.broadcast_to(prior / prior.sum(), values.shape[:-1])
    for _ in range(4):
        error = length(values - _mean(values, weights)) / tolerance
        # Weights that jumped from step to step would make the template jump between signers.
        weights = prior / (1 + gaussian_filter1d(error**2, 1.5, axis=1, mode="nearest")) ** 1.5
        weights = weights / weights.sum(axis=0)
        weights = _capped(_capped(weights, favour=weights), favour=1)
    return weights


def _capped(weights: Array, favour: Array | float) -> Array:
    """Hand what is above `_LARGEST_SHARE` to the takes with room for it. With equal favour, none overflows."""
    excess = np.maximum(weights - _LARGEST_SHARE, 0)
    room = np.maximum(_LARGEST_SHARE - weights, 0) * favour
    return weights - excess + room / room.sum(axis=0) * excess.sum(axis=0)


def _mean(values: Array, weights: Array) -> Array:
    return (values * weights[..., None]).sum(axis=0)


def _held_hands(hands: Array, trust: Array) -> Array:
    """(steps, 2, 21, 3) about their wrists, from (takes, steps, 2, 21, 3) right hands.

    Fingers are averaged as bone directions in the palm's frame and the palm as a rotation, so neither shrinks.
    """
    bones = bones_of(handshapes(hands))
    fingers = unit(bones).reshape(*hands.shape[:3], 5, 12)
    weights = consensus(fingers, np.ones_like(trust), _FINGER_TOLERANCE)
    directions = unit(_smoothed(_mean(fingers, weights)).reshape(bones.shape[1:]))
    lengths = _smoothed(_mean(length(bones).reshape(*weights.shape, 4), weights)).reshape(*bones.shape[1:-1], 1)

    axes = palm_axes(hands).reshape(*hands.shape[:3], 9)
    weights = consensus(axes, trust, _TURN_TOLERANCE)
    left, _, right = np.linalg.svd(_smoothed(_mean(axes, weights)).reshape(-1, 3, 3))
    left[..., 2] *= np.linalg.det(left @ right)[:, None]
    sizes = _smoothed(_mean(palm_sizes(hands)[..., None], weights))[..., None]
    return hands_from_bones(directions * lengths) @ (left @ right).reshape(STEPS, 2, 3, 3) * sizes


def _placed(local: Array, hands: Array, trust: Array, two_handed: bool) -> Array:
    """Move each hand to where the takes have it."""
    points = hands[..., :2]
    # The takes' weights are the same for both hands, or hands that touch in every take would drift apart.
    seen = points if two_handed else points[:, :, :1]
    weights = consensus(seen.mean(axis=3).reshape(*hands.shape[:2], -1), trust, _PLACE_TOLERANCE)
    targets = _mean(points, weights[..., None, None])
    if not two_handed:
        targets[:, OTHER] = np.nan
    return placed_like(local, targets)


def _with_swing(template: Array, usual: Array) -> Array:
    """Taps and shakes never line up exactly, so averaging shrinks them. Give them their usual size back."""
    quick, size = swing(template)
    gain = np.clip((usual - _JITTER) / (size + 1e-6), 1, _MOST_GAIN)
    return template + quick * (gain - 1)[..., None, None]


def _timing(aligned: Aligned) -> Array:
    """(steps,) rising seconds: the takes' mean rhythm, as long as their median."""
    matched = aligned.warped([take.times for take in aligned.takes])
    gaps = _smoothed(np.diff(matched, axis=1).mean(axis=0)) + 1e-3
    duration = np.median([take.signing.duration for take in aligned.takes])
    return np.concatenate([[0], np.cumsum(gaps)]) * duration / gaps.sum()


def _smoothed(values: Array) -> Array:
    return gaussian_filter1d(values, 0.6, axis=0, mode="nearest")
