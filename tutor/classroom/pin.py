"""The teacher's PIN. It has a file of its own, so that deleting the file resets it and loses nothing else."""

import hashlib
import hmac
import math
import secrets
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from tutor.errors import FileError, TutorError
from tutor.files import write_file
from tutor.text import tr

SHORTEST_PIN = 6
FREE_TRIES = 5
_FIRST_WAIT, _LONGEST_WAIT = 30, 900
"""Seconds. The wait doubles with each further miss."""
_COST = 1 << 15


class _Record(BaseModel):
    salt: str
    digest: str = Field(pattern="^[0-9a-f]+$")
    misses: int = Field(default=0, ge=0)
    missed_at: float = 0.0
    """In seconds since the computer started, which setting the date does not move."""


class Pin:
    def __init__(self, folder: Path, uptime: Callable[[], float] = time.monotonic) -> None:
        self.path = folder / "teacher-pin.json"
        self._uptime = uptime
        self._unwritten: _Record | None = None

    @property
    def is_set(self) -> bool:
        return self.path.exists()

    def choose(self, pin: str) -> None:
        if len(pin) < SHORTEST_PIN:
            raise TutorError(tr("A PIN needs at least {least} digits or letters.", least=SHORTEST_PIN))
        salt = secrets.token_hex(16)
        write_file(self.path, _Record(salt=salt, digest=_digest(pin, salt)).model_dump_json().encode())

    def seconds_to_wait(self) -> int:
        """The time until the next try is allowed."""
        record = self._read()
        if record.misses < FREE_TRIES:
            return 0
        if self._uptime() < record.missed_at:  # The computer was restarted, so the wait runs from its start.
            record.missed_at = 0.0
            self._save_misses(record)
        wait = min(_FIRST_WAIT << min(record.misses - FREE_TRIES, 16), _LONGEST_WAIT)
        return max(0, math.ceil(wait - (self._uptime() - record.missed_at)))

    def accepts(self, pin: str) -> bool:
        """Whether this is the PIN. During a wait, even the right one is refused."""
        if self.seconds_to_wait():
            return False
        record = self._read()
        # Counted before it is checked, so that ending the program cannot take a miss back.
        self._save_misses(record.model_copy(update={"misses": record.misses + 1, "missed_at": self._uptime()}))
        if not hmac.compare_digest(_digest(pin, record.salt), record.digest):
            return False
        self._save_misses(_Record(salt=record.salt, digest=record.digest))
        return True

    def _read(self) -> _Record:
        try:
            record = _Record.model_validate_json(self.path.read_bytes())
        except (OSError, ValidationError) as error:
            raise FileError(self.path.name, tr("cannot be read. The manual says how to reset the PIN")) from error
        return self._unwritten if self._unwritten and self._unwritten.digest == record.digest else record

    def _save_misses(self, record: _Record) -> None:
        """Save the misses. On a full disk they are kept in memory, as the teacher must get in to make room."""
        self._unwritten = record
        with suppress(FileError):
            write_file(self.path, record.model_dump_json().encode())
            self._unwritten = None


def _digest(pin: str, salt: str) -> str:
    typed = unicodedata.normalize("NFKC", pin).encode(errors="backslashreplace")
    return hashlib.scrypt(typed, salt=salt.encode(), n=_COST, r=8, p=3, maxmem=64 << 20).hex()
