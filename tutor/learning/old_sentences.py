"""Turns the English sentences that release f5c83f6 stored into messages. One that it never wrote is kept as it is."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tutor.model.message import Message

_SIDE = re.compile(r"(Left|Right) hand: ([a-z])(.*)")
_SECOND_PART = re.compile(r"(?<=\.) (?=The backup of \d|There was no backup yet)")
_FINGERS = ["index", "middle", "ring", "little"]


@lru_cache(4096)
def coded(stored: str) -> str:
    """The stored form of a hint. One that is a code already comes back unchanged."""
    sided = _SIDE.fullmatch(stored)
    sentence, side = (sided[2].upper() + sided[3], sided[1].lower()) if sided else (stored, None)
    for code, pattern in _patterns().items():
        if found := pattern.fullmatch(sentence):
            values = {name: _value(name, words) for name, words in found.groupdict().items()}
            return Message.of(code, side=side, **values).stored
    return stored


def coded_notice(stored: str) -> str:
    """The stored form of a notice: a line for each of its two parts."""
    return "\n".join(map(coded, _SECOND_PART.split(stored)))


def _value(name: str, words: str) -> str | list[str]:
    if name == "fingers":
        return [finger for finger in _FINGERS if finger in words] or _FINGERS
    return _table()["words"].get(name, {}).get(words, words)


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    def group(value: re.Match[str]) -> str:
        return f"(?P<{value[1]}>{_table()['patterns'].get(value[1], '.+')})"

    return {
        code: re.compile(re.sub(r"\\\{(\w+)\\\}", group, re.escape(sentence)), re.DOTALL)
        for code, sentence in _table()["sentences"].items()
    }


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
