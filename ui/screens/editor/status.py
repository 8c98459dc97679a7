"""The line at the editor's foot: work under way, or what has just happened."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tutor.text import tr
from ui.services.jobs import Jobs
from ui.widgets.basics import Icon, ProgressBar, announce
from ui.widgets.controls import Button
from ui.widgets.labels import Text
from ui.widgets.layouts import row


class Status(QWidget):
    def __init__(self, jobs: Jobs, at_rest: Callable[[], str] = str, *actions: QWidget) -> None:
        super().__init__()
        self._jobs, self._at_rest = jobs, at_rest
        self._message, self._failure = "", False
        self.text, self._icon, self._bar = Text(), Icon("", "muted", 20), ProgressBar(tr("Progress"))
        self._bar.setFixedWidth(260)
        self._cancel = Button(tr("Cancel"), jobs.cancel, "quiet")
        layout = row(self._icon, (self.text, 1), self._bar, self._cancel, *actions, gap=10)
        layout.addStrut(42)
        self.setLayout(layout)
        self.setMaximumHeight(66)
        jobs.changed.connect(self.refresh)
        self.refresh()

    def say(self, message: str, failure: bool = True) -> None:
        self._message, self._failure = message, failure
        self.refresh()
        if message:
            announce(self, message)

    def refresh(self) -> None:
        busy = self._jobs.busy
        stage, done, total = self._jobs.progress
        self._bar.setVisible(busy)
        self._cancel.setVisible(busy)
        self._bar.setRange(0, total if busy else 1)
        self._bar.setValue(done)
        if busy:
            self._icon.show_icon("wait", "accent")
            share = f"  {100 * done // total}%" if total else ""
            self.text.setText((tr(stage) or tr("Working…")) + share)
        else:
            said = ("warning", "wrong") if self._failure else ("correct", "correct")
            self._icon.show_icon(*(said if self._message else ("edit" if self._at_rest() else "", "muted")))
            self.text.setText(self._message or self._at_rest())
