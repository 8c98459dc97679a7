"""Every profile and attempt on this computer, in one SQLite file."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields
from datetime import datetime
from pathlib import Path
from typing import Any

import platformdirs

from tutor.assessment.feedback import Verdict
from tutor.errors import FileError
from tutor.files import replacing
from tutor.learning.records import Attempt, Profile, Task

_MIGRATIONS = [
    [
        """CREATE TABLE profiles (
            id TEXT PRIMARY KEY, name TEXT NOT NULL,
            left_handed INTEGER NOT NULL DEFAULT 0, two_hands INTEGER NOT NULL DEFAULT 1,
            fingers INTEGER NOT NULL DEFAULT 1,
            listed INTEGER NOT NULL DEFAULT 0, renamings INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE attempts (
            id TEXT PRIMARY KEY, profile_id TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
            time TEXT NOT NULL, lexicon_id TEXT NOT NULL, lexicon_name TEXT NOT NULL,
            sign_id TEXT NOT NULL, gloss TEXT NOT NULL, task TEXT NOT NULL, verdict TEXT NOT NULL,
            overridden INTEGER NOT NULL, instead_id TEXT NOT NULL, instead_gloss TEXT NOT NULL,
            hint_parameter TEXT NOT NULL, hint_text TEXT NOT NULL)""",
        "CREATE INDEX attempts_by_profile ON attempts (profile_id)",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ],
]
"""The statements that lead to each schema version. Add to the end, and never edit one that has shipped."""
SCHEMA_VERSION = len(_MIGRATIONS)


def data_folder() -> Path:
    return Path(os.environ.get("SIGN_TUTOR_DATA") or platformdirs.user_data_dir("sign-tutor", False))


class Store:
    """Each change is on disk before its method returns. Raises FileError. For one thread."""

    FILE_NAME = "progress.sqlite"

    def __init__(self, folder: Path | None) -> None:
        """With no folder it is kept in memory, and leaves nothing behind."""
        self.path = folder / self.FILE_NAME if folder else Path(":memory:")
        with self._explained():
            if folder:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = sqlite3.connect(self.path)
        try:
            self._prepare()
        except FileError:
            self.close()
            raise

    def close(self) -> None:
        self._database.close()

    def profiles(self) -> list[Profile]:
        rows = self._run("SELECT * FROM profiles ORDER BY name COLLATE NOCASE, rowid")
        return [
            Profile(row["name"], bool(row["left_handed"]), bool(row["two_hands"]), bool(row["fingers"]), row["id"])
            for row in rows
        ]

    def save_profile(self, profile: Profile) -> None:
        self._save("profiles", profile)

    def delete_profile(self, profile: Profile) -> None:
        """With all of its attempts."""
        self._run("DELETE FROM profiles WHERE id = ?", profile.id)

    def export_profile(self, profile: Profile, path: Path) -> None:
        attempts = [_columns(attempt) for attempt in self.attempts(profile)]
        document = {"schema": SCHEMA_VERSION, "profile": _columns(profile), "attempts": attempts}
        with replacing(path) as file:
            file.write(json.dumps(document, ensure_ascii=False, indent=1).encode())

    def attempts(self, profile: Profile) -> list[Attempt]:
        """Oldest first."""
        rows = self._run("SELECT * FROM attempts WHERE profile_id = ? ORDER BY rowid", profile.id)
        return sorted(map(_attempt, rows), key=lambda attempt: attempt.time)

    def save_attempt(self, attempt: Attempt) -> None:
        """Add it, or replace the one with its id."""
        self._save("attempts", attempt)

    def setting(self, key: str, default: str = "") -> str:
        rows = self._run("SELECT value FROM settings WHERE key = ?", key)
        return rows[0]["value"] if rows else default

    def save_setting(self, key: str, value: str) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", key, value)

    def _prepare(self) -> None:
        self._database.row_factory = sqlite3.Row
        # secure_delete overwrites a deleted profile instead of leaving it in free pages.
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = FULL"):
            self._run(f"PRAGMA {pragma}")
        with self._transaction():
            version = self._database.execute("PRAGMA user_version").fetchone()[0]
            if version > SCHEMA_VERSION:
                raise FileError(self.path, "was written by a newer Sign Tutor. Update Sign Tutor to open it")
            for reached, statements in enumerate(_MIGRATIONS[version:], version + 1):
                for statement in (*statements, f"PRAGMA user_version = {reached}"):
                    self._database.execute(statement)

    def _save(self, table: str, record: Profile | Attempt) -> None:
        columns = _columns(record)
        # REPLACE would delete a profile first, and its attempts with it.
        self._run(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))}) "
            f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in columns)}",
            *columns.values(),
        )

    def _run(self, statement: str, *values: Any) -> list[sqlite3.Row]:
        with self._explained(), self._database:
            return self._database.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield self._database

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise FileError(self.path, f"cannot keep learners' progress ({error})") from error


def _columns(record: Profile | Attempt) -> dict[str, Any]:
    return {name: value.isoformat() if isinstance(value, datetime) else value for name, value in asdict(record).items()}


_PARSERS: dict[str, Any] = {
    "time": datetime.fromisoformat,
    "task": Task,
    "verdict": Verdict,
    "overridden": bool,
}
ATTEMPT_COLUMNS = {field.name: _PARSERS.get(field.name, str) for field in fields(Attempt)}


def _attempt(row: sqlite3.Row) -> Attempt:
    return Attempt(**{name: parse(row[name]) for name, parse in ATTEMPT_COLUMNS.items()})
