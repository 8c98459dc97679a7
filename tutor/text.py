"""Translation, with gettext, of every string that a user reads. docs/translating.md has the translator's steps."""

import ctypes
import gettext
import locale
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from tutor.shipped_data import TRANSLATIONS

_PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_ISOLATE, _END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_isolating = False


def tr(text: str, /, **values: object) -> str:
    """The text in the user's language, with each {name} or {name:.1f} filled in. Other braces stay as they are."""
    return _filled(text and _catalogue.gettext(text), values)  # To gettext, "" names the catalogue's header.


def trn(singular: str, plural: str, /, count: int, **values: object) -> str:
    """`tr` for a sentence whose form depends on a number, which fills in {count}."""
    return _filled(_catalogue.ngettext(singular, plural, count), {"count": count, **values})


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


def use_languages(names: Iterable[str] | None = None, folder: Path = TRANSLATIONS) -> None:
    """Translate to the first of these languages ("pt_BR" or "pt-BR") that has a catalogue. By default, the system's."""
    global _catalogue
    if names is None and sys.platform == "win32":  # Elsewhere gettext finds it in the environment.
        names = [locale.windows_locale.get(ctypes.WinDLL("kernel32").GetUserDefaultUILanguage(), "en")]
    # English has no catalogue. "C" ends gettext's search, which would go on to the user's second choice.
    wanted = names and [re.sub(r"^en\b.*|^en_.*", "C", name).replace("-", "_") for name in names]
    _catalogue = gettext.translation("messages", folder, wanted, fallback=True)


def _filled(text: str, values: dict[str, object]) -> str:
    def value_of(placeholder: re.Match[str]) -> str:
        if placeholder[1] not in values:
            return placeholder[0]
        value = values[placeholder[1]]
        written = format(value, placeholder[2] or "")
        return isolated(written) if _isolating and isinstance(value, str) else written

    return _PLACEHOLDER.sub(value_of, text)  # One pass, so a value is never read as a placeholder.


_catalogue: gettext.NullTranslations
use_languages()
