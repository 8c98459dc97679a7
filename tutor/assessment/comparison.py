"""An attempt beside the expected sign's nearest examples: measured alike, and paired in time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from tutor.assessment.completeness import shortfall
from tutor.assessment.faults import typical
from tutor.assessment.measures import Measures, measure
from tutor.engines.embedding.engine import Match, Matcher
from tutor.engines.embedding.features import STEPS
from tutor.model.feedback import Replay
from tutor.model.geometry import interpolate
from tutor.model.landmarks import Array
from tutor.model.signing import USUAL_FACE, Signing
from tutor.signing.alignment import warp_path

_DETOUR_COST = 0.6
_REPLAY_FPS = 30
_BOTH_HANDS, _ONE_HAND = 0.7, 0.1


@dataclass(frozen=True)
class Comparison:
    attempt: Signing
    """The attempt, with whichever hand matches best as its dominant one."""
    made: Measures
    wanted: Measures
    extra_hands: int
    """-1 where the attempt plainly lacks the second hand, 1 where it plainly has one too many."""
    shortfall: float
    """The log-odds that it stopped before the movement was made."""
    step_costs: Array
    """(steps, steps) how unlike each step of the attempt and of the nearest example are."""
    importance: Array
    """(steps,) how much each step of the attempt says about the sign."""

    @classmethod
    def of(cls, attempt: Signing, examples: Sequence[Signing], matcher: Matcher, sign: int, match: Match) -> Self:
        """The comparison with `examples`, which are those that `match` names, in its order."""
        frames, importance = matcher.steps_of_attempt(attempt, match)
        attempt = attempt.flipped() if match.flipped else attempt
        steps = [matcher.steps_of_example(sign, example) for example in match.examples]
        paced, *paced_examples = (take.paced(STEPS) for take in (attempt, *examples))
        wanted = [
            measure(hands, weights, example.face, attempt.detail)
            for example, hands, (_, weights) in zip(examples, paced_examples, steps, strict=True)
        ]
        made, shares = attempt.other_hand_share, [example.other_hand_share for example in examples]
        lacking = made < _ONE_HAND and min(shares) > _BOTH_HANDS
        surplus = made > _BOTH_HANDS and max(shares) < _ONE_HAND
        return cls(
            attempt=attempt,
            made=measure(paced, importance, attempt.face, attempt.detail),
            wanted=typical(wanted),
            extra_hands=int(surplus) - int(lacking),
            shortfall=shortfall(paced, paced_examples),
            step_costs=1 - frames @ steps[0][0].T,
            importance=importance,
        )

    def is_unfinished(self, most_shortfall: float) -> bool:
        return self.shortfall > most_shortfall

    def rules_out_praise(self, most_shortfall: float) -> bool:
        return self.is_unfinished(most_shortfall) or self.extra_hands != 0

    def moment(self, progress: float) -> float:
        """When, from 0 to 1 through the replay, this share of what the attempt says has been said."""
        time = np.interp(progress, np.cumsum(self.importance) - self.importance / 2, self.attempt.paced_times(STEPS))
        return float(np.clip((time - self.attempt.times[0]) / self.attempt.duration, 0, 1))

    def replay(self, attempt: Signing, reference: Signing) -> Replay:
        """The attempt at its own pace, and `reference` warped to keep step with it."""
        steps = np.arange(STEPS)
        # Unlike signs have no true pairing, so the path stays near the diagonal unless leaving it pays.
        path = warp_path(self.step_costs + _DETOUR_COST * np.abs(steps[:, None] - steps) / STEPS)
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
        )
