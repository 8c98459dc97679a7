"""Whose turn it is, where more than one person is in view."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from tutor.video.frame import Frame

_RIVAL_SIZE = 1.4
"""Someone else takes over only if they look this much larger, as when the learner sits down."""
_AWAITED_SECONDS = 2.0
"""A signer who is lost in company keeps their turn for this long."""
_OWN_SPACE = 0.9
"""Shoulder widths to each side, within which a hand is never given to a neighbour."""


class Person(NamedTuple):
    head: complex
    size: float
    """In frame heights, of any one part of them."""


class Turn:
    def __init__(self) -> None:
        self._signer: Person | None = None
        self._reach, self._seen_at = 0.0, -math.inf
        self._searches: deque[Sequence[Person]] = deque(maxlen=2)  # A raised hand can hide a face from one.
        self._has_company = False

    def hold(self, signer: Person, shoulder_width: float, time: float) -> None:
        self._signer, self._reach, self._seen_at = signer, shoulder_width, time

    def claimants(self, people: Sequence[Person], frame: Frame, is_followed: bool) -> list[int]:
        """Which of the people may become the signer now: the nearest and most central first."""
        self._searches.append(people)
        places, signer = list(range(len(people))), self._signer
        if signer is None or (not is_followed and frame.time - self._seen_at > _AWAITED_SECONDS):
            self._has_company = len(people) > 1
        else:
            others = [place for place in places if abs(people[place].head - signer.head) > self._reach]
            self._has_company = bool(others) if is_followed else self._has_company
            if is_followed or self._has_company:
                rivals = [place for place in others if people[place].size > _RIVAL_SIZE * signer.size]
                places = rivals if is_followed else rivals + [place for place in places if place not in others]
        return sorted(places, key=lambda place: -_prominence(people[place], frame))

    def is_anothers(self, hand: complex) -> bool:
        """Whether a hand is well out to the signer's side, and nearer to someone who was last seen there."""
        if self._signer is None:
            return False
        head = self._signer.head
        others = [person.head for person in chain(*self._searches) if abs(person.head - head) > self._reach]
        aside = abs((hand - head).real)
        return aside > _OWN_SPACE * self._reach and any(abs((hand - other).real) < aside for other in others)


def _prominence(person: Person, frame: Frame) -> float:
    return person.size * (1 - abs(person.head.real / frame.aspect - 0.5))
