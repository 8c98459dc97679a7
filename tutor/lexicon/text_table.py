"""A CSV or text file's cells, under each separator that it may have."""

import csv
import io
import re
from pathlib import Path

from tutor.errors import FileError
from tutor.lexicon.workbook import MOST_ROWS, Grid
from tutor.saved_text import decoded
from tutor.text import tr

UNCLOSED = "\0quote\n"
"""The only cell of a row with a quote that is never closed."""
_SEPARATORS = "\t;,|"
_LONGEST_LINE = 100_000
# What exports and pasting leave in a text, and nobody sees.
_COLOUR_CODE, _UNPRINTED = re.compile(r"\x1b\[[0-9;]*m"), re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\xa0\ufeff]")
# A list pasted from a chat keeps its fences, and some exports tell Excel their separator.
_NOT_A_ROW = re.compile(r"```|sep=.$")


def read_grids(path: Path) -> list[Grid]:
    """One grid for each separator that occurs in the text, the least likely to be part of a cell first."""
    if (text := decoded(path.read_bytes())) is None:
        raise FileError(path, tr('is not text that can be read. Save it as "CSV UTF-8" or as .xlsx'))
    text = _UNPRINTED.sub(" ", _COLOUR_CODE.sub("", text))
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS:
        raise FileError(path, tr("has more than {most:,} rows", most=MOST_ROWS))
    lines = ["\n" if _NOT_A_ROW.match(line) else line for line in io.StringIO(text, newline=None)]
    if any(len(line) > _LONGEST_LINE for line in lines):
        raise FileError(path, tr("has a line of over {most:,} characters, so it is not a list", most=_LONGEST_LINE))
    return [_grid(path, lines, separator) for separator in [s for s in _SEPARATORS if s in text] or ","]


def _grid(path: Path, lines: list[str], separator: str) -> Grid:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    grid, start = [], 0
    try:
        for row in reader:
            closed = reader.line_num == start + 1 or _is_one_row(lines[start : reader.line_num], separator)
            grid.append([cell.strip() for cell in row] if closed else [UNCLOSED])
            start = reader.line_num
    except csv.Error as error:
        raise FileError(path, tr("line {line} cannot be read ({error})", line=reader.line_num, error=error)) from error
    return grid


def _is_one_row(lines: list[str], separator: str) -> bool:
    """Whether these lines are joined by a cell's line breaks, and not by a stray quote that swallows rows."""
    try:
        next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True
