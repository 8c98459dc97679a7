"""Pupils and their attempts. They have a database of their own, which the learner's window never opens."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple, TypeVar

import numpy as np

from tutor.classroom.class_list import name_key
from tutor.errors import TutorError
from tutor.learning.records import Profile
from tutor.learning.recovery import Damage
from tutor.learning.rows import ATTEMPT_COLUMNS
from tutor.learning.schema import HINTED_MISS, TALLIES
from tutor.learning.search import fold
from tutor.learning.store import Store, merge_attempts
from tutor.lexicon.lexicon import tidy_gloss
from tutor.tracking.landmarks import Array

T = TypeVar("T")

_BATCH = 5000
"""Rows handled at once, so that neither the database nor the interpreter is held for long."""
# A row for each pupil is several times quicker to fetch than one for each pupil and sign.
_BY_PUPIL = """WITH cells (pupil, sign, a, b, c, d) AS ({})
    SELECT pupil, json_group_array(sign), group_concat(printf('%d,%d,%d,%d', a, b, c, d)) FROM cells GROUP BY 1"""


class Results(NamedTuple):
    pupils: Sequence[Sequence[Any]]
    """Rows of (id, name, renamings). What a pupil can move is not among them."""
    attempts: Sequence[Sequence[Any]]
    """Rows of ATTEMPT_COLUMNS."""


class Totals(NamedTuple):
    """One state of the database, for a report."""

    pupils: list[tuple[str, str, int]]
    """Id, name and whether they are on the class list."""
    sign_names: list[tuple[str, str, str]]
    """Each sign's id, lexicon and gloss, once for each way that it was named, the latest last."""
    tallies: Iterator[tuple[str, list[str], Array]]
    """A pupil's id, signs' ids, and for each of those: right, tries that count, overrides, and tries not seen."""
    hints: Iterator[tuple[str, str, int]]
    """For a hint on a missed try and a sign's id: how often it was given."""


@dataclass(frozen=True)
class Merged:
    attempts: int
    new_attempts: int


