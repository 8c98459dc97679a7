"""An attempt beside the expected sign's nearest examples: measured alike, and paired in time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from tutor.assessment.completeness import shortfall
from tutor.assessment.describing import BOTH_HANDS, ONE_HAND
from tutor.assessment.forms import Form, Forms
from tutor.assessment.free_place import moved_to
from tutor.assessment.measures import Measures, measure
from tutor.engines.embedding.engine import Match
from tutor.engines.embedding.features import STEPS
from tutor.engines.embedding.heads import CLASSES
from tutor.model.description import BODY_PLACES, PLACES_IN_FRONT, Part
from tutor.model.feedback import Replay
from tutor.model.geometry import interpolate
from tutor.model.landmarks import Array
from tutor.model.lexicon import Example
from tutor.model.signing import USUAL_FACE, Signing
from tutor.signing.alignment import warp_path
from tutor.signing.extract import signing_of

_DETOUR_COST = 0.6
_REPLAY_FPS = 30
_WORTH_MOVING, _SURELY_ON_THE_BODY = 0.3, 0.9


@dataclass(frozen=True)
class Comparison:
    attempt: Signing
    """The attempt, with whichever hand matches best as its dominant one."""
    match: Match
    """Where the place is free, that of the attempt moved to the example's place, if it is the better."""
    form: Form
    odds: Array
    """The log-odds that it differs from both the form and its nearest take, in each of `heads.COMPARED`."""
    steps: Array
    """(steps, n) the attempt's vectors."""
    importance: Array
    """(steps,) of the attempt."""
    example_steps: Array

    @classmethod
    def of(cls, attempt: Signing, forms: Forms, sign: int) -> Self:
        matcher = forms.matcher
        match = matcher.match(attempt, sign)
        form, matched = forms.of(sign, match.example), attempt
        if _may_move(form, match, lambda: forms.chances(matcher.vector_of_attempt(attempt, match))):
            moved = moved_to(attempt.flipped() if match.flipped else attempt, form.paced[0])
            moved = moved.flipped() if moved and match.flipped else moved
            if moved and (better := matcher.match(moved, sign)).likeness > match.likeness:
                matched, match = moved, better._replace(example=match.example)
        vector = matcher.vector_of_attempt(matched, match)
        return cls(
            attempt.flipped() if match.flipped else attempt,
            match,
            form,
            forms.encoder.compare(vector, np.stack([form.vector, form.take_vector])).min(axis=0),
            *matcher.steps_of_attempt(matched, match),
            matcher.steps_of_example(sign, match.example)[0],
        )

    @cached_property
    def made(self) -> Measures:
        return measure(self._paced, self.importance, self.attempt.detail)

    @property
    def wanted(self) -> Measures:
        return self.form.measures

    @property
    def extra_hands(self) -> int:
        """-1 where the attempt plainly lacks the second hand, 1 where it plainly has one too many."""
        hands, share = self.form.description[Part.HANDS], self.attempt.other_hand_share
        return int(share > BOTH_HANDS) if hands == "one" else -int(bool(hands) and share < ONE_HAND)

    @cached_property
    def shortfall(self) -> float:
        """The log-odds that it stopped before the movement was made."""
        return shortfall(self._paced, self.form.paced)

    @cached_property
    def _paced(self) -> Array:
        return self.attempt.paced(STEPS)

    def moment(self, progress: float) -> float:
        """When, from 0 to 1 through the replay, this share of what the attempt says has been said."""
        time = np.interp(progress, np.cumsum(self.importance) - self.importance / 2, self.attempt.paced_times(STEPS))
        return float(np.clip((time - self.attempt.times[0]) / self.attempt.duration, 0, 1))

    def replay(self, attempt: Signing, form: Example) -> Replay:
        """The attempt at its own pace, and `form` warped to keep step with it."""
        steps, reference = np.arange(STEPS), signing_of(form)
        # Unlike signs have no true pairing, so the path stays near the diagonal unless leaving it pays.
        path = warp_path(1 - self.steps @ self.example_steps.T + _DETOUR_COST * np.abs(steps[:, None] - steps) / STEPS)
        pairing = np.bincount(path[:, 0], path[:, 1]) / np.bincount(path[:, 0])
        pairing[[0, -1]] = steps[[0, -1]]
        times = np.linspace(attempt.times[0], attempt.times[-1], max(STEPS, round(attempt.duration * _REPLAY_FPS)))
        paired = np.interp(
            np.interp(times, self.attempt.paced_times(STEPS), pairing), steps, reference.paced_times(STEPS)
        )
        return Replay(
            attempt=interpolate(attempt.times, attempt.hands, times),
            reference=interpolate(reference.times, reference.hands, paired),
            duration=attempt.duration,
            left_handed=attempt.mirrored,
            face=USUAL_FACE if attempt.face is None else attempt.face,
            form=form,
            form_times=paired,
            start=float(times[0]),
        )


def _may_move(form: Form, match: Match, chances: Callable[[], dict[Part, Array]]) -> bool:
    """Whether the place is free. A sign that is made in front of the body may still not be made on it."""
    # A corrected place is checked by itself, so the example's own must not count against it.
    if form.description.is_freed(Part.PLACE) or Part.PLACE in form.corrected:
        return True
    if form.description[Part.PLACE] not in PLACES_IN_FRONT or match.likeness < _WORTH_MOVING:
        return False
    return chances()[Part.PLACE][np.isin(CLASSES[Part.PLACE], BODY_PLACES)].sum() < _SURELY_ON_THE_BODY
