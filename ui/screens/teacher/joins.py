"""Joining pupils: the question before it, and the lists on which it is undone."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tutor.classroom.roster import Join, Record
from tutor.classroom.store import ClassStore
from tutor.errors import FileError
from tutor.text import tr, trn
from ui.widgets.controls import Button
from ui.widgets.dialogs import Dialog
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, GrowingGrid, Scrolled, column, holding, row


def record_row(name: str, detail: str, button: Button | None) -> QWidget:
    words = column(Line(name, "strong"), Line(detail, "small"), gap=0)
    if button:
        button.setAccessibleName(f"{button.text()}: {name}")
    return holding(row((words, 1), *([button] if button else [])))


def describe(store: ClassStore, record: Record) -> str:
    tries = trn("{count} try", "{count} tries", store.tries(record))
    return tr("{tries}, from {file}", tries=tries, file=record.source) if record.source else tries


class JoinQuestion(Dialog):
    """The question before joining two pupils. It is accepted where they are one child."""

    def __init__(self, parent: QWidget, name: str, other: str) -> None:
        super().__init__(parent, tr("Join two pupils?"))
        question = tr("There is a pupil called {other} already. Is {name} the same child?", name=name, other=other)
        advice = tr(
            "Joining counts their results together, and you can separate them again. If they are two children, "
            "keep them apart and add an initial to one name."
        )
        apart = Button(tr("Keep them apart"), self.reject, "primary")
        buttons = row(STRETCH, Button(tr("Join them"), self.accept), apart)
        self.setLayout(column(Text(question, "heading"), Text(advice), buttons, gap=16, margin=24))
        self.setFixedWidth(560)
        self.open()
        apart.setFocus()


class MergedPupils(Dialog):
    """Whom a merge joined, with a way to undo each."""

    separated = Signal()

    def __init__(self, parent: QWidget, store: ClassStore, joins: Sequence[tuple[str, Join]]) -> None:
        """Each join comes with the name of its file."""
        super().__init__(parent, tr("Joined by name"))
        self._store = store
        self._advice = Text(tr("Separate any who are two children. You can also do it later, on the class list."))
        listing = Scrolled(column(GrowingGrid((self._row(*join) for join in joins), 1, gap=8), STRETCH))
        done = Button(tr("Done"), self.accept, "primary")
        title = Line(trn("{count} pupil joined by name", "{count} pupils joined by name", len(joins)), "heading")
        self.setLayout(column(title, self._advice, (listing, 1), row(STRETCH, done), margin=24))
        self.resize(640, min(620, 220 + 56 * len(joins)))
        self.open()
        done.setFocus()

    def _row(self, file: str, join: Join) -> QWidget:
        button = Button(tr("Separate"))
        button.clicked.connect(partial(self._separate, join.record, button))
        return record_row(join.pupil, tr("Joined with {name} from {file}", name=join.name, file=file), button)

    def _separate(self, record: Record, button: Button) -> None:
        try:
            self._store.separate(record)
        except FileError as error:
            self._advice.setText(str(error))
        else:
            button.set_label(tr("Separated"))
            button.setEnabled(False)
            self.separated.emit()


def joined_records(store: ClassStore, records: Sequence[Record], separate: Callable[[Record], None]) -> list[QWidget]:
    """A row for each of a pupil's records. The first gives the pupil's name, and the others can be separated."""
    buttons = [None, *(Button(tr("Separate"), partial(separate, record)) for record in records[1:])]
    return [record_row(r.name, describe(store, r), button) for r, button in zip(records, buttons, strict=True)]