class ClassStore(Store):
    FILE_NAME = "classroom.sqlite"

    def class_list(self) -> list[Profile]:
        """Those who can pick their name at this kiosk."""
        return _by_name(self._profiles("listed"))

    def pupils(self) -> list[Profile]:
        """With those who were taken off the list, or are known only from other kiosks."""
        return _by_name(self.profiles())

    def enrol(self, names: Sequence[str]) -> int:
        """Put them on the class list, and say how many were not on it. A known name keeps its record."""
        listed = {name_key(pupil.name) for pupil in self.class_list()}
        known = {name_key(pupil.name): pupil.id for pupil in self.pupils()}
        new = {name_key(name): tidy_gloss(name) for name in names if name.strip() and name_key(name) not in listed}
        rows = [(known.get(key) or Profile(name).id, name) for key, name in new.items()]
        self._write(
            "INSERT INTO profiles (id, name, listed) VALUES (?, ?, 1) ON CONFLICT (id) DO UPDATE SET listed = 1", rows
        )
        return len(rows)

    def namesakes(self, name: str) -> list[Profile]:
        """One pupil's records: one from each kiosk that they practised at."""
        return [pupil for pupil in self.pupils() if name_key(pupil.name) == name_key(name)]

    def update(self, pupil: Profile) -> None:
        """Save a pupil's changes. Taking the name of someone from another kiosk joins the two in reports."""
        pupil = replace(pupil, name=tidy_gloss(pupil.name))
        listed = {other.id: name_key(other.name) for other in self.class_list()}
        before = next((other for other in self.pupils() if other.id == pupil.id), pupil)
        records = [other.id for other in self.namesakes(before.name)]
        if any(map(listed.get, records)) and name_key(pupil.name) in {listed[id_] for id_ in listed.keys() - records}:
            raise TutorError(f'"{pupil.name}" is on the class list already. Add an initial to tell them apart.')
        self._write(
            "UPDATE profiles SET name = ?1, renamings = renamings + 1 WHERE id = ?2 AND name != ?1",
            [(pupil.name, record) for record in records],
        )
        self.save_profile(pupil)

    def take_off_list(self, pupil: Profile) -> None:
        """Their results stay in the reports."""
        self._write("UPDATE profiles SET listed = 0 WHERE id = ?", [[pupil.id]])

    def erase(self, pupil: Profile) -> None:
        """With their results from every kiosk."""
        for record in self.namesakes(pupil.name):
            self.delete_profile(record)

    def results(self, rows: range = range(1 << 62)) -> Results:
        """Every pupil, and the attempts with those row numbers."""
        query = f"SELECT {', '.join(ATTEMPT_COLUMNS)} FROM attempts WHERE rowid >= ? AND rowid < ?"
        return self._database.read(
            lambda connection: Results(
                connection.execute("SELECT id, name, renamings FROM profiles ORDER BY id").fetchall(),
                connection.execute(query, (rows.start, rows.stop)).fetchall(),
            )
        )

    def batches(self) -> list[range]:
        """At least one range for `results`. A kiosk can go on saving between them."""
        starts = self._read(f"SELECT DISTINCT rowid / {_BATCH} * {_BATCH} FROM attempts ORDER BY 1") or [(0,)]
        return [range(start, start + _BATCH) for (start,) in starts]

    def merge(self, batches: Callable[[], Iterable[Results]]) -> Merged:
        """Add another kiosk's results, wholly or not at all. The later of two names wins. Raises Contradiction."""

        def merge(connection: sqlite3.Connection) -> Merged:
            connection.execute("PRAGMA cache_size = -131072")
            before, given = _attempt_count(connection), 0
            for pupils, attempts in batches():
                connection.executemany(
                    "INSERT INTO profiles (id, name, renamings) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE "
                    "SET name = excluded.name, renamings = excluded.renamings "
                    "WHERE NOT listed AND (excluded.renamings, excluded.name) > (renamings, name)",
                    pupils,
                )
                merge_attempts(connection, attempts)
                given += len(attempts)
            return Merged(given, _attempt_count(connection) - before)

        return self._database.write(merge)

    def summed(self, summarise: Callable[[Totals], T], since: date | None = None, until: date | None = None) -> T:
        """What `summarise` makes of the attempts on those days and between them."""
        tallies, hints, period = "SELECT * FROM tallies", "SELECT * FROM hints WHERE times", []
        if since or until:
            # Any time of the last day sorts before "U".
            within, period = "FROM attempts WHERE time BETWEEN ? AND ?", [f"{since or ''}", f"{until or date.max}U"]
            tallies = f"SELECT profile_id, sign_id, {TALLIES} {within} GROUP BY +profile_id, sign_id"
            hints = f"SELECT hint_text, sign_id, count(*) {within} AND {HINTED_MISS} GROUP BY 1, 2"

        def read(connection: sqlite3.Connection) -> T:
            names = "SELECT sign_id, lexicon_name, gloss FROM sign_names WHERE times ORDER BY latest, 2, 3"
            by_pupil = connection.execute(_BY_PUPIL.format(tallies), period)
            totals = Totals(
                connection.execute("SELECT id, name, listed FROM profiles ORDER BY listed, name, id").fetchall(),
                connection.execute(names).fetchall(),
                ((id_, json.loads(signs), _numbers(counts)) for id_, signs, counts in by_pupil),
                connection.execute(hints, period),
            )
            try:
                return summarise(totals)
            except (KeyError, TypeError, ValueError) as error:  # A total that is no number, or is for nobody.
                raise Damage from error

        return self._database.read(read)


def _numbers(counts: str) -> Array:
    return np.fromstring(counts, np.int64, sep=",").reshape(-1, 4)


def _by_name(pupils: list[Profile]) -> list[Profile]:
    return sorted(pupils, key=lambda pupil: (fold(pupil.name), pupil.name, pupil.id))


def _attempt_count(connection: sqlite3.Connection) -> int:
    return connection.execute("SELECT count(*) FROM attempts").fetchone()[0]
