"""Pupils down, signs across. Each cell gives its figures, so that colour is never the only cue."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from tutor.classroom.report import Report
from tutor.text import tr
from ui.widgets import theme

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_NARROWEST, _WIDEST, _PADDING, _ROW_HEIGHT = 64, 440, 22, 32
_BOLDER = 1.1


class _Model(QAbstractTableModel):
    def __init__(self, report: Report, parent: QObject) -> None:
        super().__init__(parent)
        self._report = report
        self.pupils, self.signs = list(report.pupils), [tr("All signs"), *report.signs]

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.pupils)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.signs)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        titles = self.signs if orientation == Qt.Orientation.Horizontal else self.pupils
        return titles[section] if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        pupil, sign = self.pupils[index.row()], self.signs[index.column()]
        score = self._report.cells.get((pupil, sign)) if index.column() else self._report.pupils[pupil]
        if score is None or not score.tries:
            return None
        colours = theme.colours()
        match role:
            case _Role.DisplayRole:
                return f"{score.right}/{score.tries}"
            case _Role.AccessibleTextRole:
                return tr("{right} of {count} right", right=score.right, count=score.tries)
            case _Role.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignCenter
            case _Role.BackgroundRole:
                return QColor((colours.wrong_soft, colours.close_soft, colours.correct_soft)[score.band])
            case _Role.ForegroundRole:
                return QColor((colours.wrong, colours.close, colours.correct)[score.band])
        return None


class _Header(QHeaderView):
    """A header of a fixed size. Qt would ask the model about hundreds of titles at every layout."""

    def __init__(self, orientation: Qt.Orientation, size: QSize, parent: QTableView) -> None:
        super().__init__(orientation, parent)
        self._size = size
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)

    def sizeHint(self) -> QSize:
        return self._size


class HeatMap(QTableView):
    def __init__(self, report: Report) -> None:
        super().__init__()
        model = _Model(report, self)
        self.ensurePolished()
        size = QSize(max(map(self._width_of, model.pupils), default=0), _ROW_HEIGHT)
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, size, self))
        self.setVerticalHeader(_Header(Qt.Orientation.Vertical, size, self))
        self.setModel(model)
        self.setAccessibleName(tr("Right tries by pupil and sign"))
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for place, sign in enumerate(model.signs):
            self.setColumnWidth(place, self._width_of(sign))

    def _width_of(self, title: str) -> int:
        """A title's width, with room for its bold type."""
        return min(max(round(_BOLDER * self.fontMetrics().horizontalAdvance(title)) + _PADDING, _NARROWEST), _WIDEST)
