"""Pupils and their attempts. They have a database of their own, which the learner's window never opens."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from tutor.classroom.class_list import name_key
from tutor.classroom.roster import ADDED, Join, Pupil, Record, Roster, digest_of_id
from tutor.errors import TutorError
from tutor.learning.kept_forms import FormFolder, KeptForm
from tutor.learning.records import Attempt, Profile
from tutor.learning.recovery import Damage
from tutor.learning.rows import ATTEMPT_COLUMNS, insertion, parse_time
from tutor.learning.schema import HINTED_MISS, TALLIES
from tutor.learning.store import Store, delete_profiles, merge_attempts
from tutor.model.landmarks import Array
from tutor.model.lexicon import new_id, tidy_gloss
from tutor.text import mark, tr

T = TypeVar("T")

BATCH = 5000
"""Rows handled at once, so that neither the database nor the interpreter is held for long."""
# A row for each pupil is several times quicker to fetch than one for each pupil and sign.
_BY_PUPIL = """WITH cells (pupil, sign, a, b, c, d, e, f) AS ({})
    SELECT pupil, json_group_array(sign), group_concat(printf('%d,%d,%d,%d,%d,%d', a, b, c, d, e, f))
    FROM cells GROUP BY 1"""
_COLUMNS = tuple(Record.__dataclass_fields__)
_SAVE_RECORD = f"""{insertion("profiles", _COLUMNS)}
    ON CONFLICT (id) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in _COLUMNS[1:])}"""
_SIGN_NAMES = "SELECT sign_id, lexicon_name, gloss FROM sign_names WHERE times ORDER BY latest, 2, 3"
_LAST_TIMES = "SELECT id, (SELECT max(time) FROM attempts WHERE profile_id = profiles.id) FROM profiles"
_values = attrgetter(*_COLUMNS)


class Results(NamedTuple):
    pupils: Sequence[Sequence[Any]]
    """Rows of (id, name, renamings, list_name, joined_to). What a pupil can move is not among them."""
    attempts: Sequence[Sequence[Any]]
    """Rows of ATTEMPT_COLUMNS."""
    queries: Sequence[KeptForm] = ()


class Totals(NamedTuple):
    """One state of the database, for a report."""

    pupils: list[Pupil]
    sign_names: list[tuple[str, str, str]]
    """Each sign's id, lexicon and gloss, once for each way that it was named, the latest last."""
    tallies: Iterator[tuple[str, list[str], Array]]
    """A record's id, signs' ids, and for each of those a `Score`'s fields."""
    hints: Iterator[tuple[str, str, int]]
    """A hint as it is stored, a sign's id, and how often that hint followed a miss of that sign."""
    last_days: dict[str, date]
    """Of each record's latest attempt, in any period."""


@dataclass(frozen=True)
class Merged:
    attempts: int
    new_attempts: int
    joined: list[Join]
    added: list[str]
    """The names of pupils who were not known here."""
    deleted: int
    """How many pupils were left out, because they have been deleted here."""


