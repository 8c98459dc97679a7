"""One pupil's history and usual faults, or who misses one sign and how."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tutor.classroom.stories import Section
from tutor.text import tr
from ui.services.jobs import Action
from ui.widgets.controls import Button
from ui.widgets.dialogs import Dialog
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, GrowingGrid, Scrolled, column, holding, row


class StoryDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, summary: str, sections: Sequence[Section], print_it: Action | None = None
    ) -> None:
        super().__init__(parent, title)
        body = Scrolled(column(GrowingGrid(_lines(sections), 1, gap=6), STRETCH))
        body.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # So that the arrow keys scroll it.
        body.setAccessibleName(title)
        done = Button(tr("Done"), self.accept, "primary")
        ending = row(*([Button(tr("Save a page to print"), print_it)] if print_it else []), STRETCH, done)
        self.setLayout(column(Line(title, "title"), Text(summary, "muted"), (body, 1), ending, gap=8, margin=20))
        self.resize(parent.window().size() * 0.85)
        self.open()
        done.setFocus()


def _lines(sections: Sequence[Section]) -> Iterator[QWidget]:
    for heading, rows in sections:
        if rows:
            yield Line(heading, "heading")
        for first, second in rows:
            yield holding(row((Text(first), 1), (Text(second, "muted"), 1), gap=16)) if first else Text(second)
