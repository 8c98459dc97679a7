"""A table as spreadsheets really save it: its sheets, which column is which, and the rows that hold data."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tutor.errors import FileError, reading
from tutor.files import check_size
from tutor.lexicon.text_table import UNCLOSED, read_grids
from tutor.lexicon.workbook import DATE, Grid, read_sheets
from tutor.text import all_of, mark, tr, trn

TABLE_SUFFIXES = frozenset({".csv", ".tsv", ".txt", ".xlsx"})
LARGEST_TABLE = 20 << 20
_HEADER_WITHIN = 30
_TOTAL = re.compile(r"(grand |sub-? ?)?totals?( \w+)?[ :=]*[\d.,]*", re.IGNORECASE)
_COUNT = re.compile(r"(?:[^\d:]+: *)?(\d[\d.,]*)(?: [^\d ]+)?")
""""24", "24 pupils" or "Totaal: 24"."""


class NoHeaderError(FileError):
    """The columns are unknown: the table is about something else, or somebody has to say which is which."""


@dataclass(frozen=True)
class Columns:
    """The columns of one kind of list."""

    spellings: Mapping[str, str]
    """Each column's other headers, with spaces between them, in lower case and with only letters and digits."""
    required: Collection[Collection[str]]
    """A header has a column of each of these groups."""

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {word: name for name, others in self.spellings.items() for word in (name, *others.split())}

    def named_by(self, row: list[str]) -> tuple[str, ...]:
        """The column that each cell would head, or "". A column's own name wins over its other spellings."""
        keys = ["".join(filter(str.isalnum, folded(cell))) for cell in row]
        names = [self._by_spelling.get(key, "") for key in keys]
        best = {name: name if name in keys else keys[names.index(name)] for name in set(names)}
        return tuple(name if key == best[name] else "" for key, name in zip(keys, names, strict=True))

    def suffice(self, names: Collection[str]) -> bool:
        return all(any(name in names for name in group) for group in self.required)


@dataclass(frozen=True)
class Layout:
    columns: tuple[str, ...]
    """The name of the column at each place, or "" for one that is not used."""
    first_row: int
    """The first that holds data. Rows count from 1, as a spreadsheet shows them."""
    last_row: int


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty where the file has only one."""
    rows: Grid
    layout: Layout | None
    """None where the columns are unknown, or the sheet is not to be used."""

    def place_of(self, row: int) -> str:
        return tr('{row} of "{sheet}"', row=row, sheet=self.name) if self.name else str(row)


@dataclass(frozen=True)
class Row:
    place: str
    """What follows "row" in a message: its number, and its sheet where there are several."""
    cells: dict[str, str]
    """By column name, without stray spaces. A column that the table lacks is empty."""


@dataclass(frozen=True)
class Table:
    path: Path
    columns: Columns
    sheets: tuple[Sheet, ...]
    """Those that are not empty."""

    @property
    def is_note(self) -> bool:
        """Whether it is a .txt file with neither a header nor columns. Excel's "Unicode Text" has that ending too."""
        widths = [sum(map(bool, row)) for sheet in self.sheets for row in sheet.rows if any(row)]
        has_columns = 2 * sum(width > 1 for width in widths) > len(widths) > 1
        return self.path.suffix.lower() == ".txt" and not has_columns and not any(s.layout for s in self.sheets)

    def rows(self) -> list[Row]:
        """The data of every sheet that has a layout. Raises NoHeaderError where none has."""
        if not any(sheet.layout for sheet in self.sheets):
            raise NoHeaderError(self.path, self._no_header)
        return [row for sheet in self.sheets if sheet.layout for row in self._rows(sheet, sheet.layout)]

    def unread_sheets(self) -> list[FileError]:
        cause, names = self._no_header, [sheet.name for sheet in self.sheets if not sheet.layout]
        return [
            NoHeaderError(self.path, tr('the sheet "{name}" was left out. It {cause}', name=name, cause=cause))
            for name in names
        ]

    @property
    def _no_header(self) -> str:
        return trn(
            "has no header row with the column {names}. Write that word above its column in the header row, in English",
            "has no header row with the columns {names}. Write those words in the header row, in English",
            len(self.columns.required),
            names=all_of(next(iter(group)) for group in self.columns.required),
        )

    def _rows(self, sheet: Sheet, layout: Layout) -> Iterator[Row]:
        if twice := next((name for name in layout.columns if name and layout.columns.count(name) > 1), None):
            place = sheet.place_of(layout.first_row - 1)
            raise FileError(self.path, tr('row {row} names the column "{column}" twice', row=place, column=twice))
        for number, row in _body(sheet.rows, layout).items():
            place = sheet.place_of(number)
            cells = {name: cell for name, cell in zip(layout.columns, row, strict=False) if name}
            if row == [UNCLOSED] or any("\n" in cell for name, cell in cells.items() if name != "notes"):
                cause = mark("row {row} has a quote that is never closed, or a line break in a cell")
                raise FileError(self.path, tr(cause, row=place))
            if any(row[len(layout.columns) :]):
                cause = mark("row {row} has more cells than the header. Put quotes round a cell with a separator in it")
                raise FileError(self.path, tr(cause, row=place))
            if dated := next((name for name, cell in cells.items() if cell == DATE), None):
                cause = mark("row {row} has a date or time as its {column}. Format it as text and type it again")
                raise FileError(self.path, tr(cause, row=place, column=dated))
            if any(cells.values()):
                yield Row(place, {name: cells.get(name, "") for name in self.columns.spellings})


