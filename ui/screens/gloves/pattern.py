"""The page that shows how to make eight-colour gloves."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgRenderer

from tutor.files import ASSETS, write_file

PATTERN_PAGE = ASSETS / "gloves.svg"


def write_pattern(path: Path) -> None:
    """Write the page as a PDF. Raises FileError."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    pdf.setPageMargins(QMarginsF(10, 10, 10, 10), QPageLayout.Unit.Millimeter)
    page = QSvgRenderer(str(PATTERN_PAGE))
    page.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
    with QPainter(pdf) as painter:
        page.render(painter, QRectF(painter.viewport()))
    write_file(path, bytes(buffer.data().data()))
