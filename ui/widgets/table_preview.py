"""The dialog in which a teacher sees what was read from a list, and says which column is which.

Read the table off the window's thread, then call `preview_class_list` or `preview_word_list`. Each returns its open
dialog at once. `chosen` is called only on Import; the dialog's `rejected` and `finished` signals tell of the rest.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QTableView, QWidget

from tutor.classroom.class_list import names_in
from tutor.errors import FileError
from tutor.lexicon.table import Layout, Sheet, Table
from tutor.lexicon.text_table import UNCLOSED
from tutor.lexicon.word_list import WordList, words_in
from tutor.lexicon.workbook import DATE, Grid
from tutor.text import tr, trn
from ui.widgets import theme
from ui.widgets.controls import Button, Menu, Tick
from ui.widgets.dialogs import Dialog
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, column, grid, holding, row

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
_ROWS_OFFERED = 200
_MOST_COLUMNS = 64


def preview_class_list(parent: QWidget, table: Table, chosen: Callable[[list[str]], object]) -> QDialog:
    """`table` comes from `read_class_table`. `chosen` gets the pupils' names."""
    labels = {"name": tr("Whole name"), "first": tr("First name"), "last": tr("Last name"), "class": tr("Class")}

    def shown(names: list[str]) -> tuple[str, Grid]:
        return trn("{count} pupil to import", "{count} pupils to import", len(names)), [[name] for name in names]

    return TablePreview(parent, table, labels, names_in, shown, chosen)


def preview_word_list(parent: QWidget, table: Table, chosen: Callable[[WordList], object]) -> QDialog:
    """`table` comes from `read_word_table`. `chosen` gets the list, for `with_word_list`."""
    labels = {
        "word": tr("Word"), "file": tr("Video file"), "lesson": tr("Lesson"), "notes": tr("Notes"),
        "variant": tr("Variant"), "credit": tr("Credit"), "marks": tr("Head and brows"),
    }  # fmt: skip

    def shown(words: WordList) -> tuple[str, Grid]:
        rows = [[" · ".join(filter(None, (e.word, e.lesson, e.file, e.notes)))] for e in words.entries]
        return trn("{count} word to import", "{count} words to import", len(words.by_word)), rows

    return TablePreview(parent, table, labels, words_in, shown, chosen)


