"""Translations as `.po` files: the shipped ones, and those that a teacher puts in the data folder."""

import gettext
import io
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tutor.data_folder import data_folder
from tutor.saved_text import decoded
from tutor.shipped_data import TRANSLATIONS

PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
FORMS = "|"
"""Separates a fragment's grammatical forms, of which {name:2} picks the second."""
LARGEST_CATALOGUE = 4 << 20
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?:[.@].*)?", re.IGNORECASE)

Key = str | tuple[str, ...]
"""An English string, or its singular and plural."""


@dataclass(frozen=True)
class Catalogue:
    path: Path
    language: str = ""
    """Such as "de" or "pt_BR". Empty where the file does not say."""
    entries: dict[Key, Sequence[str]] = field(default_factory=dict)
    plural: Callable[[int], int] = lambda count: int(count != 1)
    mismatched: Sequence[str] = ()
    """The strings that are left out, because their translations have other placeholders."""
    bad_line: int | None = None
    """Where the file stops being a catalogue, and 0 if it never was one. It then has no entries."""

    def get(self, key: Key, count: int = 1) -> str:
        """Empty where it has no translation."""
        with suppress(LookupError, ArithmeticError):
            return self.entries[key][0 if isinstance(key, str) else self.plural(count)]
        return ""


def language_code(name: str) -> str:
    """The "pt_BR" of "pt-br" or "pt_BR.UTF-8". Empty for what names no language."""
    if not (match := _CODE.fullmatch(name.strip())):
        return ""
    return "_".join(filter(None, (match[1].lower(), (match[2] or "").title(), (match[3] or "").upper())))


def shipped_paths() -> dict[str, Path]:
    return {path.parents[1].name: path for path in sorted(TRANSLATIONS.glob("*/LC_MESSAGES/messages.po"))}


def own_catalogues() -> list[Catalogue]:
    """The teacher's. Notepad adds ".txt" to a name unasked."""
    with suppress(OSError):
        paths = sorted(path for path in data_folder().iterdir() if re.fullmatch(r"(?i)[^.].*\.po(\.txt)?", path.name))
        return [read_catalogue(path, language_code(path.name.partition(".")[0])) for path in paths]
    return []


def read_catalogue(path: Path, language: str) -> Catalogue:
    """Without a `language`, the file's header names it."""
    from babel.messages.pofile import PoFileError, read_po  # English needs none of it.

    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_CATALOGUE + 1)
        text = data.decode() if path.is_relative_to(TRANSLATIONS) else decoded(data)
        if not text or len(data) > LARGEST_CATALOGUE:
            return Catalogue(path, language, bad_line=0)
        messages = read_po(io.StringIO(text, newline=None), language or None, abort_invalid=True)
        plural = gettext.c2py(messages.plural_expr)
    except PoFileError as error:
        return Catalogue(path, language, bad_line=error.lineno + 1)
    except (OSError, LookupError, TypeError, ValueError, RecursionError):
        return Catalogue(path, language, bad_line=0)
    entries: dict[Key, Sequence[str]] = {}
    mismatched = []
    for message in messages:
        if message.id and message.string and not message.fuzzy:
            english, own = ((part,) if isinstance(part, str) else tuple(part) for part in (message.id, message.string))
            if all(_fits(form, english) for text in own if text for form in text.split(FORMS)):
                entries[message.id if isinstance(message.id, str) else english] = own
            else:
                mismatched.append(english[0])
    language = language or language_code(messages.locale_identifier or "")
    return Catalogue(path, language, entries, plural, mismatched)


def _fits(translation: str, english: Sequence[str]) -> bool:
    """Whether it has the same placeholders. Where there are plurals, any form may give the count or leave it out."""
    own, wanted = _placeholders(translation), [_placeholders(text) for text in english]
    free = {("count", "")} if len(english) > 1 else set()
    return (wanted[0] & wanted[-1]) - free <= own <= wanted[0] | wanted[-1] | free


def _placeholders(text: str) -> set[tuple[str, str]]:
    return {(name, "" if layout.isdecimal() else layout) for name, layout in PLACEHOLDER.findall(text)}
