"""Tells raised hands from resting ones, wherever they rest: out of the picture, in the lap or on a desk.

Hands are (frames, 2, 21, 3) in the body frame, so heights are shoulder widths below the shoulders.
"""

import numpy as np

from tutor.model.geometry import length, palm_axes, palm_centres, runs
from tutor.model.landmarks import FINGERTIPS, Array, found
from tutor.signing.repair import fill_gaps

LEAD_SECONDS = 1.3
"""Kept before a sign: enough to show where the hands rest, which is how its start is told."""
WAIST = 1.15
_HIPS = 1.45
_HIGHEST_REST = 0.68
_LIFT = 0.17

_STILL_SECONDS = 0.2
_STILL_DISTANCE = 0.06
_SAME_PLACE = 0.25
_LONG_REST_SECONDS = 1.0
_LOW_SIGN_REACH = 0.14
_OUT_OF_REACH = 0.55


def raised_hands(times: Array, hands: Array) -> Array:
    """(frames, 2) bool for a whole clip."""
    there = found(hands)
    if not there.any():
        return there
    heights = palm_centres(hands)[..., 1]
    above_lap = heights < np.clip(np.nanmin(heights) + 0.45, WAIST, _HIPS)
    raised = above_lap & (heights < rest_line(times, hands))
    if raised.sum() < 3 and reach(hands).max() > _LOW_SIGN_REACH:
        # Dictionaries cut a low sign from its first hold to its last, and those holds look like rest.
        raised = above_lap
    return raised & ~_idle(hands, raised)


def rest_line(times: Array, hands: Array) -> float:
    """The height that a hand must rise above to have left its rest; infinite where no rest is seen.

    A sign may hold a low position too. Rest is the one that lasts, or that the hands leave and come back to.
    """
    hands = fill_gaps(times, hands, _STILL_SECONDS)
    there, centres = found(hands), palm_centres(hands)
    resting = there.any(axis=1) & (lying(hands) | ~there).all(axis=1) & still_frames(times, hands)
    spells = runs(resting)
    rests = [(start, stop) for start, stop in spells if times[stop - 1] - times[start] >= _LONG_REST_SECONDS]
    if len(spells):
        first, last = spells[0, 0], spells[-1, 1] - 1
        at_both_ends = max(times[first] - times[0], times[-1] - times[last]) < _STILL_SECONDS
        if at_both_ends and not (length(centres[last] - centres[first]) > _SAME_PLACE).any():
            rests += [spells[0], spells[-1]]
    if not rests:
        return np.inf
    heights = np.concatenate([centres[start:stop, :, 1] for start, stop in rests])
    # The higher of two resting hands sets the line, since one often lies on the other.
    return float(np.nanpercentile(heights, 25)) - _LIFT


def lying(hands: Array) -> Array:
    """(..., 2) bool: low, and not pointing up as a held letter does."""
    return (palm_centres(hands)[..., 1] > _HIGHEST_REST) & (palm_axes(hands)[..., 1, 1] > -0.75)


def still_frames(times: Array, hands: Array) -> Array:
    """(frames,) bool: no hand that is in view moves at this moment."""
    centres = palm_centres(hands)
    before = np.searchsorted(times, times - _STILL_SECONDS / 2 + 1e-3) - 1
    after = np.searchsorted(times, times + _STILL_SECONDS / 2 - 1e-3)
    travel = length(centres[np.minimum(after, len(times) - 1)] - centres[np.maximum(before, 0)])
    return ((travel < _STILL_DISTANCE) | ~found(hands)).all(axis=1)


def reach(hands: Array) -> Array:
    """(2,) how far each hand's busiest fingertip ranges, leaving out a tracker's stray frames."""
    reaches = np.zeros(2)
    for side, there in enumerate(found(hands).T):
        if there.any():
            low, high = np.percentile(hands[there, side][:, FINGERTIPS, :2], [8, 92], axis=0)
            reaches[side] = length(high - low).max()
    return reaches


def _idle(hands: Array, raised: Array) -> Array:
    """(2,) bool: a hand that lies still while the other one signs far from it is no base hand."""
    centres = palm_centres(hands)
    apart = length(centres[:, 0] - centres[:, 1])[raised.all(axis=1)]
    if not len(apart) or np.median(apart) < _OUT_OF_REACH:
        return np.zeros(2, dtype=bool)
    down = lying(hands).sum(axis=0) > 0.8 * found(hands).sum(axis=0)
    idle = down & (reach(hands) < _LOW_SIGN_REACH)
    return idle & ~idle.all()
