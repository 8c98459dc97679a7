"""Reads pupils' names from a spreadsheet, or from a bare list."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tutor.errors import FileError
from tutor.lexicon.lexicon import tidy_gloss, without_controls
from tutor.lexicon.table import HEADER_WITHIN, read_table, readings
from tutor.lexicon.workbook import DATE

MOST_PUPILS = 1000
LONGEST_NAME = 120
_FIRST = {"firstname", "givenname", "forename", "first"}
_LAST = {"lastname", "surname", "familyname", "last"}
_WHOLE = {"name", "names", "fullname", "pupil", "pupils", "pupilname", "student", "students", "studentname", "learner"}
_GROUP = {"class", "group", "form"}

Grid = list[list[str]]


def name_key(name: str) -> str:
    """Equal for the names of one pupil, on whichever kiosk they were typed."""
    return tidy_gloss(name).casefold()


def read_class_list(path: Path) -> list[str]:
    """Names that all differ. A class follows its name in brackets, and pupils who share a name are numbered."""
    grids = list(readings(path))
    headers = (columns for grid in grids for row in grid[:HEADER_WITHIN] if (columns := _columns_of(row)))
    header = next(headers, None)
    by_row = _under_header(path, *header) if header else _bare(path, grids)
    for number, name in by_row.items():
        if "\n" in name:
            raise FileError(path, f"row {number} has a quote that is never closed, or a line break in a name")
        if name == DATE:
            raise FileError(path, f"row {number} holds a date, and not a name")
        if len(name) > LONGEST_NAME:
            raise FileError(path, f"row {number} has over {LONGEST_NAME} characters, which is too long for a name")
    if not by_row:
        raise FileError(path, "has no names in it")
    if len(by_row) > MOST_PUPILS:
        raise FileError(path, f"has {len(by_row)} names, and a kiosk takes {MOST_PUPILS} at most")
    return _told_apart([without_controls(name) for name in by_row.values()])


def _columns_of(row: Sequence[str]) -> tuple[list[str], str] | None:
    """Where the row is a header: the columns that make up a name, and the one that gives the class."""

    def find(spellings: set[str]) -> str:
        titles = (cell.casefold() for cell in row)
        return next((title for title in titles if "".join(filter(str.isalnum, title)) in spellings), "")

    first, last, whole = find(_FIRST), find(_LAST), find(_WHOLE)
    if first and last:
        return [first, last], find(_GROUP)
    # Beside only one of the two, "name" can be the other or the whole, so both are kept.
    parts = [part for part in (first, whole, last) if part]
    return (parts, find(_GROUP)) if parts else None


def _under_header(path: Path, parts: list[str], group: str) -> dict[int, str]:
    names = {}
    for row in read_table(path, parts, [group] if group else []):
        cells = [row.cells[part] for part in parts if row.cells[part]]
        if not cells:
            raise FileError(path, f"row {row.number} has a class but no name")
        longest = max(cells, key=len)
        name = longest if all(f" {cell} " in f" {longest} " for cell in cells) and " " in longest else " ".join(cells)
        names[row.number] = f"{name} ({row.cells[group]})" if row.cells.get(group) else name
    return names


def _bare(path: Path, grids: list[Grid]) -> dict[int, str]:
    widest = max(grids, key=lambda grid: sum(map(len, grid)), default=[])
    names = {}
    for number, row in enumerate(widest, 1):
        cells = [cell for cell in row if cell]
        if len(cells) > 1:
            raise FileError(
                path,
                f'row {number} has several cells ("{cells[0]}", "{cells[1]}"), and no header says which is the name. '
                'Add a first row with "name", or with "first name" and "last name"',
            )
        if cells:
            names[number] = cells[0]
    return names


def _told_apart(names: Sequence[str]) -> list[str]:
    counts = Counter(map(name_key, names))
    taken = set(counts)
    distinct = []
    for name in names:
        label, number = name, 0
        while counts[name_key(name)] > 1 and name_key(label) in taken:
            number += 1
            label = f"{name} ({number})"
        taken.add(name_key(label))
        distinct.append(label)
    return distinct
