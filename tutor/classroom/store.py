"""Pupils and their attempts. They have a database of their own, which the learner's window never opens."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from tutor.classroom.class_list import name_key
from tutor.errors import TutorError
from tutor.learning.records import Profile
from tutor.learning.search import fold
from tutor.learning.store import ATTEMPT_COLUMNS, Store
from tutor.lexicon.lexicon import tidy_gloss

_RIGHT = "(overridden OR verdict = 'correct')"
_COUNTS = "(overridden OR verdict != 'not-seen')"
_SAME_ATTEMPT = " AND ".join(f"{name} = excluded.{name}" for name in ATTEMPT_COLUMNS if name != "overridden")


class Contradiction(Exception):
    """Merged results that tell of a known attempt in another way."""


@dataclass(frozen=True)
class Merged:
    pupils: int
    attempts: int
    new_attempts: int


class ClassStore(Store):
    FILE_NAME = "classroom.sqlite"

    def class_list(self) -> list[Profile]:
        """Those who can pick their name at this kiosk."""
        listed = {row["id"] for row in self._run("SELECT id FROM profiles WHERE listed")}
        return [pupil for pupil in self.pupils() if pupil.id in listed]

    def pupils(self) -> list[Profile]:
        """With those who were taken off the list, or are known only from other kiosks."""
        return sorted(self.profiles(), key=lambda pupil: (fold(pupil.name), pupil.name, pupil.id))

    def enrol(self, names: Sequence[str]) -> int:
        """Put them on the class list, and say how many were not on it. A known name keeps its record."""
        listed = {name_key(pupil.name) for pupil in self.class_list()}
        known = {name_key(pupil.name): pupil.id for pupil in self.pupils()}
        new = {name_key(name): tidy_gloss(name) for name in names if name.strip() and name_key(name) not in listed}
        rows = [(known.get(key) or Profile(name).id, name) for key, name in new.items()]
        with self._transaction() as database:
            database.executemany(
                "INSERT INTO profiles (id, name, listed) VALUES (?, ?, 1) ON CONFLICT (id) DO UPDATE SET listed = 1",
                rows,
            )
        return len(rows)

    def namesakes(self, name: str) -> list[Profile]:
        """One pupil's records: one from each kiosk that they practised at."""
        return [pupil for pupil in self.pupils() if name_key(pupil.name) == name_key(name)]

    def update(self, pupil: Profile) -> None:
        """Save a pupil's changes. Taking the name of someone from another kiosk joins the two in reports."""
        pupil = replace(pupil, name=tidy_gloss(pupil.name))
        listed = {other.id: name_key(other.name) for other in self.class_list()}
        before = next(other for other in self.pupils() if other.id == pupil.id)
        records = [other.id for other in self.namesakes(before.name)]
        if any(map(listed.get, records)) and name_key(pupil.name) in {listed[id_] for id_ in listed.keys() - records}:
            raise TutorError(f'"{pupil.name}" is on the class list already. Add an initial to tell them apart.')
        with self._transaction() as database:
            database.executemany(
                "UPDATE profiles SET name = ?1, renamings = renamings + 1 WHERE id = ?2 AND name != ?1",
                [(pupil.name, record) for record in records],
            )
        self.save_profile(pupil)

    def take_off_list(self, pupil: Profile) -> None:
        """Their results stay in the reports."""
        self._run("UPDATE profiles SET listed = 0 WHERE id = ?", pupil.id)

    def erase(self, pupil: Profile) -> None:
        """With their results from every kiosk."""
        for record in self.namesakes(pupil.name):
            self.delete_profile(record)

    def results(self) -> tuple[list[tuple[Any, ...]], list[tuple[Any, ...]]]:
        """Rows of (id, name, renamings), and rows of ATTEMPT_COLUMNS. What a pupil can move is not among them."""
        pupils = self._run("SELECT id, name, renamings FROM profiles ORDER BY id")
        attempts = self._run(f"SELECT {', '.join(ATTEMPT_COLUMNS)} FROM attempts ORDER BY id")
        return list(map(tuple, pupils)), list(map(tuple, attempts))

    def merge(self, pupils: Sequence[Sequence[Any]], attempts: Sequence[Sequence[Any]]) -> Merged:
        """Add another kiosk's `results`, wholly or not at all. Raises Contradiction.

        Where two copies differ, the later name and the override win, so the order of merging does not matter.
        """
        with self._transaction() as database:
            before = _attempt_count(database)
            database.executemany(
                "INSERT INTO profiles (id, name, renamings) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE "
                "SET name = excluded.name, renamings = excluded.renamings "
                "WHERE NOT listed AND (excluded.renamings, excluded.name) > (renamings, name)",
                pupils,
            )
            agreed = database.executemany(
                f"INSERT INTO attempts ({', '.join(ATTEMPT_COLUMNS)}) VALUES ({', '.join('?' * len(ATTEMPT_COLUMNS))}) "
                f"ON CONFLICT (id) DO UPDATE SET overridden = overridden OR excluded.overridden WHERE {_SAME_ATTEMPT}",
                attempts,
            ).rowcount
            if agreed < len(attempts):
                raise Contradiction
            return Merged(len(pupils), len(attempts), _attempt_count(database) - before)

    def sign_names(self) -> Iterator[tuple[str, str, str]]:
        """Each sign's id, lexicon and gloss, once for each way that it was named, the latest last."""
        rows = self._run(
            "SELECT sign_id, lexicon_name, gloss FROM attempts GROUP BY 1, 2, 3 ORDER BY max(julianday(time)), 2, 3"
        )
        return map(tuple, rows)

    def tallies(self, since: date) -> Iterator[tuple[str, str, int, int, int, int]]:
        """For each pupil's id and sign's id: right, tries that count, overrides, and tries that were not seen."""
        rows = self._run(
            f"SELECT profile_id, sign_id, sum({_RIGHT}), sum({_COUNTS}), sum(overridden), sum(NOT {_COUNTS}) "
            "FROM attempts NOT INDEXED WHERE time >= ? GROUP BY 1, 2",
            since.isoformat(),
        )
        return map(tuple, rows)

    def hint_counts(self, since: date) -> Iterator[tuple[str, str, int]]:
        """For each hint on a missed try and sign's id: how often it was given."""
        rows = self._run(
            "SELECT hint_text, sign_id, count(*) FROM attempts "
            f"WHERE time >= ? AND hint_text != '' AND {_COUNTS} AND NOT {_RIGHT} GROUP BY 1, 2",
            since.isoformat(),
        )
        return map(tuple, rows)


def _attempt_count(database: sqlite3.Connection) -> int:
    return database.execute("SELECT count(*) FROM attempts").fetchone()[0]
