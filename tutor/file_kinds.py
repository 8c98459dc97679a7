"""What a file is by its content, so that an export never takes the place of something else."""

import codecs
import re
import struct
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from tutor.errors import FileError
from tutor.text import mark, tr

EXPORTS = {
    ".signs": mark("a lexicon"),
    ".results": mark("a results file"),
    ".json": mark("a learner's profile"),
    ".pose": mark("a landmarks file"),
    ".csv": mark("a spreadsheet"),
    ".xlsx": mark("an Excel workbook"),
    ".signclass": mark("a class file or a home copy"),
    ".html": mark("a web page"),
    ".po": mark("a translation"),
    ".mp4": mark("a video"),
    ".png": mark("a PNG picture"),
    ".pdf": mark("a PDF document"),
}
"""The kinds that are written where the user says, by their usual endings."""
_MANIFEST, CLASS_DOCUMENT = "manifest.json", "class.json"
_BY_PART = {_MANIFEST: ".signs", CLASS_DOCUMENT: ".signclass", "xl/workbook.xml": ".xlsx"}
_ZIP, _GZIP = mark("a zip archive or an office document"), mark("a compressed file")
_POSE_VERSIONS = b"|".join(re.escape(struct.pack("<f", version)) for version in (0.1, 0.2))
_OPENINGS = {
    rb"SQLite format 3\0": mark("a database"),
    rb"PK\x03\x04": _ZIP,
    rb"\x1f\x8b\x08": _GZIP,
    rb"\xd0\xcf\x11\xe0": mark("an office document"),
    rb"\xff\xd8\xff": mark("a JPEG picture"),
    rb"\x89PNG": EXPORTS[".png"],
    rb"%PDF-": EXPORTS[".pdf"],
    rb"\0...ftyp|\x1a\x45\xdf\xa3|RIFF....AVI ": EXPORTS[".mp4"],
    _POSE_VERSIONS: EXPORTS[".pose"],
    rb'(#[^\n]*\n)*msgid "': EXPORTS[".po"],
    rb"(?i)\s*<(!doctype html|html)": EXPORTS[".html"],
    rb'(?=.*"schema":)\s*\{.*"profile":\s*\{': EXPORTS[".json"],
    rb'\s*\{\s*"': mark("a file of settings or data"),
}


def export_kind(finished: Path) -> str | None:
    """The usual ending of a file that this program just wrote. None for those that it keeps for itself."""
    kind = _kind(finished) or (EXPORTS[".csv"] if _head(finished).startswith(codecs.BOM_UTF8) else None)
    return next((ending for ending, name in EXPORTS.items() if name == kind), None)


def check_replaceable(path: Path, ending: str, finished: Path | None = None) -> None:
    """Raises FileError unless `path` is free, empty, or of the kind that usually has this ending.

    Plain text and a damaged file do not say what they are. They go by their ending, or by opening as `finished` does.
    """
    if not path.exists() or (path.is_file() and not _head(path)):
        return
    kind = _kind(path) if path.is_file() else mark("a folder") if path.is_dir() else mark("a device")
    if kind is None:
        alike = path.suffix.lower() == ending or (finished and _head(path)[:32] == _head(finished)[:32])
        kind = EXPORTS[ending] if alike else mark("another kind of file")
    if kind != EXPORTS[ending]:
        old, new = tr(kind), tr(EXPORTS[ending])
        raise FileError(path, tr("is {old}, and was not replaced by {new}. Choose another name", old=old, new=new))


def _kind(path: Path) -> str | None:
    head = _head(path).removeprefix(codecs.BOM_UTF8)
    kind = next((name for opening, name in _OPENINGS.items() if re.match(opening, head, re.DOTALL)), None)
    with suppress(zlib.error, zipfile.BadZipFile, ValueError, NotImplementedError):
        if kind == _GZIP and b"sign-tutor results" in zlib.decompressobj(wbits=31).decompress(head, 100):
            return EXPORTS[".results"]
        if kind == _ZIP and path.suffix.lower() == ".signs" and head[30:].startswith(_MANIFEST.encode()):
            return EXPORTS[".signs"]  # Even one that was cut short.
        if kind == _ZIP:
            with zipfile.ZipFile(path) as archive:
                return next((EXPORTS[ending] for part, ending in _BY_PART.items() if part in archive.namelist()), kind)
    return kind


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1024)
