"""Cards, icons, fields and lists, and what all widgets share."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QLayout,
    QLineEdit,
    QListWidget,
    QProgressBar,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tutor.text import isolated
from ui.widgets import theme
from ui.widgets.labels import LONGEST_LINE, Line, Text
from ui.widgets.layouts import column, row
from ui.widgets.wrapping import lines_of, width_of

_FIELD_PADDING, _ROW_PADDING, _MOST_MEASURED = 34, 28, 700


def set_kind(widget: QWidget, kind: str) -> None:
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader or braille display give text that the focus is not on."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def first_few(names: Sequence[str], most: int) -> str:
    """Users' names or words as one line, with an ellipsis for those past `most`."""
    return ", ".join(map(isolated, names[:most])) + "…" * (len(names) > most)


def focus_first(screen: QWidget) -> None:
    """Focus the control that a screen names as its proxy. Left in place, the proxy would make Tab skip earlier ones."""
    screen.setFocus()
    screen.setFocusProxy(None)  # type: ignore[arg-type]


def side_by_side(*pictures: QWidget, gap: int = 12) -> QLayout:
    """Pictures of equal width, each under its accessible name."""
    return row(*((column(Line(p.accessibleName(), "strong"), (p, 1), gap=6), 1) for p in pictures), gap=gap)


class Card(QFrame):
    def __init__(self, content: QLayout, kind: str = "card") -> None:
        super().__init__()
        self.setProperty("kind", kind)
        self.setLayout(content)


class Icon(QWidget):
    """One of assets/icons. `colour` names a field of `theme.Colours`."""

    def __init__(self, name: str, colour: str, size: int = 24) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.show_icon(name, colour)

    def show_icon(self, name: str, colour: str) -> None:
        self.name, self._colour = name, colour
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.name:
            with QPainter(self) as painter:
                theme.paint_icon(painter, self.name, getattr(theme.colours(), self._colour), QRectF(self.rect()))


class Banner(Card):
    """A message beside an icon, on a ground of the icon's colour."""

    def __init__(self) -> None:
        self.message, self._icon = Text(), Icon("", "muted")
        super().__init__(row(self._icon, (self.message, 1), margin=10))

    def say(self, text: str, icon: str, colour: str) -> None:
        self.message.setText(text)
        self._icon.show_icon(icon, colour)
        set_kind(self, colour if colour in ("correct", "close", "wrong") else "card")
        announce(self, text)


class TextField(QLineEdit):
    """A line to type in, which shows its name while it is empty."""

    def __init__(self, name: str, longest: int = 32767) -> None:
        super().__init__(placeholderText=name, maxLength=longest)
        self.setAccessibleName(name)

    def minimumSizeHint(self) -> QSize:
        least = super().minimumSizeHint()
        return least.expandedTo(QSize(width_of(self.placeholderText(), self.font()) + _FIELD_PADDING, 0))


class _WrappedRows(QStyledItemDelegate):
    def __init__(self, listing: QListWidget) -> None:
        super().__init__(listing)
        self._listing = listing

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        """Where all rows have one height, it is that of the longest."""
        listing = self._listing
        if listing.uniformItemSizes():
            longest = max(range(listing.count()), key=lambda place: len(listing.item(place).text()))
            index = listing.model().index(longest, 0)
        return super().sizeHint(option, index)

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        room = self._listing.viewport().width() - _ROW_PADDING * (
            1 + (index.data(Qt.ItemDataRole.CheckStateRole) is not None)
        )
        if option.fontMetrics.horizontalAdvance(option.text) > room:
            option.text = "\N{LINE SEPARATOR}".join(lines_of(option.text[:LONGEST_LINE], option.font, room))


class Listing(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setItemDelegate(_WrappedRows(self))

    def doItemsLayout(self) -> None:
        self.setUniformItemSizes(self.count() > _MOST_MEASURED)
        super().doItemsLayout()


class ProgressBar(QProgressBar):
    def __init__(self, name: str, done: int = 0, total: int = 1) -> None:
        super().__init__()
        self.setTextVisible(False)
        self.setAccessibleName(name)
        self.setRange(0, total)
        self.setValue(done)
