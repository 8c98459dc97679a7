"""The file that carries one kiosk's results to another computer: gzipped lines of JSON, all of it checked.

Each line is a whole document with some of the attempts, so that a file of any length needs little memory.
"""

import gzip
import json
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from tutor.classroom.claims import tidy_queries
from tutor.classroom.store import BATCH, ClassStore, Merged, Results
from tutor.errors import FileError, reading
from tutor.files import check_size, replacing
from tutor.learning.kept_forms import KeptForm, has_expired
from tutor.learning.records import Attempt, Profile
from tutor.learning.rows import NEWER_COLUMNS, AttemptRow, Count, Name, OlderAttemptRow, damaged_attempt, row_of
from tutor.learning.store import Store, refusing_contradictions
from tutor.model.lexicon import without_controls
from tutor.progress import Progress, counted, no_progress
from tutor.text import tr

RESULTS_SUFFIX = ".results"
LARGEST_RESULTS = 512 << 20
"""The limit in bytes on disk, which is about eight million attempts."""
_MOST_INFLATION, _ALWAYS_ALLOWED = 50, 16 << 20
_LONGEST_LINE = 16 << 20
_KIND, _VERSION = "sign-tutor results", 3
_Widened = Annotated[OlderAttemptRow, AfterValidator(lambda row: (*row, *NEWER_COLUMNS.values()))]


class _Versioned(BaseModel):
    kind: Literal["sign-tutor results"]
    version: int = Field(ge=2, le=_VERSION)


class _Line(_Versioned):
    pupils: list[tuple[Name, Name, Count, Name, Name] | tuple[Name, Name, Count]] = Field(fail_fast=True)
    """The shorter rows are version 2's."""
    attempts: list[AttemptRow] = Field(fail_fast=True)
    queries: list[KeptForm] = Field(default=[], fail_fast=True)


class _OlderLine(_Line):
    attempts: list[_Widened] = Field(fail_fast=True)  # type: ignore[assignment]


def write_results(store: ClassStore, path: Path, progress: Progress = no_progress) -> None:
    """With the landmarks of open queries, which the teacher needs to settle them."""
    queries = (Results([], [], [form]) for form in store.queries.forms())
    write_batches(chain(map(store.results, counted(store.batches(), progress)), queries), path)


def write_attempts(attempts: Mapping[Profile, Sequence[Attempt]], path: Path, queries: Sequence[KeptForm] = ()) -> None:
    """Write only these attempts: a home copy's, or those that the database cannot take."""
    pupils = [(pupil.id, pupil.name, 0, pupil.name, pupil.id) for pupil in attempts]
    rows = [row_of(attempt) for own in attempts.values() for attempt in own]
    batches = [Results(pupils, rows[start : start + BATCH]) for start in range(0, len(rows) or 1, BATCH)]
    write_batches([*batches, *(Results([], [], [form]) for form in queries)], path)


def write_home_results(store: Store, pupil: Profile, path: Path) -> None:
    """All that one pupil has done on their home copy, and nothing of anyone else who uses the computer."""
    attempts = [attempt for attempt in store.attempts(pupil) if attempt.at_home]
    asked = {attempt.id for attempt in attempts if attempt.is_claim}
    write_attempts({pupil: attempts}, path, [form for form in store.queries.forms() if form.id in asked])


def write_batches(batches: Iterable[Results], path: Path) -> None:
    with replacing(path) as file, gzip.GzipFile("", "wb", 1, file) as packed:
        for batch in batches:
            line = {"kind": _KIND, "version": _VERSION, **batch._asdict()}
            line["queries"] = [form.model_dump(mode="json") for form in batch.queries]
            packed.write(f"{json.dumps(line, ensure_ascii=False)}\n".encode())


def merge_results(store: ClassStore, path: Path, progress: Progress = no_progress, today: date | None = None) -> Merged:
    """Add a file's results. One that is refused changes nothing. Progress counts kilobytes."""
    queries: list[KeptForm] = []

    def batches() -> Iterator[Results]:
        for batch in _batches(path, progress):
            queries.extend(batch.queries)
            yield batch

    with refusing_contradictions(path):
        merged = store.merge(batches, _source(path.name))
    _keep_queries(store, queries, today or date.today())
    return merged


def merge_in_steps(store: ClassStore, path: Path, name: str, today: date, progress: Progress) -> int:
    """Add a file from the shared folder, and count the new attempts. A kiosk can save between its lines."""
    new = 0
    with refusing_contradictions(path):
        for batch in _batches(path, progress):
            new += store.merge(partial(list, [batch]), _source(name), shared=True).new_attempts
            _keep_queries(store, batch.queries, today)
    return new


def _source(name: str) -> str:
    return without_controls(os.fsencode(name).decode(errors="replace"))


def _keep_queries(store: ClassStore, queries: Sequence[KeptForm], today: date) -> None:
    """Only those of claims that are still open, so that merging an old file brings no deleted landmarks back."""
    forms = {form.id: form for form in queries if not has_expired(form.day, today)}
    for attempt in store.attempts_with(list(forms)) if forms else ():
        if attempt.is_claim:
            store.queries.keep(forms[attempt.id], attempt.profile_id)
    tidy_queries(store, today)


def _batches(path: Path, progress: Progress) -> Iterator[Results]:
    before = 0
    for text in _lines(path, progress):
        line = _parsed(text, path, before)
        pupils = {pupil[0] for pupil in line.pupils}
        for number, attempt in enumerate(line.attempts, before + 1):
            if attempt[0] not in pupils:
                raise FileError(
                    path, tr("is damaged: attempt {number} is by a pupil whom it does not name", number=number)
                )
        before += len(line.attempts)
        yield Results(line.pupils, line.attempts, line.queries)


def _lines(path: Path, progress: Progress) -> Iterator[bytes]:
    size = check_size(path, LARGEST_RESULTS)
    room = max(_ALWAYS_ALLOWED, _MOST_INFLATION * size)
    with reading(path), path.open("rb") as file, gzip.open(file) as packed:
        try:
            while line := packed.readline((limit := min(room, _LONGEST_LINE)) + 1):
                if len(line) > limit:
                    raise FileError(path, tr("is too large once unpacked"))
                room -= len(line)
                yield line
                progress(file.tell() >> 10, size >> 10)
            if not packed.tell():
                raise EOFError
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise FileError(path, tr("is not a results file, or was not copied whole")) from error


def _parsed(text: bytes, path: Path, attempts_before: int) -> _Line:
    try:
        return (_Line if _Versioned.model_validate_json(text).version > 2 else _OlderLine).model_validate_json(text)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        match problem["loc"]:
            case ("version",) if problem["type"] == "less_than_equal":
                cause = tr("was written by a newer Sign Tutor. Update Sign Tutor to merge it")
            case ("attempts", int(index), *_):
                cause = damaged_attempt(attempts_before + index + 1, problem["msg"])
            case ("pupils", int(index), *_):
                cause = tr("is damaged: pupil {number}: {problem}", number=index + 1, problem=problem["msg"])
            case _:
                cause = tr("is not a results file, or is damaged")
        raise FileError(path, cause) from error
