"""The forms that the teacher has accepted from everyone, each of which can be taken back."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tutor.classroom.claims import Claim, reopen
from tutor.classroom.store import ClassStore
from tutor.text import tr
from ui.services.jobs import Action
from ui.services.state import State
from ui.widgets.controls import Button
from ui.widgets.dialogs import Dialog
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, GrowingGrid, Scrolled, column, holding, row


class AcceptedDialog(Dialog):
    def __init__(self, parent: QWidget, state: State, store: ClassStore, undone: Action, accepted: list[Claim]) -> None:
        super().__init__(parent, tr("Accepted forms"))
        self._state, self._store, self._undone = state, store, undone
        about = tr("These pass from every pupil. Undoing one puts its query back in the queue.")
        lines = GrowingGrid(map(self._line, accepted), 1, gap=6) if accepted else Text(tr("None so far."), "muted")
        self._done = Button(tr("Done"), self.accept, "primary")
        self.setLayout(column(Text(about), (Scrolled(column(lines, STRETCH)), 1), row(STRETCH, self._done), margin=20))
        self.resize(680, 440)
        self.open()
        self._done.setFocus()

    def _line(self, claim: Claim) -> QWidget:
        whose = tr("From {name}, on {day}", name=claim.pupil, day=claim.attempt.day)
        undo = Button(tr("Undo"), icon="undo")
        line = holding(row((column(Line(claim.attempt.gloss, "strong"), Line(whose, "muted"), gap=0), 1), undo))
        undo.clicked.connect(partial(self._undo, claim, line))
        return line

    def _undo(self, claim: Claim, line: QWidget) -> None:
        self._done.setFocus()
        line.hide()
        undo, undone = partial(reopen, self._store, claim, self._state.now().date()), self._undone
        self._state.jobs.run(lambda _: undo(), lambda _: undone(), label=tr("Saving…"))
