"""Dialogs that ask for a file, or before something is deleted."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from tutor.text import tr
from ui.widgets import theme
from ui.widgets.basics import set_kind


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)


def ask_to_open(parent: QWidget, title: str, kinds: str) -> tuple[Path, ...]:
    return tuple(map(Path, QFileDialog.getOpenFileNames(parent, title, str(Path.home()), kinds)[0]))


def ask_to_save(parent: QWidget, title: str, suggestion: str) -> Path | None:
    suffix = Path(suggestion).suffix
    dialog = QFileDialog(parent, title, str(Path.home() / suggestion), f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)  # Added before the dialog asks about replacing a file.
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def confirm_deleting_profile(parent: QWidget, name: str, delete: Callable[[], None]) -> None:
    question = tr("Delete {name} and all their progress? This cannot be undone.", name=name)
    confirm_deleting(parent, tr("Delete profile"), question, delete)


def confirm_deleting(parent: QWidget, title: str, question: str, delete: Callable[[], None]) -> None:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setIconPixmap(theme.icon("warning", theme.colours().wrong).pixmap(40))
    confirm = box.addButton(tr("Delete"), QMessageBox.ButtonRole.DestructiveRole)
    confirm.clicked.connect(delete)
    set_kind(confirm, "danger")
    keep = box.addButton(tr("Keep"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(keep)
    box.open()
    keep.setFocus()
