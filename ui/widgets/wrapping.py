"""Text broken into lines: between words, and within one only where it is wider than a whole line."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QTextLayout, QTextOption

_SMALLEST_TYPE = 12
_WRAP = QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere


def lines_of(text: str, font: QFont, width: int) -> tuple[str, ...]:
    return _lines(text, font.key(), font.toString(), tuple(font.families()), max(width, 1))


def line_height(font: QFont) -> int:
    return max((metrics := QFontMetrics(font)).height(), metrics.lineSpacing())


def height_of(text: str, font: QFont, width: int) -> int:
    return max(1, len(lines_of(text, font, width))) * line_height(font)


def width_of(text: str, font: QFont) -> int:
    """On one line. The pixel that it adds makes up for rounding."""
    return max(map(QFontMetrics(font).horizontalAdvance, text.split("\n"))) + 1


def shrunk_to_fit(text: str, font: QFont, width: int, height: int) -> QFont:
    """The largest type, up to this font's, in which the text fits. It stays large enough to read."""
    font = QFont(font)
    while font.pixelSize() > _SMALLEST_TYPE and height_of(text, font, width) > height:
        font.setPixelSize(font.pixelSize() - 1 - font.pixelSize() // 32)
    return font


def paint_lines(painter: QPainter, box: QRectF, text: str, alignment: Qt.AlignmentFlag) -> None:
    """In the painter's font. Text of any direction keeps to the same side."""
    lines, spacing = lines_of(text, painter.font(), int(box.width())), line_height(painter.font())
    option = QTextOption(alignment & Qt.AlignmentFlag.AlignHorizontal_Mask | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.NoWrap)
    option.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    spare = 0 if alignment & Qt.AlignmentFlag.AlignTop else max(0, box.height() - spacing * len(lines)) // 2
    for place, line in enumerate(lines):
        painter.drawText(QRectF(box.x(), box.y() + spare + place * spacing, box.width(), spacing), line, option)


@lru_cache(4096)
def _lines(text: str, key: str, description: str, families: tuple[str, ...], width: int) -> tuple[str, ...]:
    """The cache holds a font's description, since a font must not outlive the application."""
    font, option = QFont(), QTextOption()
    font.fromString(description)
    font.setFamilies(families)
    option.setWrapMode(_WRAP)
    lines = []
    for paragraph in text.split("\n"):
        layout, units = QTextLayout(paragraph, font), paragraph.encode("utf-16-le", "replace")
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le", "replace").rstrip())
        layout.endLayout()
    return tuple(lines)
