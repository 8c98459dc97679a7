"""Who can pick their name at the kiosk, and how each of them signs."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog

from tutor.classroom.class_list import LONGEST_NAME, in_class, name_key, read_class_table
from tutor.classroom.roster import Pupil, Record
from tutor.classroom.store import ClassStore
from tutor.learning.records import Profile
from tutor.lexicon.table import Table
from tutor.text import isolated, tr, trn
from ui.screens.teacher.joins import JoinQuestion, joined_records
from ui.screens.teacher.page import TeacherPage
from ui.services.jobs import Jobs
from ui.widgets.basics import Card, Listing, TextField, first_few
from ui.widgets.controls import Button, Tick
from ui.widgets.dialogs import ask_to_open, confirm_deleting_profile
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, Scrolled, column, row
from ui.widgets.limits import LimitTicks
from ui.widgets.table_preview import preview_class_list

_NAMES_SHOWN = 40


class ClassPage(TeacherPage):
    def __init__(self, jobs: Jobs, store: ClassStore) -> None:
        super().__init__(jobs)
        self._store = store
        self._pupils: list[Pupil] = []
        self._importing = importing = Button(tr("Import a class list"), self._import, "primary")
        self._undo = Button(tr("Undo the last import"), partial(self.attempt, self._undo_import), icon="undo")
        self.new_name = TextField(tr("Add a pupil by name"), LONGEST_NAME)
        self.new_name.returnPressed.connect(self._add)
        self.listing = Listing(tr("Pupils"))
        self.listing.currentRowChanged.connect(self._show_pupil)
        self.name = TextField(tr("Name"), LONGEST_NAME)
        self.name.editingFinished.connect(self._save)
        self.class_name = TextField(tr("Class"), 20)
        self.class_name.editingFinished.connect(self._save)
        self._listed = Tick(tr("Can pick their name at this kiosk"))
        self._left_handed = Tick(tr("Left-handed"))
        self._limits = LimitTicks(Profile(""), for_teacher=True, gap=8)
        boxes = self._listed, self._left_handed, self._limits
        for changed in (self._listed.clicked, self._left_handed.clicked, self._limits.edited):
            changed.connect(self._save)
        delete = Button(tr("Delete with all results"), self._confirm, "danger")
        self._form = Card(
            column(
                Text(tr("Name"), "strong"),
                self.name,
                row(Text(tr("Class"), "strong"), (self.class_name, 1)),
                *boxes,
                delete,
                gap=8,
                margin=20,
            )
        )
        self._joined = Scrolled()
        names = column(row((self.new_name, 1), Button(tr("Add"), self._add)), (self.listing, 1))
        side = column(self._form, (self._joined, 1))
        self.lay_out(tr("Class list"), row(self._undo, importing), row((names, 3), (side, 2), gap=24))
        self.setFocusProxy(importing)
        self._list()

    def _list(self, selected: str = "") -> None:
        """`selected` is a pupil's name, or the id of one of their records."""
        roster = self._store.roster()
        chosen = roster.pupil_with(selected) or roster.pupil_called(selected)
        self._pupils = []
        self.listing.clear()
        self._pupils = pupils = roster.pupils()
        self.listing.addItems(
            [isolated(p.name) if p.listed else tr("{name} (in reports only)", name=p.name) for p in pupils]
        )
        self.listing.setCurrentRow(pupils.index(chosen) if chosen else 0)
        self._form.setHidden(not pupils)
        self._undo.setHidden(not any(record.last_import for record in roster.records.values()))
        if not pupils:
            self._show_records([])

    def _show_pupil(self, index: int) -> None:
        if 0 <= index < len(self._pupils):
            pupil = self._pupils[index]
            self.name.setText(pupil.name)
            self.class_name.setText(pupil.class_name)
            self._listed.setChecked(pupil.listed)
            self._left_handed.setChecked(pupil.profile.left_handed)
            self._limits.show_profile(pupil.profile)
            self._show_records(pupil.records)

    def _show_records(self, records: list[Record]) -> None:
        advice = tr(
            "A class list is a CSV, Excel or text file. Pupils who share a name are numbered. Import the same list on "
            "every kiosk, and each pupil's results will join up."
        )
        if len(records) > 1:
            rows = joined_records(self._store, records, lambda record: self.attempt(partial(self._separate, record)))
            self._joined.fill(column(Text(tr("Counted as one pupil"), "heading"), *rows, STRETCH, gap=6))
        else:
            self._joined.fill(column(Text(advice, "muted"), STRETCH))

    def _import(self) -> None:
        if paths := ask_to_open(self, tr("Import a class list"), tr("Class lists") + " (*.csv *.tsv *.txt *.xlsx)"):
            self._preview(paths, [])

    def _preview(self, paths: tuple[Path, ...], names: list[str]) -> None:
        """Show each file in turn. They are imported together, so that one undoing takes them all back."""

        def preview(table: Table) -> None:
            preview_class_list(self, table, lambda more: self._preview(paths[1:], names + more))

        if paths:
            self.attempt_slow(tr("Reading the class list…"), lambda _: read_class_table(paths[0]), preview)
        else:
            self.attempt(lambda: self._added(self._store.enrol(names), names))

    def _add(self) -> None:
        if name := self.new_name.text().strip():
            self.new_name.clear()
            self.attempt(lambda: self._added(int(self._store.add(name)), [name]))

    def _added(self, added: int, names: list[str]) -> str:
        before = {record.id for pupil in self._pupils for record in pupil.records}
        self._list(names[0])
        message = trn("{count} pupil added.", "{count} pupils added.", added)
        if known := len(names) - added:
            message += " " + trn("{count} was on the list already.", "{count} were on the list already.", known)
        joined = [pupil.name for pupil in self._pupils if len(pupil.records) > 1 and pupil.local.id not in before]
        if joined:
            shown = first_few(joined, _NAMES_SHOWN)
            return message + " " + tr("Joined by name with results from other kiosks: {names}", names=shown)
        return message

    def _undo_import(self) -> str:
        undone, kept = self._store.undo_import()
        self._importing.setFocus()
        self._list()
        message = trn("{count} pupil was taken off the list.", "{count} pupils were taken off the list.", undone)
        return message + " " + trn("{count} is still in reports.", "{count} are still in reports.", kept)

    def _save(self) -> None:
        # The name field also reports when a dialog takes the focus from it.
        if not self._pupils or any(dialog.isVisible() for dialog in self.findChildren(QDialog)):
            return
        before = self._pupils[self.listing.currentRow()]
        name, group = self.name.text().strip() or before.name, self.class_name.text().strip()
        pupil = replace(
            self._limits.applied_to(before.profile),
            name=name if group == before.class_name else in_class(name, before.class_name, group),
            left_handed=self._left_handed.isChecked(),
        )
        other = next((p for p in self._pupils if p is not before and name_key(p.name) == name_key(pupil.name)), None)
        if other:
            self._show_pupil(self.listing.currentRow())
            question = JoinQuestion(self, before.name, other.name)
            question.accepted.connect(partial(self.attempt, partial(self._join, before.profile, other.profile)))
        elif pupil != before.profile or self._listed.isChecked() != before.listed:
            self.attempt(partial(self._update, pupil))

    def _update(self, pupil: Profile) -> None:
        self._store.update(pupil)
        self._store.set_listed(pupil, self._listed.isChecked())
        self._list(pupil.id)

    def _join(self, pupil: Profile, other: Profile) -> str:
        self._store.join(pupil, other)
        self._list(pupil.id)
        return tr("{name} now counts as {other}. “Separate” undoes that.", name=pupil.name, other=other.name)

    def _separate(self, record: Record) -> str:
        self._store.separate(record)
        self.listing.setFocus()
        self._list(record.id)
        return tr("{name} is a separate pupil again.", name=self._pupils[self.listing.currentRow()].name)

    def _confirm(self) -> None:
        pupil = self._pupils[self.listing.currentRow()].profile

        def erased(_: None) -> str:
            self._list()
            return tr("{name} is deleted, with all results.", name=pupil.name)

        erase = partial(self.attempt_slow, tr("Deleting…"), lambda _: self._store.erase(pupil), erased)
        confirm_deleting_profile(self, pupil.name, lambda: erase())
