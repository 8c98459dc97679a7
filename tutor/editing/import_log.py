"""What earlier imports brought, so that adding a folder again applies only what is new or changed.

The log is `Lexicon.imported`, and so is undone with the import. It holds digests and no names, since it outlives the
signs that the teacher deletes.
"""

import hashlib
from collections.abc import Iterable

from tutor.model.lexicon import Example, Lexicon, Sign

Held = list[tuple[Sign, Example]]
"""Takes, each with the sign that has it."""
_LENGTH = 12


class ImportLog:
    """The log as it was when opened. New notes go into `entries`, and do not change its answers."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._earlier, self.entries = lexicon.imported, dict(lexicon.imported)
        self._held = {e.source[:_LENGTH]: (sign, e) for sign in lexicon.signs for e in sign.examples if e.source}

    def note(self, key: tuple[str, ...], text: str = "") -> None:
        self.entries[_digest(key)] = text

    def noted(self, key: tuple[str, ...]) -> str | None:
        return self._earlier.get(_digest(key))

    def note_takes(self, key: tuple[str, ...], takes: Iterable[Example]) -> None:
        self.note(key, " ".join(dict.fromkeys(take.source[:_LENGTH] for take in takes)))

    def takes(self, key: tuple[str, ...]) -> Held:
        """The takes that were noted under this key and are still in the lexicon."""
        return self.holding((self.noted(key) or "").split())

    def holding(self, sources: Iterable[str]) -> Held:
        return [self._held[source[:_LENGTH]] for source in sources if source[:_LENGTH] in self._held]

    def was(self, key: tuple[str, ...], value: object) -> bool:
        return self.noted(key) == _digest(value)

    def changed(self, key: tuple[str, ...], value: object) -> bool:
        """Note a value, and tell whether it differs from the one that was noted before."""
        self.note(key, _digest(value))
        return not self.was(key, value)


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:_LENGTH]
