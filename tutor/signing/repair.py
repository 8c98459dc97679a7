"""Mends a tracker's slips. Hands are (frames, 2, 21, 3), in the body frame."""

import numpy as np

from tutor.model.geometry import interpolate, length, palm_centres, palm_sizes, runs
from tutor.model.landmarks import Array, found

_SLIP_SECONDS = 0.1
_SAME_HAND_DISTANCE = 0.45
_GHOST_PALMS = 0.35
_PALMS_PER_SECOND = 3
_GHOST_CONTEXT_FRAMES = 60


def drop_ghosts(times: Array, hands: Array) -> Array:
    """Where both sides show the same hand, keep the side that was seen nearest to it before or after."""
    hands = hands.copy()
    sizes, centres = palm_sizes(hands).mean(axis=1), palm_centres(hands)
    doubled = length(hands[:, 0, :, :2] - hands[:, 1, :, :2]).mean(axis=1) < _GHOST_PALMS * sizes
    distinct = found(hands) & ~doubled[:, None]
    for start, stop in runs(doubled):
        near = slice(max(start - _GHOST_CONTEXT_FRAMES, 0), stop + _GHOST_CONTEXT_FRAMES)
        ends = [start, stop - 1]
        apart = length(centres[near, None] - centres[ends]) / sizes[ends, None]
        apart += _PALMS_PER_SECOND * np.abs(times[near, None] - times[ends])[..., None]
        # The usual side counts for a little, since a ghost can also be seen alone for a frame.
        doubt = np.where(distinct[near, None], apart, np.inf).min(axis=(0, 1)) - distinct[near].mean(axis=0)
        # With nothing else to go by, a hand belongs to the side of the body that it is on.
        is_left = centres[start:stop, :, 0].mean() > 0 if doubt[0] == doubt[1] else doubt[0] < doubt[1]
        hands[start:stop, int(is_left)] = np.nan
    return hands


def unswap_sides(times: Array, hands: Array) -> Array:
    """Give a lone hand its side back where a tracker briefly called it the other one."""
    hands = hands.copy()
    there, centres = found(hands), palm_centres(hands)
    for side in (0, 1):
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
