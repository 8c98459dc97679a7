"""A pupil's assignment, in words."""

from datetime import date

from tutor.learning.assignment_session import Duty
from tutor.text import tr


def duty_in_words(duty: Duty, today: date) -> str:
    own, standing = duty.assignment, duty.standing
    when = tr("Was due on {day}", day=own.due) if own.due < today else tr("Due on {day}", day=own.due)
    made = tr("{count} of {total}", count=standing.total - len(standing.left), total=standing.total)
    return " · ".join([tr("A check") if own.is_check else tr("From your teacher"), when, made])
