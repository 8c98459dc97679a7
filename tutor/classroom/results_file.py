"""The file that carries one kiosk's results to another computer: gzipped JSON, trusted in nothing."""

import gzip
import json
import zlib
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, ValidationError

from tutor.assessment.feedback import Verdict
from tutor.classroom.store import ClassStore, Contradiction, Merged
from tutor.errors import FileError
from tutor.files import replacing
from tutor.learning.records import Task

RESULTS_SUFFIX = ".results"
LARGEST_RESULTS = 256 << 20
"""Unpacked. That is about 800,000 attempts."""
_KIND, _VERSION = "sign-tutor results", 1


def _checked_time(text: str) -> str:
    time = datetime.fromisoformat(text)
    if time.tzinfo is None:
        raise ValueError("no time zone")
    return time.isoformat()


_Id = Annotated[str, StringConstraints(min_length=1, max_length=500)]
_Text = Annotated[str, StringConstraints(max_length=2000)]
_Time = Annotated[str, AfterValidator(_checked_time)]
_Pupil = tuple[_Id, _Id, Annotated[int, Field(ge=0, lt=1 << 31)]]
# In the order of ATTEMPT_COLUMNS.
_Attempt = tuple[_Id, _Time, _Id, _Text, _Id, _Id, Task, Verdict, Literal[0, 1], _Text, _Text, _Text, _Text, _Id]


class _Results(BaseModel):
    kind: Literal["sign-tutor results"]
    version: int = Field(ge=1, le=_VERSION)
    pupils: list[_Pupil] = Field(fail_fast=True)
    attempts: list[_Attempt] = Field(fail_fast=True)


def write_results(store: ClassStore, path: Path) -> None:
    pupils, attempts = store.results()
    document = {"kind": _KIND, "version": _VERSION, "pupils": pupils, "attempts": attempts}
    with replacing(path) as file:
        file.write(gzip.compress(json.dumps(document, ensure_ascii=False).encode(), compresslevel=3))


def merge_results(store: ClassStore, path: Path) -> Merged:
    """A file that is refused changes nothing."""
    results = _read(path)
    pupils = {pupil[0] for pupil in results.pupils}
    for number, attempt in enumerate(results.attempts, 1):
        if attempt[0] not in pupils:
            raise FileError(path, f"is damaged: attempt {number} is by a pupil whom it does not name")
    try:
        return store.merge(results.pupils, results.attempts)
    except Contradiction:
        raise FileError(path, "was altered: it contradicts an attempt that is already on record") from None


def _read(path: Path) -> _Results:
    try:
        with gzip.open(path) as file:
            text = file.read(LARGEST_RESULTS + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FileError(path, "is not a results file, or was not copied whole") from error
    except OSError as error:
        raise FileError(path, f"could not be opened ({error.strerror})") from error
    if len(text) > LARGEST_RESULTS:
        raise FileError(path, f"unpacks to over {LARGEST_RESULTS >> 20} MB, which is too large for results")
    try:
        return _Results.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        match problem["loc"]:
            case ("version",) if problem["type"] == "less_than_equal":
                cause = "was written by a newer Sign Tutor. Update Sign Tutor to merge it"
            case (part, int(index), *_):
                cause = f"is damaged: {str(part).removesuffix('s')} {index + 1}: {problem['msg']}"
            case _:
                cause = "is not a results file"
        raise FileError(path, cause) from error
