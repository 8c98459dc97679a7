"""Every profile and attempt on this computer, in one SQLite file."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tutor.errors import FileError
from tutor.learning.database import Database, MemoryDatabase
from tutor.learning.kept_forms import queries_beside
from tutor.learning.records import Attempt, Bookmark, Profile
from tutor.learning.recovery import Damage
from tutor.learning.rows import ATTEMPT_COLUMNS, attempt_of, insertion, row_of
from tutor.learning.schema import LATEST_RULING, NOTICE
from tutor.model.message import Message
from tutor.text import tr

_SAME_ATTEMPT = " AND ".join(
    f"{name} = excluded.{name}" for name in ATTEMPT_COLUMNS if name not in ("overridden", "ruling", "rulings")
)
_SAVE_ATTEMPT = f"""{insertion("attempts", ATTEMPT_COLUMNS)}
    ON CONFLICT (id) DO UPDATE SET overridden = excluded.overridden, {LATEST_RULING}"""
_MERGE_ATTEMPT = f"""INSERT INTO attempts ({", ".join(ATTEMPT_COLUMNS)}, shared)
    VALUES ({"?, " * len(ATTEMPT_COLUMNS)}{{}})
    ON CONFLICT (id) DO UPDATE SET overridden = overridden OR excluded.overridden, {LATEST_RULING}
    WHERE {_SAME_ATTEMPT}"""
_ADD_PROFILE = insertion("profiles", tuple(Profile.__dataclass_fields__))
# REPLACE would delete the profile first, and its attempts with it.
_SAVE_PROFILE = f"""{_ADD_PROFILE}
    ON CONFLICT (id) DO UPDATE SET (name, left_handed, two_hands, fingers, head) = (?1, ?2, ?3, ?4, ?6)"""
_KEEP = "INSERT INTO belongings VALUES (?, ?, ?, ?) ON CONFLICT (profile_id, kind, key)"
_BOOKMARK = TypeAdapter(Bookmark)


class Contradiction(Exception):
    """A merged attempt differs from the one on record with its id."""


@contextmanager
def refusing_contradictions(path: Path) -> Iterator[None]:
    """Turns a Contradiction into a FileError about the file that is being merged."""
    try:
        yield
    except Contradiction:
        raise FileError(path, tr("was altered: it contradicts an attempt that is already on record")) from None


class Store:
    """The records, for any thread. Each change is on disk before its method returns. Raises FileError."""

    FILE_NAME = "progress.sqlite"

    def __init__(self, folder: Path | None) -> None:
        """With no folder the records are kept in memory, and leave nothing behind."""
        self._database = Database(folder / self.FILE_NAME) if folder else MemoryDatabase()
        self.path, self.on_disk = self._database.path, folder is not None
        self.queries = queries_beside(self.path)
        self._unsaved: dict[str, Attempt] = {}
        self._learners: dict[str, Profile] = {}
        """The profiles last given to a method, which name unsaved attempts when the database has failed."""
        self._unsaved_profiles: dict[str, Profile] = {}
        self._unsaved_bookmarks: dict[tuple[str, str], Bookmark | None] = {}

    def close(self) -> None:
        with suppress(FileError):
            self.save_waiting()
        self._database.close()

    def notice(self) -> str:
        """What to tell the user where the database had to be restored, until it is dismissed."""
        return " ".join(str(Message.from_stored(line)) for line in self.setting(NOTICE).split("\n"))

    def dismiss_notice(self) -> None:
        with suppress(FileError):  # It is then shown once more.
            self.save_setting(NOTICE, "")

    def profiles(self) -> list[Profile]:
        return self._profiles("TRUE")

    def save_profile(self, profile: Profile) -> None:
        """Add or change a profile. A new one that cannot be saved now is saved with the next attempt that can."""
        self._learners[profile.id] = profile
        if [profile] != (known := self._profiles("id = ?", profile.id)):
            if not known:
                self._unsaved_profiles[profile.id] = profile
            self._write(_SAVE_PROFILE, [tuple(vars(profile).values())])
            self._unsaved_profiles.pop(profile.id, None)

    def delete_profile(self, profile: Profile) -> None:
        """Delete a profile and its attempts, also from every copy that is kept beside the database."""
        self.queries.forget_pupil(profile.id)
        self._database.erase(lambda connection: delete_profiles(connection, [profile.id]))
        self._forget_unsaved([profile.id])

    def merge_profile(
        self, profile: Profile, attempts: Sequence[Sequence[Any]], belongings: Sequence[Sequence[str]] = ()
    ) -> Profile:
        """Add rows of attempts, wholly or not at all. A known profile stays as it is here. Raises Contradiction."""

        def merge(connection: sqlite3.Connection) -> None:
            connection.execute(f"{_ADD_PROFILE} ON CONFLICT DO NOTHING", tuple(vars(profile).values()))
            merge_attempts(connection, attempts)
            connection.executemany(f"{_KEEP} DO NOTHING", [(profile.id, *row) for row in belongings])

        self._database.write(merge)
        return self._profiles("id = ?", profile.id)[0]

    def attempts(self, profile: Profile) -> list[Attempt]:
        """The learner's attempts, oldest first."""
        self._learners[profile.id] = profile
        among = "profile_id IN (SELECT value FROM json_each(?)) ORDER BY rowid"
        saved = {attempt.id: attempt for attempt in self.attempts_where(among, json.dumps(self._records_of(profile)))}
        unsaved = {id_: attempt for id_, attempt in self._unsaved.copy().items() if attempt.profile_id == profile.id}
        return sorted((saved | unsaved).values(), key=lambda attempt: attempt.time.timestamp())

    def attempts_where(self, condition: str, *values: Any) -> list[Attempt]:
        def read(connection: sqlite3.Connection) -> list[Attempt]:
            rows = connection.execute(f"SELECT {', '.join(ATTEMPT_COLUMNS)} FROM attempts WHERE {condition}", values)
            try:
                return list(map(attempt_of, rows))
            except (LookupError, TypeError, ValueError) as error:
                raise Damage from error

        return self._database.read(read)

    def save_attempt(self, *attempts: Attempt) -> None:
        """Add attempts, or record their overrides. One that cannot be saved now is saved with the next that can."""
        self._unsaved |= {attempt.id: attempt for attempt in attempts}
        self.save_waiting()

    def unsaved(self) -> dict[Profile, list[Attempt]]:
        """The attempts that closing would lose, by learner. Without a folder, that is all of them."""
        if not self.on_disk:
            return {profile: attempts for profile in self.profiles() if (attempts := self.attempts(profile))}
        unsaved: dict[Profile, list[Attempt]] = {}
        for attempt in self._unsaved.copy().values():  # The database is not asked, since it may be what has failed.
            learner = self._learners.get(attempt.profile_id) or Profile("?", id=attempt.profile_id)
            unsaved.setdefault(learner, []).append(attempt)
        return unsaved

    def bookmarks(self, profile: Profile) -> dict[str, Bookmark]:
        """The learner's bookmarks by key, the latest last."""
        waiting = {key: mark for (id_, key), mark in self._unsaved_bookmarks.copy().items() if id_ == profile.id}
        saved = {}
        for key, value in self.select(
            "SELECT key, value FROM bookmarks WHERE profile_id = ? ORDER BY rowid", profile.id
        ):
            with suppress(ValidationError):  # A damaged one only starts its lesson afresh.
                if key not in waiting:
                    saved[key] = _BOOKMARK.validate_json(value)
        return saved | {key: mark for key, mark in waiting.items() if mark}

    def keep_bookmark(self, profile: Profile, key: str, bookmark: Bookmark | None) -> None:
        """Set a bookmark, or remove it with None. It is written with the next attempt or on closing, to save a wait."""
        self._unsaved_bookmarks.pop((profile.id, key), None)
        self._unsaved_bookmarks[profile.id, key] = bookmark

    def belongings(self, profile: Profile) -> list[tuple[str, str, str]]:
        """Each one's kind, key and JSON, the oldest first."""
        return self.select("SELECT kind, key, value FROM belongings WHERE profile_id = ? ORDER BY rowid", profile.id)

    def keep_belonging(self, profile: Profile, kind: str, key: str, value: str) -> None:
        self.save_waiting()  # The profile itself may be waiting.
        self._write(f"{_KEEP} DO UPDATE SET value = excluded.value", [(profile.id, kind, key, value)])

    def erase_belonging(self, profile: Profile, kind: str, key: str) -> None:
        statement = "DELETE FROM belongings WHERE (profile_id, kind, key) = (?, ?, ?)"
        self._database.erase(lambda connection: connection.execute(statement, (profile.id, kind, key)))

    def setting(self, key: str, default: str = "") -> str:
        rows = self.select("SELECT value FROM settings WHERE key = ?", key)
        return rows[0][0] if rows else default

    def save_setting(self, key: str, value: str) -> None:
        if [(value,)] != self.select("SELECT value FROM settings WHERE key = ?", key):
            self._write("REPLACE INTO settings VALUES (?, ?)", [(key, value)])

    def save_waiting(self) -> None:
        """Write what is so far only in memory."""
        waiting = list(self._unsaved.copy().values())
        profiles, bookmarks = self._unsaved_profiles.copy(), self._unsaved_bookmarks.copy()

        def save(connection: sqlite3.Connection) -> list[Attempt]:
            connection.executemany(_SAVE_PROFILE, [tuple(vars(profile).values()) for profile in profiles.values()])
            known = {id_ for (id_,) in connection.execute("SELECT id FROM profiles")}
            connection.executemany(_SAVE_ATTEMPT, [row_of(a) for a in waiting if a.profile_id in known])
            connection.executemany("DELETE FROM bookmarks WHERE (profile_id, key) = (?, ?)", bookmarks)
            marks = [(*at, _BOOKMARK.dump_json(mark).decode()) for at, mark in bookmarks.items() if mark]
            connection.executemany("INSERT INTO bookmarks VALUES (?, ?, ?)", [row for row in marks if row[0] in known])
            return [attempt for attempt in waiting if attempt.profile_id not in known]

        orphans = self._database.write(save) if waiting or profiles or bookmarks else []
        _drop(self._unsaved, {attempt.id: attempt for attempt in waiting})
        _drop(self._unsaved_profiles, profiles)
        _drop(self._unsaved_bookmarks, bookmarks)
        if orphans and orphans[-1] is waiting[-1]:
            raise FileError(self.path, tr("no longer holds this learner, who may have been deleted in another window"))

    def _records_of(self, profile: Profile) -> list[str]:
        return [profile.id]

    def _forget_unsaved(self, ids: Collection[str]) -> None:
        self._unsaved = {id_: attempt for id_, attempt in self._unsaved.items() if attempt.profile_id not in ids}
        self._unsaved_profiles = {id_: p for id_, p in self._unsaved_profiles.items() if id_ not in ids}

    def _profiles(self, condition: str, *values: Any) -> list[Profile]:
        rows = self.select(
            f"SELECT name, left_handed, two_hands, fingers, id, head FROM profiles WHERE {condition} "
            "ORDER BY name COLLATE NOCASE, rowid",
            *values,
        )
        return [
            Profile(str(name), bool(left), bool(two), bool(fingers), id_, bool(head))
            for name, left, two, fingers, id_, head in rows
        ]

    def select(self, statement: str, *values: Any) -> list[Any]:
        return self._database.read(lambda connection: connection.execute(statement, values).fetchall())

    def _write(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        self._database.write(lambda connection: connection.executemany(statement, rows))


def delete_profiles(connection: sqlite3.Connection, ids: Collection[str]) -> None:
    for statement in ("DELETE FROM profiles WHERE id = ?", "DELETE FROM settings WHERE value = ?"):
        connection.executemany(statement, [[id_] for id_ in ids])
    for totals in ("hints", "sign_names"):
        connection.execute(f"DELETE FROM {totals} WHERE NOT times")


def _drop(waiting: dict[Any, Any], written: dict[Any, Any]) -> None:
    """Remove what was written from what waits, unless another thread has changed it meanwhile."""
    for key, value in written.items():
        if waiting.get(key) is value:
            waiting.pop(key, None)


def merge_attempts(connection: sqlite3.Connection, rows: Sequence[Sequence[Any]], shared: bool = False) -> None:
    """Add rows of attempts. An override and the latest ruling win, so the order of merging does not matter.

    `shared` ones came from the shared folder, and need not be left there again. Raises Contradiction.
    """
    if rows and connection.executemany(_MERGE_ATTEMPT.format(int(shared)), rows).rowcount < len(rows):
        raise Contradiction
