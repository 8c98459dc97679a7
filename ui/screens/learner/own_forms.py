"""The forms that a learner has kept, each of which can be deleted."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget
from shiboken6 import isValid

from tutor.learning.kept_forms import KeptForm
from tutor.text import tr
from ui.services.state import State
from ui.widgets.controls import Button
from ui.widgets.dialogs import Dialog
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, Scrolled, column, row


class OwnFormsDialog(Dialog):
    def __init__(self, parent: QWidget, state: State) -> None:
        super().__init__(parent, tr("Your own forms"))
        self._state, self._forms = state, Scrolled()
        about = tr(
            "These pass for you, beside the lexicon's. Each holds the points of your hands and body, and no video."
        )
        done = Button(tr("Done"), self.accept, "primary")
        self.setLayout(column(Text(about), (self._forms, 1), row(STRETCH, done), margin=20))
        self.resize(560, 420)
        self._list()
        self.open()
        done.setFocus()

    def _list(self) -> None:
        lines = [self._line(form) for form in self._state.course.own.forms.values()]
        self._forms.fill(column(*(lines or [row(Text(tr("None so far."), "muted"))]), STRETCH, gap=6))

    def _line(self, form: KeptForm) -> QLayout:
        sign = self._state.course.find(form, form.sign_id, form.gloss)
        word = sign.gloss if sign else form.gloss
        delete = Button(tr("Delete"), partial(self._delete, form), "danger")
        delete.setAccessibleName(tr("Delete {name}", name=word))
        return row((Line(word, "strong"), 1), Line(tr("Kept on {day}", day=form.day), "muted"), delete)

    def _delete(self, form: KeptForm) -> None:
        def deleted(_: None) -> None:
            state.accept_forms()
            if isValid(self):
                self._list()

        state = self._state
        state.jobs.run(lambda _: state.course.own.delete(form), deleted, label=tr("Deleting…"))