class TablePreview(Dialog, Generic[T]):
    """`read` makes the result of a table as it is laid out, and `shown` gives that result's heading and lines."""

    def __init__(
        self,
        parent: QWidget,
        table: Table,
        labels: dict[str, str],
        read: Callable[[Table], T],
        shown: Callable[[T], tuple[str, Grid]],
        chosen: Callable[[T], object],
    ) -> None:
        super().__init__(parent, tr("Check the list"))
        self._table, self._labels, self._read, self._shown = table, labels, read, shown
        self._sheets = table.sheets or (Sheet("", [[" "]], None),)
        self._layouts = [sheet.layout or _unknown_layout(sheet) for sheet in self._sheets]
        none_known = not any(sheet.layout for sheet in self._sheets)
        self._used = [bool(sheet.layout) or (none_known and place == 0) for place, sheet in enumerate(self._sheets)]
        self._result: T
        self._build()
        self.accepted.connect(lambda: chosen(self._result))
        self._show_sheet()
        self.open()
        (self._import if self._import.isEnabled() else next(iter(self._menus.values()))).setFocus()

    def _build(self) -> None:
        self._sheet, self._use = Menu(tr("Sheet")), Tick(tr("Import this sheet"), True)
        self._sheet.addItems([sheet.name for sheet in self._sheets])
        self._sheet.setCurrentIndex(self._used.index(True))
        self._sheet.currentIndexChanged.connect(self._show_sheet)
        self._use.clicked.connect(self._set_used)
        self._menus = {name: Menu(label) for name, label in self._labels.items()}
        for name, menu in self._menus.items():
            menu.activated.connect(lambda index, name=name: self._set_column(name, index - 1))
        self._first, self._last = Menu(tr("First row to import")), Menu(tr("Last row to import"))
        self._first.activated.connect(lambda: self._lay_out(first_row=self._first.currentData()))
        self._last.activated.connect(lambda: self._lay_out(last_row=self._last.currentData()))
        self._cells, self._lines = _CellView(tr("What the file holds")), _CellView(tr("What will be imported"))
        self._lines.horizontalHeader().hide()
        self._lines.verticalHeader().hide()
        self._count, self._problem, self._left_out = Text(kind="strong"), Text(), Line(kind="strong")
        self._import = Button(tr("Import"), self.accept, "primary")
        self._import.setDefault(True)
        sheets = holding(row(Text(tr("Sheet"), "strong"), (self._sheet, 1), self._use, (self._left_out, 2)))
        menus = [*self._menus.values(), self._first, self._last]
        choices = [holding(column(Line(menu.accessibleName(), "muted"), menu, gap=2)) for menu in menus]
        in_file = column(Text(tr("In the file"), "strong"), (self._cells, 1), gap=6)
        self.setLayout(
            column(
                Line(self._table.path.name, "heading"),
                sheets,
                grid(choices, 5 if len(choices) > 6 else 3, gap=8),
                (row((in_file, 2), (column(self._count, self._problem, (self._lines, 1), gap=6), 1)), 1),
                row(STRETCH, Button(tr("Cancel"), self.reject), self._import),
                margin=20,
            )
        )
        sheets.setVisible(len(self._sheets) > 1)
        self.resize(940, 640)

    def _show_sheet(self) -> None:
        place = self._sheet.currentIndex()
        rows, layout = self._sheets[place].rows, self._layouts[place]
        filled = [number for number, cells in enumerate(rows, 1) if any(cells)]
        for menu, offered in (self._first, filled[:_ROWS_OFFERED]), (self._last, filled[-_ROWS_OFFERED:]):
            menu.clear()
            for number in offered:
                menu.addItem(f"{number}: {', '.join(map(_readable, filter(None, rows[number - 1])))[:60]}", number)
        self._first.setCurrentIndex(sum(number < layout.first_row for number in filled[:_ROWS_OFFERED]))
        self._last.setCurrentIndex(sum(number <= layout.last_row for number in filled[-_ROWS_OFFERED:]) - 1)
        self._width = min(_MOST_COLUMNS, max(p + 1 for n in filled for p, cell in enumerate(rows[n - 1]) if cell))
        above = next(filter(any, reversed(rows[: layout.first_row - 1])), [])
        titles = dict(enumerate(map(_readable, above)))
        for name, menu in self._menus.items():
            menu.clear()
            menu.addItem(tr("No column"))
            menu.addItems([f"{_letter(p)}: {titles.get(p, '')[:40]}".rstrip(": ") for p in range(self._width)])
            menu.setCurrentIndex(layout.columns.index(name) + 1 if name in layout.columns else 0)
        names = dict(enumerate(layout.columns))
        headers = [f"{_letter(p)}: {self._labels.get(names.get(p, ''), '')}".rstrip(": ") for p in range(self._width)]
        self._use.setChecked(self._used[place])
        self._cells.fill(rows, headers, layout if self._used[place] else replace(layout, columns=()))
        self._show_result()

    def _show_result(self) -> None:
        laid_out = zip(self._sheets, self._layouts, self._used, strict=True)
        sheets = tuple(replace(sheet, layout=layout if used else None) for sheet, layout, used in laid_out)
        left_out = ", ".join(sheet.name for sheet in sheets if not sheet.layout)
        self._left_out.setText(left_out and tr("Left out: {sheets}", sheets=left_out))
        layouts = [sheet.layout for sheet in sheets if sheet.layout]
        count, problem = tr("Nothing to import yet"), ""
        lines: Grid = []
        if not layouts:
            problem = tr("Tick a sheet to import.")
        elif not all(self._table.columns.suffice(layout.columns) for layout in layouts):
            problem = tr("Choose above which column is which, on each sheet to import, and the row to start from.")
        else:
            try:
                self._result = self._read(replace(self._table, sheets=sheets))
                count, lines = self._shown(self._result)
            except FileError as error:
                problem = tr("The list cannot be imported: {cause}.", cause=error.cause[:300])
        self._count.setText(count)
        self._problem.setText(problem)
        self._problem.setVisible(bool(problem))
        self._lines.fill(lines, [""], Layout(("line",), 1, len(lines)))
        self._import.setEnabled(not problem)

    def _set_used(self, used: bool) -> None:
        self._used[self._sheet.currentIndex()] = used
        self._show_sheet()

    def _set_column(self, name: str, place: int) -> None:
        names = dict(enumerate(self._layouts[self._sheet.currentIndex()].columns))
        names = {p: other for p, other in names.items() if other != name} | {place: name}
        self._lay_out(columns=tuple(names.get(p, "") for p in range(self._width)))

    def _lay_out(self, columns: tuple[str, ...] = (), first_row: int = 0, last_row: int = 0) -> None:
        place = self._sheet.currentIndex()
        old = self._layouts[place]
        new = self._layouts[place] = Layout(
            columns or old.columns, first_row or old.first_row, last_row or old.last_row
        )
        self._used[place] = True
        # Sheets under the same unknown header are laid out alike, so it is said once.
        header = self._sheets[place].rows[old.first_row - 2 : old.first_row - 1]
        for other, sheet in enumerate(self._sheets):
            is_alike = header and sheet.rows[old.first_row - 2 : old.first_row - 1] == header
            if columns and is_alike and not sheet.layout and self._layouts[other].columns == old.columns:
                self._used[other] = self._used[other] or not any(old.columns)
                self._layouts[other] = replace(self._layouts[other], columns=new.columns, first_row=new.first_row)
        self._show_sheet()


