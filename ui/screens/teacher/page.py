"""What the teacher's pages share: a title, and a line that says how the last action went."""

from collections.abc import Callable
from concurrent.futures import CancelledError

from PySide6.QtWidgets import QLayout, QWidget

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
        except CancelledError:
            self.say("")
