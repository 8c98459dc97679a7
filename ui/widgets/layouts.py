"""Layouts as nested expressions."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A part, a part with its share of the spare room, or STRETCH."""
Box = TypeVar("Box", bound=QBoxLayout)

PAGE_MARGIN = 28
_FIRST_ROWS, _MORE_AT_ONCE, _PAUSE_MILLISECONDS = 6, 12, 20


def row(*items: Item, gap: int = 12, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = 12, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def grid(widgets: Sequence[QWidget], columns: int, gap: int = 14) -> QGridLayout:
    layout = QGridLayout()
    layout.setSpacing(gap)
    for index, widget in enumerate(widgets):
        layout.addWidget(widget, *divmod(index, columns))
    for index in range(columns):
        layout.setColumnStretch(index, 1)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class GrowingGrid(QWidget):
    """For lists of any length: past the first screenful, widgets are made a few at a time, between other events."""

    def __init__(self, widgets: Iterable[QWidget], columns: int, gap: int = 14) -> None:
        super().__init__()
        self._places, self._columns = enumerate(widgets), columns
        self._grid = grid([], columns, gap)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSizeConstraint(
            QLayout.SizeConstraint.SetMinimumSize
        )  # Or it is squashed until the page has grown.
        self.setLayout(self._grid)
        self._add(_FIRST_ROWS * columns)

    def _add(self, count: int = _MORE_AT_ONCE) -> None:
        batch = list(islice(self._places, count))
        for index, widget in batch:
            self._grid.addWidget(widget, *divmod(index, self._columns))
        if len(batch) == count:
            QTimer.singleShot(_PAUSE_MILLISECONDS, self, self._add)


class Slot(QWidget):
    """A place whose content is built anew whenever it changes."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = column()
        self._content: QWidget | None = None
        self.setLayout(self._layout)

    def fill(self, content: QWidget) -> None:
        if self._content:
            self._content.hide()
            self._layout.removeWidget(self._content)
            self._content.deleteLater()
        self._content = content
        self._layout.addWidget(content)
        content.show()


class Scrolled(QScrollArea):
    """A `Slot` that scrolls downwards, and follows the keyboard's focus."""

    def __init__(self) -> None:
        super().__init__()
        self._slot = Slot()
        self._slot.setObjectName("scrolled")
        self.setWidget(self._slot)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def fill(self, content: QLayout) -> None:
        self._slot.fill(holding(content))
        self.verticalScrollBar().setValue(0)


def _filled(layout: Box, items: Sequence[Item], gap: int, margin: int) -> Box:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, share)
        else:
            layout.addLayout(part, share)
    return layout
