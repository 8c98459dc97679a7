"""An XLSX workbook's cells, as the text that a teacher sees in them."""

import datetime
import warnings
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from tutor.errors import FileError
from tutor.lexicon.archive import Archive

DATE = "\0date"
"""Stands for a date or time. A spreadsheet makes one of "1/2", and what was typed is then lost."""
LARGEST_UNPACKED = 50 << 20
MOST_ROWS = 100_000
_MOST_COLUMNS = 64
_MOST_SHEETS = 20


def read_sheets(path: Path) -> list[list[list[str]]]:
    """The rows of each visible sheet, empty ones included."""
    import openpyxl  # Slow to import, and most lists are CSV.

    Archive(path, "workbook", LARGEST_UNPACKED)
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            with closing(book):
                return [_rows(path, s) for s in book.worksheets[:_MOST_SHEETS] if s.sheet_state == "visible"]
    except FileError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise FileError(path, "is not a workbook, or is damaged. Save it again as .xlsx") from error


def _rows(path: Path, sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    rows = list(islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise FileError(path, f"has more than {MOST_ROWS:,} rows")
    return [list(map(_text, row)) for row in rows]


def _text(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DATE
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).replace("\N{NO-BREAK SPACE}", " ").strip()
