"""An XLSX workbook's cells, as the text that a teacher sees in them."""

import datetime
import warnings
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from tutor.errors import FileError
from tutor.lexicon.archive import Archive
from tutor.text import tr

DATE = "\0date"
"""Stands for a date or time. A spreadsheet makes one of "1/2", and what was typed is then lost."""
LARGEST_UNPACKED = 50 << 20
MOST_ROWS = 100_000
_MOST_COLUMNS = 64
_MOST_SHEETS = 100

Grid = list[list[str]]


def read_sheets(path: Path) -> dict[str, Grid]:
    """The rows of each visible sheet by its name, empty ones included."""
    import openpyxl  # Slow to import, and most lists are CSV.

    Archive(path, tr("workbook"), LARGEST_UNPACKED)
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            with closing(book):
                if len(book.worksheets) > _MOST_SHEETS:
                    raise FileError(path, tr("has more than {most} sheets", most=_MOST_SHEETS))
                sheets: dict[str, Grid] = {}
                for sheet in book.worksheets:
                    if sheet.sheet_state == "visible":
                        sheets[sheet.title] = _rows(path, sheet, MOST_ROWS - sum(map(len, sheets.values())))
                return sheets
    except FileError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise FileError(path, tr("is not a workbook, or is damaged. Save it again as .xlsx")) from error


def _rows(path: Path, sheet: Any, most: int) -> Grid:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    rows = list(islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), most + 1))
    if len(rows) > most:
        raise FileError(path, tr("has more than {most:,} rows", most=MOST_ROWS))
    return [list(map(_text, row)) for row in rows]


def _text(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DATE
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).replace("\N{NO-BREAK SPACE}", " ").strip()
