"""Synthetic Anki decks, laid out as Anki 26.9 exports them."""

import json
import sqlite3
import zipfile
from contextlib import closing

import zstandard


def write_deck(path, notes, media, new=True, fields=("Front", "Back")):
    """`notes` are (deck, *fields), and `media` has each file's bytes by its name."""
    decks = {name: id_ for id_, name in enumerate(dict.fromkeys(note[0] for note in notes), 1)}
    with closing(sqlite3.connect(":memory:")) as collection:
        collection.create_collation("unicase", lambda a, b: (a > b) - (a < b))
        collection.executescript(
            "CREATE TABLE col (decks, models); CREATE TABLE notes (id, mid, flds);"
            "CREATE TABLE cards (nid, did, odid, ord)"
        )
        for id_, (deck, *html) in enumerate(notes):
            collection.execute("INSERT INTO notes VALUES (?, 7, ?)", (id_, "\x1f".join(html)))
            collection.execute("INSERT INTO cards VALUES (?, ?, 0, 0)", (id_, decks[deck]))
        if new:
            collection.executescript(
                "CREATE TABLE decks (id, name COLLATE unicase); CREATE TABLE fields (ntid, ord, name)"
            )
            rows = [(id_, name.replace("::", "\x1f")) for name, id_ in decks.items()]
            collection.executemany("INSERT INTO decks VALUES (?, ?)", rows)
            collection.executemany("INSERT INTO fields VALUES (7, ?, ?)", enumerate(fields))
        else:
            listed = {id_: {"name": name} for name, id_ in decks.items()}, {7: {"flds": [{"name": f} for f in fields]}}
            collection.execute("INSERT INTO col VALUES (?, ?)", list(map(json.dumps, listed)))
        collection.commit()
        parts = {"collection.anki21b" if new else "collection.anki2": collection.serialize()}
    listing = b"".join(_field(_field(name.encode())) for name in media)
    parts["media"] = listing if new else json.dumps(dict(enumerate(media))).encode()
    parts |= {str(number): data for number, data in enumerate(media.values())}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, zstandard.compress(data) if new else data)
    return path


def _field(data):
    """Protobuf's field 1, of under 128 bytes."""
    return bytes([10, len(data)]) + data
