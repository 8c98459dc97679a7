"""Labels. Whatever text they are given stays plain text, and wraps where it would be cut.

A widget's `kind` selects its look in assets/style.qss.
"""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from ui.widgets.wrapping import height_of, paint_lines, shrunk_to_fit, width_of

LONGEST_LINE = 140
"""Characters. Only a name that is longer is ever shortened."""
_NARROWEST_TEXT, _NARROWEST_LINE, _WIDEST_LINE, _TALLEST_LINE = 40, 120, 480, 96


class Tag(QLabel):
    """A few words that are never wrapped."""

    def __init__(self, text: str = "", kind: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("kind", kind)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


class Text(Tag):
    """Sentences, on as many lines as they need. Past `tallest` pixels, the type gets smaller instead."""

    def __init__(self, text: str = "", kind: str = "", *, centred: bool = False, tallest: int = 0) -> None:
        super().__init__(text, kind)
        self._tallest, self._width = tallest, 0
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setWordWrap(True)
        if centred:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    @property
    def shown(self) -> str:
        return self.text()

    def font_at(self, width: int) -> QFont:
        return shrunk_to_fit(self.shown, self.font(), width, self._tallest) if self._tallest else self.font()

    def heightForWidth(self, width: int) -> int:
        self.ensurePolished()
        height = height_of(self.shown, self.font_at(width), width)
        return min(height, self._tallest or height)

    def minimumSizeHint(self) -> QSize:
        """Not every layout asks for a height by width, so this is the height at the width that it was last given."""
        return QSize(0, self.heightForWidth(self._width or _WIDEST_LINE * 4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self.width()
        before, self._width = (
            self.minimumSizeHint(),
            width if width >= min(_NARROWEST_TEXT, self.sizeHint().width()) else 0,
        )
        if self.minimumSizeHint() != before:
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasSelectedText():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.setFont(self.font_at(self.width()))
            paint_lines(painter, QRectF(self.rect()), self.shown, self.alignment())


class Line(Text):
    """A word, name or title. It is one line where there is room, and never takes more height than it needs."""

    def __init__(self, text: str = "", kind: str = "", *, centred: bool = False, tallest: int = _TALLEST_LINE) -> None:
        super().__init__(text, kind, centred=centred, tallest=tallest)
        self.setWordWrap(False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    @property
    def shown(self) -> str:
        text = self.text()
        return text if len(text) <= LONGEST_LINE else text[: LONGEST_LINE - 1] + "…"

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        width = width_of(self.shown, self.font())
        return QSize(min(width, _WIDEST_LINE), self.heightForWidth(self._width or width))

    def minimumSizeHint(self) -> QSize:
        usual = self.sizeHint()
        return QSize(min(usual.width(), _NARROWEST_LINE), usual.height())
