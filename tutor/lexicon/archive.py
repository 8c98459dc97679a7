"""Reads someone else's zip file within limits."""

import ctypes
import os
import sys
import threading
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

from tutor.errors import FileError, reading
from tutor.text import tr

MOST_PARTS = 200_000
LARGEST_TOTAL, LARGEST_CLIP = 16 << 30, 4 << 30
_LARGEST_DIRECTORY = 160 * MOST_PARTS
_MOST_INFLATION = 100
_ALWAYS_ALLOWED = 256 << 20
_UTF8_FLAG = 0x800
# Without saying so, macOS writes names in UTF-8, and Windows Explorer in the computer's OEM code page.
if sys.platform == "win32":
    _NAME_ENCODINGS = ["utf_8", f"cp{ctypes.windll.kernel32.GetOEMCP()}"]
else:
    _NAME_ENCODINGS = ["utf_8", "cp850"]
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OverflowError)


class DamagedPartError(FileError):
    """One part cannot be read. The others may be sound."""


class _TooManyParts(Exception):
    pass


class _FileProxy:
    """Stands in for a file, so that `zipfile` can keep its directory while the file itself is closed."""

    file: IO[bytes]

    def read(self, size: int = -1) -> bytes:
        """`zipfile` reads a directory in one piece, and then spends many times that memory on it."""
        if size > _LARGEST_DIRECTORY:
            raise _TooManyParts
        return self.file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


class Archive:
    """A zip that holds its file only during a read, because Windows cannot replace a file that is open."""

    def __init__(self, path: Path | str, kind: str, largest_total: int = LARGEST_TOTAL) -> None:
        self.path = path = Path(path)
        self._absolute, self._kind, self._largest_total = path.absolute(), kind, largest_total
        self._proxy, self._lock = _FileProxy(), threading.Lock()
        self._stamp: object = None
        with self._opened():
            self.names = [name for name in self._parts if not name.endswith("/")]

    def check(self, name: str, limit: int) -> zipfile.ZipInfo:
        try:
            info = self._parts[name]
        except KeyError:
            cause = tr("is not a whole {kind} ({name} is missing from it)", kind=self._kind, name=name)
            raise DamagedPartError(self.path, cause) from None
        if info.file_size > limit:
            raise FileError(self.path, tr("is too large ({name} is over {most:,} MB)", name=name, most=limit >> 20))
        return info

    def read(self, name: str, limit: int) -> bytes:
        return b"".join(self.chunks(name, limit))

    def chunks(self, name: str, limit: int) -> Iterator[bytes]:
        with self.opened(name, limit) as part:
            yield from iter(lambda: part.read(1 << 20), b"")

    @contextmanager
    def opened(self, name: str, limit: int) -> Iterator[IO[bytes]]:
        """A part, which never gives more than the directory declared: `zipfile` stops there."""
        with self._opened():
            info = self.check(name, limit)
            if info.flag_bits & 1:
                raise FileError(self.path, tr("is locked with a password. Unpack it first"))
            try:
                with self._zip.open(info) as part:
                    yield part
            except (*_DAMAGE, OSError, _TooManyParts) as error:
                raise DamagedPartError(self.path, tr("is damaged ({name} cannot be read)", name=name)) from error

    @contextmanager
    def _opened(self) -> Iterator[None]:
        with reading(self.path), self._lock, self._absolute.open("rb") as self._proxy.file:
            status = os.fstat(self._proxy.fileno())
            stamp = status.st_ino, status.st_size, status.st_mtime_ns
            if stamp != self._stamp:
                self._zip = self._directory(status.st_size)
                self._parts, self._stamp = {_name_of(part): part for part in self._zip.infolist()}, stamp
            yield

    def _directory(self, size: int) -> zipfile.ZipFile:
        try:
            archive = zipfile.ZipFile(cast(IO[bytes], self._proxy))
            if len(parts := archive.infolist()) > MOST_PARTS:
                raise _TooManyParts
        except _TooManyParts:
            raise FileError(self.path, tr("is too large (it holds over {most:,} files)", most=MOST_PARTS)) from None
        except UnicodeDecodeError as error:
            cause = tr("has file names that cannot be read. Unpack it and use the folder")
            raise FileError(self.path, cause) from error
        except _DAMAGE as error:
            raise FileError(self.path, tr("is not a {kind}, or was not copied whole", kind=self._kind)) from error
        self.most_unpacked = limit = min(self._largest_total, max(_ALWAYS_ALLOWED, _MOST_INFLATION * size))
        if sum(part.file_size for part in parts) > limit:
            raise FileError(self.path, tr("is too large (it unpacks to over {most:,} MB)", most=limit >> 20))
        # zipfile bounds what it inflates only for deflate.
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise FileError(self.path, tr("is compressed in a way that Sign Tutor does not read"))
        return archive


def _name_of(part: zipfile.ZipInfo) -> str:
    if part.flag_bits & _UTF8_FLAG or part.filename.isascii():
        return part.filename
    from charset_normalizer import from_bytes  # Seldom needed, and it would slow every launch.

    # `zipfile` has read the bytes as cp437. A name is too short for the library to judge by how messy it looks.
    decoded = from_bytes(part.filename.encode("cp437"), cp_isolation=_NAME_ENCODINGS, threshold=100).best()
    return str(decoded or part.filename)
