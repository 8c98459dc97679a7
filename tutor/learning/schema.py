"""The progress database's tables, and the way from each version of them to the next."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from itertools import product

from tutor.learning.old_sentences import coded, coded_notice
from tutor.learning.records import Attempt, Task
from tutor.model.feedback import Verdict

NOTICE = "restored"
"""The setting that holds what the user has yet to be told, as a stored `Message` on each line."""


def _in_sql(holds: Callable[[Attempt], bool]) -> str:
    """A condition on {row} that agrees with a property of `Attempt`, for every verdict with and without an override.

    Triggers keep it in the file, so a change to such a property needs a migration.
    """
    cases = [
        f"{{row}}.verdict = '{verdict}' AND {{row}}.overridden = {overridden:d}"
        for verdict, overridden in product(Verdict, (False, True))
        if holds(Attempt("", datetime.min, "", "", "", "", Task.COPY, verdict, overridden))
    ]
    return f"({' OR '.join(cases)})"


_RIGHT = _in_sql(lambda attempt: attempt.right)
_COUNTS = _in_sql(lambda attempt: attempt.counts)
_MISSED = f"{{row}}.hint != '' AND {_in_sql(lambda attempt: attempt.missed)}"
TALLIES = f"sum({_RIGHT}), sum({_COUNTS}), sum(overridden), sum(NOT {_COUNTS})".format(row="attempts")
"""The totals of a group of attempts: right, tries that count, overrides, and tries that were not seen."""
HINTED_MISS = _MISSED.format(row="attempts")

# Reports read running totals, so that their time does not grow with the years of attempts behind them.
_COUNT_NEW = f"""
    INSERT INTO tallies VALUES (new.profile_id, new.sign_id, {_RIGHT}, {_COUNTS}, new.overridden, NOT {_COUNTS})
        ON CONFLICT (profile_id, sign_id) DO UPDATE SET correct = correct + excluded.correct,
            tries = tries + excluded.tries, overridden = overridden + excluded.overridden,
            unseen = unseen + excluded.unseen;
    INSERT INTO hints SELECT new.hint, new.sign_id, 1 WHERE {_MISSED}
        ON CONFLICT (hint, sign_id) DO UPDATE SET times = times + 1;
    INSERT INTO sign_names VALUES (new.sign_id, new.lexicon_name, new.gloss, 1, julianday(new.time))
        ON CONFLICT (sign_id, lexicon_name, gloss)
        DO UPDATE SET times = times + 1, latest = max(latest, excluded.latest);
""".format(row="new")
_UNCOUNT_OLD = f"""
    UPDATE tallies SET correct = correct - {_RIGHT}, tries = tries - {_COUNTS},
        overridden = overridden - old.overridden, unseen = unseen - (NOT {_COUNTS})
        WHERE (profile_id, sign_id) = (old.profile_id, old.sign_id);
    DELETE FROM tallies WHERE (profile_id, sign_id) = (old.profile_id, old.sign_id) AND tries + unseen = 0;
    UPDATE hints SET times = times - 1 WHERE (hint, sign_id) = (old.hint, old.sign_id) AND {_MISSED};
    UPDATE sign_names SET times = times - 1
        WHERE (sign_id, lexicon_name, gloss) = (old.sign_id, old.lexicon_name, old.gloss);
