"""Reads a table as spreadsheets really save it: any separator, any header case, titles and empty rows."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from tutor.errors import FileError, unreadable
from tutor.lexicon.workbook import DATE, MOST_ROWS, read_sheets

TABLE_SUFFIXES = frozenset({".csv", ".tsv", ".xlsx"})
UNCLOSED = "\0quote\n"
"""The only cell of a row with a quote that is never closed."""
LARGEST_TABLE = 20 << 20
_SEPARATORS = ",;\t|"
HEADER_WITHIN = 30
_LONGEST_LINE = 100_000
# What exports and pasting leave in a text, and nobody sees.
_COLOUR_CODE, _UNPRINTED = re.compile(r"\x1b\[[0-9;]*m"), re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\xa0]")


class NoHeaderError(FileError):
    """The table is about something else."""


@dataclass(frozen=True)
class Row:
    number: int
    """As the spreadsheet shows it, from 1."""
    cells: dict[str, str]
    """By column name, without stray spaces. A column that the table lacks is empty."""


def read_table(path: Path, required: Collection[str], optional: Collection[str] = ()) -> list[Row]:
    """The rows under the first header that names every `required` column. Other columns are ignored."""
    for grid in readings(path):
        for place, row in enumerate(grid[:HEADER_WITHIN]):
            header = [cell.casefold() for cell in row]
            if set(required) <= set(header):
                return list(_rows(path, grid, place, header, [*required, *optional]))
    columns = "column" if len(required) == 1 else "columns"
    raise NoHeaderError(path, f"has no header row with the {columns} {' and '.join(required)}")


def readings(path: Path) -> Iterator[list[list[str]]]:
    """Each sheet, or the text's cells under each separator. The header then tells which one is meant."""
    try:
        if path.stat().st_size > LARGEST_TABLE:
            raise FileError(path, f"is over {LARGEST_TABLE >> 20} MB, which is too large for a list")
        if path.suffix.lower() == ".xlsx":
            yield from read_sheets(path)
            return
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise unreadable(path, error) from error
    except UnicodeDecodeError as error:
        raise FileError(path, 'is not UTF-8 text. Save it as "CSV UTF-8"') from error
    if text.count("\n") > MOST_ROWS:
        raise FileError(path, f"has more than {MOST_ROWS:,} rows")
    text = _UNPRINTED.sub(" ", _COLOUR_CODE.sub("", text))
    # A list pasted from a chat keeps its fences.
    lines = ["\n" if line.startswith("```") else line for line in io.StringIO(text)]
    if any(len(line) > _LONGEST_LINE for line in lines):
        raise FileError(path, f"has a line of over {_LONGEST_LINE:,} characters, so it is not a list")
    for separator in _SEPARATORS:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        grid, start = [], 0
        try:
            for row in reader:
                closed = reader.line_num == start + 1 or _is_one_row(lines[start : reader.line_num], separator)
                grid.append([cell.strip() for cell in row] if closed else [UNCLOSED])
                start = reader.line_num
        except csv.Error as error:
            raise FileError(path, f"line {reader.line_num} cannot be read ({error})") from error
        yield grid


def _is_one_row(lines: list[str], separator: str) -> bool:
    """Whether these lines are joined by a cell's line breaks, and not by a stray quote that swallows rows."""
    try:
        next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _rows(path: Path, grid: list[list[str]], place: int, header: list[str], columns: list[str]) -> Iterator[Row]:
    for column in columns:
        if header.count(column) > 1:
            raise FileError(path, f'row {place + 1} names the column "{column}" twice')
    for number, row in enumerate(grid[place + 1 :], place + 2):
        if any(row[len(header) :]):
            raise FileError(
                path,
                f"row {number} has more cells than the header. Put quotes round a cell with a separator in it",
            )
        if row == [UNCLOSED] or any(
            "\n" in cell and not name.startswith("note")
            for name, cell in zip(header, row, strict=False)
            if name in columns
        ):
            raise FileError(path, f"row {number} has a quote that is never closed, or a line break in a cell")
        cells = dict(zip(header, row, strict=False))
        if dated := next((column for column in columns if cells.get(column) == DATE), None):
            raise FileError(
                path, f"row {number} has a date or time as its {dated}. Format it as text and type it again"
            )
        repeats_header = [cell.casefold() for cell in row] == header
        if any(cells.get(column) for column in columns) and not repeats_header:
            yield Row(number, {column: cells.get(column, "") for column in columns})
