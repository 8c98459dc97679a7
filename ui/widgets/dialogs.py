"""Questions that must be answered before anything is lost."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from ui.text import tr


def confirm_deleting_profile(parent: QWidget, name: str, delete: Callable[[], None]) -> None:
    question = tr("Delete {name} and all their progress? This cannot be undone.", name=name)
    confirm_deleting(parent, tr("Delete profile"), question, delete)


def confirm_deleting(parent: QWidget, title: str, question: str, delete: Callable[[], None]) -> None:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.addButton(tr("Delete"), QMessageBox.ButtonRole.DestructiveRole).clicked.connect(delete)
    keep = box.addButton(tr("Keep"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(keep)
    box.open()
    keep.setFocus()
