"""Pupils down, signs across. Each cell gives its figures, so that colour is never the only cue."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from tutor.classroom.report import Report
from tutor.classroom.stories import in_words
from tutor.text import tr
from ui.widgets import theme
from ui.widgets.table import ROW_HEIGHT, Index, OpenableTable

_Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class _Model(QAbstractTableModel):
    def __init__(self, report: Report, parent: QObject) -> None:
        super().__init__(parent)
        self._report = report
        self.pupils, self.signs = list(report.pupils), [tr("All signs"), *report.signs]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.pupils)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.signs)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        titles = self.signs if orientation == Qt.Orientation.Horizontal else self.pupils
        return titles[section] if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        pupil, sign = self.pupils[index.row()], self.signs[index.column()]
        score = self._report.cells.get((pupil, sign)) if index.column() else self._report.pupils[pupil]
        if score is None or not (score.tries or score.copies or score.claims):
            return None
        colours = theme.colours()
        match role:
            case _Role.DisplayRole:
                figures = f"{score.right}/{score.tries}" if score.tries else f"({score.copied}/{score.copies})"
                return figures * bool(score.tries or score.copies) + " ?" * bool(score.claims)
            case _Role.AccessibleTextRole:
                return in_words(score)
            case _Role.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignCenter
            case _Role.BackgroundRole if score.tries:
                return QColor((colours.wrong_soft, colours.close_soft, colours.correct_soft)[score.band])
            case _Role.ForegroundRole if score.tries:
                return QColor((colours.wrong, colours.close, colours.correct)[score.band])
        return None


class _Header(QHeaderView):
    """A header of a fixed size. Qt would ask the model about hundreds of titles at every layout."""

    def __init__(self, orientation: Qt.Orientation, size: QSize, parent: QTableView) -> None:
        super().__init__(orientation, parent)
        self._size = size
        self.setSectionsClickable(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)

    def sizeHint(self) -> QSize:
        return self._size


class HeatMap(OpenableTable):
    def __init__(self, report: Report) -> None:
        super().__init__(tr("Right tries by pupil and sign"))
        model = _Model(report, self)
        size = QSize(max(map(self.width_of, model.pupils), default=0), ROW_HEIGHT)
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, size, self))
        self.setVerticalHeader(_Header(Qt.Orientation.Vertical, size, self))
        self.setModel(model)
        self.horizontalHeader().sectionClicked.connect(lambda place: self.opened.emit(0, place) if place else None)
        self.verticalHeader().sectionClicked.connect(lambda place: self.opened.emit(place, 0))
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for place, sign in enumerate(model.signs):
            self.setColumnWidth(place, self.width_of(sign))
