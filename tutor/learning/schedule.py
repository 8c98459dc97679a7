"""When a sign is due again. Worked out from the attempts alone, so an override or a merge needs no repair."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

from fsrs import Card, Rating, Scheduler

from tutor.learning.records import Attempt, Task
from tutor.model.feedback import Verdict

_DAY = timedelta(days=1)
_LONGEST_ABSENCE = timedelta(days=365)
"""A review that is later starts the sign afresh. A clock that was reset would pass for years of remembering."""
_RATINGS = {Verdict.CORRECT: Rating.Good, Verdict.CLOSE: Rating.Hard, Verdict.WRONG: Rating.Again}
# Steps of a whole day bring every new or forgotten sign back tomorrow. Retries happen within the session.
_SCHEDULER = Scheduler(learning_steps=(_DAY, _DAY), relearning_steps=(_DAY,), enable_fuzzing=False)


def is_misdated(attempt: Attempt, today: date) -> bool:
    """Whether an attempt lies in the future, so that the clock was or is wrong. A day is allowed for travel."""
    return attempt.day - today > _DAY


def due_day(attempts: Sequence[Attempt], today: date = date.max) -> date | None:
    """The day of a sign's next review, from its attempts, oldest first. None until it has been signed.

    Each day's first try from memory is the grade: later ones come after seeing the answer. A letter that is
    missed within a word is a lapse whenever that happens.
    """
    signed = [attempt for attempt in attempts if attempt.counts and attempt.task is not Task.RECOGNISE]
    signed = [attempt for attempt in signed if attempt.task is not Task.SPELL or attempt.missed]
    dated = [attempt for attempt in signed if not is_misdated(attempt, today)]
    if not dated:
        return today if signed else None
    grades: dict[date, Rating] = {}
    for attempt in dated:
        if attempt.task is Task.RECALL:
            grades.setdefault(attempt.day, _RATINGS[attempt.outcome])
        elif attempt.task is Task.SPELL:
            grades[attempt.day] = Rating.Again
    card = Card(card_id=1, due=_start_of(dated[0].day) + _DAY)
    for day, rating in sorted(grades.items()):
        if _start_of(day) - card.due > _LONGEST_ABSENCE:
            card = Card(card_id=1, due=_start_of(day))
        card, _ = _SCHEDULER.review_card(card, rating, _start_of(day))
    return card.due.date()


def _start_of(day: date) -> datetime:
    """A day's midnight in UTC, which makes fsrs count the learner's calendar days and not 24-hour periods."""
    return datetime.combine(day, time(), UTC)
