"""Reads pupils' names from a spreadsheet, or from a bare list."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tutor.errors import FileError
from tutor.lexicon.table import Columns, Layout, Row, Sheet, Table, read_table
from tutor.model.lexicon import tidy_gloss, without_controls
from tutor.text import mark, tr

MOST_PUPILS = 1000
LONGEST_NAME = 120
_COLUMNS = Columns(
    {
        "name": "names fullname pupil pupils pupilname pupilsname student students studentname studentsname learner "
        "surnameandname nameandsurname firstandlastname",
        "first": "firstname firstnames givenname forename",
        "last": "lastname surname familyname",
        "class": "group form",
    },
    required=[("name", "first", "last")],
)
# Above a bare list these are not pupils. They head no table, since "Nom" or "Ime" may be only half of the name.
_NAME_ELSEWHERE = {"naam", "namen", "nom", "nombre", "nome", "navn", "namn", "nimi", "ime", "imię", "jméno", "имя"}
_LONGEST_HEADING = 3
_CLASSED = re.compile(r"(.*?) \(([^()]+)\)( \(\d+\))?")
_APOSTROPHES = dict.fromkeys(map(ord, "`\u00b4\u02bb\u02bc\u2018\u2019"), "'")


def name_key(name: str) -> str:
    """A key that is equal for the names of one pupil, whatever their case, spacing and kind of apostrophe."""
    return tidy_gloss(name).casefold().translate(_APOSTROPHES)


def classes_in(names: Sequence[str]) -> list[str]:
    """Each name's class, which follows it in brackets. A number that only tells namesakes apart is none."""
    parts = [(own[1], own[2], own[3]) if (own := _CLASSED.fullmatch(name)) else (name, "", "") for name in names]
    namesakes = Counter(name_key(name) for name, _, _ in parts)
    classes = {group for name, group, number in parts if number or namesakes[name_key(name)] == 1}
    return [group if group in classes or not group.isdecimal() else "" for _, group, _ in parts]


def in_class(name: str, old: str, new: str) -> str:
    """The name with another class, or with none."""
    classed = f" ({tidy_gloss(new.translate(dict.fromkeys(b'()')))})" * bool(new.strip("() "))
    return name.replace(f" ({old})", classed) if old else name + classed


def read_class_table(path: Path) -> Table:
    """The table, in which one column of nothing but names needs no header where every sheet is like that."""
    table = read_table(path, _COLUMNS)
    bare = tuple(replace(sheet, layout=None if sheet.layout else _bare_layout(sheet)) for sheet in table.sheets)
    return replace(table, sheets=bare) if all(sheet.layout for sheet in bare) else table


def names_in(table: Table) -> list[str]:
    """Names that all differ. A class follows its name in brackets, and pupils who share a name are numbered."""
    rows = table.rows() if table.sheets else []
    if not rows:
        raise FileError(table.path, tr("has no names in it"))
    if len(rows) > MOST_PUPILS:
        too_many = tr("has {names} names, and a kiosk takes {most} at most", names=len(rows), most=MOST_PUPILS)
        raise FileError(table.path, too_many)
    return _told_apart([_name(table.path, row) for row in rows])


def _name(path: Path, row: Row) -> str:
    first, whole, last = (without_controls(row.cells[part]) for part in ("first", "name", "last"))
    # Beside only one of the two, "name" can be the other or the whole, so both are kept.
    parts = [first, last] if first and last else [part for part in (first, whole, last) if part]
    if not parts:
        raise FileError(path, tr("row {row} has a class but no name", row=row.place))
    longest = max(parts, key=len)
    name = longest if all(f" {part} " in f" {longest} " for part in parts) and " " in longest else " ".join(parts)
    if group := without_controls(row.cells["class"]):
        name = f"{name} ({group})"
    if len(name) > LONGEST_NAME:
        too_long = mark("row {row} has over {most} characters, which is too long for a name")
        raise FileError(path, tr(too_long, row=row.place, most=LONGEST_NAME))
    return name


def _bare_layout(sheet: Sheet) -> Layout | None:
    places = {place for row in sheet.rows for place, cell in enumerate(row) if cell}
    if len(places) > 1 or _has_heading(["".join(row) for row in sheet.rows]):
        return None
    return Layout(("",) * places.pop() + ("name",), 1, len(sheet.rows))


def _has_heading(lines: list[str]) -> bool:
    """Whether a bare list opens with rows that are unlike the names below them."""
    cells = [re.sub(r" \(.*\)$", "", line) for line in lines if line]  # "Sam (4B)" is a name.
    if any(cell.endswith(":") or cell.casefold() in _NAME_ELSEWHERE for cell in cells[:_LONGEST_HEADING]):
        return True
    first, *rest = cells
    start = next(place for place, line in enumerate(lines) if line)
    stands_apart = len(rest) > 1 and not lines[start + 1] and all(lines[start + 2 : start + 4])
    return stands_apart or any(
        re.search(odd, first) and len(rest) > 1 and sum(bool(re.search(odd, cell)) for cell in rest) < len(rest) / 4
        for odd in (r"\d", r"^\S+$")
    )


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
