"""What the teacher's pages share: a title, a line that says how the last action went, and file dialogs."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLayout, QWidget

from tutor.errors import TutorError
from ui.widgets.basics import Card, Icon, Line, Text, announce, set_kind
from ui.widgets.layouts import PAGE_MARGIN, column, row


class TeacherPage(QWidget):
    def lay_out(self, title: str, actions: QLayout, body: QLayout) -> None:
        self._outcome, self._icon = Text(), Icon("", "muted")
        self._banner = Card(row(self._icon, (self._outcome, 1), margin=10))
        self.setLayout(column(row((Line(title, "title"), 1), actions), self._banner, (body, 1), margin=PAGE_MARGIN - 4))
        self._banner.hide()

    def say(self, message: str, failed: bool = False) -> None:
        kind = "wrong" if failed else "correct"
        self._outcome.setText(message)
        self._icon.show_icon("warning" if failed else "correct", kind)
        set_kind(self._banner, kind)
        self._banner.setVisible(bool(message))
        announce(self, message)

    def attempt(self, action: Callable[[], str]) -> None:
        """Show what it returns, or why it failed."""
        try:
            self.say(action())
        except TutorError as error:
            self.say(str(error), failed=True)

    def ask_to_open(self, title: str, kinds: str) -> list[Path]:
        return list(map(Path, QFileDialog.getOpenFileNames(self, title, str(Path.home()), kinds)[0]))

    def ask_to_save(self, title: str, suggestion: str) -> Path | None:
        suffix = Path(suggestion).suffix
        dialog = QFileDialog(self, title, str(Path.home() / suggestion), f"*{suffix}")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)  # Added before the dialog asks about replacing a file.
        chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        return chosen