def folded(text: str) -> str:
    """Equal for what was typed alike: a spreadsheet capitalises and curls apostrophes, and some keyboards type wide."""
    return unicodedata.normalize("NFKC", text).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def read_table(path: Path, columns: Columns) -> Table:
    """Every sheet, with the layout that its header gives it. Raises FileError."""
    path = Path(path)
    check_size(path, LARGEST_TABLE)
    with reading(path):
        if path.suffix.lower() == ".xlsx":
            grids = read_sheets(path)
        else:
            grids = {"": max(read_grids(path), key=lambda grid: _fit(grid, columns))}
    grids = {name: grid for name, grid in grids.items() if any(map(any, grid))}
    sheets = (Sheet(name if len(grids) > 1 else "", grid, _layout(grid, columns)) for name, grid in grids.items())
    return Table(path, columns, tuple(sheets))


def _fit(grid: Grid, columns: Columns) -> tuple[bool, int]:
    """How well a separator suits a text: whether it gives a header of several columns, and how many rows it splits."""
    layout = _layout(grid, columns)
    return bool(layout and sum(map(bool, layout.columns)) > 1), sum(len(row) > 1 for row in grid)


def _layout(grid: Grid, columns: Columns) -> Layout | None:
    filled = [(number, row) for number, row in enumerate(grid[: _HEADER_WITHIN + 1], 1) if any(row)]
    headers = []
    for (number, row), (_, below) in zip(filled, [*filled[1:], (0, [])], strict=False):
        names, cells = columns.named_by(row), [cell for cell in row if cell]
        # "Students", alone above a header or a wider row, is a title.
        is_title = (
            len(cells) == 1
            and cells[0].casefold() not in names
            and (sum(map(bool, below)) > 1 or columns.suffice(columns.named_by(below)))
        )
        if columns.suffice(names) and not is_title:
            headers.append(Layout(names, number + 1, len(grid)))
    return max(headers, key=lambda layout: sum(map(bool, layout.columns)), default=None)


def _body(grid: Grid, layout: Layout) -> dict[int, list[str]]:
    """The rows by number, less empty ones, totals, and the header where it comes again, with its title."""
    above = [[cell.casefold() for cell in row if cell] for row in grid[: layout.first_row - 1] if any(row)]
    body: dict[int, list[str]] = {}
    for number, row in enumerate(grid[layout.first_row - 1 : layout.last_row], layout.first_row):
        if [[cell.casefold() for cell in row if cell]] == above[-1:]:
            # Where the first header has a title, a lone cell between an empty row and this one is a title too.
            title = next(reversed(body), 0)
            if len(above) > 1 and title and sum(map(bool, body[title])) == 1 and not any(grid[title - 2]):
                del body[title]
        elif any(row) and not _is_total(row, layout):
            body[number] = row
    *rest, last = [*body.values()] or [[""]]
    if _counts(last, rest) and (not _sign_in(last, layout) or any(map(_TOTAL.fullmatch, last))):
        body.popitem()
    return body


def _is_total(row: list[str], layout: Layout) -> bool:
    """Whether the row is "Total" with nothing but numbers."""
    label, *others = filter(None, row)
    is_sign = label.isalpha() and label == _sign_in(row, layout)
    return bool(_TOTAL.fullmatch(label)) and all(map(_COUNT.fullmatch, others)) and not is_sign


def _counts(last: list[str], rest: Grid) -> bool:
    """Whether a row is the total of the rest in any language: their count, in a column with no other number."""
    counts = {place: match[1] for place, cell in enumerate(last) if (match := _COUNT.fullmatch(cell))}
    labels = sum(map(bool, last)) - len(counts)
    return labels <= 1 < len(rest) and any(
        count == str(len(rest)) and not any(_COUNT.fullmatch("".join(row[place : place + 1])) for row in rest)
        for place, count in counts.items()
    )


def _sign_in(row: list[str], layout: Layout) -> str:
    """The word that a row names. "Total" and "7" can be signs, but "Total: 7" cannot."""
    cells = dict(zip(layout.columns, row, strict=False))
    word = cells.get("word") or cells.get("expected", "")
    return "" if ":" in word else word
