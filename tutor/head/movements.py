"""Finds a head shake, a nod or raised brows during a sign."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tutor.head.course import RATE, HeadCourse
from tutor.head.pose import PITCH, YAW
from tutor.lexicon.lexicon import Mark
from tutor.signing.signing import Signing
from tutor.tracking.landmarks import Array, Landmarks

_LEAST = {Mark.SHAKE: 6.0, Mark.NOD: 7.0, Mark.BROWS: 0.035}
"""Degrees for the head, and a share of the eyes' span for the brows."""
_CONTEXT_SECONDS, _EARLY_OR_LATE_SECONDS = 1.5, 0.3
_SWING_STEPS = round(0.6 * RATE)
_HELD_STEPS = round(0.3 * RATE)
_FEWEST_REST_STEPS = 3
_SPILL = 0.5
"""A movement about one axis shows about the other too, at up to this share of its size."""
_EVEN_SWINGS = 0.4
_LEAST_SEEN_SHARE = 0.7


def marks_made(clip: Landmarks, signing: Signing) -> dict[Mark, bool | None]:
    """Whether each mark was made with the sign. None where too little of the face was seen to say that it was not."""
    start, stop = signing.times[[0, -1]]
    course = HeadCourse.of(clip, start - _CONTEXT_SECONDS, stop + _CONTEXT_SECONDS)
    before, after = course.times < start - 1 / RATE, course.times > stop + 1 / RATE
    during = (course.times >= start - _EARLY_OR_LATE_SECONDS) & (course.times <= stop + _EARLY_OR_LATE_SECONDS)
    yaw, pitch = course.angles[:, YAW], course.angles[:, PITCH]
    shake, nod = _to_and_fro(yaw)[during].max(), _peaks(pitch)[during].max()
    rests = [rest[~np.isnan(rest)] for rest in (course.brows[before], course.brows[after])]
    relaxed = [np.median(rest) for rest in rests if len(rest) >= _FEWEST_REST_STEPS]
    held = np.median(_around(course.brows, _HELD_STEPS // 2), axis=1)[~before & ~after]
    rise = np.fmax.reduce(held) - (min(relaxed) if relaxed else np.fmin.reduce(held))

    def outcome(made: bool, values: Array) -> bool | None:
        return bool(made) if made or np.isfinite(values[~before & ~after]).mean() >= _LEAST_SEEN_SHARE else None

    raised = outcome(rise >= _LEAST[Mark.BROWS], course.brows)
    return {
        Mark.SHAKE: outcome(shake >= max(_LEAST[Mark.SHAKE], _SPILL * nod), yaw),
        Mark.NOD: outcome(nod >= max(_LEAST[Mark.NOD], _SPILL * shake), pitch),
        # Brows rest at a different height on every face, so steady ones say nothing unless they were seen at rest.
        Mark.BROWS: raised if relaxed else raised or None,
    }


def _peaks(angles: Array) -> Array:
    """At each step, how far the angle has just risen and is about to fall again. A turn that stays is no peak."""
    around = _around(angles, _SWING_STEPS)
    sides = np.fmin.reduce(around[:, :_SWING_STEPS], axis=1), np.fmin.reduce(around[:, -_SWING_STEPS:], axis=1)
    return np.fmax(angles - np.maximum(*sides), 0)


def _to_and_fro(angles: Array) -> Array:
    """The lesser of a peak and a trough of like size beside it. A glance aside and back has only one of them."""
    peaks, troughs = _peaks(angles), _peaks(-angles)
    nearby = np.stack([_around(turns, _SWING_STEPS) for turns in (peaks, troughs)])
    highest, deepest = np.fmax.reduce(nearby, axis=2)
    even = np.minimum(highest, deepest) >= _EVEN_SWINGS * np.maximum(highest, deepest)
    return np.where(even, np.minimum(peaks, deepest), 0)


def _around(values: Array, reach: int) -> Array:
    """(steps, 2 * reach + 1) each step's neighbours, and NaN beyond the ends."""
    return sliding_window_view(np.pad(values, reach, constant_values=np.nan), 2 * reach + 1)
