"""A hint or a notice as a code and its values, which is stored and counted whatever its wording or language."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from tutor.model.wording import sentence_for

_VERBATIM = "verbatim"


@dataclass(frozen=True)
class Message:
    code: str
    """A key of `wording.SENTENCES`, unless a later release wrote it."""
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Strings, numbers and lists of them. A choice among words is a key of `wording.TERMS`, never the word."""

    @classmethod
    def of(cls, code: str, **values: Any) -> Self:
        """A message without the values that are None."""
        return cls(code, {name: value for name, value in values.items() if value is not None})

    @staticmethod
    @lru_cache(4096)
    def from_stored(stored: str) -> "Message":
        """Any text that `stored` did not write is a sentence, which is shown and stored again as it is."""
        with suppress(AttributeError, KeyError, TypeError, ValueError, RecursionError):
            values = json.loads(stored)
            message = Message(values.pop("code"), values)
            if isinstance(message.code, str) and message.code != _VERBATIM and message.stored == stored:
                return message
        return Message.of(_VERBATIM, text=stored)

    @property
    def stored(self) -> str:
        """One line of JSON, which is the same for equal messages."""
        if self.code == _VERBATIM:
            return self.values["text"]
        return json.dumps({"code": self.code, **self.values}, ensure_ascii=False, separators=(",", ":"), sort_keys=True)

    def __str__(self) -> str:
        """The sentence, in the user's language."""
        return self.values["text"] if self.code == _VERBATIM else sentence_for(self.code, self.values)
