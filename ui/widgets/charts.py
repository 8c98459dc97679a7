"""Practice by day, as bars."""

from collections.abc import Mapping
from datetime import date

from PySide6.QtCore import QDate, QLocale, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tutor.learning.statistics import Tally
from tutor.text import tr
from ui.widgets import theme

_LABEL_HEIGHT = 22


class DayChart(QWidget):
    """An outline for each day's tries, filled as far as they were right."""

    def __init__(self, tallies: Mapping[date, Tally]) -> None:
        super().__init__()
        self._days = [
            (QLocale().toString(QDate(day.year, day.month, day.day), "d MMM"), tally) for day, tally in tallies.items()
        ]
        self.setFixedHeight(170)
        self.setProperty("kind", "small")
        self.setAccessibleName(tr("Practice by day"))
        days = [(day, tally) for day, tally in self._days if tally.tries]
        scores = (tr("{day}: {right} of {count} right", day=day, right=t.right, count=t.tries) for day, t in days)
        self.setAccessibleDescription("; ".join(scores))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, centred = theme.colours(), Qt.AlignmentFlag.AlignCenter
        width, floor = self.width() / len(self._days), self.height() - _LABEL_HEIGHT
        per_try = (floor - _LABEL_HEIGHT) / max(1, *(tally.tries for _, tally in self._days))
        step = 1 + (max(self.fontMetrics().horizontalAdvance(day) for day, _ in self._days) > width - 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(0, floor, self.width(), 1), QColor(colours.line))
            for index, (day, tally) in enumerate(self._days):
                left, top = index * width, floor - tally.tries * per_try
                painter.setPen(QColor(colours.muted))
                if (len(self._days) - 1 - index) % step == 0:
                    box = QRectF(left - (step - 1) * width / 2, floor, step * width, _LABEL_HEIGHT)
                    painter.drawText(box, centred, day)
                if tally.tries:
                    label = QRectF(left, top - _LABEL_HEIGHT, width, _LABEL_HEIGHT)
                    painter.drawText(label, centred, f"{tally.right}/{tally.tries}")
                    painter.setPen(QPen(QColor(colours.accent), 1.5))
                    for count, fill in ((tally.tries, colours.surface), (tally.right, colours.accent)):
                        painter.setBrush(QColor(fill))
                        bar = QRectF(left + 0.22 * width, floor - count * per_try, 0.56 * width, count * per_try)
                        painter.drawRoundedRect(bar, 4, 4)
