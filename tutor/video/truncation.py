"""Tell a cut-off file by the length that its container declares. FFmpeg just stops early on one."""

import io
import struct
from typing import BinaryIO

_MP4_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MP4_CONTENT_BOXES = (b"moov", b"mdat", b"moof")
_MATROSKA_HEADER = b"\x1a\x45\xdf\xa3"
_GIF_TRAILER = b";"


def is_cut_short(file: BinaryIO) -> bool:
    """Whether an MP4, MOV, Matroska, WebM, AVI or GIF file ends before it should."""
    size = file.seek(0, io.SEEK_END)
    head = _read(file, 0, 12)
    if head[4:8] in _MP4_FIRST_BOXES:
        return _mp4_is_cut_short(file, size)
    if head.startswith(_MATROSKA_HEADER):
        header_end = _matroska_element_end(file, 0)
        return header_end > size or _matroska_element_end(file, header_end) > size
    if head.startswith(b"RIFF") and head.endswith(b"AVI "):
        length = int.from_bytes(head[4:8], "little")
        return length != 0xFFFFFFFF and length + 8 > size
    if head.startswith(b"GIF8"):
        return not _read(file, max(0, size - 512), 512).rstrip(b"\0\r\n").endswith(_GIF_TRAILER)
    return False


def _read(file: BinaryIO, position: int, count: int) -> bytes:
    file.seek(position)
    return file.read(count)


def _mp4_is_cut_short(file: BinaryIO, size: int) -> bool:
    position = 0
    while position + 8 <= size:
        length, kind, long_length = struct.unpack(">I4sQ", _read(file, position, 16).ljust(16, b"\xff"))
        length = long_length if length == 1 else length
        if length < 8:  # Zero means "to the end of the file".
            return False
        position += length
        if position > size:
            return kind in _MP4_CONTENT_BOXES  # Some phones append data that is not a box.
    return False


def _matroska_element_end(file: BinaryIO, start: int) -> int:
    """Where an element with a four-byte id ends, or 0 if a live recording left that open."""
    field = _read(file, start + 4, 8).ljust(8, b"\0")
    width = min(8, 9 - field[0].bit_length())
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(field[:width], "big") & unknown
    return 0 if length == unknown else start + 4 + width + length
