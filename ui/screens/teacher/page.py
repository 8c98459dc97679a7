"""What the teacher's pages share: a title, and a line that says how the last action went."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QLayout, QWidget

from tutor.errors import TutorError
from tutor.progress import Progress, Stages
from tutor.text import tr
from ui.services.jobs import Jobs
from ui.widgets.basics import Banner
from ui.widgets.controls import Button
from ui.widgets.dialogs import ask_to_save
from ui.widgets.labels import Line
from ui.widgets.layouts import PAGE_MARGIN, column, row

T = TypeVar("T")


class TeacherPage(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs, self._banner = jobs, Banner()

    def lay_out(self, title: str, actions: QLayout, body: QLayout) -> None:
        self.setLayout(column(row((Line(title, "title"), 1), actions), self._banner, (body, 1), margin=PAGE_MARGIN - 4))
        self._banner.hide()

    def say(self, message: str, failed: bool = False) -> None:
        self._banner.say(message, *(("warning", "wrong") if failed else ("correct", "correct")))
        self._banner.setVisible(bool(message))

    def fail(self, message: str) -> None:
        self.say(message, failed=True)

    def attempt(self, action: Callable[[], str | None]) -> None:
        """Do something quick, and show the message that it returns, or why it failed."""
        try:
            self.say(action() or "")
        except TutorError as error:
            self.fail(str(error))

    def attempt_slow(self, label: str, work: Callable[[Stages], T], then: Callable[[T], str | None]) -> None:
        """Do `work` as a job, and `attempt` what `then` does with its result."""
        self.say("")
        self._jobs.run(work, lambda result: self.attempt(partial(then, result)), self.fail, label)

    def export(self, title: str, suggestion: str, write: Callable[[Path, Progress], None], advice: str = "") -> None:
        if path := ask_to_save(self, title, suggestion):
            message = tr("Exported to {file}.", file=str(path)) + f" {advice}"
            self.attempt_slow(tr("Saving…"), lambda stages: write(path, stages("")), lambda _: message)

    def exporter(
        self, title: str, suggestion: str, write: Callable[[Path, Progress], None], advice: str = ""
    ) -> Button:
        return Button(title, partial(self.export, title, suggestion, write, advice))
