"""Buttons, ticks and menus. Their labels go onto more lines where they would be cut."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QDate, QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QDateEdit,
    QLayout,
    QMenu,
    QPushButton,
    QRadioButton,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
)

from ui.widgets import theme
from ui.widgets.labels import LONGEST_LINE
from ui.widgets.wrapping import height_of, line_height, lines_of, paint_lines, width_of

_WIDEST_LABEL, _NARROWEST_LABEL, _LEAST_SHARE = 420, 150, 0.6
_WIDEST_POPUP, _POPUP_MARGIN = 720, 48


class _Wrapping(QAbstractButton if TYPE_CHECKING else object):  # type: ignore[misc]
    """A button whose label is broken into lines to suit its width."""

    label = _lead = ""

    def set_label(self, text: str) -> None:
        self.label = text[:LONGEST_LINE]
        self.setAccessibleName(text)
        self._show_lines((self.label,))
        if self.isVisible():
            self._wrap()

    def sizeHint(self) -> QSize:
        return QSize(self._around + min(self._one_line, _WIDEST_LABEL), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        longest = max(width_of(self._lead + word, self.font()) for word in self.label.split(" "))
        least = min(max(longest, round(_LEAST_SHARE * self._one_line)), max(_NARROWEST_LABEL, min(longest, 200)))
        return QSize(self._around + min(least, self._one_line), super().sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()
        super().resizeEvent(event)

    @property
    def _one_line(self) -> int:
        return width_of(self._lead + self.label, self.font())

    @property
    def _around(self) -> int:
        """The width of all but the label."""
        return super().sizeHint().width() - width_of(self.text().replace("&&", "&"), self.font())

    def _wrap(self) -> None:
        room = self.width() - self._around
        if room >= self._one_line:
            self._show_lines((self.label,))
        else:
            self._show_lines(lines_of(self.label, self.font(), room - width_of(self._lead, self.font()) + 1))

    def _show_lines(self, lines: tuple[str, ...]) -> None:
        text = "\n".join(self._lead + line for line in lines).replace("&", "&&")  # A single one marks a shortcut.
        if text != self.text():
            shortcut = self.shortcut()
            self.setText(text)
            self.setShortcut(shortcut)


class Button(_Wrapping, QPushButton):
    """A button for the program's own words. Users' words go on a `Tile`."""

    def __init__(self, text: str, action: Callable[[], object] | None = None, kind: str = "", icon: str = "") -> None:
        QPushButton.__init__(self)
        self.setProperty("kind", kind)
        self.setAutoDefault(True)  # So that Enter presses it, as Space does.
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setIconSize(QSize(20, 20))
        self.set_icon(icon)
        self.set_label(text)
        if action:
            self.clicked.connect(lambda: action())

    def set_label(self, text: str) -> None:
        self._lead = " " * bool(self._icon and text)
        super().set_label(text)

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


class MenuButton(Button):
    def __init__(self, text: str, icon: str, choices: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(text, kind="menu", icon=icon)
        self.setMenu(menu := QMenu(self))
        for label, action in choices.items():
            menu.addAction(label).triggered.connect(lambda _=False, action=action: action())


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


class Tick(_Wrapping, QCheckBox):
    def __init__(self, text: str, checked: bool = False) -> None:
        QCheckBox.__init__(self)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set_label(text)
        self.setChecked(checked)


class Radio(_Wrapping, QRadioButton):
    def __init__(self, text: str = "") -> None:
        QRadioButton.__init__(self)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set_label(text)


class Menu(QComboBox):
    """A drop-down list whose width does not follow its longest entry. `entries` gives each value's label."""

    def __init__(self, name: str, entries: Mapping[Any, str] | None = None, chosen: object = None) -> None:
        super().__init__()
        self._room = 0
        for value, label in (entries or {}).items():
            self.addItem(label, value)
        self.setCurrentIndex(max(0, self.findData(chosen)))
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.currentTextChanged.connect(self.updateGeometry)

    @property
    def shown(self) -> str:
        return self.currentText()[:LONGEST_LINE]

    @property
    def label_box(self) -> QRect:
        self.initStyleOption(option := QStyleOptionComboBox())
        control, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        return self.style().subControlRect(control, option, field, self)

    def sizeHint(self) -> QSize:
        usual, least = super().sizeHint(), self.minimumSizeHint()
        spare = width_of(self.shown, self.font()) - self.fontMetrics().horizontalAdvance("x" * 6)
        return QSize(min(usual.width() + max(spare, 0), _WIDEST_LABEL), least.height())

    def minimumSizeHint(self) -> QSize:
        lines = height_of(self.shown, self.font(), self._room) - line_height(self.font()) if self._room else 0
        return super().minimumSizeHint() + QSize(0, lines)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._room = self.label_box.width()
        if self.minimumSizeHint().height() != self.height():
            self.updateGeometry()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + _POPUP_MARGIN, _WIDEST_POPUP))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionComboBox())
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.setPen(theme.colours().text if self.isEnabled() else theme.colours().muted)
            paint_lines(painter, QRectF(self.label_box), self.shown, Qt.AlignmentFlag.AlignLeft)


class DayField(QDateEdit):
    def __init__(self, name: str, day: date) -> None:
        super().__init__(QDate(day.year, day.month, day.day))
        self.setAccessibleName(name)
        self.setCalendarPopup(True)
        self.setKeyboardTracking(False)
        self.setDisplayFormat(re.sub("y+", "yyyy", self.displayFormat()))

    @property
    def day(self) -> date:
        return date(self.date().year(), self.date().month(), self.date().day())
