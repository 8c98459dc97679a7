"""Profiles and attempts as rows of the database, and what a valid row is."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints

from tutor.learning.old_sentences import coded
from tutor.learning.records import Attempt, Ruling, Task
from tutor.model.feedback import Verdict
from tutor.model.message import Message
from tutor.text import tr

_YEARS = range(1601, 9000)
"""Valid years: from the earliest that a computer's clock shows, to one that still leaves room for due dates."""
_TASKS = {task.value: task for task in Task}
_RULINGS = {ruling.value: ruling for ruling in Ruling}
_VERDICTS = {verdict.value: verdict for verdict in Verdict}

_ROSTER_COLUMNS = ("list_name", "joined_to", "source", "last_import")
PROFILE_COLUMNS = ("id", "name", "left_handed", "two_hands", "fingers", "listed", "renamings", "head", *_ROSTER_COLUMNS)
ATTEMPT_COLUMNS = tuple(Attempt.__dataclass_fields__)


def parse_time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    if time.tzinfo is None:
        raise ValueError(tr("no time zone"))
    if time.year not in _YEARS:
        raise ValueError(tr("an impossible year"))
    return time


Name = Annotated[str, StringConstraints(min_length=1, max_length=500)]
Count = Annotated[int, Field(ge=0, lt=1 << 31)]
_Text = Annotated[str, StringConstraints(max_length=2000)]
_Time = Annotated[str, AfterValidator(lambda text: parse_time(text).isoformat())]
_Hint = Annotated[_Text, AfterValidator(coded)]
_Flag = Literal[0, 1]
ProfileRow = tuple[Name, str, _Flag, _Flag, _Flag, _Flag, Count, _Flag, str, str, str, str]
OlderAttemptRow = tuple[Name, _Time, Name, _Text, Name, Name, Task, Verdict, _Flag, _Text, _Text, _Text, _Hint, Name]
"""As schema 2 and results of version 2 have it."""
AttemptRow = tuple[
    Name, _Time, Name, _Text, Name, Name, Task, Verdict, _Flag, _Text, _Text, _Text, _Hint, Name,
    Ruling, Count, _Text, _Flag,
]  # fmt: skip
NEWER_COLUMNS = {"ruling": "", "rulings": 0, "assignment": "", "at_home": 0}
"""What an older row lacks."""
_LACKING = dict.fromkeys(_ROSTER_COLUMNS, "") | NEWER_COLUMNS


def damaged_attempt(number: int, problem: str) -> str:
    """The cause for which a file is refused, where a row is no `AttemptRow`."""
    return tr("is damaged: attempt {number}: {problem}", number=number, problem=problem)


def insertion(table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


def in_todays_columns(row: Mapping[str, Any], columns: tuple[str, ...]) -> tuple[Any, ...]:
    """The values of a row that was read by name, which may be one of schema 2."""
    return tuple(map({**_LACKING, "hint": row.get("hint_text"), **row}.get, columns))


def row_of(attempt: Attempt) -> tuple[Any, ...]:
    written = {"time": attempt.time.isoformat(), "hint": attempt.hint.stored if attempt.hint else ""}
    return tuple((vars(attempt) | written).values())


def attempt_of(row: tuple[Any, ...]) -> Attempt:
    """Raises LookupError, TypeError or ValueError for a damaged row."""
    return Attempt(
        row[0], parse_time(row[1]), row[2], row[3], row[4], row[5], _TASKS[row[6]], _VERDICTS[row[7]], bool(row[8]),
        row[9], row[10], row[11], Message.from_stored(row[12]) if row[12] else None, row[13],
        _RULINGS[row[14]], row[15], row[16], bool(row[17]),
    )  # fmt: skip
