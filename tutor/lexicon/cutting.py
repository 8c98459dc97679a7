"""Cuts a clip down to the signs in it."""

from dataclasses import replace

import numpy as np

from tutor.signing.extract import extract_signing, find_signings
from tutor.signing.rest import LEAD_SECONDS
from tutor.tracking.landmarks import Landmarks
from tutor.video.encode import Span

LONG_SECONDS = 10.0
"""A longer clip with several signs in it is taken for a recording of several words."""


def sign_spans(clip: Landmarks, every: bool) -> list[Span]:
    """Every sign between pauses, or only the fullest, each with a little lead-in. Raises `NotSeenError`."""
    fullest = extract_signing(clip)
    signs = [(signing.times[0], signing.times[-1]) for signing in find_signings(clip)]
    spans = []
    for place, (start, stop) in enumerate(signs):
        if every or start == fullest.times[0]:
            earliest = (signs[place - 1][1] + start) / 2 if place else -np.inf
            latest = (stop + signs[place + 1][0]) / 2 if place + 1 < len(signs) else np.inf
            kept = (clip.times > max(earliest, start - LEAD_SECONDS)) & (clip.times <= min(latest, stop + LEAD_SECONDS))
            spans.append((float(clip.times[kept][0]), float(clip.times[kept][-1])))
    return spans


def cut(clip: Landmarks, span: Span) -> Landmarks:
    """With times counted from its first frame, as its video's are."""
    part = clip[(clip.times >= span[0]) & (clip.times <= span[1])]
    return replace(part, times=part.times - part.times[0])
