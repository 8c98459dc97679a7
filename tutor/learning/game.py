"""Balloon rescue: friends drift up on balloons, and signing a balloon's word brings its friend down.

It records no attempts, so it leaves the review schedule and a teacher's reports alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tutor.learning.course import Course
from tutor.model.feedback import Feedback, Verdict
from tutor.model.lexicon import Sign

LANES, HEARTS, UNTIMED_RESCUES, KINDS_OF_FRIEND = 3, 3, 12, 12
RESCUES_FOR_A_FRIEND = 10
_FIRST_FRIENDS, _RESCUES_FOR_A_LEVEL, _LONGEST_STREAK, _POINTS = 3, 4, 5, 10
_FIRST_FLIGHT, _SHORTEST_FLIGHT, _QUICKENING = 30.0, 7.0, 0.86
"""Seconds from the ground to the top, and what is left of them at each level."""
_GAP, _HOVERING, _SETTLING, _NUDGE = 0.3, (0.55, 0.4, 0.5), 0.6, 0.12
_HELP_HEIGHT, _HELP_SECONDS, _HELP_MISSES = 0.62, 12.0, 2
_GOLDEN_SHARE, _FEWEST_WORDS = 0.12, 5


@dataclass(eq=False)
class Balloon:
    sign: Sign
    lane: int
    friend: int
    """Its kind."""
    golden: bool
    """It is worth double, and gives a heart back."""
    height: float = 0.0
    """From 0 on the ground to 1, where it is gone."""
    helped: bool = False
    """Whether the figure has shown its sign."""
    points: int = 0
    """What its rescue gave."""


def friends_met(rescued: int) -> int:
    """How many kinds there are for someone who has rescued so many in all."""
    return min(_FIRST_FRIENDS + rescued // RESCUES_FOR_A_FRIEND, KINDS_OF_FRIEND)


def game_signs(course: Course, chosen: Sequence[Sign] = ()) -> list[Sign]:
    """The single signs among those chosen. By default those that the learner has met, and some more for a beginner."""
    words = {sign.id for sign in course.lexicon.words.signs}
    if signs := [sign for sign in chosen if not sign.parts and (sign.id in words or course.can_spell)]:
        return signs
    ordered = sorted(course.lexicon.words.signs, key=course.is_met, reverse=True)
    return ordered[: max(_FEWEST_WORDS, sum(map(course.is_met, ordered)))]


class Game:
    def __init__(self, signs: Sequence[Sign], timed: bool, rescued_before: int, random: Random) -> None:
        self.timed, self.hearts, self.score, self.streak = timed, HEARTS, 0, 0
        self.balloons: list[Balloon] = []
        """The oldest first."""
        self.rescued: list[Balloon] = []
        self._signs, self._rescued_before, self._random = signs, rescued_before, random
        self._to_come: list[Sign] = []
        self._misses, self._waited = 0, 0.0
        self._release()

    @property
    def level(self) -> int:
        return 1 + len(self.rescued) // _RESCUES_FOR_A_LEVEL

    @property
    def is_over(self) -> bool:
        return self.hearts <= 0 if self.timed else len(self.rescued) >= UNTIMED_RESCUES

    @property
    def rescued_in_all(self) -> int:
        return self._rescued_before + len(self.rescued)

    @property
    def shown(self) -> Balloon | None:
        """The one whose sign the figure shows."""
        return next((balloon for balloon in self.balloons if balloon.helped), None)

    def play_on(self, seconds: float) -> list[Balloon]:
        """Let time pass, and return the balloons that got away."""
        if self.is_over:
            return []
        self._waited += seconds
        flight = max(_SHORTEST_FLIGHT, _FIRST_FLIGHT * _QUICKENING ** (self.level - 1))
        for balloon in self.balloons:
            if self.timed:
                balloon.height += seconds / flight
            else:
                balloon.height = min(balloon.height + seconds * _SETTLING, _HOVERING[balloon.lane])
        gone = [balloon for balloon in self.balloons if balloon.height >= 1]
        for balloon in gone:
            self.balloons.remove(balloon)
            self.hearts, self.streak = max(0, self.hearts - 1), 0
            self._to_come.append(balloon.sign)
        self._release()
        for first in self.balloons[:1]:
            is_late = first.height > _HELP_HEIGHT if self.timed else self._waited > _HELP_SECONDS
            first.helped |= is_late or self._misses >= _HELP_MISSES
        return gone

    def take(self, feedback: Feedback) -> Balloon | None:
        """The balloon that a verdict pops. One that was not seen costs nothing, and one that was close buys time."""
        balloon = next((own for own in self.balloons if own.sign.gloss == feedback.expected), None)
        if self.is_over or not balloon or feedback.verdict is Verdict.NOT_SEEN:
            return None
        if feedback.verdict is not Verdict.CORRECT:
            self._misses += 1
            if feedback.verdict is Verdict.CLOSE:
                balloon.height = max(0.0, balloon.height - _NUDGE)
            else:
                self.streak = 0
            return None
        self.streak = min(self.streak + 1, _LONGEST_STREAK)
        balloon.points = _POINTS * self.streak * (1 + balloon.golden) // (1 + balloon.helped)
        self.score += balloon.points
        self.hearts = min(HEARTS, self.hearts + balloon.golden)
        self.rescued.append(balloon)
        self.balloons.remove(balloon)
        self._misses, self._waited = 0, 0.0
        self._release()
        return balloon

    def swap(self) -> None:
        """Give the oldest balloon another word, for a learner whom the judge will not pass at this one."""
        if self.balloons and (sign := self._next_sign()):
            self.balloons[0].sign, self.balloons[0].helped = sign, False
            self._misses, self._waited, self.streak = 0, 0.0, 0

    def _release(self) -> None:
        lanes = sorted(set(range(LANES)) - {balloon.lane for balloon in self.balloons})
        has_room = lanes and all(balloon.height > _GAP for balloon in self.balloons[-1:])
        is_wanted = not self.is_over and (self.timed or len(self.rescued) + len(self.balloons) < UNTIMED_RESCUES)
        if has_room and is_wanted and (sign := self._next_sign()):
            kinds = friends_met(self.rescued_in_all)
            is_new = friends_met(self.rescued_in_all - 1) < kinds
            friend = kinds - 1 if is_new and self.rescued else self._random.randrange(kinds)
            golden = self._random.random() < _GOLDEN_SHARE
            self.balloons.append(Balloon(sign, self._random.choice(lanes), friend, golden))

    def _next_sign(self) -> Sign | None:
        """Every word comes before any comes again, and none is in the sky twice."""
        aloft = {balloon.sign.id for balloon in self.balloons}
        if all(sign.id in aloft for sign in self._to_come):
            self._to_come = self._random.sample(self._signs, len(self._signs))
        sign = next((sign for sign in self._to_come if sign.id not in aloft), None)
        if sign:
            self._to_come.remove(sign)
        return sign
