"""Every profile and attempt on this computer, in one SQLite file."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from tutor.errors import FileError
from tutor.learning.database import Database, MemoryDatabase
from tutor.learning.records import Attempt, Profile
from tutor.learning.recovery import NOTICE, Damage
from tutor.learning.rows import ATTEMPT_COLUMNS, attempt_of, insertion, row_of

_UPSERT_ATTEMPT = f"{insertion('attempts', ATTEMPT_COLUMNS)} ON CONFLICT (id) DO UPDATE SET overridden ="
_SAME_ATTEMPT = " AND ".join(f"{name} = excluded.{name}" for name in ATTEMPT_COLUMNS if name != "overridden")
_SAVE_ATTEMPT = f"{_UPSERT_ATTEMPT} excluded.overridden"
_MERGE_ATTEMPT = f"{_UPSERT_ATTEMPT} overridden OR excluded.overridden WHERE {_SAME_ATTEMPT}"
_ADD_PROFILE = insertion("profiles", tuple(Profile.__dataclass_fields__))


class Contradiction(Exception):
    """Merged attempts that tell of a known one in another way."""


def data_folder() -> Path:
    return Path(os.environ.get("SIGN_TUTOR_DATA") or platformdirs.user_data_dir("sign-tutor", False))


class Store:
    """Each change is on disk before its method returns. Raises FileError. For any thread."""

    FILE_NAME = "progress.sqlite"

    def __init__(self, folder: Path | None) -> None:
        """With no folder it is kept in memory, and leaves nothing behind."""
        self._database = Database(folder / self.FILE_NAME) if folder else MemoryDatabase()
        self.path = self._database.path
        self._unsaved: dict[str, Attempt] = {}

    def close(self) -> None:
        with suppress(FileError):
            self._save_attempts()
        self._database.close()

    def notice(self) -> str:
        """What to tell the user where the database had to be restored, until it is dismissed."""
        return self.setting(NOTICE)

    def dismiss_notice(self) -> None:
        with suppress(FileError):  # It is then shown once more.
            self.save_setting(NOTICE, "")

    def profiles(self) -> list[Profile]:
        return self._profiles("TRUE")

    def save_profile(self, profile: Profile) -> None:
        if [profile] != self._profiles("id = ?", profile.id):
            # REPLACE would delete the profile first, and its attempts with it.
            self._write(
                f"{_ADD_PROFILE} ON CONFLICT (id) DO UPDATE "
                "SET (name, left_handed, two_hands, fingers, head) = (?1, ?2, ?3, ?4, ?6)",
                [tuple(vars(profile).values())],
            )

    def delete_profile(self, profile: Profile) -> None:
        """With all of its attempts, and from the backup too."""
        self._database.erase(lambda connection: connection.execute("DELETE FROM profiles WHERE id = ?", [profile.id]))

    def merge_profile(self, profile: Profile, attempts: Sequence[Sequence[Any]]) -> Profile:
        """Add rows of attempts, wholly or not at all. A known profile stays as it is here. Raises Contradiction."""

        def merge(connection: sqlite3.Connection) -> None:
            connection.execute(f"{_ADD_PROFILE} ON CONFLICT DO NOTHING", tuple(vars(profile).values()))
            merge_attempts(connection, attempts)

        self._database.write(merge)
        return self._profiles("id = ?", profile.id)[0]

    def attempts(self, profile: Profile) -> list[Attempt]:
        """Oldest first."""
        query = f"SELECT {', '.join(ATTEMPT_COLUMNS)} FROM attempts WHERE profile_id = ? ORDER BY rowid"

        def read(connection: sqlite3.Connection) -> dict[str, Attempt]:
            try:
                return {row[-1]: attempt_of(row) for row in connection.execute(query, [profile.id])}
            except (LookupError, TypeError, ValueError) as error:
                raise Damage from error

        unsaved = {id_: attempt for id_, attempt in self._unsaved.copy().items() if attempt.profile_id == profile.id}
        return sorted((self._database.read(read) | unsaved).values(), key=lambda attempt: attempt.time.timestamp())

    def save_attempt(self, attempt: Attempt) -> None:
        """Add it, or record its override. One that cannot be saved now is saved with the next that can."""
        self._unsaved[attempt.id] = attempt
        self._save_attempts()

    def setting(self, key: str, default: str = "") -> str:
        rows = self._read("SELECT value FROM settings WHERE key = ?", key)
        return rows[0][0] if rows else default

    def save_setting(self, key: str, value: str) -> None:
        if [(value,)] != self._read("SELECT value FROM settings WHERE key = ?", key):
            self._write("REPLACE INTO settings VALUES (?, ?)", [(key, value)])

    def _save_attempts(self) -> None:
        waiting = list(self._unsaved.copy().values())

        def save(connection: sqlite3.Connection) -> list[Attempt]:
            known = {id_ for (id_,) in connection.execute("SELECT id FROM profiles")}
            connection.executemany(_SAVE_ATTEMPT, [row_of(a) for a in waiting if a.profile_id in known])
            return [attempt for attempt in waiting if attempt.profile_id not in known]

        orphans = self._database.write(save) if waiting else []
        for attempt in waiting:
            if self._unsaved.get(attempt.id) is attempt:
                self._unsaved.pop(attempt.id, None)
        if orphans and orphans[-1] is waiting[-1]:
            raise FileError(self.path, "no longer holds this learner, who may have been deleted in another window")

    def _profiles(self, condition: str, *values: Any) -> list[Profile]:
        rows = self._read(
            f"SELECT name, left_handed, two_hands, fingers, id, head FROM profiles WHERE {condition} "
            "ORDER BY name COLLATE NOCASE, rowid",
            *values,
        )
        return [
            Profile(str(name), bool(left), bool(two), bool(fingers), id_, bool(head))
            for name, left, two, fingers, id_, head in rows
        ]

    def _read(self, statement: str, *values: Any) -> list[Any]:
        return self._database.read(lambda connection: connection.execute(statement, values).fetchall())

    def _write(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        self._database.write(lambda connection: connection.executemany(statement, rows))


def merge_attempts(connection: sqlite3.Connection, rows: Sequence[Sequence[Any]]) -> None:
    """Where two copies differ, the override wins, so the order of merging does not matter. Raises Contradiction."""
    if rows and connection.executemany(_MERGE_ATTEMPT, rows).rowcount < len(rows):
        raise Contradiction
