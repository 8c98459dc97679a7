"""The file that carries one kiosk's results to another computer: gzipped lines of JSON, all of it checked.

Each line is a whole document with some of the attempts, so that a file of any length needs little memory.
"""

import gzip
import json
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from tutor.classroom.store import ClassStore, Merged, Results
from tutor.errors import FileError, reading
from tutor.files import check_size, replacing
from tutor.learning.records import Attempt, Profile
from tutor.learning.rows import AttemptRow, Count, Name, damaged_attempt, row_of
from tutor.learning.store import refusing_contradictions
from tutor.model.lexicon import without_controls
from tutor.progress import Progress, counted, no_progress
from tutor.text import tr

RESULTS_SUFFIX = ".results"
LARGEST_RESULTS = 512 << 20
"""The limit in bytes on disk, which is about eight million attempts."""
_MOST_INFLATION, _ALWAYS_ALLOWED = 50, 16 << 20
_LONGEST_LINE = 16 << 20
_KIND, _VERSION = "sign-tutor results", 3


class _Line(BaseModel):
    kind: Literal["sign-tutor results"]
    version: int = Field(ge=2, le=_VERSION)
    pupils: list[tuple[Name, Name, Count, Name, Name] | tuple[Name, Name, Count]] = Field(fail_fast=True)
    """The shorter rows are version 2's."""
    attempts: list[AttemptRow] = Field(fail_fast=True)


def write_results(store: ClassStore, path: Path, progress: Progress = no_progress) -> None:
    _write(map(store.results, counted(store.batches(), progress)), path)


def write_attempts(attempts: Mapping[Profile, Sequence[Attempt]], path: Path) -> None:
    """Write only these attempts, for when the database cannot take them."""
    pupils = [(pupil.id, pupil.name, 0, pupil.name, pupil.id) for pupil in attempts]
    _write([Results(pupils, [row_of(attempt) for own in attempts.values() for attempt in own])], path)


def _write(batches: Iterable[Results], path: Path) -> None:
    with replacing(path) as file, gzip.GzipFile("", "wb", 1, file) as packed:
        for batch in batches:
            line = {"kind": _KIND, "version": _VERSION, **batch._asdict()}
            packed.write(f"{json.dumps(line, ensure_ascii=False)}\n".encode())


def merge_results(store: ClassStore, path: Path, progress: Progress = no_progress) -> Merged:
    """Add a file's results. One that is refused changes nothing. Progress counts kilobytes."""
    source = without_controls(os.fsencode(path.name).decode(errors="replace"))
    with refusing_contradictions(path):
        return store.merge(lambda: _batches(path, progress), source)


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
        yield Results(line.pupils, line.attempts)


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
        return _Line.model_validate_json(text)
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
