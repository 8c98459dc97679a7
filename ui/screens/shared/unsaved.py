"""Asks what to do with tries that could not be saved, before the window closes."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from tutor.learning.profile_file import write_profile
from tutor.learning.store import Store
from tutor.progress import Stages
from tutor.text import tr, trn
from ui.services.jobs import Jobs
from ui.widgets.controls import Button
from ui.widgets.dialogs import Dialog, ask_to_save
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, row


class Unsaved(NamedTuple):
    """Tries, and the file in which they can be taken elsewhere."""

    store: Store
    tries: int
    title: str
    file_name: str
    write: Callable[[Path], None]


def unsaved_by_learners(store: Store) -> list[Unsaved]:
    return [
        Unsaved(
            store,
            len(attempts),
            tr("Save the tries of {name}", name=profile.name),
            f"unsaved-tries-{number}.json",
            partial(write_profile, profile, attempts),
        )
        for number, (profile, attempts) in enumerate(store.unsaved().items(), 1)
    ]


class UnsavedDialog(Dialog):
    """A dialog that is accepted once the tries are saved, copied or given up. It first retries the saving."""

    def __init__(self, parent: QWidget, unsaved: Sequence[Unsaved]) -> None:
        super().__init__(parent, tr("Tries are not saved"))
        self._unsaved, self._jobs = list(unsaved), Jobs(self)
        self._cause = Text(kind="muted")
        self._jobs.failed.connect(self._cause.setText)
        self.finished.connect(self._jobs.close)
        title = trn("{count} try is not saved", "{count} tries are not saved", sum(part.tries for part in unsaved))
        advice = tr("Closing would lose them. Save a copy elsewhere, such as on a stick, and import or merge it later.")
        stay, retry = Button(tr("Keep open"), self.reject, "primary"), Button(tr("Try again"), self._retry)
        copy, lose = Button(tr("Save a copy"), self._copy), Button(tr("Close and lose them"), self.accept, "danger")
        buttons = row(lose, STRETCH, retry, copy, stay, gap=8)
        self.setLayout(column(Text(title, "heading"), Text(advice), self._cause, STRETCH, buttons, gap=14, margin=24))
        self.resize(720, 260)
        self.open()
        stay.setFocus()
        if all(part.store.on_disk for part in unsaved):
            self._retry()
        else:
            retry.hide()

    def _retry(self) -> None:
        stores = {part.store for part in self._unsaved}

        def save(stages: Stages) -> None:
            for store in stores:
                store.save_waiting()

        self._cause.setText(tr("Saving…"))
        self._jobs.run(save, lambda _: self.accept())

    def _copy(self) -> None:
        part = self._unsaved[0]
        if path := ask_to_save(self, part.title, part.file_name):
            self._cause.setText(tr("Saving…"))
            self._jobs.run(lambda _: part.write(path), lambda _: self._copied(part))

    def _copied(self, part: Unsaved) -> None:
        self._unsaved = [other for other in self._unsaved if other is not part]
        if self._unsaved:
            self._copy()
        else:
            self.accept()