def _unknown_layout(sheet: Sheet) -> Layout:
    """No column is chosen, and the rows start under the first that is as wide as most, which is likely the header."""
    widths = {number: sum(map(bool, cells)) for number, cells in enumerate(sheet.rows, 1) if any(cells)}
    usual = sorted(widths.values())[len(widths) // 2]
    header = next(number for number, width in widths.items() if width >= usual)
    return Layout((), min(header + 1, max(widths)), len(sheet.rows))


def _letter(place: int) -> str:
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _readable(cell: str) -> str:
    if cell in (DATE, UNCLOSED):
        return tr("(a date)") if cell == DATE else tr("(a quote that is never closed)")
    return " ".join(cell[:200].split())


class _CellView(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._cells = _Cells(self)
        self.setModel(self._cells)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.horizontalHeader().setDefaultSectionSize(150)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setStretchLastSection(True)

    def fill(self, rows: Grid, headers: Sequence[str], layout: Layout) -> None:
        self._cells.beginResetModel()
        self._cells.rows, self._cells.headers, self._cells.layout = rows, headers, layout
        self._cells.endResetModel()


class _Cells(QAbstractTableModel):
    """A grid, with the cells that its layout uses tinted."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: Grid = []
        self.headers: Sequence[str] = []
        self.layout = Layout((), 1, 0)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.headers)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        here, layout = slice(index.column(), index.column() + 1), self.layout
        if role == Qt.ItemDataRole.DisplayRole:
            return _readable("".join(self.rows[index.row()][here]))
        used = any(layout.columns[here]) and layout.first_row <= index.row() + 1 <= layout.last_row
        return QColor(theme.colours().accent_soft) if role == Qt.ItemDataRole.BackgroundRole and used else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return self.headers[section] if orientation == Qt.Orientation.Horizontal else str(section + 1)
