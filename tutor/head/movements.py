"""Finds a head shake, a nod or raised brows during a sign."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tutor.head.motion import RATE, HeadMotion
from tutor.head.pose import PITCH, YAW
from tutor.model.landmarks import Array, Landmarks
from tutor.model.lexicon import Mark
from tutor.model.signing import Signing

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
_FEWEST_DIP_STEPS = 5
"""A hand that sweeps past the chin jolts the mesh for less than this."""
_LONG_DWELL_STEPS, _SHORT_DWELL_STEPS = round(0.5 * RATE), 7
"""In the lowest third of a dip, and at its very bottom."""
_BOTTOM, _FLAT_SHARE = 0.15, 0.65
"""Of its time past half depth, a smooth swing spends half at the bottom. One that stops there spends more."""
_LOWERED_LIDS = 0.8
_AGAIN, _AGAIN_STEPS = 0.5, round(0.7 * RATE)
"""A dip is repeated by one of this share of its depth, this near."""


def marks_made(clip: Landmarks, signing: Signing) -> dict[Mark, bool | None]:
    """Whether each mark was made with the sign. None where too little of the face was seen to say that it was not."""
    start, stop = signing.times[[0, -1]]
    motion = HeadMotion.of(clip, start - _CONTEXT_SECONDS, stop + _CONTEXT_SECONDS)
    before, after = motion.times < start - 1 / RATE, motion.times > stop + 1 / RATE
    during = (motion.times >= start - _EARLY_OR_LATE_SECONDS) & (motion.times <= stop + _EARLY_OR_LATE_SECONDS)
    yaw, pitch = motion.angles[:, YAW], motion.angles[:, PITCH]
    shake, dip = _to_and_fro(yaw)[during].max(), _peaks(pitch)[during].max()
    rests = [rest[~np.isnan(rest)] for rest in (motion.brows[before], motion.brows[after])]
    relaxed = [np.median(rest) for rest in rests if len(rest) >= _FEWEST_REST_STEPS]
    held = np.median(_around(motion.brows, _HELD_STEPS // 2), axis=1)[~before & ~after]
    rise = np.fmax.reduce(held) - (min(relaxed) if relaxed else np.fmin.reduce(held))

    def outcome(made: bool, values: Array) -> bool | None:
        return bool(made) if made or np.isfinite(values[~before & ~after]).mean() >= _LEAST_SEEN_SHARE else None

    raised = outcome(rise >= _LEAST[Mark.BROWS], motion.brows)
    return {
        Mark.SHAKE: outcome(shake >= max(_LEAST[Mark.SHAKE], _SPILL * dip), yaw),
        Mark.NOD: outcome(_nods(motion, during, max(_LEAST[Mark.NOD], _SPILL * shake)), pitch),
        # Brows rest at a different height on every face, so steady ones say nothing unless they were seen at rest.
        Mark.BROWS: raised if relaxed else raised or None,
    }


def _nods(motion: HeadMotion, during: Array, least: float) -> bool:
    """Whether the head dips by `least` degrees, either once and not as a glance does, or again and again."""
    pitch = motion.angles[:, PITCH]
    depths = _peaks(pitch)
    dips: list[tuple[int, slice]] = []
    for step in sorted(np.flatnonzero(depths >= _AGAIN * least), key=lambda step: -depths[step]):
        low = _stretch(pitch >= pitch[step] - depths[step] / 2, step)
        if (
            low.stop - low.start >= _FEWEST_DIP_STEPS
            and pitch[step] == pitch[low].max()
            and low not in dict(dips).values()
        ):
            dips.append((step, low))
    for step, low in dips:
        again = any(
            0 < abs(other - step) <= _AGAIN_STEPS and depths[other] >= _AGAIN * depths[step] for other, _ in dips
        )
        if during[step] and depths[step] >= least and (again or not _is_glance(motion, step, depths[step], low)):
            return True
    return False


def _is_glance(motion: HeadMotion, step: int, depth: float, low: slice) -> bool:
    """Whether a dip is a glance, which stops at the bottom and lowers the lids. In a nod the eyes stay level."""
    rise = (motion.angles[step, PITCH] - motion.angles[low, PITCH]) / depth
    is_flat = np.sum(rise <= _BOTTOM) >= max(_SHORT_DWELL_STEPS, _FLAT_SHARE * len(rise))
    if is_flat or np.sum(rise <= 1 / 3) >= _LONG_DWELL_STEPS:
        return True
    lids = _around(motion.lids, _SWING_STEPS)[step]
    return bool(np.median(motion.lids[low]) < _LOWERED_LIDS * np.nanpercentile(lids, 75))


def _stretch(holds: Array, step: int) -> slice:
    """The unbroken steps around one for which something holds."""
    breaks = np.r_[-1, np.flatnonzero(~holds), len(holds)]
    return slice(breaks[breaks < step].max() + 1, breaks[breaks > step].min())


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
