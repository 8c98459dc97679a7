"""Backs a progress database up, and makes a damaged one whole again."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tutor.files import digest_of, replacing, replacing_by_name
from tutor.learning.records import Task
from tutor.learning.rows import ATTEMPT_COLUMNS, PROFILE_COLUMNS, AttemptRow, ProfileRow, in_todays_columns, insertion
from tutor.learning.schema import LATEST_RULING, NOTICE, has_its_tables, upgrade, version_of
from tutor.model.feedback import Verdict
from tutor.model.message import Message

_MOST_FAILURES = 3000
_ODD_ATTEMPT = f"""SELECT 1 FROM attempts WHERE julianday(time) IS NULL
    OR verdict NOT IN {tuple(map(str, Verdict))} OR task NOT IN {tuple(map(str, Task))}"""
_NEXT_TEXT = """SELECT max(place), group_concat(text) FROM (
    SELECT rowid AS place, {} AS text FROM attempts WHERE rowid > ? ORDER BY 1 LIMIT 5000)"""


class Damage(Exception):
    """The database does not hold what was written to it."""


def backup_of(path: Path) -> Path:
    return path.with_suffix(".backup" + path.suffix)


def delete_damaged_copies(path: Path) -> None:
    """Delete the damaged files that were kept, as one learner cannot be cut out of a file that cannot be read."""
    for kept in path.parent.glob(f"{path.stem}.damaged-*{path.suffix}*"):
        kept.unlink(missing_ok=True)


def connect(path: Path, mode: str = "rw", timeout: float = 5) -> sqlite3.Connection:
    """A connection whose transactions are begun by hand. Only the mode `rwc` makes a missing file."""
    # With no authority in it, the URI also holds a Windows network path.
    uri = "file:" + path.absolute().as_uri().removeprefix("file:").replace("//", "////", path.drive.startswith("\\"))
    return sqlite3.connect(f"{uri}?mode={mode}", timeout, isolation_level=None, uri=True)


def is_sound(path: Path) -> bool:
    try:
        with closing(connect(path)) as connection:
            _check(connection)
    except (Damage, sqlite3.Error, UnicodeDecodeError):
        return False
    return True


def back_up(path: Path, always: bool = False) -> None:
    """Renew the backup. Raises Damage, and keeps the earlier one, where the copy is not sound."""
    # A backup bears its original's time. Only equality is asked for, so a clock that jumps does no harm.
    if not always and backup_of(path).exists() and backup_of(path).stat().st_mtime_ns == path.stat().st_mtime_ns:
        return
    with replacing_by_name(backup_of(path)) as partial:
        with closing(connect(path)) as original, closing(_unjournaled(partial)) as copy:
            status = path.stat()
            original.backup(copy, pages=1000)  # In steps, between which an attempt can be saved.
            original.close()
            try:
                _check(copy)
            except (sqlite3.Error, UnicodeDecodeError) as error:
                raise Damage from error
        os.utime(partial, ns=(status.st_atime_ns, status.st_mtime_ns))


def restore(path: Path) -> None:
    """Keep the damaged file, and put in its place the backup's rows with all of its own that can still be read."""
    backup = backup_of(path)
    if path.exists():
        kept = path.with_suffix(f".damaged-{digest_of(path)[:8]}{path.suffix}")
        with path.open("rb") as damaged, replacing(kept) as copy:
            shutil.copyfileobj(damaged, copy)
        cause = Message.of("database.damaged", file=path.name, kept=str(kept))
    else:
        cause = Message.of("database.missing", file=path.name, backup=backup.name)
    if backup.exists():
        remedy = Message.of("backup.restored", day=str(date.fromtimestamp(backup.stat().st_mtime)))
    else:
        remedy = Message("backup.none")
    with replacing_by_name(path) as partial, closing(_unjournaled(partial)) as whole:
        whole.execute("BEGIN")
        upgrade(whole)
        # Names and settings change, so the newer file comes first. An attempt does not, so the checked one does.
        for source in (path, backup):
            for table, columns, shape in (
                ("profiles", PROFILE_COLUMNS, ProfileRow),
                ("settings", ("key", "value"), tuple[str, str]),
                ("deleted", ("digest",), tuple[str]),
                ("bookmarks", ("profile_id", "key", "value"), tuple[str, str, str]),
                ("belongings", ("profile_id", "kind", "key", "value"), tuple[str, str, str, str]),
            ):
                rows = _readable_rows(source, table, columns, shape)
                whole.executemany(f"{insertion(table, columns)} ON CONFLICT DO NOTHING", rows)
        for source in (backup, path):
            whole.executemany(
                f"{insertion('attempts', ATTEMPT_COLUMNS)} "
                f"ON CONFLICT (id) DO UPDATE SET overridden = overridden OR excluded.overridden, {LATEST_RULING}",
                _readable_rows(source, "attempts", ATTEMPT_COLUMNS, AttemptRow),
            )
        whole.execute(
            "INSERT OR IGNORE INTO profiles (id, name) SELECT profile_id, '? ' || substr(profile_id, 1, 4) FROM tallies"
        )
        for table in ("bookmarks", "belongings"):
            whole.execute(f"DELETE FROM {table} WHERE profile_id NOT IN (SELECT id FROM profiles)")
        whole.execute("REPLACE INTO settings VALUES (?, ?)", (NOTICE, f"{cause.stored}\n{remedy.stored}"))
        whole.commit()
        # SQLite would play a journal that was left by the old file back into the new one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def _check(copy: sqlite3.Connection) -> None:
    """Raise where the database is damaged. SQLite checks only its pages, so all text is fetched for Python to check."""
    if not has_its_tables(copy):
        raise Damage
    if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",) or copy.execute(_ODD_ATTEMPT).fetchone():
        raise Damage
    for table in ("profiles", "settings", *(("deleted", "bookmarks", "belongings") if version_of(copy) > 2 else ())):
        copy.execute(f"SELECT * FROM {table}").fetchall()
    columns = [column[0] for column in copy.execute("SELECT * FROM attempts LIMIT 0").description]
    last = 0
    while last is not None:
        last, _ = copy.execute(_NEXT_TEXT.format(" || ".join(columns)), [last]).fetchone()


def _unjournaled(partial: Path) -> sqlite3.Connection:
    connection = connect(partial, "rwc")
    for pragma in ("journal_mode = OFF", "synchronous = OFF", "temp_store = MEMORY", "cache_size = -32768"):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _readable_rows(path: Path, table: str, columns: tuple[str, ...], shape: Any) -> Iterator[tuple[Any, ...]]:
    """The valid rows of a table. Each is looked up by itself, so that a bad page hides only its own."""
    validated = TypeAdapter(shape).validate_python
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    with suppress(sqlite3.Error, OverflowError, UnicodeDecodeError), closing(connect(path, "ro")) as connection:
        connection.executescript("PRAGMA writable_schema = ON; BEGIN")  # This opens a file that was cut short.
        connection.row_factory = sqlite3.Row
        place = failures = 0
        while failures < _MOST_FAILURES:
            try:
                row = connection.execute(query, (place,)).fetchone()
            except sqlite3.Error:
                place, failures = place + 1 + failures // 100, failures + 1
                continue
            if row is None:
                return
            place, failures = max(place, row[0]) + 1, 0
            with suppress(ValidationError):
                yield validated(in_todays_columns(dict(row), columns))
