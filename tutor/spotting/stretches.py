"""The stretches of a recording that could each be one sign."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import median_filter

from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import interpolate, runs
from tutor.model.landmarks import SHOULDERS, Array, Landmarks
from tutor.model.signing import Signing
from tutor.signing.extract import FEWEST_FRAMES, extract_signing
from tutor.signing.repair import close_gaps
from tutor.signing.rest import raised_hands
from tutor.signing.unseen import NotSeenError

_STEADYING_SECONDS = 1.5
_BLOCK_SECONDS = 3.0
_SLIP_SECONDS = 0.3
_SHORTEST_SECONDS, _LONGEST_SECONDS = 0.2, 6.0
_WINDOW_SECONDS = (0.45, 0.7, 1.05, 1.6, 2.4)
_WINDOW_STEP = 0.25
"""As a share of the window."""


@dataclass(frozen=True)
class Stretch:
    signing: Signing
    cut_ends: int
    """How many of its two ends fall in the middle of signing, and not at a rest."""
    phrase_seconds: float
    """From the rest before it to the rest after it."""


def without_resting_hands(recording: Landmarks) -> Landmarks:
    """The recording with only raised hands. Rest is judged locally, so the signer may move, sit down or change."""
    times, hands = recording.times, _in_moving_body_frame(recording)
    raised = np.zeros((len(times), 2), dtype=bool)
    for start in np.arange(times[0], times[-1] + 1e-6, _BLOCK_SECONDS):
        before, first, stop, after = np.searchsorted(times, start + _BLOCK_SECONDS * np.array([-1, 0, 1, 2]))
        raised[first:stop] = raised_hands(times[before:after], hands[before:after])[first - before : stop - before]
    return replace(recording, hands=np.where(raised[..., None, None], recording.hands, np.nan))


def _in_moving_body_frame(recording: Landmarks) -> Array:
    times, hands = recording.times, np.full_like(recording.hands, np.nan)
    seen = np.isfinite(recording.body[:, SHOULDERS, :2]).all(axis=(1, 2))
    if seen.sum() < FEWEST_FRAMES:
        return hands
    span = round(_STEADYING_SECONDS / np.median(np.diff(times))) | 1
    # A median follows a cut to another shot at once, and ignores a shrug.
    shoulders = median_filter(interpolate(times[seen], recording.body[seen][:, SHOULDERS], times), span, axes=0)
    for place in np.flatnonzero(recording.hands_found.any(axis=1)):
        first, second = shoulders[place, :, :2]
        if across := first[0] - second[0]:
            frame = BodyFrame((first + second) / 2, (first - second) * np.sign(across))
            hands[place] = frame.to_body(recording.hands[place])
    return hands


def stretches(recording: Landmarks) -> Iterator[Stretch]:
    """Each phrase between rests, whole and in windows. The recording is one `without_resting_hands`."""
    times = recording.times
    for first, stop in runs(close_gaps(times, recording.hands_found.any(axis=1), _SLIP_SECONDS)):
        phrase = recording[first:stop]
        seconds = float(phrase.times[-1] - phrase.times[0])
        for start, end in _windows(phrase.times):
            try:
                signing = extract_signing(phrase[start:end])
            except NotSeenError:
                continue
            yield Stretch(signing, int(start > 0) + int(end < len(phrase)), seconds)


def _windows(times: Array) -> list[tuple[int, int]]:
    seconds = times[-1] - times[0]
    windows = {(0, len(times))} if _SHORTEST_SECONDS <= seconds <= _LONGEST_SECONDS else set()
    for length in _WINDOW_SECONDS:
        if length < seconds * (1 - _WINDOW_STEP / 2):
            starts = np.linspace(times[0], times[-1] - length, 1 + round((seconds / length - 1) / _WINDOW_STEP + 0.5))
            ends = np.searchsorted(times, starts + length + 1e-6)
            windows |= set(zip(np.searchsorted(times, starts).tolist(), ends.tolist(), strict=True))
    return sorted(window for window in windows if window[1] - window[0] >= FEWEST_FRAMES)
