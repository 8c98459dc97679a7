"""One form's takes, warped onto the timing of the first."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from research.starter.tables import Form
from research.starter.takes import STEPS, Take, aligned_steps, sided_like
from tutor.model.geometry import handshapes, interpolate, length
from tutor.model.landmarks import FINGERTIPS, Array
from tutor.model.signing import DOMINANT
from tutor.signing.stroke import stroke_times

_CAUTION = 0.35  # Better to show some of the way up than to lose the start of a sign.
_OTHER_BEND = 0.55
"""In palm sizes: a straight finger reaches about 0.9 farther than a curled one."""


@dataclass(frozen=True)
class Aligned:
    takes: list[Take]
    steps: list[Array]
    """For each take, (STEPS,) its fractional steps that match the first take's."""

    @classmethod
    def of(cls, form: Form) -> Self:
        takes = [Take.of(clip) for clip in form]
        takes = [sided_like(take, takes[0]) for take in takes]
        if 2 * sum(take.signing.mirrored for take in takes) > len(takes) and takes[0].two_handed:
            # A raised base hand can pass for the dominant one, but most signers are right-handed.
            takes = [take.flipped for take in takes]
        # Warping onto one real take, and not onto a running mean, keeps repeated movements from cancelling.
        return cls(takes, [aligned_steps(take, takes[0]) for take in takes])

    @cached_property
    def hands(self) -> Array:
        """(takes, STEPS, 2, 21, 3)."""
        return self.warped([take.hands for take in self.takes])

    def warped(self, values: list[Array]) -> Array:
        """(takes, STEPS, ...) from each take's own (STEPS, ...) values."""
        pairs = zip(values, self.steps, strict=True)
        return np.stack([interpolate(np.arange(STEPS), own, at) for own, at in pairs])

    @cached_property
    def stroke(self) -> tuple[float, float]:
        """The steps at which the sign starts and ends, by the takes that show a way up from rest, or back."""
        starts, ends = [], []
        for take, at in zip(self.takes, self.steps, strict=True):
            start, end = np.interp(stroke_times(take.signing), take.times, np.arange(STEPS))
            if start > 0.5:
                starts.append(np.searchsorted(at, start - 0.25))
            if end < STEPS - 1.5:
                ends.append(np.searchsorted(at, end + 0.25) - 1)
        first = np.quantile(starts, _CAUTION) if 4 * len(starts) >= len(self.takes) else 0
        last = np.quantile(ends, 1 - _CAUTION) if 4 * len(ends) >= len(self.takes) else STEPS - 1
        return (float(first), float(last)) if last - first > STEPS / 6 else (0, STEPS - 1)

    @property
    def dissent(self) -> Array:
        """(takes,) the share of the stroke in which each bends a dominant finger unlike most of the others."""
        first, last = map(round, self.stroke)
        reach = length(handshapes(self.hands[:, first : last + 1, DOMINANT])[..., FINGERTIPS[1:], :])
        unlike = (np.abs(reach[:, None] - reach) > _OTHER_BEND).any(axis=-1)
        return (2 * unlike.sum(axis=1) >= len(reach)).mean(axis=1)
