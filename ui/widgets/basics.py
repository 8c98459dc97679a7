"""Labels, buttons and boxes. Whatever text they are given stays plain text.

A widget's `kind` selects its look in assets/style.qss.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent, QTextOption
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QListWidget,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QStyle,
    QWidget,
)

from tutor.text import isolated
from ui.widgets import theme
from ui.widgets.layouts import column, row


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


class Text(QLabel):
    """A label that wraps onto as many lines as it needs."""

    def __init__(self, text: str = "", kind: str = "", *, centred: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("kind", kind)
        self.setWordWrap(True)
        if centred:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())


class Tag(Text):
    """A few words that are never wrapped or cut."""

    def __init__(self, text: str = "", kind: str = "") -> None:
        super().__init__(text, kind)
        self.setWordWrap(False)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


class Line(Text):
    """One line that is shortened to fit, for words and names of any length and direction."""

    def __init__(self, text: str = "", kind: str = "", *, centred: bool = False) -> None:
        super().__init__(text, kind, centred=centred)
        self.setWordWrap(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        option = QTextOption(QStyle.visualAlignment(self.layoutDirection(), self.alignment()))
        option.setWrapMode(QTextOption.WrapMode.NoWrap)
        option.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
        with QPainter(self) as painter:
            painter.drawText(QRectF(self.rect()), shown, option)


def side_by_side(*pictures: QWidget, gap: int = 12) -> QLayout:
    """Pictures of equal width, each under its accessible name."""
    return row(*((column(Line(p.accessibleName(), "strong"), (p, 1), gap=6), 1) for p in pictures), gap=gap)


class Button(QPushButton):
    """A button for the program's own words. Users' words go on a `Tile`."""

    def __init__(self, text: str, action: Callable[[], object] | None = None, kind: str = "", icon: str = "") -> None:
        super().__init__()
        self._icon = icon
        self.setProperty("kind", kind)
        self.setAutoDefault(True)  # So that Enter presses it, as Space does.
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setIconSize(QSize(20, 20))
        self.set_icon(icon)
        self.set_label(text)
        if action:
            self.clicked.connect(lambda: action())

    def set_label(self, text: str) -> None:
        self.setText(f" {text}" if self._icon and text else text)
        self.setAccessibleName(text)

    def set_icon(self, name: str) -> None:
        self._icon = name
        if name:
            colours = theme.colours()
            self.setIcon(theme.icon(name, colours.on_accent if self.property("kind") == "primary" else colours.text))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.set_icon(self._icon)
        super().changeEvent(event)


class Toggle(Button):
    """A button that stays down until it is pressed again."""

    def __init__(self, text: str, toggled: Callable[[bool], object], kind: str = "quiet", icon: str = "") -> None:
        super().__init__(text, kind=kind, icon=icon)
        self.setCheckable(True)
        self.toggled.connect(toggled)


class IconButton(Button):
    def __init__(self, name: str, action: Callable[[], object], icon: str) -> None:
        super().__init__("", action, "quiet", icon)
        self.set_name(name)

    def set_name(self, name: str) -> None:
        self.setAccessibleName(name)
        self.setToolTip(name)


class Tile(Button):
    """A card that can be pressed."""

    def __init__(self, name: str, action: Callable[[], object] | None, content: QLayout) -> None:
        super().__init__("", action, "tile")
        self._content = content
        self.setLayout(content)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._content.minimumSize()


class Tick(QCheckBox):
    def __init__(self, text: str, checked: bool) -> None:
        super().__init__(text.replace("&", "&&"))  # A single one would mark a shortcut.
        self.setAccessibleName(text)
        self.setChecked(checked)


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


class Listing(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class ProgressBar(QProgressBar):
    def __init__(self, name: str, done: int = 0, total: int = 1) -> None:
        super().__init__()
        self.setTextVisible(False)
        self.setAccessibleName(name)
        self.setRange(0, total)
        self.setValue(done)


class Menu(QComboBox):
    """A drop-down list whose width does not follow its longest entry. `entries` gives each value's label."""

    def __init__(self, name: str, entries: Mapping[Any, str] | None = None, chosen: object = None) -> None:
        super().__init__()
        for value, label in (entries or {}).items():
            self.addItem(label, value)
        self.setCurrentIndex(max(0, self.findData(chosen)))
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
