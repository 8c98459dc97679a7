"""The `.signs` file: a zip of a JSON manifest and blobs named by their digest. See docs/lexicon-format.md.

Teachers pass these around, so nothing in one is executed or unpickled, and no name in one becomes a path.
"""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tutor.errors import FileError
from tutor.files import STARTER_LEXICON, replacing
from tutor.lexicon.archive import LARGEST_TOTAL, MOST_PARTS, Archive, DamagedPartError
from tutor.lexicon.damage import FROM_THE_EDITOR, called, part_name
from tutor.lexicon.manifest import from_manifest, parts_of, to_manifest
from tutor.model.lexicon import Blob, Lexicon
from tutor.progress import Progress, counted, no_progress
from tutor.text import mark, tr

SUFFIX = ".signs"
LARGEST_MANIFEST = 32 << 20
LARGEST_PART = 1 << 30
_MANIFEST = "manifest.json"
_TOO_LARGE = mark("was not saved (it would be too large to open). Split it into several lexicons")


def read_lexicon(path: Path | str | None = None) -> Lexicon:
    """A `.signs` file or the starter lexicon, as learners see it."""
    return read_whole_lexicon(path).as_taught()


def read_whole_lexicon(path: Path | str | None = None) -> Lexicon:
    """A lexicon with its hidden and unnamed signs. Large parts are read from the file when they are asked for."""
    path = Path(path or STARTER_LEXICON)

    @contextmanager
    def naming(name: str, digest: str) -> Iterator[None]:
        """Messages give the word that a part belongs to, in place of its digest."""
        try:
            with called(lexicon.name):
                yield
        except FileError as error:
            error.cause = error.cause.replace(name, part_name(lexicon, digest))
            raise

    def read(name: str, digest: str) -> bytes:
        with naming(name, digest):
            data = archive.read(name, LARGEST_PART)
            if Blob.of(data).digest != digest:
                raise DamagedPartError(path, tr("is damaged ({name} was altered)", name=name))
            return data

    with called(tr(FROM_THE_EDITOR)):
        archive = Archive(path, tr("lexicon"))
        manifest = archive.read(_MANIFEST, LARGEST_MANIFEST)
        lexicon = from_manifest(manifest, path, lambda name, digest: Blob(digest, partial(read, name, digest)))
    for name, blob in parts_of(lexicon).items():
        with naming(name, blob.digest):
            archive.check(name, LARGEST_PART)
    if not lexicon.as_taught().signs:
        raise FileError(path, tr("has a damaged list of signs (there is none to teach)"))
    return lexicon


def write_lexicon(lexicon: Lexicon, path: Path | str, progress: Progress = no_progress) -> None:
    """Save atomically: a crash or a full disk leaves an older file whole."""
    path = Path(path)
    if not lexicon.as_taught().signs:
        raise FileError(path, tr("was not saved (there is no sign to teach)"))
    manifest, parts = to_manifest(lexicon, path), parts_of(lexicon)
    if len(manifest) > LARGEST_MANIFEST or len(parts) >= MOST_PARTS:
        raise FileError(path, tr(_TOO_LARGE))
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        unpacked = len(manifest)
        archive.writestr(zipfile.ZipInfo(_MANIFEST), manifest, zipfile.ZIP_DEFLATED)
        for name, blob in counted(parts.items(), progress):
            method = zipfile.ZIP_DEFLATED if name.startswith("examples") else zipfile.ZIP_STORED
            unpacked += len(data := blob.read())
            if len(data) > LARGEST_PART or unpacked > LARGEST_TOTAL:
                raise FileError(path, tr(_TOO_LARGE))
            archive.writestr(zipfile.ZipInfo(name), data, method)


def is_starter(path: Path | str) -> bool:
    return Path(path).resolve() == STARTER_LEXICON.resolve()


def refuse_starter(path: Path | str) -> None:
    if is_starter(path):
        raise FileError(path, tr("is the starter lexicon, which is never changed. Name another file"))
