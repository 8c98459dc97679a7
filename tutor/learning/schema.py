"""The progress database's tables, and the way from each version of them to the next."""

import sqlite3
from contextlib import closing

from tutor.learning.old_sentences import coded, coded_notice

NOTICE = "restored"
"""The setting that holds what the user has yet to be told, as a stored `Message` on each line."""


# These agree with `Attempt`'s properties. Triggers keep them in the file, so a change to one needs a migration.
_EARNED = "({row}ruling = 'right' OR {row}verdict = 'correct' AND {row}ruling != 'wrong')"
_JUDGED = "({row}verdict != 'not-seen' OR {row}ruling IN ('right', 'wrong'))"
_CLAIM = "({row}ruling = 'asked' OR {row}overridden AND {row}ruling = '')"
_MISSED = f"{{row}}hint != '' AND {{row}}verdict != 'not-seen' AND NOT {_EARNED}"
_TOTALS = {
    "correct": f"({{row}}task = 'recall' AND {_EARNED})",
    "tries": f"({{row}}task = 'recall' AND {_JUDGED})",
    "claims": _CLAIM,
    "unseen": f"(NOT {_JUDGED})",
    "copied": f"({{row}}task != 'recall' AND {_EARNED})",
    "copies": f"({{row}}task != 'recall' AND {_JUDGED})",
}
TALLIES = ", ".join(f"sum({total})" for total in _TOTALS.values()).format(row="")
"""The totals of a group of attempts, in the order of a `Score`'s fields."""
HINTED_MISS = _MISSED.format(row="")
CLAIMED = "(overridden OR ruling != '')"
"""Attempts that are or were claims. They have an index, which a query uses if it has these very words."""
CLAIM = f"{CLAIMED} AND {_CLAIM.format(row='')}"
_IS_LATER = "(excluded.rulings, excluded.ruling) > (rulings, ruling)"
LATEST_RULING = f"ruling = iif({_IS_LATER}, excluded.ruling, ruling), rulings = max(rulings, excluded.rulings)"
"""For an attempt that is inserted again."""

# Reports read running totals, so that their time does not grow with the years of attempts behind them.
_COUNT_NEW = f"""
    INSERT INTO tallies VALUES (new.profile_id, new.sign_id, {", ".join(_TOTALS.values())})
        ON CONFLICT (profile_id, sign_id)
        DO UPDATE SET {", ".join(f"{name} = {name} + excluded.{name}" for name in _TOTALS)};
    INSERT INTO hints SELECT new.hint, new.sign_id, 1 WHERE {_MISSED}
        ON CONFLICT (hint, sign_id) DO UPDATE SET times = times + 1;
    INSERT INTO sign_names VALUES (new.sign_id, new.lexicon_name, new.gloss, 1, julianday(new.time))
        ON CONFLICT (sign_id, lexicon_name, gloss)
        DO UPDATE SET times = times + 1, latest = max(latest, excluded.latest);
""".format(row="new.")
_UNCOUNT_OLD = f"""
    UPDATE tallies SET {", ".join(f"{name} = {name} - {total}" for name, total in _TOTALS.items())}
        WHERE (profile_id, sign_id) = (old.profile_id, old.sign_id);
    DELETE FROM tallies WHERE (profile_id, sign_id) = (old.profile_id, old.sign_id) AND tries + copies + unseen = 0;
    UPDATE hints SET times = times - 1 WHERE (hint, sign_id) = (old.hint, old.sign_id) AND {_MISSED};
    UPDATE sign_names SET times = times - 1
        WHERE (sign_id, lexicon_name, gloss) = (old.sign_id, old.lexicon_name, old.gloss);
""".format(row="old.")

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
        "ALTER TABLE attempts ADD COLUMN ruling TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE attempts ADD COLUMN rulings INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE attempts ADD COLUMN assignment TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE attempts ADD COLUMN at_home INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE attempts ADD COLUMN shared INTEGER NOT NULL DEFAULT 0",
        "DROP INDEX attempts_by_profile",
        "CREATE INDEX attempts_by_profile ON attempts (profile_id, time)",
        f"CREATE INDEX claims_by_time ON attempts (time) WHERE {CLAIMED}",
        "DROP TABLE tallies",
        f"""CREATE TABLE tallies (profile_id TEXT, sign_id TEXT, {" INTEGER, ".join(_TOTALS)} INTEGER,
            PRIMARY KEY (profile_id, sign_id)) WITHOUT ROWID""",
        f"INSERT INTO tallies SELECT profile_id, sign_id, {TALLIES} FROM attempts GROUP BY +profile_id, sign_id",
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
