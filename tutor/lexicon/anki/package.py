"""An `.apkg` file: a zip of a SQLite collection and numbered media files, plain or compressed with zstd."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import zstandard
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from tutor.errors import FileError, writing
from tutor.lexicon.archive import Archive, DamagedPartError
from tutor.text import tr

MOST_NOTES, LARGEST_COLLECTION = 100_000, 512 << 20
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
"""The newest first. Beside a newer one, the oldest holds only a note that asks for an update."""
_LARGEST_LISTING, _SPARE_ROOM, _LONGEST_VALUE = 64 << 20, 200 << 20, 16 << 20
_MOST_STEPS, _STEPS_AT_ONCE = 200_000_000, 100_000
"""Of SQLite's. A view in place of a table could run for ever."""
_NAME_FIELD = 1


class Note(NamedTuple):
    kind: int
    """Its note type's id."""
    deck: tuple[str, ...]
    """With the decks above it, from the top."""
    fields: list[tuple[str, str]]
    """Each one's name and HTML."""


class Package:
    """Raises FileError."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self._path, self._scratch = path, scratch
        self._archive = Archive(path, tr("deck"))
        self._room = self._archive.most_unpacked
        self._collection = next((name for name in _COLLECTIONS if name in self._archive.names), "")
        if not self._collection:
            raise FileError(path, tr("is not an Anki deck. In Anki, export it as a deck package, with its media"))
        with writing(scratch):
            scratch.mkdir(parents=True)

    def notes(self) -> list[Note]:
        """In the order in which they were added."""
        self.unpack(self._collection, copy := self._scratch / ".collection", LARGEST_COLLECTION)
        try:
            with closing(sqlite3.connect(f"{copy.absolute().as_uri()}?immutable=1", uri=True)) as collection:
                notes = _notes_in(collection)
        except (sqlite3.Error, AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
            raise self._damaged(self._collection) from error
        finally:
            copy.unlink()
        if len(notes) > MOST_NOTES:
            raise FileError(self._path, tr("holds more than {most:,} notes", most=MOST_NOTES))
        return notes

    def media(self) -> dict[str, str]:
        """The zip's name for each media file, by the name that notes give it."""
        if "media" not in self._archive.names:
            return {}
        listing = b"".join(self._chunks("media", _LARGEST_LISTING))
        try:
            if not self._is_compressed:
                return {str(name): part for part, name in json.loads(listing).items()}
            entries = (_protobuf(entry.data) for entry in _protobuf(listing))
            return {
                next(own.data for own in entry if own.field_number == _NAME_FIELD).decode(): str(part)
                for part, entry in enumerate(entries)
            }
        except (DecodeError, AttributeError, StopIteration, TypeError, ValueError, RecursionError) as error:
            raise self._damaged("media") from error

    def unpack(self, part: str, target: Path, limit: int) -> None:
        with writing(self._path, "could not be unpacked ({cause})"), target.open("wb") as file:
            for chunk in self._chunks(part, limit):
                if shutil.disk_usage(self._scratch).free < _SPARE_ROOM:
                    raise FileError(self._path, tr("cannot be unpacked, because the disk is too full"))
                file.write(chunk)

    @property
    def _is_compressed(self) -> bool:
        return self._collection == _COLLECTIONS[0]

    def _chunks(self, part: str, limit: int) -> Iterator[bytes]:
        """A zip's directory says nothing of what zstd makes of a part, so the limits are kept as it comes."""
        size, most = 0, self._archive.most_unpacked >> 20
        for chunk in self._inflated(part, limit) if self._is_compressed else self._archive.chunks(part, limit):
            size, self._room = size + len(chunk), self._room - len(chunk)
            if size > limit or self._room < 0:
                cause = tr("is too large (it unpacks to over {most:,} MB)", most=min(most, limit >> 20))
                raise FileError(self._path, cause)
            yield chunk

    def _inflated(self, part: str, limit: int) -> Iterator[bytes]:
        try:
            with self._archive.opened(part, limit) as packed:
                yield from zstandard.ZstdDecompressor().read_to_iter(packed)
        except zstandard.ZstdError as error:
            raise self._damaged(part) from error

    def _damaged(self, part: str) -> FileError:
        return DamagedPartError(self._path, tr("is damaged ({name} cannot be read)", name=part))


def _protobuf(data: bytes) -> UnknownFieldSet:
    return UnknownFieldSet(Empty.FromString(data))


def _notes_in(collection: sqlite3.Connection) -> list[Note]:
    steps = count(0, _STEPS_AT_ONCE)
    collection.set_progress_handler(lambda: next(steps) > _MOST_STEPS, _STEPS_AT_ONCE)
    collection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
    collection.create_collation("unicase", lambda a, b: (a.casefold() > b.casefold()) - (a.casefold() < b.casefold()))
    tables = {name for (name,) in collection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if not {"notes", "cards", "col"} <= tables:
        raise LookupError
    names: dict[int, list[str]] = {}
    if {"decks", "fields"} <= tables:
        decks = {id_: name.split("\x1f") for id_, name in collection.execute("SELECT id, name FROM decks")}
        for kind, name in collection.execute("SELECT ntid, name FROM fields ORDER BY ntid, ord"):
            names.setdefault(kind, []).append(str(name))
    else:
        listed, kinds = map(json.loads, collection.execute("SELECT decks, models FROM col").fetchone())
        decks = {int(id_): deck["name"].split("::") for id_, deck in listed.items()}
        with suppress(LookupError):
            names = {int(id_): [str(own["name"]) for own in kind["flds"]] for id_, kind in kinds.items()}
    # A card that is in a filtered deck keeps its own in `odid`.
    homes = dict(collection.execute("SELECT nid, coalesce(nullif(odid, 0), did) FROM cards ORDER BY ord DESC"))
    notes = []
    for id_, kind, html in collection.execute("SELECT id, mid, flds FROM notes ORDER BY id LIMIT ?", [MOST_NOTES + 1]):
        own = iter(names.get(kind, ()))
        fields = [(next(own, ""), text) for text in html.split("\x1f")]
        notes.append(Note(kind, tuple(decks.get(homes.get(id_), ())), fields))
    return notes
