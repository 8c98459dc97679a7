"""Cuts a clip down to the signs in it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tutor.lexicon.likeness import SAME_FORM, cosines_of, forms_of
from tutor.model.landmarks import Landmarks
from tutor.model.signing import Signing
from tutor.signing.extract import extract_signing, find_signings
from tutor.signing.rest import LEAD_SECONDS
from tutor.video.encode import Span

LONG_SECONDS = 10.0
"""A longer clip is taken for a recording of several words, even where two of them look alike."""
_SHORTEST_SIGN_SECONDS = 0.4
"""A hand that is raised for less made no sign of its own. 99 in 100 of WLASL's `train` signs last over 0.5 s."""


def different_signs(clip: Landmarks) -> list[Signing]:
    """The fullest showing of each different sign in the clip, in order. Raises `NotSeenError`."""
    fullest = extract_signing(clip)
    others = [s for s in find_signings(clip) if s.times[0] != fullest.times[0] and s.duration >= _SHORTEST_SIGN_SECONDS]
    showings = [fullest, *sorted(others, key=lambda signing: -signing.duration * signing.seen_share)]
    forms = forms_of(cosines_of(showings), SAME_FORM) if others else [[0]]
    return sorted((showings[form[0]] for form in forms), key=lambda signing: signing.times[0])


def sign_spans(clip: Landmarks, wanted: Sequence[Signing]) -> list[Span]:
    """Where these signs of the clip are, each with a little lead-in."""
    signs = [(signing.times[0], signing.times[-1]) for signing in find_signings(clip)]
    starts = {signing.times[0] for signing in wanted}
    spans = []
    for place, (start, stop) in enumerate(signs):
        if start in starts:
            earliest = (signs[place - 1][1] + start) / 2 if place else -np.inf
            latest = (stop + signs[place + 1][0]) / 2 if place + 1 < len(signs) else np.inf
            kept = (clip.times > max(earliest, start - LEAD_SECONDS)) & (clip.times <= min(latest, stop + LEAD_SECONDS))
            spans.append((float(clip.times[kept][0]), float(clip.times[kept][-1])))
    return spans


def cut(clip: Landmarks, span: Span) -> Landmarks:
    """The span's frames, with times counted from its first, as its video's are."""
    part = clip[(clip.times >= span[0]) & (clip.times <= span[1])]
    return replace(part, times=part.times - part.times[0])