class ClassStore(Store):
    """A class's records. A `Profile` here is a whole pupil, with the id of the record that this kiosk adds to."""

    FILE_NAME = "classroom.sqlite"

    @property
    def accepted(self) -> FormFolder:
        """The forms that the teacher has accepted from everyone, on this computer."""
        return FormFolder(self.path.with_name("classroom-accepted"))

    def computer_id(self) -> str:
        if not self.setting("computer"):
            self._write("INSERT OR IGNORE INTO settings VALUES ('computer', ?)", [[new_id()[:12]]])
        return self.setting("computer")

    def attempts_with(self, ids: Sequence[str]) -> list[Attempt]:
        return self.attempts_where("id IN (SELECT value FROM json_each(?)) ORDER BY time", json.dumps(ids))

    def roster(self) -> Roster:
        return self._database.read(_read_roster)

    def class_list(self) -> list[Profile]:
        """The pupils who can pick their name at this kiosk."""
        return [pupil.profile for pupil in self.roster().pupils() if pupil.listed]

    def tries(self, record: Record) -> int:
        return self.select("SELECT coalesce(sum(tries + copies), 0) FROM tallies WHERE profile_id = ?", record.id)[0][0]

    def enrol(self, names: Sequence[str]) -> int:
        """Import a class list, and say how many were not on this one. A known pupil keeps their record."""
        return self._change(lambda roster: roster.import_list(names))

    def add(self, name: str) -> bool:
        """Add one pupil, who may have the name that another was renamed from. False if on the list already."""

        def add(roster: Roster) -> bool:
            known = roster.pupil_called(name)
            return not (known and known.listed) and bool(roster.enrol(tidy_gloss(name), known))

        return self._change(add)

    def undo_import(self) -> tuple[int, int]:
        """Undo the last import. Says how many pupils left the list, and how many of them stay in reports."""

        def undo(connection: sqlite3.Connection) -> tuple[int, int]:
            undone = connection.execute("UPDATE profiles SET listed = 0 WHERE last_import != ''").rowcount
            removed = connection.execute(
                "DELETE FROM profiles WHERE last_import = ? AND id NOT IN (SELECT profile_id FROM tallies) "
                "AND id NOT IN (SELECT joined_to FROM profiles WHERE joined_to != id)",
                [ADDED],
            ).rowcount
            connection.execute("UPDATE profiles SET last_import = ''")
            return undone, undone - removed

        self.save_waiting()
        return self._database.write(undo)

    def update(self, pupil: Profile) -> None:
        """Save a pupil's changes. Another pupil's name is refused: only `join` makes two into one."""

        def update(roster: Roster) -> None:
            own, name = _pupil(roster, pupil), tidy_gloss(pupil.name)
            if name != tidy_gloss(own.name):
                if (other := roster.pupil_called(name)) and name_key(name) != name_key(own.name):
                    if other.listed:
                        taken = mark('"{name}" is on the class list already. Add an initial to tell them apart.')
                    else:
                        taken = mark('"{name}" is in the reports already. Add an initial to tell them apart.')
                    raise TutorError(tr(taken, name=name))
                own.records[0].name = name
                own.records[0].renamings += 1
            local = own.local
            local.left_handed, local.two_hands = pupil.left_handed, pupil.two_hands
            local.fingers, local.head = pupil.fingers, pupil.head

        self._change(update)

    def join(self, pupil: Profile, other: Profile) -> None:
        """Count a pupil's results as the other's, under the other's name, until they are separated."""

        def join(roster: Roster) -> None:
            _pupil(roster, pupil).records[0].joined_to = _pupil(roster, other).records[0].id

        self._change(join)

    def separate(self, record: Record) -> None:
        """Make a record a pupil again, under its own name and with the records that were joined to it."""

        def separate(roster: Roster) -> None:
            if record.id in roster.records:
                roster.records[record.id].joined_to = record.id

        self._change(separate)

    def set_listed(self, pupil: Profile, listed: bool) -> None:
        """Put a pupil on the class list or take them off it. Their results stay in the reports."""

        def set_listed(roster: Roster) -> None:
            own = _pupil(roster, pupil)
            for record in [own.local] if listed else own.records:
                record.listed = listed

        self._change(set_listed)

    def erase(self, pupil: Profile) -> None:
        """Delete a pupil and their results from every kiosk, which no merge brings back."""
        ids = [record.id for record in _pupil(self.roster(), pupil).records]

        def erase(connection: sqlite3.Connection) -> None:
            delete_profiles(connection, ids)
            connection.executemany("INSERT OR IGNORE INTO deleted VALUES (?)", [[digest_of_id(id_)] for id_ in ids])

        for id_ in ids:
            self.queries.forget_pupil(id_)
            self.accepted.forget_pupil(id_)
        self._database.erase(erase)
        self._forget_unsaved(ids)

    def note_deleted(self, digests: Iterable[str]) -> None:
        """Have merges leave out the records that another computer has deleted."""
        self._write("INSERT OR IGNORE INTO deleted VALUES (?)", [[digest] for digest in digests])

    def follow_list(self, theirs: Sequence[Pupil]) -> None:
        """Take up a class file's pupils, but for any who were deleted here."""
        gone = {digest for (digest,) in self.select("SELECT digest FROM deleted")}
        kept = [pupil for pupil in theirs if all(digest_of_id(record.id) not in gone for record in pupil.records)]
        self._change(lambda roster: roster.follow(kept))

    def sign_names(self) -> list[tuple[str, str, str]]:
        """The names that signs have had, as in `Totals`."""
        return self.select(_SIGN_NAMES)

    def results(self, rows: range = range(1 << 62)) -> Results:
        """Every record, and the attempts with those row numbers."""
        query = f"SELECT {', '.join(ATTEMPT_COLUMNS)} FROM attempts WHERE rowid >= ? AND rowid < ?"
        return self._database.read(
            lambda connection: Results(
                sorted(_values(record)[:5] for record in _read_roster(connection).records.values()),
                connection.execute(query, (rows.start, rows.stop)).fetchall(),
            )
        )

    def results_where(self, condition: str, *values: Any, queries: Sequence[KeptForm] = ()) -> Iterator[Results]:
        """These attempts in batches, each with only the pupils who made them."""
        rows = self.select(f"SELECT {', '.join(ATTEMPT_COLUMNS)} FROM attempts WHERE {condition}", *values)
        pupils = self.roster().pupils()
        for start in range(0, len(rows) or 1, BATCH):
            makers = {row[0] for row in rows[start : start + BATCH]}
            named = (pupil for pupil in pupils if any(record.id in makers for record in pupil.records))
            records = [_values(record)[:5] for pupil in named for record in pupil.records]
            yield Results(records, rows[start : start + BATCH], queries)

    def batches(self) -> list[range]:
        """At least one range for `results`. A kiosk can go on saving between them."""
        starts = self.select(f"SELECT DISTINCT rowid / {BATCH} * {BATCH} FROM attempts ORDER BY 1") or [(0,)]
        return [range(start, start + BATCH) for (start,) in starts]

    def merge(self, batches: Callable[[], Iterable[Results]], source: str = "?", shared: bool = False) -> Merged:
        """Add the results in the file named `source`, wholly or not at all. Raises Contradiction."""

        def merge(connection: sqlite3.Connection) -> Merged:
            connection.execute("PRAGMA cache_size = -131072")
            connection.execute("PRAGMA defer_foreign_keys = ON")  # Records are added last, once all are known.
            deleted = {digest for (digest,) in connection.execute("SELECT digest FROM deleted")}
            known = {id_ for (id_,) in connection.execute("SELECT id FROM profiles")}
            before, given = _last_row(connection), 0
            theirs: dict[str, Record] = {}
            left_out: set[str] = set()
            last: object = None
            for records, attempts, _ in batches():
                for pupil in Roster(Record(*row) for row in records).pupils() if records != last else ():
                    gone = any(digest_of_id(record.id) in deleted for record in pupil.records)
                    theirs |= {record.id: record for record in pupil.records if record.id in known or not gone}
                    if gone:
                        left_out.add(pupil.records[0].id)
                last = records
                merge_attempts(connection, [row for row in attempts if row[0] in theirs], shared)
                given += len(attempts)
            arrivals = _changed(connection, lambda roster: roster.receive(Roster(theirs.values()).pupils(), source))
            return Merged(given, _last_row(connection) - before, arrivals.joined, arrivals.added, len(left_out))

        return self._database.write(merge)

    def summed(
        self,
        summarise: Callable[[Totals], T],
        since: date | None = None,
        until: date | None = None,
        records: Sequence[str] | None = None,
    ) -> T:
        """What `summarise` makes of the attempts on those days and between them, by those records or by all."""
        tallies, hints, period = "SELECT * FROM tallies", "SELECT * FROM hints WHERE times", []
        if since or until or records is not None:
            within, period = "FROM attempts WHERE time BETWEEN ? AND ?", period_bounds(since, until)
            if records is not None:
                within += " AND profile_id IN (SELECT value FROM json_each(?))"
                period.append(json.dumps(records))
            tallies = f"SELECT profile_id, sign_id, {TALLIES} {within} GROUP BY +profile_id, sign_id"
            hints = f"SELECT hint, sign_id, count(*) {within} AND {HINTED_MISS} GROUP BY 1, 2"

        def read(connection: sqlite3.Connection) -> T:
            by_pupil = connection.execute(_BY_PUPIL.format(tallies), period)
            totals = Totals(
                _read_roster(connection).pupils(),
                connection.execute(_SIGN_NAMES).fetchall(),
                ((id_, json.loads(signs), _numbers(counts)) for id_, signs, counts in by_pupil),
                connection.execute(hints, period),
                {id_: parse_time(time).date() for id_, time in connection.execute(_LAST_TIMES) if time},
            )
            try:
                return summarise(totals)
            except (KeyError, TypeError, ValueError) as error:  # A total that is no number, or is for nobody.
                raise Damage from error

        return self._database.read(read)

    def _records_of(self, profile: Profile) -> list[str]:
        """A pupil's reviews and assignments follow what they did on any computer."""
        pupil = self.roster().pupil_with(profile.id)
        return [record.id for record in pupil.records] if pupil else [profile.id]

    def _change(self, change: Callable[[Roster], T]) -> T:
        return self._database.write(lambda connection: _changed(connection, change))


