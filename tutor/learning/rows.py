"""Profiles and attempts as rows of the database, and what a believable row is."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints

from tutor.learning.records import Attempt, Task
from tutor.model.feedback import Verdict

_YEARS = range(1601, 9000)
"""From the earliest that a computer's clock shows, to one that still leaves room for due dates."""
_TASKS = {task.value: task for task in Task}
_VERDICTS = {verdict.value: verdict for verdict in Verdict}

_ROSTER_COLUMNS = ("list_name", "joined_to", "source", "last_import")
PROFILE_COLUMNS = ("id", "name", "left_handed", "two_hands", "fingers", "listed", "renamings", "head", *_ROSTER_COLUMNS)
ADDED_COLUMNS = {"head": 1} | dict.fromkeys(_ROSTER_COLUMNS, "")
"""Columns that an old backup lacks, with the values that they start with."""
ATTEMPT_COLUMNS = tuple(Attempt.__dataclass_fields__)


def parse_time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    if time.tzinfo is None:
        raise ValueError("no time zone")
    if time.year not in _YEARS:
        raise ValueError("an impossible year")
    return time


Name = Annotated[str, StringConstraints(min_length=1, max_length=500)]
Count = Annotated[int, Field(ge=0, lt=1 << 31)]
_Text = Annotated[str, StringConstraints(max_length=2000)]
_Time = Annotated[str, AfterValidator(lambda text: parse_time(text).isoformat())]
_Flag = Literal[0, 1]
ProfileRow = tuple[Name, str, _Flag, _Flag, _Flag, _Flag, Count, _Flag, str, str, str, str]
AttemptRow = tuple[Name, _Time, Name, _Text, Name, Name, Task, Verdict, _Flag, _Text, _Text, _Text, _Text, Name]


def insertion(table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


def row_of(attempt: Attempt) -> tuple[Any, ...]:
    return tuple((vars(attempt) | {"time": attempt.time.isoformat()}).values())


def attempt_of(row: tuple[Any, ...]) -> Attempt:
    """Raises LookupError, TypeError or ValueError for a damaged one."""
    return Attempt(
        row[0], parse_time(row[1]), row[2], row[3], row[4], row[5], _TASKS[row[6]], _VERDICTS[row[7]], bool(row[8]),
        *row[9:],
    )  # fmt: skip
