"""Drills from a learner's own record: the pairs that they confuse, and their weakest handshapes and places."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from tutor.guide.contrast import differences, known_parts
from tutor.learning.course import Course
from tutor.learning.plans import Step, testing_steps
from tutor.learning.records import Task
from tutor.learning.statistics import RECENT_TRIES, Confusion
from tutor.model.description import Part
from tutor.model.feedback import Parameter
from tutor.model.lexicon import Sign

_PARTS = {Parameter.HANDSHAPE: Part.HANDSHAPE, Parameter.LOCATION: Part.PLACE}
_FEWEST_MISSES, _MOST_READ, _SIGNS_IN_A_DRILL = 2, 30, 4


@dataclass(frozen=True)
class Weakness:
    part: Part
    value: str
    misses: int
    """Recent ones whose hint was about this part."""
    signs: tuple[Sign, ...]
    """The most missed first, and then others that have it."""


def weaknesses(course: Course, count: int) -> list[Weakness]:
    """The most missed first. A weakness fades as its signs are made right."""
    missed = Counter(
        (sign.gloss, _PARTS[Parameter(attempt.hint_parameter)])
        for sign in filter(course.can_sign, course.lexicon.signs)
        for attempt in course.history(sign)[-RECENT_TRIES:]
        if attempt.missed and attempt.hint_parameter in _PARTS
    )
    misses: Counter[tuple[Part, str]] = Counter()
    signs: dict[tuple[Part, str], list[Sign]] = {}
    for (gloss, part), times in missed.most_common(_MOST_READ):
        if value := known_parts(sign := course.by_gloss[gloss]).get(part):
            misses[part, value] += times
            signs.setdefault((part, value), []).append(sign)
    worst = [(key, times) for key, times in misses.most_common(count) if times >= _FEWEST_MISSES]
    notated = [sign for sign in course.lexicon.words.signs if worst and sign.examples[0].notation]
    others = [(sign, known_parts(sign)) for sign in sorted(notated, key=course.is_met, reverse=True)]
    found = []
    for (part, value), times in worst:
        alike = [sign for sign, parts in others if parts.get(part) == value and sign not in signs[part, value]]
        found.append(Weakness(part, value, times, (*signs[part, value], *alike)[:_SIGNS_IN_A_DRILL]))
    return found


def pair_steps(course: Course, pair: Confusion, random: Random, camera: bool) -> list[Step]:
    """See both side by side, copy each, and then tell them apart in an order that cannot be guessed."""
    both = [pair.asked, pair.given]
    compare = Step(pair.asked, Task.WATCH, pair.given, tuple(differences(*both)))
    copies = [Step(sign, Task.COPY) for sign in both if camera and course.can_sign(sign)]
    return [compare, *copies, *testing_steps(course, random.sample(both * 2, 4), camera)]
