"""Where a teacher begins a lexicon, or goes back to one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tutor.editing.draft import Draft, list_drafts
from tutor.lexicon.pack import is_starter
from ui.editor.controls import choose_files, choose_folder
from ui.editor.status import Status
from ui.jobs import Jobs
from ui.state import State
from ui.text import tr
from ui.waiting import wait_for
from ui.widgets.basics import Button, Card, Icon, IconButton, Line, Text, Tile
from ui.widgets.dialogs import confirm_deleting
from ui.widgets.layouts import PAGE_MARGIN, STRETCH, Scrolled, column, grid, holding, row


class DropZone(Card):
    chosen = Signal(object)
    """A tuple of paths."""
    recording_wanted = Signal()

    def __init__(self) -> None:
        self.first = Button(tr("Choose a folder"), lambda: self._choose(choose_folder), "primary", "video-folder")
        files = Button(tr("Choose files"), lambda: self._choose(choose_files), icon="add-videos")
        record = Button(tr("Record with the camera"), lambda: self.recording_wanted.emit(), icon="camera")
        advice = tr("One video for each word is enough. Name it after the word, like water.mp4.")
        kinds = tr("A zip, a colleague's .signs file, or one long video with pauses between the signs works too.")
        content = column(
            STRETCH,
            row(STRETCH, Icon("video-folder", "accent", 52), STRETCH),
            Text(tr("Drop a folder of videos here"), "heading", centred=True),
            column(Text(advice, centred=True), Text(kinds, "muted", centred=True), gap=2),
            row(STRETCH, self.first, files, record, STRETCH),
            STRETCH,
            margin=20,
        )
        super().__init__(content, "drop")

    def _choose(self, dialog: Callable[[QWidget], tuple[Path, ...]]) -> None:
        if paths := dialog(self):
            self.chosen.emit(paths)


class StartPage(QWidget):
    opened = Signal(object)
    copy_wanted = Signal(object)
    """A lexicon's path, or None for the starter."""

    def __init__(self, state: State, drafts: Path, jobs: Jobs) -> None:
        super().__init__()
        self._state, self._drafts = state, drafts
        self.drop, self.status, self._shelf = DropZone(), Status(jobs), Scrolled()
        self.drop.setFixedHeight(270)
        heading = Line(tr("Lexicons"), "title")
        shelf = Text(tr("Or work on one that is here"), "heading")
        self.setLayout(column(heading, self.drop, shelf, (self._shelf, 1), self.status, gap=14, margin=PAGE_MARGIN))
        self.setFocusProxy(self.drop.first)
        self._list()

    def _list(self) -> None:
        drafts, problems = wait_for(tr("Getting ready…"), partial(list_drafts, self._drafts))
        current = self._state.lexicon
        tiles = [self._draft_tile(draft) for draft in drafts]
        if current.path and not is_starter(current.path) and all(d.lexicon.id != current.id for d in drafts):
            tiles.append(
                _tile(current.name, tr("In use. Edit a copy of it."), partial(self.copy_wanted.emit, current.path))
            )
        about = tr("Approve, hide or film its signs, in a copy.")
        tiles.append(_tile(tr("The starter lexicon"), about, partial(self.copy_wanted.emit, None)))
        self._shelf.fill(column(grid(tiles, 2), STRETCH))
        self.status.say("\n".join(map(str, problems)))

    def _draft_tile(self, draft: Draft) -> QWidget:
        lexicon = draft.lexicon
        about = tr("Signs: {count}", count=len(lexicon.signs))
        if self._state.lexicon.path == draft.published:
            about = tr("In use. Signs: {count}", count=len(lexicon.signs))
        delete = IconButton(tr("Delete this lexicon"), partial(self._confirm, draft), "bin")
        delete.setAccessibleName(tr("Delete {name}", name=lexicon.name))
        return holding(row((_tile(lexicon.name, about, partial(self.opened.emit, draft), "edit"), 1), delete, gap=4))

    def _confirm(self, draft: Draft) -> None:
        question = tr(
            "Delete “{name}” from the editor? This cannot be undone. Exported files stay.", name=draft.lexicon.name
        )
        confirm_deleting(self, tr("Delete this lexicon"), question, lambda: self._delete(draft))

    def _delete(self, draft: Draft) -> None:
        wait_for(tr("Deleting…"), partial(draft.delete, in_use=self._state.lexicon.path))
        self._list()
        self.setFocus()


def _tile(name: str, about: str, action: Callable[[], None], icon: str = "book") -> Tile:
    words = column(Line(name, "heading"), Line(about, "muted"), gap=2)
    return Tile(name, action, row(Icon(icon, "accent", 28), (words, 1), gap=16, margin=16))
