"""Who can pick their name at the kiosk, and how each of them signs."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget

from tutor.classroom.class_list import LONGEST_NAME, name_key, read_class_list
from tutor.classroom.store import ClassStore
from tutor.learning.records import Profile
from ui.teacher.page import TeacherPage
from ui.text import isolated, tr
from ui.waiting import wait_for
from ui.widgets.basics import Button, Card, Text
from ui.widgets.dialogs import ask_to_open, confirm_deleting_profile
from ui.widgets.layouts import STRETCH, column, row
from ui.widgets.limits import LimitTicks


class ClassPage(TeacherPage):
    def __init__(self, store: ClassStore) -> None:
        super().__init__()
        self._store = store
        self._pupils: list[Profile] = []
        importing = Button(tr("Import a class list"), self._import, "primary")
        self.new_name = _name_field(tr("Add a pupil by name"))
        self.new_name.returnPressed.connect(self._add)
        self.listing = QListWidget()
        self.listing.setAccessibleName(tr("Pupils"))
        self.listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.listing.currentRowChanged.connect(self._show_pupil)
        self.name = _name_field(tr("Name"))
        self.name.editingFinished.connect(self._save)
        self._listed = QCheckBox(tr("Can pick their name at this kiosk"))
        self._left_handed = QCheckBox(tr("Left-handed"))
        self._limits = LimitTicks(Profile(""), for_teacher=True, gap=8)
        boxes = self._listed, self._left_handed, self._limits
        for changed in (self._listed.clicked, self._left_handed.clicked, self._limits.edited):
            changed.connect(self._save)
        delete = Button(tr("Delete with all results"), self._confirm, "danger")
        self._form = Card(column(Text(tr("Name"), "strong"), self.name, *boxes, delete, gap=8, margin=20))
        advice = tr(
            "A class list is a CSV, Excel or text file: one name on each row, or columns headed “first name” and "
            "“last name”. Pupils who share a name are numbered. Give a pupil the same name on every kiosk, and "
            "their results will join up."
        )
        names = column(row((self.new_name, 1), Button(tr("Add"), self._add)), (self.listing, 1))
        side = column(self._form, Text(advice, "muted"), STRETCH)
        self.lay_out(tr("Class list"), row(importing), row((names, 3), (side, 2), gap=24))
        self.setFocusProxy(importing)
        self._list()

    def _list(self, selected: str = "") -> None:
        listed = self._store.class_list()
        self._on_list = {pupil.id for pupil in listed}
        by_name = {name_key(pupil.name): pupil for pupil in (*self._store.pupils(), *listed)}
        self._pupils = []
        self.listing.clear()
        self._pupils = list(by_name.values())
        self.listing.addItems(
            [
                isolated(pupil.name) if pupil.id in self._on_list else tr("{name} (in reports only)", name=pupil.name)
                for pupil in self._pupils
            ]
        )
        self.listing.setCurrentRow(list(by_name).index(name_key(selected)) if name_key(selected) in by_name else 0)
        self._form.setHidden(not self._pupils)

    def _show_pupil(self, index: int) -> None:
        if 0 <= index < len(self._pupils):
            pupil = self._pupils[index]
            self.name.setText(pupil.name)
            self._listed.setChecked(pupil.id in self._on_list)
            self._left_handed.setChecked(pupil.left_handed)
            self._limits.show_profile(pupil)

    def _import(self) -> None:
        if paths := ask_to_open(self, tr("Import a class list"), tr("Class lists") + " (*.csv *.tsv *.txt *.xlsx)"):
            self.attempt(lambda: self._enrol(wait_for(tr("Reading the class list…"), partial(_names_in, paths))))

    def _add(self) -> None:
        if name := self.new_name.text().strip():
            self.new_name.clear()
            self.attempt(partial(self._enrol, [name]))

    def _enrol(self, names: list[str]) -> str:
        added = self._store.enrol(names)
        self._list(names[0])
        return tr("Pupils added: {added}. Already on the list: {known}.", added=added, known=len(names) - added)

    def _save(self) -> None:
        if not self._pupils:
            return
        before = self._pupils[self.listing.currentRow()]
        pupil = replace(
            self._limits.applied_to(before),
            name=self.name.text().strip() or before.name,
            left_handed=self._left_handed.isChecked(),
        )
        if pupil != before or self._listed.isChecked() != (pupil.id in self._on_list):
            self.attempt(partial(self._update, pupil))

    def _update(self, pupil: Profile) -> str:
        self._store.update(pupil)
        if self._listed.isChecked():
            self._store.enrol([pupil.name])
        else:
            self._store.take_off_list(pupil)
        self._list(pupil.name)
        return ""

    def _confirm(self) -> None:
        pupil = self._pupils[self.listing.currentRow()]
        confirm_deleting_profile(self, pupil.name, partial(self.attempt, partial(self._erase, pupil)))

    def _erase(self, pupil: Profile) -> str:
        wait_for(tr("Deleting…"), partial(self._store.erase, pupil))
        self._list()
        return tr("{name} is deleted, with all results.", name=pupil.name)


def _names_in(paths: tuple[Path, ...]) -> list[str]:
    return [name for path in paths for name in read_class_list(path)]


def _name_field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name, maxLength=LONGEST_NAME)
    field.setAccessibleName(name)
    return field
