"""Where a teacher begins a lexicon, or goes back to one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tutor.editing.draft import Draft, copies_without_draft
from tutor.editing.erasing import delete_copy
from tutor.errors import FileError
from tutor.lexicon.pack import is_starter, read_whole_lexicon
from tutor.text import tr, trn
from ui.screens.editor.controls import choose_files, choose_folder
from ui.screens.editor.status import Status
from ui.services.jobs import Jobs
from ui.services.lexicon_check import drafts_folder
from ui.services.state import State
from ui.widgets.basics import Card, Icon
from ui.widgets.controls import Button, IconButton, Tile
from ui.widgets.dialogs import confirm_deleting
from ui.widgets.labels import Line, Text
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
        kinds = tr("A zip, an Anki deck, a .signs file, or one long video with pauses between the signs works too.")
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
    deleted = Signal()

    def __init__(self, state: State, jobs: Jobs, drafts: list[Draft], problems: list[FileError]) -> None:
        super().__init__()
        self._state = state
        self.drop, self.status = DropZone(), Status(jobs)
        self.drop.setFixedHeight(270)
        listing = Scrolled(column(grid(self._tiles(drafts), 2), STRETCH))
        title, heading = Line(tr("Lexicons"), "title"), Text(tr("Or work on one that is here"), "heading")
        self.setLayout(column(title, self.drop, heading, (listing, 1), self.status, gap=14, margin=PAGE_MARGIN))
        self.setFocusProxy(self.drop.first)
        self.status.say("\n".join(map(str, problems)))

    def _tiles(self, drafts: list[Draft]) -> list[QWidget]:
        current, copies = self._state.lexicon, copies_without_draft(drafts_folder())
        tiles = [*map(self._draft_tile, drafts), *map(self._copy_tile, copies)]
        listed = current.path in copies or any(draft.lexicon.id == current.id for draft in drafts)
        if current.path and not is_starter(current.path) and not listed:
            about = tr("In use. Edit a copy of it.")
            tiles.append(_tile(current.name, about, partial(self.copy_wanted.emit, current.path)))
        about = tr("Approve, hide or film its signs, in a copy.")
        return [*tiles, _tile(tr("The starter lexicon"), about, partial(self.copy_wanted.emit, None))]

    def _draft_tile(self, draft: Draft) -> QWidget:
        lexicon = draft.lexicon
        about = trn("{count} sign", "{count} signs", len(lexicon.signs))
        if self._state.lexicon.path == draft.published:
            about = trn("In use. {count} sign", "In use. {count} signs", len(lexicon.signs))
        tile = _tile(lexicon.name, about, partial(self.opened.emit, draft), "edit")
        return self._deletable(tile, lexicon.name, draft.published, draft.delete)

    def _copy_tile(self, path: Path) -> QWidget:
        name = tr("A damaged lexicon")
        with suppress(FileError):
            name = read_whole_lexicon(path).name
        about = tr("In use. Edit a copy of it.") if self._state.lexicon.path == path else tr("Edit a copy of it.")
        tile = _tile(name, about, partial(self.copy_wanted.emit, path))
        return self._deletable(tile, name, path, partial(delete_copy, path))

    def _deletable(self, tile: Tile, name: str, published: Path, delete: Callable[[], None]) -> QWidget:
        def confirm() -> None:
            question = tr("Delete “{name}” and its videos? This cannot be undone. Exported files stay.", name=name)
            if self._state.lexicon.path == published:
                question += " " + tr("It is in use, so lessons and the kiosk go back to the starter lexicon.")
            confirm_deleting(self, tr("Delete this lexicon"), question, partial(self._delete, delete))

        button = IconButton(tr("Delete this lexicon"), confirm, "bin")
        button.setAccessibleName(tr("Delete {name}", name=name))
        return holding(row((tile, 1), button, gap=4))

    def _delete(self, delete: Callable[[], None]) -> None:
        self._state.jobs.run(lambda _: delete(), lambda _: self.deleted.emit(), label=tr("Deleting…"))


def _tile(name: str, about: str, action: Callable[[], None], icon: str = "book") -> Tile:
    words = column(Line(name, "heading"), Line(about, "muted"), gap=2)
    return Tile(name, action, row(Icon(icon, "accent", 28), (words, 1), gap=16, margin=16))
