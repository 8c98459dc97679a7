"""The word in hand, and how far the session has got."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tutor.learning.records import Task
from tutor.learning.session import Session
from tutor.text import tr
from ui.widgets.basics import ProgressBar, set_kind
from ui.widgets.controls import IconButton
from ui.widgets.labels import Line, Tag
from ui.widgets.layouts import column, holding, row
from ui.widgets.prompt import Prompt


class Header(QWidget):
    def __init__(self, leave: Callable[[], None]) -> None:
        super().__init__()
        self.word, self._prompt = Line(kind="title", tallest=76), Prompt(side=76)
        self._title, self._bar = Line(kind="muted", tallest=56), ProgressBar(tr("Progress of this session"))
        self._stages = {
            Task.WATCH: Tag(tr("Watch"), "stage"),
            Task.COPY: Tag(tr("Copy"), "stage"),
            Task.RECALL: Tag(tr("From memory"), "stage"),
            Task.RECOGNISE: Tag(tr("Pick the word"), "stage"),
        }
        back = IconButton(tr("Leave practice"), leave, "back")
        progress = column(self._title, self._bar, gap=4)
        progress.setContentsMargins(16, 0, 0, 8)
        self.setLayout(
            row(back, self._prompt, (self.word, 1), row(*self._stages.values(), gap=2), holding(progress, 216))
        )

    def show_session(self, title: str, session: Session) -> None:
        task = None if session.finished else session.step.task
        is_shown = task in (Task.WATCH, Task.COPY) and not session.step.beside
        self._prompt.show_sign(session.step.sign if is_shown else None)
        if task is None:
            self.word.setText(tr("Finished"))
        elif session.step.beside:
            self.word.setText(tr("Tell them apart"))
        else:
            self.word.setText(
                tr("Which word is this?") if task is Task.RECOGNISE else session.course.title_of(session.step.sign)
            )
            self._stages[Task.RECOGNISE].setText(
                tr("Type the word") if session.course.as_asked(session.step.sign).spelt else tr("Pick the word")
            )
        self._title.setText(title)
        self._bar.setMaximum(len(session.steps))
        self._bar.setValue(session.position)
        tasks = {step.task for step in session.steps}
        for stage, tag in self._stages.items():
            tag.setVisible(task is not None and stage in tasks)
            set_kind(tag, "stage-now" if stage is task else "stage")