def _rows(connection: sqlite3.Connection) -> list[Any]:
    return connection.execute(f"SELECT {', '.join(_COLUMNS)} FROM profiles ORDER BY rowid").fetchall()


def _read_roster(connection: sqlite3.Connection) -> Roster:
    try:
        return Roster(Record(*row) for row in _rows(connection))
    except TypeError as error:  # A name that is no text.
        raise Damage from error


def _changed(connection: sqlite3.Connection, change: Callable[[Roster], T]) -> T:
    before, roster = set(_rows(connection)), _read_roster(connection)
    result = change(roster)
    connection.executemany(_SAVE_RECORD, [row for row in map(_values, roster.records.values()) if row not in before])
    return result


def _pupil(roster: Roster, profile: Profile) -> Pupil:
    if pupil := roster.pupil_with(profile.id):
        return pupil
    raise TutorError(tr('"{name}" has been deleted, perhaps in another window.', name=profile.name))


def _numbers(counts: str) -> Array:
    return np.fromstring(counts, np.int64, sep=",").reshape(-1, 6)


def _last_row(connection: sqlite3.Connection) -> int:
    """New rows are numbered on from it, so it counts them without reading the table."""
    return connection.execute("SELECT coalesce(max(rowid), 0) FROM attempts").fetchone()[0]


def period_bounds(since: date | None, until: date | None) -> list[str]:
    """For `time BETWEEN`. Any time of the last day sorts before "U"."""
    return [f"{since or ''}", f"{until or date.max}U"]
