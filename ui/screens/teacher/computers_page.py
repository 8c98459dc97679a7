"""Several computers with no network: the class file, pupils' home copies and the shared folder."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLayout

from tutor.classroom import shared_folder
from tutor.classroom.class_file import CLASS_SUFFIX, describe_class, read_class_file, take_up_class, write_class_file
from tutor.classroom.roster import Pupil
from tutor.classroom.store import ClassStore
from tutor.progress import Progress, Stages
from tutor.text import tr
from ui.screens.teacher.merging import merging_buttons
from ui.screens.teacher.page import TeacherPage
from ui.services.sharing import Sharing
from ui.services.state import State
from ui.widgets.basics import Card
from ui.widgets.controls import Button, Menu, Tick
from ui.widgets.dialogs import ask_to_open
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, Scrolled, column, row

_PROBLEMS_SHOWN = 3


class ComputersPage(TeacherPage):
    def __init__(self, state: State, store: ClassStore, sharing: Sharing) -> None:
        super().__init__(state.jobs)
        self._state, self._store, self._sharing = state, store, sharing
        save = self.exporter(tr("Save a class file"), f"class{CLASS_SUFFIX}", partial(self._write, None))
        self.pupil, self._pupils = Menu(tr("Pupil")), list[Pupil]()
        self._for_home = Button(tr("Save their home copy"), self._save_home_copy)
        self._folder, self._status = Text(kind="strong"), Text(kind="muted")
        self._sends = Tick(tr("Kiosks take their class file from this computer"))
        self._sends.clicked.connect(lambda sends: self._change(partial(shared_folder.set_sending, store, sends)))
        self._stop = Button(tr("Stop using it"), partial(self._name, None), "quiet")
        cards = (
            _card(
                tr("Another kiosk"),
                tr("A class file has the lexicon, class list, assignments and settings, but no PIN or results."),
                row(save, Button(tr("Open a class file"), self._open), STRETCH, gap=8),
            ),
            _card(
                tr("A shared folder"),
                tr("Kiosks leave results and take up class files on a stick or a share. It holds names."),
                column(
                    self._folder,
                    self._sends,
                    self._status,
                    row(Button(tr("Choose a folder"), self._choose), self._stop, STRETCH),
                    gap=4,
                ),
            ),
            _card(
                tr("At home"),
                tr("A home copy is for one pupil, and names no other. Merge the file that they bring back."),
                row((self.pupil, 1), self._for_home, gap=8),
            ),
        )
        merging = row(*merging_buttons(self, state, store, sharing.visit, ""), STRETCH, gap=8)
        self.lay_out(tr("Computers"), row(), column(Scrolled(column(*cards, merging, STRETCH, gap=10))))
        self.setFocusProxy(save)
        sharing.exchanged.connect(self._show_folder)
        self._list_pupils()
        self._show_folder()

    def _list_pupils(self) -> None:
        self._pupils = [pupil for pupil in self._store.roster().pupils() if pupil.listed]
        self.pupil.clear()
        self.pupil.addItems([pupil.name for pupil in self._pupils])
        self._for_home.setEnabled(bool(self._pupils))

    def _write(self, pupil: Pupil | None, path: Path, progress: Progress) -> None:
        lexicon = self._state.lexicon
        write_class_file(describe_class(self._store, lexicon, pupil), lexicon, path, progress)

    def _save_home_copy(self) -> None:
        pupil = self._pupils[self.pupil.currentIndex()]
        name = re.sub(r"\W+", "-", pupil.name).strip("-")
        advice = tr("They choose “Open my teacher's file” in Sign Tutor.")
        self.export(tr("Save their home copy"), f"home-{name}{CLASS_SUFFIX}", partial(self._write, pupil), advice)

    def _open(self) -> None:
        def take_up(path: Path, stages: Stages) -> Path | None:
            document, lexicon = read_class_file(path, stages(""))
            take_up_class(self._store, document, path)
            return lexicon

        def done() -> None:
            self._list_pupils()
            self.say(tr("This computer now has the class's lexicon, pupils, assignments and settings."))

        for path in ask_to_open(self, tr("Open a class file"), tr("Class files") + f" (*{CLASS_SUFFIX})")[:1]:
            use = partial(self._state.use_brought_lexicon, then=done, failed=self.fail)
            self.attempt_slow(tr("Opening…"), partial(take_up, path), use)

    def _choose(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Choose a folder"), str(Path.home())):
            self._name(Path(name))

    def _name(self, folder: Path | None) -> None:
        self._sharing.last = None
        self._change(partial(shared_folder.name_folder, self._store, folder))

    def _change(self, change: partial[None]) -> None:
        def changed(_: None) -> None:
            self._show_folder()
            self._sharing.visit()

        self.attempt_slow(tr("Saving…"), lambda _: change(), changed)

    def _show_folder(self) -> None:
        folder, last = shared_folder.shared_folder(self._store), self._sharing.last
        self._folder.setText(str(folder or ""))
        self._sends.setChecked(shared_folder.sends_the_class(self._store))
        if last:
            visited = tr("Up to date at {time}.", time=last[0].time().isoformat("minutes"))
            self._status.setText("\n".join(last[1].problems[:_PROBLEMS_SHOWN]) or visited)
        else:
            self._status.setText(tr("Looking at the folder…"))
        for part in (self._folder, self._sends, self._status, self._stop):
            part.setVisible(folder is not None)


def _card(title: str, about: str, content: QLayout) -> Card:
    return Card(column(Line(title, "heading"), Text(about, "muted"), content, gap=6, margin=14))
