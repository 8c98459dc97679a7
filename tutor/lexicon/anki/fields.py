"""What a note's fields hold, and which of them is the word."""

import re
from collections.abc import Sequence
from html.parser import HTMLParser
from pathlib import PurePosixPath
from statistics import median
from typing import NamedTuple

from tutor.model.lexicon import without_controls
from tutor.video.reader import VIDEO_SUFFIXES

_SOUND, _CLOZE = re.compile(r"\[sound:([^\]]+)\]"), re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_NEW_LINES = {"br", "div", "p", "li", "tr", "hr"}
_UNSHOWN = {"script", "style", "video", "audio", "rt"}
_WORD_FIELD = re.compile(r"word|gloss|term|english|vocab(ulary)?|wort|begriff|palabra|palavra|glosa|mot", re.IGNORECASE)
_FILING_FIELD = re.compile(r"(.*[ _])?id|index|#|no\.?|nr\.?|order|sort.*|rank|url|link|source", re.IGNORECASE)
_LONGEST_USUAL_WORD = 4
"""In words. A field of longer texts is a definition."""


class Field(NamedTuple):
    name: str
    lines: list[str]
    """Its text, without markup."""
    files: list[str]

    @property
    def videos(self) -> list[str]:
        return [name for name in self.files if PurePosixPath(name).suffix.lower() in VIDEO_SUFFIXES]

    @property
    def is_for_filing(self) -> bool:
        return bool(_FILING_FIELD.fullmatch(self.name.strip()))


class _Markup(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text: list[str] = []
        self.files: list[str] = []
        self._unshown = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.files += [value for name, value in attrs if name in ("src", "data") and value]
        self.text.append("\n" * (tag in _NEW_LINES))
        self._unshown = self._unshown or tag * (tag in _UNSHOWN)

    def handle_endtag(self, tag: str) -> None:
        self.text.append("\n" * (tag in _NEW_LINES))
        self._unshown = self._unshown * (tag != self._unshown)

    def handle_data(self, data: str) -> None:
        if not self._unshown:
            self.text.append(data.replace("\n", " "))


def read_field(name: str, html: str) -> Field:
    markup = _Markup()
    markup.feed(html.replace("<![", "&lt;!["))  # The parser gives up at a marked section that it does not know.
    markup.close()
    text = _CLOZE.sub(r"\1", "".join(markup.text))
    lines = map(without_controls, _SOUND.sub("\n", text).split("\n"))
    return Field(name, list(filter(None, lines)), list(dict.fromkeys([*_SOUND.findall(text), *markup.files])))


def word_field(notes: Sequence[Sequence[Field]]) -> int:
    """The place of the word among the fields of notes of one type.

    It is the field that is named so. Or else it is the first that is short, and differs from note to note.
    """

    def unfitness(place: int) -> tuple[bool, ...]:
        fields = [note[place] for note in notes if place < len(note)]
        texts = [field.lines[0] for field in fields if field.lines]
        return (
            2 * len(texts) < len(notes),
            not _WORD_FIELD.fullmatch(fields[0].name.strip()),
            fields[0].is_for_filing,
            2 * len(set(texts)) <= len(texts),
            bool(texts) and median(len(text.split()) for text in texts) > _LONGEST_USUAL_WORD,
            any(field.videos for field in fields),
        )

    return min(range(max(map(len, notes))), key=unfitness)
