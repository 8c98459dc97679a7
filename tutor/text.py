"""Translation of every string that a user reads. docs/translating.md has the translator's steps."""

import ctypes
import locale
import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.catalogues import (
    FORMS,
    PLACEHOLDER,
    Catalogue,
    Key,
    language_code,
    own_catalogues,
    read_catalogue,
    shipped_paths,
)
from tutor.data_folder import data_folder

if TYPE_CHECKING:
    from babel import Locale

ENGLISH = "en"
_ISOLATE, _END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_isolating = False
_catalogues: list[Catalogue] = []
_language = ENGLISH


class _Fragment(str):
    """A translation in its first grammatical form, which knows the others."""

    forms: Sequence[str]


def tr(text: str, /, **values: object) -> str:
    """The text in the user's language, with each {name} or {name:.1f} filled in. Other braces stay as they are."""
    return _translated(text, 1, values) or _filled(text, values)


def trn(singular: str, plural: str, /, count: int, **values: object) -> str:
    """`tr` for a sentence whose form depends on a number, which fills in {count}."""
    values["count"] = count
    return _translated((singular, plural), count, values) or _filled(singular if count == 1 else plural, values)


def mark(text: str) -> str:
    """The text itself, marked for extraction. It is for tables and enums, whose entries go through `tr` when shown."""
    return text


def all_of(names: Iterable[object]) -> str:
    return tr(" and ").join(map(str, names))


def one_of(names: Iterable[object]) -> str:
    return tr(" or ").join(map(str, names))


def isolated(text: str) -> str:
    """Text that runs in its own direction, and cannot reorder the words around it."""
    return f"{_ISOLATE}{text}{_END_ISOLATE}"


def without_isolates(text: str) -> str:
    """Text from `tr` as it goes into a file, where the window's direction marks do not belong."""
    return text.replace(_ISOLATE, "").replace(_END_ISOLATE, "")


def isolate_values(on: bool = True) -> None:
    """Have `tr` isolate the strings that it fills in. Only the window does: a terminal would print the marks."""
    global _isolating
    _isolating = on


def day_in_words(day: date) -> str:
    """As the language writes it. English has several orders, so there it is 2027-01-31."""
    if not (conventions := _conventions()):
        return day.isoformat()
    from babel.dates import format_date

    return format_date(day, locale=conventions)


def current_language() -> str:
    return _language


def language_file() -> Path:
    """It holds the code of the language that was chosen in Settings, for the window and the commands alike."""
    return data_folder() / "language.txt"


def chosen_language() -> str:
    """Empty where the system's is used."""
    with suppress(OSError, ValueError):
        return language_code(language_file().read_text("utf-8-sig"))
    return ""


def use_chosen_language(system: Iterable[str] | None = None) -> None:
    """The one in SIGN_TUTOR_LANGUAGE, or that was chosen in Settings, or else the system's."""
    use_languages([os.environ.get("SIGN_TUTOR_LANGUAGE", ""), chosen_language(), *(system or _system_languages())])


def use_languages(names: Iterable[str]) -> None:
    """Translate to the first of these languages ("pt_BR" or "pt-BR") that has a catalogue. English always has one."""
    global _catalogues, _language
    _catalogues, _language, own = [], ENGLISH, own_catalogues()
    for code in filter(None, map(language_code, names)):
        base = code.partition("_")[0]
        found = [catalogue for wanted in (code, base) for catalogue in own if catalogue.language == wanted]
        found += [read_catalogue(path, base) for language, path in shipped_paths().items() if language == base]
        if any(catalogue.entries for catalogue in found):
            _catalogues, _language = found, code
        if _catalogues or base == ENGLISH:
            return


def _system_languages() -> list[str]:
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.WinDLL("kernel32").GetUserDefaultUILanguage(), ENGLISH)]
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, settings), "").split(":")


def _conventions() -> "Locale | None":
    """How the language writes dates and numbers, where that is known."""
    if _language != ENGLISH:
        from babel import Locale, UnknownLocaleError

        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(_language)
    return None


def _translated(key: Key, count: int, values: dict[str, object]) -> str:
    """Empty where no catalogue has it."""
    translation = next(filter(None, (catalogue.get(key, count) for catalogue in _catalogues)), "")
    if FORMS not in translation:
        return _filled(translation, values)
    forms = [_filled(form, values) for form in translation.split(FORMS)]
    fragment = _Fragment(forms[0])
    fragment.forms = forms
    return fragment


def _filled(text: str, values: dict[str, object]) -> str:
    def value_of(placeholder: re.Match[str]) -> str:
        if placeholder[1] not in values:
            return placeholder[0]
        value = values[placeholder[1]]
        written = _written(value, placeholder[2] or "")
        return isolated(written) if _isolating and isinstance(value, str) else written

    return PLACEHOLDER.sub(value_of, text)  # One pass, so a value is never read as a placeholder.


def _written(value: object, layout: str) -> str:
    if isinstance(value, date):
        return day_in_words(value)
    if layout.isdecimal():
        forms = value.forms if isinstance(value, _Fragment) else ()
        return forms[int(layout) - 1] if int(layout) <= len(forms) and forms else str(value)
    if layout and (conventions := _conventions()):
        symbols = conventions.number_symbols["latn"]
        return format(value, layout).translate({ord("."): symbols["decimal"], ord(","): symbols["group"]})
    return format(value, layout)


use_chosen_language()