""".format(row="old")

_MIGRATIONS = {
    # Release f5c83f6's tables, without the triggers and the totals of hints that the next version replaces.
    2: [
        """CREATE TABLE profiles (
            id TEXT PRIMARY KEY, name TEXT NOT NULL,
            left_handed INTEGER NOT NULL DEFAULT 0, two_hands INTEGER NOT NULL DEFAULT 1,
            fingers INTEGER NOT NULL DEFAULT 1,
            listed INTEGER NOT NULL DEFAULT 0, renamings INTEGER NOT NULL DEFAULT 0, \
head INTEGER NOT NULL DEFAULT 1)""",
        """CREATE TABLE attempts (
            id TEXT PRIMARY KEY, profile_id TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
            time TEXT NOT NULL, lexicon_id TEXT NOT NULL, lexicon_name TEXT NOT NULL,
            sign_id TEXT NOT NULL, gloss TEXT NOT NULL, task TEXT NOT NULL, verdict TEXT NOT NULL,
            overridden INTEGER NOT NULL, instead_id TEXT NOT NULL, instead_gloss TEXT NOT NULL,
            hint_parameter TEXT NOT NULL, hint_text TEXT NOT NULL)""",
        "CREATE INDEX attempts_by_profile ON attempts (profile_id)",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE INDEX attempts_by_time ON attempts (time)",
        """CREATE TABLE tallies (
            profile_id TEXT, sign_id TEXT, correct INTEGER, tries INTEGER, overridden INTEGER, unseen INTEGER,
            PRIMARY KEY (profile_id, sign_id)) WITHOUT ROWID""",
        """CREATE TABLE sign_names (
            sign_id TEXT, lexicon_name TEXT, gloss TEXT, times INTEGER, latest REAL,
            PRIMARY KEY (sign_id, lexicon_name, gloss)) WITHOUT ROWID""",
    ],
    3: [
        *(f"DROP TRIGGER IF EXISTS attempt_{event}" for event in ("added", "deleted", "changed")),
        "DROP TABLE IF EXISTS hints",
        "ALTER TABLE attempts RENAME COLUMN hint_text TO hint",
        "UPDATE attempts SET hint = coded(hint) WHERE hint != '' AND typeof(hint) = 'text'",
        f"UPDATE settings SET value = coded_notice(value) WHERE key = '{NOTICE}'",
        "CREATE TABLE hints (hint TEXT, sign_id TEXT, times INTEGER, PRIMARY KEY (hint, sign_id)) WITHOUT ROWID",
        f"INSERT INTO hints SELECT hint, sign_id, count(*) FROM attempts WHERE {HINTED_MISS} GROUP BY 1, 2",
        f"CREATE TRIGGER attempt_added AFTER INSERT ON attempts BEGIN {_COUNT_NEW} END",
        f"CREATE TRIGGER attempt_deleted AFTER DELETE ON attempts BEGIN {_UNCOUNT_OLD} END",
        f"CREATE TRIGGER attempt_changed AFTER UPDATE ON attempts BEGIN {_UNCOUNT_OLD} {_COUNT_NEW} END",
        "ALTER TABLE profiles ADD COLUMN list_name TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE profiles ADD COLUMN joined_to TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE profiles ADD COLUMN source TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE profiles ADD COLUMN last_import TEXT NOT NULL DEFAULT ''",
        "CREATE TABLE deleted (digest TEXT PRIMARY KEY)",
        """CREATE TABLE bookmarks (
            profile_id TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE, key TEXT NOT NULL, value TEXT NOT NULL,
            PRIMARY KEY (profile_id, key))""",
        """CREATE TABLE belongings (
            profile_id TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
            kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (profile_id, kind, key))""",
    ],
}
"""The statements that lead to each version. Add to the end, and never edit one that has shipped, even its spaces."""
SCHEMA_VERSION = max(_MIGRATIONS)


def version_of(connection: sqlite3.Connection) -> int:
    return connection.execute("PRAGMA user_version").fetchone()[0]


def upgrade(connection: sqlite3.Connection, to: int = SCHEMA_VERSION) -> None:
    """Bring the tables up to a version, within the caller's transaction."""
    for function in (coded, coded_notice):
        connection.create_function(function.__name__, 1, function)
    for version, statements in _MIGRATIONS.items():
        if version_of(connection) < version <= to:
            for statement in (*statements, f"PRAGMA user_version = {version}"):
                connection.execute(statement)


def has_its_tables(connection: sqlite3.Connection) -> bool:
    """Whether all that its version should have is there, word for word."""
    with closing(sqlite3.connect(":memory:")) as model:
        upgrade(model, max(min(_MIGRATIONS), version_of(connection)))
        listing = "SELECT sql FROM sqlite_master"
        return set(model.execute(listing)) <= set(connection.execute(listing))
