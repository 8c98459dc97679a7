"""The work that has been set, and how many have done each."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from tutor.classroom.coursework import put_assignment, read_assignments, remove_assignment
from tutor.classroom.gradebook import Gradebook, gradebook
from tutor.classroom.store import ClassStore
from tutor.learning.assignments import Assignment
from tutor.progress import Stages
from tutor.text import tr, trn
from ui.screens.teacher.assignment_dialog import AssignmentDialog
from ui.screens.teacher.page import TeacherPage
from ui.services.jobs import Action
from ui.services.state import State
from ui.widgets.controls import Button, IconButton, Tile
from ui.widgets.dialogs import confirm_deleting
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, GrowingGrid, Scrolled, column, holding, row


class AssignmentsPage(TeacherPage):
    def __init__(self, state: State, store: ClassStore, changed: Action) -> None:
        super().__init__(state.jobs)
        self._state, self._store, self._changed = state, store, changed
        self._listing, self._new = Scrolled(), Button(tr("Set work"), self._edit, "primary")
        self.lay_out(tr("Assignments"), row(self._new), column(self._listing))
        self.setFocusProxy(self._new)
        self._refresh()

    def _refresh(self) -> None:
        state, store = self._state, self._store

        def count(_: Stages) -> Gradebook:
            return gradebook(store, state.lexicon, read_assignments(store), store.roster().pupils(), state.now().date())

        self._jobs.run(count, self._show, self.fail, tr("Counting the tries…"))

    def _show(self, book: Gradebook) -> None:
        self._book = book
        none = tr("Set signs, phrases or spelling for a class or for chosen pupils. They see it first at the kiosk.")
        lines = GrowingGrid(map(self._line, book.assignments[::-1]), 1, gap=8)
        self._listing.fill(column(lines if book.assignments else Text(none, "lead"), STRETCH))

    def _line(self, own: Assignment) -> QWidget:
        book = self._book
        standings = [book.standings[key] for pupil in book.pupils if (key := (pupil.name, own.id)) in book.standings]
        done = tr("Done by {count} of {total}", count=sum(bool(s.done_on) for s in standings), total=len(standings))
        about: Sequence[str] = (
            tr("A check") * own.is_check,
            trn("{count} sign", "{count} signs", len(own.signs)),
            own.class_name and tr("Class {name}", name=own.class_name),
            tr("Due on {day}", day=own.due),
            done,
        )
        words = column(Line(own.title, "heading"), Text(" · ".join(filter(None, about)), "muted"), gap=2, margin=14)
        delete = IconButton(tr("Delete this assignment"), partial(self._confirm, own), "bin")
        delete.setAccessibleName(tr("Delete {name}", name=own.title))
        return holding(row((Tile(own.title, partial(self._edit, own), words), 1), delete, gap=4))

    def _edit(self, old: Assignment | None = None) -> None:
        state, pupils = self._state, [pupil for pupil in self._store.roster().pupils() if pupil.listed]
        if old and not old.signs_in(state.lexicon):
            self.fail(tr("It was set with the lexicon “{name}”. Use that one to change it.", name=old.lexicon_name))
        elif pupils:
            AssignmentDialog(self, state.lexicon, pupils, state.now().date(), old, self._save)
        else:
            self.fail(tr("First add your pupils to the class list."))

    def _save(self, own: Assignment) -> None:
        message = tr("“{name}” is set. Other computers get it with the next class file.", name=own.title)
        self.attempt_slow(tr("Saving…"), lambda _: put_assignment(self._store, own), lambda _: self._saved(message))

    def _confirm(self, own: Assignment) -> None:
        question = tr("Delete “{name}”? It leaves the gradebook, and the pupils' tries stay.", name=own.title)
        delete = partial(self.attempt_slow, tr("Deleting…"), lambda _: remove_assignment(self._store, own))
        confirm_deleting(self, tr("Delete this assignment"), question, lambda: delete(lambda _: self._saved("")))

    def _saved(self, message: str) -> str:
        self._new.setFocus()
        self._refresh()
        self._changed()
        return message
