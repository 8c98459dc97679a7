"""A folder, such as a stick or a school's share, through which computers pass results and the class file.

Each computer writes only files that start with its own id, and each file's name changes with its content. So a file
is never changed in place, and what is missing from the folder is simply written again. No database is held while the
folder is read or written, since it may be slow.
"""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tutor.classroom.claims import tidy_queries
from tutor.classroom.class_file import CLASS_SUFFIX, ClassDocument, describe_class, read_class_file, write_class_file
from tutor.classroom.results_file import LARGEST_RESULTS, RESULTS_SUFFIX, merge_in_steps, write_batches
from tutor.classroom.store import BATCH, ClassStore, Results
from tutor.errors import FileError, reading, writing
from tutor.files import check_size, scratch_in
from tutor.learning.kept_forms import code_of, has_expired
from tutor.learning.schema import CLAIMED
from tutor.model.lexicon import Lexicon
from tutor.progress import Progress
from tutor.text import tr

_NAME = "sign-tutor-class"
_FOLDER, _SENDS, _SEEN = "shared folder", "sends the class", "seen in the shared folder"
_TAKEN = "class file taken"
_RULINGS_TRAVEL = timedelta(days=90)


class Arrival(NamedTuple):
    """A new class file. It is offered until `note_taken`."""

    document: ClassDocument
    lexicon: Path | None
    path: Path
    stamp: str


@dataclass
class Exchange:
    """What one visit to the folder brought."""

    new_attempts: int = 0
    class_file: Arrival | None = None
    problems: list[str] = field(default_factory=list)


def shared_folder(store: ClassStore) -> Path | None:
    return Path(name) if (name := store.setting(_FOLDER)) else None


def name_folder(store: ClassStore, folder: Path | None) -> None:
    """Only now is anything made there. Later, a missing stick must not be mistaken for an empty one."""
    if folder:
        folder = (folder if folder.name == _NAME else folder / _NAME).absolute()
        with writing(folder):
            folder.mkdir(exist_ok=True)
    store.save_setting(_FOLDER, str(folder or ""))
    set_sending(store, False)


def sends_the_class(store: ClassStore) -> bool:
    return bool(store.setting(_SENDS))


def set_sending(store: ClassStore, sends: bool) -> None:
    store.save_setting(_SENDS, "yes" * sends)


def note_taken(store: ClassStore, arrival: Arrival) -> None:
    store.save_setting(_TAKEN, arrival.stamp)


def exchange(store: ClassStore, lexicon: Lexicon, today: date, progress: Progress) -> Exchange:
    """Leave what is new here, and take what is new there. `progress` may raise, to stop between steps."""
    result, folder = Exchange(), shared_folder(store)
    with _noting(result):
        assert folder
        if not folder.is_dir():
            raise FileError(folder, tr("is not there now. Results wait on this computer until it is back"))
        with reading(folder):
            there = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        me = store.computer_id()
        _take_results(store, [path for path in there if not path.name.startswith(me)], result, today, progress)
        tidy_queries(store, today)
        own = dict(_own_files(store, lexicon, today, progress))
        for name in own.keys() - {path.name for path in there}:
            progress(0, 0)
            with _noting(result):
                own[name](folder / name)
        # An older file stays until its successor is whole. A query's goes at once.
        for path in there:
            is_old = path.name.startswith(me) and path.name not in own
            has_heir = all((folder / name).exists() for name in own if _series(name) == _series(path.name))
            if (is_old and has_heir) or _is_expired_query(path, today):
                with _noting(result), writing(path):
                    path.unlink(missing_ok=True)
        if not sends_the_class(store):
            result.class_file = _new_class_file(
                store, [path for path in there if not path.name.startswith(me)], progress
            )
    return result


