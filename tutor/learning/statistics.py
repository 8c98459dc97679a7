"""How a learner is doing."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from tutor.learning.course import Course
from tutor.learning.records import Task
from tutor.model.lexicon import Sign

RECENT_TRIES = 5


@dataclass(frozen=True)
class Tally:
    right: int
    tries: int


@dataclass(frozen=True)
class Confusion:
    asked: Sign
    given: Sign
    times: int


def streak(course: Course) -> int:
    """Days of practice in a row. Today does not break it until it is over."""
    days = {attempt.day for attempt in course.attempts}
    last = course.today if course.today in days else course.today - timedelta(1)
    length = 0
    while last - timedelta(length) in days:
        length += 1
    return length


def signs_right_today(course: Course) -> int:
    """What counts towards the daily goal. The letters of a word do not count by themselves."""
    today = course.today
    return len({a.sign_id for a in course.attempts if a.right and a.task is not Task.SPELL and a.day == today})


def daily_tallies(course: Course, days: int) -> dict[date, Tally]:
    """The tallies of the last `days` days, oldest first."""
    attempts = course.attempts
    tries = Counter(attempt.day for attempt in attempts)
    right = Counter(attempt.day for attempt in attempts if attempt.right)
    dates = [course.today - timedelta(back) for back in reversed(range(days))]
    return {day: Tally(right[day], tries[day]) for day in dates}


def weakest_signs(course: Course, count: int) -> list[tuple[Sign, Tally]]:
    """Signs that were missed in their last few tries, the worst first."""
    weak = []
    for sign in course.signs:
        recent = course.history(sign)[-RECENT_TRIES:]
        tally = Tally(sum(attempt.right for attempt in recent), len(recent))
        if tally.right < tally.tries and course.can_sign(sign):
            weak.append((sign, tally))
    return sorted(weak, key=lambda pair: (pair[1].right / pair[1].tries, -pair[1].tries))[:count]


def confusions(course: Course, count: int) -> list[Confusion]:
    """Signs that were lately given for another, the most often first. A pair is listed once."""
    pairs: Counter[tuple[str, str]] = Counter()
    for sign in course.lexicon.signs:
        for attempt in course.history(sign)[-2 * RECENT_TRIES :]:
            if not attempt.right and (given := course.find(attempt, attempt.instead_id, attempt.instead_gloss)):
                pair = sign.gloss, given.gloss
                pairs[pair[::-1] if pair[::-1] in pairs else pair] += given is not sign
    return [
        Confusion(course.by_gloss[asked], course.by_gloss[given], times)
        for (asked, given), times in (+pairs).most_common(count)
    ]
