"""Chooses whom to follow where more than one person is in view. The one who is followed has the turn."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from tutor.model.landmarks import Flaw
from tutor.tracking.activity import Activity
from tutor.tracking.regions import Region
from tutor.video.frame import Frame

_RIVAL_SIZE = 1.4
"""Someone who looks this much larger takes over from a person who does not sign, as when the learner sits down."""
_LEARNER_SIZE = 0.7
"""Someone more central and at least this large, beside the signer, is more likely to be the learner."""
_SMALLEST_SIZE = 0.35
"""Anyone smaller is in the background."""
_AWAITED_SECONDS = 2.0
"""A signer who is lost in company, or stops signing, keeps their turn for this long."""
_KEPT_SECONDS = 30.0
"""After signing, it is kept for this long from all but a likelier learner."""
_SIGNING = 0.003
"""Square shoulder widths that change in a tenth of a second."""
_STAYED_SECONDS, _STAYED_WITHIN = (0.25, 3.0), 0.2
"""Someone who was seen this long ago, within this many shoulder widths of where they are, is not walking past."""
_OWN_SPACE = 0.9
"""Shoulder widths to each side, within which a hand is never given to a neighbour."""


class Person(NamedTuple):
    head: complex
    size: float
    """In frame heights, of any one part of them."""


class SignerSelector:
    def __init__(self) -> None:
        self._signer: Person | None = None
        self._reach, self._seen_at, self._signed_at = 0.0, -math.inf, -math.inf
        self._has_hand_up = False
        self._is_borrowed = False
        """Whether the turn was taken from a likelier learner, who gets it back as soon as they sign."""
        self._searches: deque[Sequence[Person]] = deque(maxlen=2)  # A raised hand can hide a face from one.
        self._sightings: deque[tuple[float, complex]] = deque(maxlen=64)
        self._has_company = False
        self._activity = Activity()
        self._middle = 0.0

    @property
    def flaw(self) -> Flaw:
        """`CROWDED` where someone else in view is more likely to be the learner than the signer is."""
        return Flaw.CROWDED if any(map(self._is_likelier_learner, self._others())) else Flaw.NONE

    def hold(self, signer: Person, shoulder_width: float, time: float, has_hand_up: bool = True) -> None:
        if self._signer and abs(signer.head - self._signer.head) > self._reach:
            self._searches.append([*self._others(), self._signer])
            self._signed_at = time if self._is_moving(signer) else -math.inf
            earlier, self._signer = self._signer, signer
            self._is_borrowed = self._is_likelier_learner(earlier)
        self._signer, self._reach, self._seen_at, self._has_hand_up = signer, shoulder_width, time, has_hand_up

    def claimants(self, people: Sequence[Person], frame: Frame, is_followed: bool) -> list[int]:
        """Which of all the people in view may become the signer now: the nearest and most central first."""
        self._searches.append(people)
        self._sightings.extend((frame.time, person.head) for person in people)
        self._middle = frame.aspect / 2
        places, signer = list(range(len(people))), self._signer
        if signer is None or (not is_followed and frame.time - self._seen_at > _AWAITED_SECONDS):
            self._has_company, self._signed_at = len(people) > 1, -math.inf
        else:
            others = [place for place in places if self._is_other(people[place])]
            self._has_company = bool(others) if is_followed else self._has_company
            if is_followed or self._has_company:
                larger = [place for place in others if people[place].size > _RIVAL_SIZE * signer.size]
                at_rest = frame.time - self._signed_at >= _AWAITED_SECONDS
                rivals = [place for place in larger if at_rest and self._yields_to(people[place], frame.time)]
                places = rivals if is_followed else rivals + [place for place in places if place not in others]
        return sorted(places, key=lambda place: -_prominence(people[place], frame))

    def movement_beside(self, frame: Frame) -> Region | None:
        """Where to look for someone else who has begun to sign, and may take the turn. Call it for every frame."""
        if not (self._activity.update(frame) and self._signer):
            return None
        if self._has_hand_up and self._is_moving(self._signer):
            self._signed_at = frame.time
        if frame.time - self._signed_at < _AWAITED_SECONDS and not self._is_borrowed:
            return None
        x = self._activity.busiest_beside(self._signer.head, self._reach)
        return None if x is None else Region(complex(x, 0.5), 1.2)

    def challengers(self, people: Sequence[Person], time: float) -> list[int]:
        """Which of the people at a movement may take the turn by signing: the busiest first."""
        self._sightings.extend((time, person.head) for person in people)
        movers = [
            place
            for place, person in enumerate(people)
            if self._signer and self._is_other(person) and person.size > _SMALLEST_SIZE * self._signer.size
            if self._is_moving(person) and self._yields_to(person, time)
        ]
        return sorted(movers, key=lambda place: -self._movement(people[place]))

    def may_be_passing(self, person: Person, time: float) -> bool:
        """Whether a challenger off to the side may be walking past. It needs a detector that seldom misses anyone."""
        (least, most), near = _STAYED_SECONDS, _STAYED_WITHIN * self._shoulder_width(person)
        stayed = any(least <= time - then <= most and abs(head - person.head) < near for then, head in self._sightings)
        return not (stayed or self._is_more_central(person))

    def is_anothers(self, hand: complex) -> bool:
        """Whether a hand is well out to the signer's side, and nearer to someone who was last seen there."""
        if self._signer is None:
            return False
        aside = abs((hand - self._signer.head).real)
        nearer = any(abs((hand - other.head).real) < aside for other in self._others())
        return aside > _OWN_SPACE * self._reach and nearer

    def _others(self) -> list[Person]:
        return [person for person in chain(*self._searches) if self._is_other(person)]

    def _is_other(self, person: Person) -> bool:
        return self._signer is not None and abs(person.head - self._signer.head) > self._reach

    def _is_more_central(self, person: Person) -> bool:
        assert self._signer
        return abs(person.head.real - self._middle) < abs(self._signer.head.real - self._middle)

    def _is_likelier_learner(self, person: Person) -> bool:
        assert self._signer
        return self._is_more_central(person) and person.size > _LEARNER_SIZE * self._signer.size

    def _yields_to(self, person: Person, time: float) -> bool:
        return self._is_likelier_learner(person) or time - self._signed_at >= _KEPT_SECONDS

    def _shoulder_width(self, person: Person) -> float:
        assert self._signer
        return self._reach * person.size / self._signer.size

    def _movement(self, person: Person) -> float:
        return self._activity.around(person.head, self._shoulder_width(person))

    def _is_moving(self, person: Person) -> bool:
        return self._movement(person) > _SIGNING


def _prominence(person: Person, frame: Frame) -> float:
    return person.size * (1 - abs(person.head.real / frame.aspect - 0.5))
