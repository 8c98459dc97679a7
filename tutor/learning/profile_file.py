"""The JSON file that carries one learner to another computer."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from tutor.errors import FileError, reading
from tutor.files import check_size, write_file
from tutor.learning.records import Attempt, Profile
from tutor.learning.rows import ATTEMPT_COLUMNS, AttemptRow, Name, damaged_attempt, in_todays_columns, row_of
from tutor.learning.store import Store, refusing_contradictions
from tutor.model.lexicon import without_controls
from tutor.text import tr

LARGEST_PROFILE = 100 << 20
"""The limit in bytes, which is about 200,000 attempts."""
_VERSION = 2


class _Learner(BaseModel):
    name: str = Field(min_length=1)
    left_handed: bool
    two_hands: bool
    fingers: bool
    id: Name
    head: bool = True


class _Document(BaseModel):
    version: int = Field(alias="schema", ge=1, le=_VERSION)
    profile: _Learner
    attempts: list[dict[str, Any]] = Field(fail_fast=True)
    belongings: list[tuple[str, str, str]] = Field(default=[], fail_fast=True)


def export_profile(store: Store, profile: Profile, path: Path) -> None:
    write_profile(profile, store.attempts(profile), path, store.belongings(profile))


def write_profile(
    profile: Profile, attempts: Sequence[Attempt], path: Path, belongings: Sequence[Sequence[str]] = ()
) -> None:
    rows = [dict(zip(ATTEMPT_COLUMNS, row_of(attempt), strict=True)) for attempt in attempts]
    document = {"schema": _VERSION, "profile": vars(profile), "attempts": rows, "belongings": belongings}
    write_file(path, json.dumps(document, ensure_ascii=False, indent=1).encode())


def import_profile(store: Store, path: Path) -> Profile:
    """Add the learner, or only the attempts that they lack here. A file that is refused changes nothing."""
    document, validated = _read(path), TypeAdapter(AttemptRow).validate_python
    rows = []
    for number, attempt in enumerate(document.attempts, 1):
        try:
            rows.append(validated(in_todays_columns(attempt, ATTEMPT_COLUMNS)))
        except ValidationError as error:
            raise FileError(path, damaged_attempt(number, error.errors()[0]["msg"])) from error
        if attempt["profile_id"] != document.profile.id:
            raise FileError(path, tr("is damaged: attempt {number} is by another learner", number=number))
    document.profile.name = without_controls(document.profile.name)
    with refusing_contradictions(path):
        return store.merge_profile(Profile(**vars(document.profile)), rows, document.belongings)


def _read(path: Path) -> _Document:
    check_size(path, LARGEST_PROFILE)
    try:
        # From bytes, json tells the encoding by itself, and passes over the mark that Notepad adds.
        with reading(path):
            return _Document.model_validate(json.loads(path.read_bytes()))
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        where = " ".join(map(str, problem["loc"]))
        cause = tr("is not an exported profile ({where}: {problem})", where=where, problem=problem["msg"])
        if problem["type"] == "less_than_equal":
            cause = tr("was written by a newer Sign Tutor. Update Sign Tutor to import it")
        raise FileError(path, cause) from error
    except (ValueError, RecursionError) as error:
        cause = tr("is not an exported profile, or was not copied whole ({problem})", problem=error)
        raise FileError(path, cause) from error
