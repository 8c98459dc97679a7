"""Mends a tracker's slips. Hands are (frames, 2, 21, 3), in the body frame."""

import numpy as np

from tutor.signing.geometry import interpolate, length, palm_centres, runs
from tutor.tracking.landmarks import Array, found

_SLIP_SECONDS = 0.1
_SAME_HAND_DISTANCE = 0.45


def unswap_sides(times: Array, hands: Array) -> Array:
    """Give a lone hand its side back where a tracker briefly called it the other one."""
    hands = hands.copy()
    for side in (0, 1):
        there = found(hands)
        centres = palm_centres(hands)
        lasting = _lasting(times, there[:, 1 - side])
        if not lasting.any():
            continue
        for start, stop in runs(there[:, side] & ~_lasting(times, there[:, side])):
            gaps = np.where(lasting, np.abs(times - times[start:stop].mean()), np.inf)
            nearest = gaps.argmin()
            jump = length(centres[start:stop, side] - centres[nearest, 1 - side]).min()
            alone = not there[start:stop, 1 - side].any()
            if alone and gaps[nearest] <= 1.5 * _SLIP_SECONDS and jump < _SAME_HAND_DISTANCE:
                hands[start:stop] = hands[start:stop, ::-1].copy()
    return hands


def fill_gaps(times: Array, hands: Array, longest: float) -> Array:
    """Interpolate each hand across gaps of under `longest` seconds."""
    hands = hands.copy()
    for side in (0, 1):
        there = found(hands[:, side])
        gaps = close_gaps(times, there, longest) & ~there
        if gaps.any():
            hands[gaps, side] = interpolate(times[there], hands[there, side], times[gaps])
    return hands


def close_gaps(times: Array, mask: Array, longest: float) -> Array:
    """`mask`, with its inner gaps of under `longest` seconds set."""
    before = np.maximum.accumulate(np.where(mask, times, -np.inf))
    after = np.minimum.accumulate(np.where(mask, times, np.inf)[::-1])[::-1]
    return after - before < longest


def _lasting(times: Array, mask: Array) -> Array:
    lasting = mask.copy()
    for start, stop in runs(mask):
        lasting[start:stop] = times[stop - 1] - times[start] >= 0.95 * _SLIP_SECONDS
    return lasting
