"""A table of text, of any length, whose rows can be opened."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_NARROWEST, _WIDEST, _PADDING, _BOLDER = 64, 440, 22, 1.1
ROW_HEIGHT = 32


class OpenableTable(QTableView):
    opened = Signal(int, int)
    """The row and column that were clicked, or that Enter was pressed on."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._open)
        self.ensurePolished()

    def keyPressEvent(self, event: Any) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentIndex().isValid():
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def width_of(self, text: str) -> int:
        """With room for bold type."""
        return min(max(round(_BOLDER * self.fontMetrics().horizontalAdvance(text)) + _PADDING, _NARROWEST), _WIDEST)

    def _open(self, index: QModelIndex) -> None:
        self.opened.emit(index.row(), index.column())


class _Model(QAbstractTableModel):
    def __init__(self, titles: Sequence[str], rows: Sequence[Sequence[str]], parent: QObject) -> None:
        super().__init__(parent)
        self._titles, self._rows = titles, rows

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self._rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return self._titles[section] if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        return self._rows[index.row()][index.column()] if role == _Role.DisplayRole else None


class Table(OpenableTable):
    """A long cell goes onto a second line."""

    def __init__(self, name: str, titles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        super().__init__(name)
        self.rows = rows
        self.verticalHeader().hide()
        self.setModel(_Model(titles, rows, self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setAlternatingRowColors(True)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        longest = [max((row[place] for row in rows), key=len, default="") for place in range(len(titles))]
        for place, texts in enumerate(zip(titles, longest, strict=True)):
            self.setColumnWidth(place, max(map(self.width_of, texts)))
        lines = max(self.fontMetrics().horizontalAdvance(text) for text in longest) // (_WIDEST - 3 * _PADDING)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT + min(lines, 3) * self.fontMetrics().height())
