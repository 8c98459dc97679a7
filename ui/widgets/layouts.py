"""Layouts as nested expressions."""

from collections.abc import Iterable, Sequence
from itertools import islice

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLayout, QScrollArea, QStackedWidget, QWidget

STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A part, a part with its share of the spare room, or STRETCH."""

PAGE_MARGIN = 28
_FIRST_ROWS, _MORE_AT_ONCE, _PAUSE_MILLISECONDS = 6, 12, 20


def row(*items: Item, gap: int = 12, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, gap, margin)


def column(*items: Item, gap: int = 12, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap, margin)


def grid(widgets: Sequence[QWidget], columns: int, gap: int = 14) -> QGridLayout:
    layout = QGridLayout()
    layout.setSpacing(gap)
    for index, widget in enumerate(widgets):
        layout.addWidget(widget, *divmod(index, columns))
    for index in range(columns):
        layout.setColumnStretch(index, 1)
    return layout


def placeholder(icon: QWidget, *lines: Item) -> QBoxLayout:
    """An icon above a message, in the middle of a page that has nothing else to show."""
    return column(STRETCH, row(STRETCH, icon, STRETCH), *lines, STRETCH, margin=40)


def holding(layout: QLayout, width: int = 0) -> QWidget:
    """A widget around the layout, of a fixed width where one is given."""
    widget = QWidget()
    widget.setLayout(layout)
    if width:
        widget.setFixedWidth(width)
    return widget


def stacked(*pages: QWidget) -> QStackedWidget:
    stack = QStackedWidget()
    for page in pages:
        stack.addWidget(page)
    return stack


class GrowingGrid(QWidget):
    """A grid of any length. Past the first screenful, widgets are made a few at a time, between other events."""

    def __init__(self, widgets: Iterable[QWidget], columns: int, gap: int = 14) -> None:
        super().__init__()
        self._places, self._columns = enumerate(widgets), columns
        self._grid = grid([], columns, gap)
        self._grid.setContentsMargins(0, 0, 0, 0)
        # Or it is squashed until the page has grown.
        self._grid.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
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

    def __init__(self, content: QLayout | None = None) -> None:
        super().__init__()
        self._slot = Slot()
        self._slot.setObjectName("scrolled")
        self.setWidget(self._slot)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if content is not None:
            self.fill(content)

    def fill(self, content: QLayout) -> None:
        self._slot.fill(holding(content))
        self.verticalScrollBar().setValue(0)


def _box(direction: QBoxLayout.Direction, items: Sequence[Item], gap: int, margin: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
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