def _own_files(
    store: ClassStore, lexicon: Lexicon, today: date, progress: Progress
) -> Iterator[tuple[str, Callable[[Path], None]]]:
    """Each file that this computer should have there, and how to write it."""
    me = store.computer_id()

    def results(
        series: str, state: object, rows: Callable[[], Iterator[Results]]
    ) -> tuple[str, Callable[[Path], None]]:
        return f"{me} {series} {_digest(state)}{RESULTS_SUFFIX}", lambda path: write_batches(list(rows()), path)

    batches = f"SELECT rowid / {BATCH}, count(*), max(rowid) FROM attempts WHERE NOT shared GROUP BY 1"
    for batch, *state in store.select(batches):
        within = partial(
            store.results_where, "NOT shared AND rowid >= ? AND rowid < ?", batch * BATCH, (batch + 1) * BATCH
        )
        yield results(f"tries-{batch}", state, within)
    claimed = f"{CLAIMED} AND (rulings OR NOT shared) AND time >= ?", (today - _RULINGS_TRAVEL).isoformat()
    if state := store.select(f"SELECT id, ruling, rulings FROM attempts WHERE {claimed[0]} ORDER BY time", claimed[1]):
        yield results("claims", state, partial(store.results_where, *claimed))
    for form in store.queries.forms():
        if store.select("SELECT 1 FROM attempts WHERE id = ? AND NOT shared", form.id):
            asked = partial(store.results_where, "id = ?", form.id, queries=[form])
            yield results(f"query-{code_of(form.id)}-{form.day}", "", asked)
    if sends_the_class(store):
        document = describe_class(store, lexicon)
        name = f"{me} class {_digest(document.model_dump_json())}{CLASS_SUFFIX}"
        yield name, partial(write_class_file, document, lexicon, progress=progress)


def _take_results(store: ClassStore, there: list[Path], result: Exchange, today: date, progress: Progress) -> None:
    """A file that is refused, as a half-written one is, is tried again once it has changed."""
    seen: dict[str, str] = {}
    with suppress(ValueError):
        seen = dict(json.loads(store.setting(_SEEN, "{}")))
    now = {}
    try:
        for path in (path for path in there if path.suffix.lower() == RESULTS_SUFFIX):
            progress(0, 0)
            with _noting(result), suppress(FileNotFoundError):
                stamp = _stamp_of(path)
                now[stamp] = seen[stamp] if stamp in seen else _merged(store, path, result, today, progress)
                result.problems += [f"{path.name}: {now[stamp]}"] * bool(now[stamp])
        seen = {}
    finally:
        store.save_setting(_SEEN, json.dumps(seen | now, sort_keys=True))


def _merged(store: ClassStore, path: Path, result: Exchange, today: date, progress: Progress) -> str:
    """Why it was refused, if it was."""
    with scratch_in(store.path.parent) as copy:
        check_size(path, LARGEST_RESULTS)
        shutil.copyfile(path, copy)
        try:
            result.new_attempts += merge_in_steps(store, copy, path.name, today, progress)
        except FileError as error:
            if error.path != copy:
                raise
            return error.cause
    return ""


def _new_class_file(store: ClassStore, there: list[Path], progress: Progress) -> Arrival | None:
    files = [path for path in there if path.suffix.lower() == CLASS_SUFFIX]
    for newest in sorted(files, key=lambda path: path.stat().st_mtime_ns, reverse=True):
        if (stamp := _stamp_of(newest)) == store.setting(_TAKEN):
            break
        document, lexicon = read_class_file(newest, progress)
        if not document.at_home:
            return Arrival(document, lexicon, newest, stamp)
    return None


@contextmanager
def _noting(result: Exchange) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        result.problems.append(f"{Path(error.path).name}: {error.cause}")
    except OSError as error:
        result.problems.append(
            f"{Path(error.filename or _NAME).name}: {tr('could not be used ({cause})', cause=error.strerror)}"
        )


def _stamp_of(path: Path) -> str:
    return _digest((path.name, (status := path.stat()).st_size, status.st_mtime_ns))


def _series(name: str) -> str:
    return name.rpartition(" ")[0]


def _is_expired_query(path: Path, today: date) -> bool:
    """Whoever left it, since that computer may never come back."""
    with suppress(ValueError):
        return " query-" in path.name and has_expired(date.fromisoformat(_series(path.name)[-10:]), today)
    return False


def _digest(state: object) -> str:
    return hashlib.sha256(repr(state).encode()).hexdigest()[:12]
