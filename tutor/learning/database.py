"""One SQLite file that threads and other copies of the program share, and that looks after its own backup."""

import errno
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from tutor.errors import FileError
from tutor.files import sweep
from tutor.learning.recovery import Damage, back_up, backup_of, connect, delete_damaged_copies, is_sound, restore
from tutor.learning.schema import SCHEMA_VERSION, upgrade, version_of
from tutor.text import mark, tr

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

_PATIENCE = 60
"""Seconds to wait for another writer, which may be merging a school's results."""
_FEWEST_WRITES, _BYTES_PER_WRITE = 10, 500_000
"""A backup is made after so many writes, or after more where the file is large and copying it is slow."""
# secure_delete overwrites a deleted profile instead of leaving it in free pages. Temporary files would double
# a merge's time.
_PRAGMAS = "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY"
_CAUSES = {
    sqlite3.SQLITE_FULL: mark("the disk is full"),
    sqlite3.SQLITE_READONLY: mark("the folder is read-only"),
    sqlite3.SQLITE_CANTOPEN: mark("the folder is read-only, full or gone"),
    sqlite3.SQLITE_IOERR: mark("the disk is full or failing"),
    sqlite3.SQLITE_BUSY: mark("another program is holding it"),
}


class Database:
    """A database on disk. Each transaction has its own connection, so none is held in between. Raises FileError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writes = 0
        self._backing_up = threading.Thread()
        self._starting = threading.Lock()
        with self._as_file_errors():
            is_new = not (path.exists() or backup_of(path).exists())  # With a backup, a missing file is damage.
        if is_new or self.read(version_of) < SCHEMA_VERSION:
            self._repairing(self._upgrade)
        self._start_backup()

    def read(self, work: Work[T]) -> T:
        """Run `work` on one state of the database. It runs again where the database had to be restored."""
        return self._repairing(lambda: self._transact(work, "BEGIN"))

    def write(self, work: Work[T]) -> T:
        """Run `work` as one transaction, which is on disk when this returns."""

        def locked() -> T:
            with self._write_lock():
                return self._transact(work, "BEGIN IMMEDIATE")

        result = self._repairing(locked)
        self._writes += 1
        with suppress(OSError):
            if self._writes >= max(_FEWEST_WRITES, self.path.stat().st_size // _BYTES_PER_WRITE):
                self._start_backup()
        return result

    def erase(self, work: Work[object]) -> None:
        """Run a deletion on the backup too. That comes first, so that a restore never brings back what was deleted."""
        backup = backup_of(self.path)
        with self._starting, self._as_file_errors():
            self._await_backup()
            delete_damaged_copies(self.path)
            try:
                with closing(connect(backup)) as copy, copy:
                    copy.executescript(f"{_PRAGMAS}; BEGIN")
                    upgrade(copy)
                    work(copy)
                cleared = True
            except (sqlite3.Error, UnicodeDecodeError):
                cleared = False
        self.write(work)
        with self._starting, self._as_file_errors():
            self._await_backup()
            # Rows that once moved between pages can leave copies, which secure_delete misses. It needs room to write.
            with (
                suppress(sqlite3.Error, OSError),
                self._write_lock(),
                closing(connect(self.path, timeout=_PATIENCE)) as compacted,
            ):
                compacted.execute("VACUUM")
            try:
                self._repairing(lambda: back_up(self.path, always=True))
            except FileError:
                if not cleared:
                    backup.unlink(missing_ok=True)
            delete_damaged_copies(self.path)  # Deleting may itself have come upon damage.
            sweep(self.path.parent)

    def close(self) -> None:
        """Make a last backup. That of a large file would be slow, and is left to the next launch."""
        self._await_backup()
        with suppress(OSError):
            if self.path.stat().st_size < 4 * _FEWEST_WRITES * _BYTES_PER_WRITE:
                self._back_up()

    def _transact(self, work: Work[T], begin: str) -> T:
        if not self.path.exists() and backup_of(self.path).exists():
            raise Damage
        with closing(connect(self.path, timeout=_PATIENCE)) as connection, connection:
            connection.executescript(f"{_PRAGMAS}; {begin}")
            version = version_of(connection)
            if version > SCHEMA_VERSION:
                raise FileError(self.path, tr("was written by a newer Sign Tutor. Update Sign Tutor to open it"))
            if version < 1 and backup_of(self.path).exists():
                raise Damage
            return work(connection)

    def _upgrade(self) -> None:
        with self._write_lock():
            connect(self.path, "rwc").close()
            self._transact(upgrade, "BEGIN IMMEDIATE")

    def _repairing(self, action: Callable[[], T]) -> T:
        with self._as_file_errors():
            seen = self._inode()
            try:
                return action()
            except (Damage, sqlite3.Error, UnicodeDecodeError) as error:
                if not self._is_damage(error):
                    raise
            with self._write_lock():
                if self._inode() == seen:  # Or else another thread or program has restored it already.
                    restore(self.path)
            return action()

    def _is_damage(self, error: Exception) -> bool:
        """Whether an error comes from damage. A garbled table can give any error, so the whole file is then checked."""
        code = _code_of(error)
        garbled_text = isinstance(error, sqlite3.OperationalError) and not code  # Python's own, so it has no code.
        if garbled_text or isinstance(error, Damage) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return True
        return code not in _CAUSES and not is_sound(self.path)

    def _inode(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _write_lock(self) -> FileLock:
        """The lock that keeps other writers out. SQLite's own would not outlast a restore, which replaces the file."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # filelock would make one that all can read.
        return FileLock(self.path.with_suffix(".lock"), _PATIENCE)

    def _start_backup(self) -> None:
        with self._starting:
            if not self._backing_up.is_alive():
                self._writes = 0
                self._backing_up = threading.Thread(target=self._back_up, name="backup")
                self._backing_up.start()

    def _await_backup(self) -> None:
        if self._backing_up.is_alive():
            self._backing_up.join()

    def _back_up(self) -> None:
        """Make a backup, which also finds damage in unread rows. On a full disk the earlier backup stays."""
        with suppress(FileError):
            self._repairing(lambda: back_up(self.path))

    @contextmanager
    def _as_file_errors(self) -> Iterator[None]:
        try:
            yield
        except (Damage, sqlite3.Error, OSError, UnicodeDecodeError) as error:
            known = tr(_CAUSES.get(_code_of(error), ""))
            cause = known or getattr(error, "strerror", None) or str(error) or tr("it is damaged")
            raise FileError(self.path, tr("cannot keep learners' progress ({cause})", cause=cause)) from error


class MemoryDatabase:
    """A database for guests, which leaves nothing behind."""

    path = Path(":memory:")

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        self._connection.executescript(_PRAGMAS)
        self.write(upgrade)

    def write(self, work: Work[T]) -> T:
        with self._lock, self._connection:
            self._connection.execute("BEGIN")
            return work(self._connection)

    read = erase = write

    def close(self) -> None:
        self._connection.close()


def _code_of(error: Exception) -> int:
    """The SQLite result code of an error. A failure to lock gets the code that SQLite would give."""
    if isinstance(error, Timeout):
        return sqlite3.SQLITE_BUSY
    if getattr(error, "errno", None) in (errno.EACCES, errno.EROFS):
        return sqlite3.SQLITE_READONLY
    return (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF
