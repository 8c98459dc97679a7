"""A draft's videos, landmarks and models: one file each, named by its digest."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from tutor.errors import FileError, unreadable
from tutor.files import write_file
from tutor.lexicon.archive import DamagedPartError
from tutor.lexicon.damage import called, named_parts, part_name
from tutor.lexicon.pack import read_whole_lexicon
from tutor.model.lexicon import Blob, Lexicon
from tutor.text import tr


class PartFolder:
    """The folder of parts. One that is damaged or missing is restored from the published copy, if that has it."""

    def __init__(self, folder: Path, published: Path, lexicon: Callable[[], Lexicon]) -> None:
        """`lexicon` gives the words by which messages name the parts."""
        self.folder, self._published, self._lexicon = folder, published, lexicon

    def blob(self, digest: str) -> Blob:
        return Blob(digest, partial(self._read, digest))

    def digests(self) -> set[str]:
        return {path.name for path in self.folder.glob("[!.]*")}

    def keep(self, blob: Blob) -> Blob:
        """Store a part, or repair it. One that comes damaged stays missing until it comes from a sound source."""
        if self._sound(blob.digest) is None:
            with suppress(DamagedPartError):
                self._write(blob.digest, blob.read())
        return self.blob(blob.digest)

    def _read(self, digest: str) -> bytes:
        if (data := self._sound(digest)) is None and (data := self._restored(digest)) is None:
            lexicon = self._lexicon()
            part = part_name(lexicon, digest)
            cause = tr("is damaged ({part} cannot be read). See the editor's health check", part=part)
            raise DamagedPartError(lexicon.name, cause)
        return data

    def _sound(self, digest: str) -> bytes | None:
        try:
            data = (self.folder / digest).read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise unreadable(part_name(self._lexicon(), digest), error) from error
        return data if Blob.of(data).digest == digest else None

    def _restored(self, digest: str) -> bytes | None:
        data = None
        with suppress(FileError):  # Once read, it serves even where it cannot be written back.
            parts = named_parts(read_whole_lexicon(self._published))
            if part := next((part for part in parts if part.blob.digest == digest), None):
                self._write(digest, data := part.blob.read())
        return data

    def _write(self, digest: str, data: bytes) -> None:
        with called(self._lexicon().name):
            write_file(self.folder / digest, data)
