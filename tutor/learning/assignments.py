"""Work that a teacher has set, and how far a pupil has got with it. Pupils and reports read the same `Standing`."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from tutor.learning.kept_forms import KeptForm
from tutor.learning.records import Attempt, Profile, Task, sign_named
from tutor.model.lexicon import Lexicon, Sign, new_id

MOST_ASSIGNED, LONGEST_TITLE = 500, 60
Digest = Annotated[str, StringConstraints(pattern="^([0-9a-f]{64})?$")]
"""A lexicon file's SHA-256, or nothing for the starter."""


class Assignment(BaseModel, frozen=True):
    title: str = Field(min_length=1, max_length=LONGEST_TITLE)
    lexicon_id: str
    lexicon_name: str
    signs: dict[str, str] = Field(min_length=1, max_length=MOST_ASSIGNED)
    """Glosses by id. A spelt word is "fs-CAT" in both."""
    set_on: date
    due: date
    class_name: str = ""
    pupils: tuple[str, ...] = ()
    """The ids of their records. With neither these nor a class, it is for everyone."""
    days: int = Field(default=1, ge=1, le=9)
    """On how many days each sign must be made right from memory."""
    share: int = Field(default=100, ge=1, le=100)
    """The percentage of the signs that must be."""
    tries: int = Field(default=0, ge=0, le=9)
    """Above zero it is a check, with so many tries at each sign. A check is done once every sign was tried."""
    author: str = ""
    """The id of the computer on which it was last changed."""
    id: str = Field(default_factory=new_id)

    @property
    def is_check(self) -> bool:
        return self.tries > 0

    def signs_in(self, lexicon: Lexicon) -> dict[str, Sign]:
        """Those that this lexicon still has, by the ids that they were set under."""
        return {id_: sign for id_, gloss in self.signs.items() if (sign := sign_named(lexicon, self, id_, gloss))}


class ClassWork(BaseModel, frozen=True):
    """All that a teacher has decided for one pupil."""

    assignments: tuple[Assignment, ...] = ()
    forms: tuple[KeptForm, ...] = ()
    """Those that pass from everyone."""
    keeps_queries: bool = False
    at_home: bool = False
    lexicon: Digest = ""
    """That of a home copy, which its pupil has in place of the computer's."""


@dataclass(frozen=True)
class Standing:
    right: int
    """How many of its signs the judge or the teacher has passed. A claim is not among them."""
    total: int
    left: tuple[str, ...]
    """The ids, as they were set, of the signs that are still to be made."""
    done_on: date | None
    begun: bool
    claims: int
    at_home: bool
    """Whether any of what counts was made on a home copy."""

    @property
    def percent(self) -> int:
        return 100 * self.right // self.total if self.total else 0


class Marking:
    """One assignment's rules, as they apply to the lexicon in use."""

    def __init__(self, assignment: Assignment, lexicon: Lexicon) -> None:
        self.assignment, self.signs = assignment, assignment.signs_in(lexicon)
        # Under another lexicon altogether, it is marked as it was set.
        listed = {id_: assignment.signs[id_] for id_ in self.signs or assignment.signs}
        same: dict[str, str] = {}
        self._by_id = {id_: same.setdefault(self.signs[id_].id, id_) if self.signs else id_ for id_ in listed}
        self._by_id |= {own: same[sign.id] for sign in self.signs.values() for own in (sign.id, *sign.former_ids)}
        self._by_name = {(assignment.lexicon_name, gloss): self._by_id[id_] for id_, gloss in listed.items()}
        self._asked = list(dict.fromkeys(self._by_id[id_] for id_ in listed))
        self._spelt = {id_ for id_, sign in self.signs.items() if sign.spelt}

    @property
    def keys(self) -> list[object]:
        """The ids, and the lexicon's names and glosses, of the attempts that may count."""
        return [*self._by_id, *self._by_name]

    def sign_of(self, attempt: Attempt) -> str | None:
        """The id, as it was set, of the sign that an attempt counts for."""
        own = self.assignment
        is_in_it = attempt.assignment == own.id or (not own.is_check and attempt.day >= own.set_on)
        if not (is_in_it and attempt.task is Task.RECALL):
            return None
        return self._by_id.get(attempt.sign_id) or self._by_name.get((attempt.lexicon_name, attempt.gloss))

    def standing(self, pupil: Profile, attempts: Iterable[Attempt]) -> Standing:
        """From their attempts, oldest first. Spelling is not asked of a pupil with limited finger movement."""
        own = self.assignment
        left = dict.fromkeys(id_ for id_ in self._asked if pupil.fingers or id_ not in self._spelt)
        total, right, claims, at_home, done_on = len(left), 0, 0, False, None
        days, tries = defaultdict[str, set[date]](set), defaultdict[str, int](int)
        for attempt in attempts:
            if (sign := self.sign_of(attempt)) is None or sign not in left:
                continue
            claims += attempt.is_claim
            tries[sign] += attempt.is_judged
            at_home |= attempt.at_home and (attempt.earned or own.is_check)
            if attempt.earned:
                days[sign].add(attempt.day)
            has_passed = len(days[sign]) >= (1 if own.is_check else own.days)
            if has_passed or (own.is_check and tries[sign] >= own.tries):
                right += has_passed
                del left[sign]
                is_done = not left if own.is_check else right >= math.ceil(total * own.share / 100)
                done_on = done_on or (attempt.day if is_done else None)
        return Standing(right, total, tuple(left), done_on, bool(tries), claims, at_home)
