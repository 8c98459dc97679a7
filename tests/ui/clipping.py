"""Finds text that is cut or covered in a window."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QPushButton,
    QRadioButton,
    QWidget,
)

from ui.widgets.controls import Menu, Tile
from ui.widgets.labels import Text
from ui.widgets.wrapping import lines_of

_WHOLE_WORD = 22
"""A word of fewer letters must not be broken."""


def faults_in(window):
    shown = [w for w in window.findChildren(QWidget) if w.isVisible() and w.window() is window and words_of(w)]
    for widget in shown:
        if fault := _cut(widget) or _outside(widget):
            yield f"{fault}: {words_of(widget)!r}"
    boxes = {
        widget: widget.visibleRegion().boundingRect().translated(widget.mapTo(window, QPoint())) for widget in shown
    }
    for one, other in combinations(shown, 2):
        if boxes[one].intersects(boxes[other]) and not (one.isAncestorOf(other) or other.isAncestorOf(one)):
            yield f"overlap: {words_of(one)!r} and {words_of(other)!r}"
    for listing in window.findChildren(QListWidget):
        if listing.isVisible() and listing.sizeHintForColumn(0) > listing.viewport().width():
            yield f"rows too wide: {listing.accessibleName()!r}"


def words_of(widget):
    if isinstance(widget, QComboBox):
        return widget.currentText()
    if isinstance(widget, QLineEdit):
        return widget.placeholderText() * (not widget.text())
    if isinstance(widget, Tile):
        return widget.accessibleName()
    return widget.text().strip() if isinstance(widget, QLabel | QAbstractButton) else ""


def _cut(widget):
    if isinstance(widget, Text):
        return _wrapped_fault(widget.text(), widget.shown, widget.font_at(widget.width()), widget.rect())
    if isinstance(widget, Menu):
        return _wrapped_fault(widget.currentText(), widget.shown, widget.font(), widget.label_box.adjusted(0, -4, 0, 4))
    if isinstance(widget, QLineEdit):
        return "cut" * (widget.fontMetrics().horizontalAdvance(widget.placeholderText()) > widget.width() - 28)
    if isinstance(widget, QLabel):
        needed = widget.heightForWidth(widget.width()) if widget.wordWrap() else widget.sizeHint().height()
        return "cut" * (
            needed > widget.height() or (not widget.wordWrap() and widget.sizeHint().width() > widget.width())
        )
    if isinstance(widget, Tile):
        return ""
    needed = next(kind for kind in (QPushButton, QCheckBox, QRadioButton) if isinstance(widget, kind)).sizeHint(widget)
    if needed.width() > widget.width() + 1 or needed.height() > widget.height():
        return "cut"
    return _broken(getattr(widget, "label", ""), widget.text().replace("&&", "&"))


def _wrapped_fault(text, shown, font, box):
    lines, metrics = lines_of(shown, font, box.width()), QFontMetrics(font)
    needed = QRect(0, 0, max(map(metrics.horizontalAdvance, lines)), len(lines) * metrics.height())
    if text != shown or needed.width() > box.width() + 2 or needed.height() > box.height() + 2:
        return f"cut ({needed.size().toTuple()} in {box.size().toTuple()})"
    return _broken(text, "\n".join(lines))


def _broken(text, wrapped):
    words = (word for word in text.split() if len(word) < _WHOLE_WORD and word.isalpha())
    return "broken word" * any(word not in wrapped for word in words)


def _outside(widget):
    """Within what scrolls, only its sides can cut it."""
    parent, scrolls = widget.parentWidget(), False
    while parent:
        scrolls |= isinstance(parent.parentWidget(), QAbstractScrollArea)
        box = QRect(widget.mapTo(parent, QPoint()), widget.size())
        if box.left() < 0 or box.right() > parent.width():
            return "past a side"
        if not scrolls and (box.top() < 0 or box.bottom() > parent.height()):
            return "past the top or bottom"
        parent = None if parent.isWindow() else parent.parentWidget()
    return ""
