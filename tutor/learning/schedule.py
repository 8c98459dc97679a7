"""When a sign is due again. Worked out from the attempts alone, so an override or a merge needs no repair."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

from fsrs import Card, Rating, Scheduler

from tutor.assessment.feedback import Verdict
from tutor.learning.records import Attempt, Task

_DAY = timedelta(days=1)
_RATINGS = {Verdict.CORRECT: Rating.Good, Verdict.CLOSE: Rating.Hard, Verdict.WRONG: Rating.Again}
# Steps of a whole day bring every new or forgotten sign back tomorrow. Retries happen within the session.
_SCHEDULER = Scheduler(learning_steps=(_DAY, _DAY), relearning_steps=(_DAY,), enable_fuzzing=False)


def due_day(attempts: Sequence[Attempt]) -> date | None:
    """For one sign's attempts, oldest first. None until it has been signed.

    Each day's first try from memory is the grade: later ones come after seeing the answer.
    """
    signed = [attempt for attempt in attempts if attempt.counts and attempt.task is not Task.RECOGNISE]
    if not signed:
        return None
    grades: dict[date, Rating] = {}
    for attempt in signed:
        if attempt.task is Task.RECALL:
            grades.setdefault(attempt.day, _RATINGS[attempt.outcome])
    card = Card(card_id=1, due=_start_of(signed[0].day) + _DAY)
    for day, rating in sorted(grades.items()):
        card, _ = _SCHEDULER.review_card(card, rating, _start_of(day))
    return card.due.date()


def _start_of(day: date) -> datetime:
    """fsrs counts whole 24-hour periods in UTC. This makes it count the learner's calendar days."""
    return datetime.combine(day, time(), UTC)
