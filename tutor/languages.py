"""The languages that Settings offers, and the file from which a teacher makes another."""

from contextlib import suppress
from pathlib import Path

from tutor.catalogues import Catalogue, own_catalogues, read_catalogue, shipped_paths
from tutor.files import replacing, write_file
from tutor.text import ENGLISH, language_file, tr, trn

_HEADER = """# Sign Tutor. Write each translation between the quotes after msgstr, and keep every {name} as it is.
# Name the file by its language's code, such as nl.po, and put it in Sign Tutor's data folder.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""


def languages_on_offer() -> dict[str, str]:
    """Each one's own name for itself, by its code."""
    own = [catalogue.language for catalogue in own_catalogues() if catalogue.entries and catalogue.language]
    return {code: _name_of(code) for code in [ENGLISH, *sorted({*shipped_paths(), *own})]}


def is_model_translated(code: str) -> bool:
    return code.partition("_")[0] in shipped_paths()


def remember_language(code: str) -> None:
    """An empty code stands for the system's language."""
    write_file(language_file(), code.encode())


def catalogue_problems() -> list[str]:
    """What keeps the teacher's files from being used in full."""
    return [f"{own.path.name}: {problem}." for own in own_catalogues() if (problem := _problem_of(own))]


def write_template(path: Path) -> None:
    """Write every string with an empty translation."""
    from babel.messages import Catalog
    from babel.messages.pofile import write_po

    template = Catalog()
    language, shipped = next(iter(shipped_paths().items()))
    for key in read_catalogue(shipped, language).entries:
        template.add(key).flags.clear()
    with replacing(path) as file:
        file.write(_HEADER.encode())
        write_po(file, template, width=0, omit_header=True)


def _name_of(code: str) -> str:
    from babel import Locale, UnknownLocaleError

    with suppress(UnknownLocaleError, ValueError):
        name = Locale.parse(code).display_name or code
        return name[:1].upper() + name[1:]
    return code


def _problem_of(catalogue: Catalogue) -> str:
    if catalogue.bad_line:
        return tr(
            "was not used, because line {line} cannot be read. Check its quotes and its plurals",
            line=catalogue.bad_line,
        )
    if catalogue.mismatched:
        return trn(
            "{count} translation was left out, because it changes what is in braces: “{first}”",
            "{count} translations were left out, because they change what is in braces. The first is “{first}”",
            len(catalogue.mismatched),
            first=catalogue.mismatched[0],
        )
    if not catalogue.entries:
        return tr("holds no translations that can be read")
    return "" if catalogue.language else tr("does not name its language. Call it by the code, such as nl.po")
