"""The editor's way in: the start page, or one draft's editor. Files can be dropped on either."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from string import Template

from filelock import Timeout
from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tutor.editing.draft import Draft, list_drafts
from tutor.editing.importing import Request, Stage
from tutor.errors import FileError
from tutor.files import ASSETS
from tutor.lexicon.folder import DECK_SUFFIXES, readable
from tutor.lexicon.pack import SUFFIX, read_whole_lexicon
from tutor.model.lexicon import Lexicon
from tutor.progress import Stages
from tutor.text import tr
from ui.screens.editor.draft_editor import DraftEditor
from ui.screens.editor.start import StartPage
from ui.services.jobs import Jobs
from ui.services.lexicon_check import drafts_folder, editor_lock
from ui.services.state import State
from ui.widgets import theme
from ui.widgets.basics import Icon
from ui.widgets.labels import Text
from ui.widgets.layouts import Slot, column, holding, placeholder


class EditorScreen(QWidget):
    """The whole editor. Closing it only ends its threads, since every edit is already on disk."""

    page_changed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self.draft_editor: DraftEditor | None = None
        self._state = state
        self._drafts = drafts_folder()
        self._colours: theme.Colours | None = None
        self._slot = Slot()
        self.jobs = Jobs(self)
        self.setLayout(column(self._slot))
        self._lock = editor_lock()
        self._waiting = QTimer(self, interval=500)
        self._waiting.timeout.connect(self._try_again)
        self._restyle()
        self._take_over()

    def show_start(self) -> None:
        self._close_draft()
        self._state.jobs.run(lambda _: list_drafts(self._drafts), self._show_drafts)

    def bring_in(self, paths: tuple[Path, ...]) -> None:
        """Import into the open draft, or into a new one."""
        first, *others = paths
        if self.draft_editor:
            self.draft_editor.session.bring_in(Request(paths=paths))
        elif first.suffix.lower() == SUFFIX:
            self._copy(first, lambda draft_editor: draft_editor.session.bring_in(Request(paths=tuple(others))))
        else:
            named = not others and (first.is_dir() or first.suffix.lower() in {".zip", *DECK_SUFFIXES})
            self._begin_empty(readable(first.stem) if named else tr("My signs")).session.bring_in(Request(paths=paths))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_dragged(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _dragged(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # After a move, the file manager would delete them.
            event.accept()
            self.bring_in(paths)

    def showEvent(self, event: QShowEvent) -> None:
        self._restyle()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            QTimer.singleShot(0, self, self._restyle)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._waiting.stop()
        self.jobs.close()
        self._close_draft()
        self._state.jobs.finish()  # The draft is closed before another window may have it.
        self._lock.release()

    def _take_over(self) -> None:
        """Take the lock, or wait for it: two windows on one draft would overwrite each other's edits."""
        try:
            self._lock.acquire()
        except Timeout:
            if not self._waiting.isActive():
                self._waiting.start()
                message = tr("The editor is open in another Sign Tutor window. It opens here once you close that one.")
                self._show(holding(placeholder(Icon("lock", "accent", 56), Text(message, "lead", centred=True))))
            return
        except OSError:
            pass  # The folder cannot be written, and the first edit will say so.
        self._waiting.stop()
        self.setAcceptDrops(True)
        self.show_start()

    def _show_drafts(self, listed: tuple[list[Draft], list[FileError]]) -> None:
        self._state.follow_lexicon()
        start = StartPage(self._state, self.jobs, *listed)
        start.drop.chosen.connect(self.bring_in)
        start.drop.recording_wanted.connect(lambda: self._begin_empty(tr("My signs")).record())
        start.opened.connect(self._open)
        start.copy_wanted.connect(self._copy)
        start.deleted.connect(self.show_start)
        self.jobs.failed.connect(start.status.say)
        self._show(start)

    def _try_again(self) -> None:
        if self.isVisible():
            self._take_over()

    def _begin_empty(self, name: str) -> DraftEditor:
        return self._open(Draft.begin(self._drafts, Lexicon(name, ())))

    def _copy(self, path: Path | None, then: Callable[[DraftEditor], None] = lambda draft_editor: None) -> None:
        def copy(stages: Stages) -> Draft:
            return Draft.begin(self._drafts, read_whole_lexicon(path), stages(Stage.COPYING))

        if not self.jobs.busy:
            self.jobs.run(copy, lambda draft: then(self._open(draft)))

    def _open(self, draft: Draft) -> DraftEditor:
        self._close_draft()
        self.draft_editor = DraftEditor(self._state, draft)
        self.draft_editor.left.connect(self.show_start)
        self._show(self.draft_editor)
        return self.draft_editor

    def _close_draft(self) -> None:
        if self.draft_editor:
            self.draft_editor.finish()
            self.draft_editor = None

    def _show(self, page: QWidget) -> None:
        self._slot.fill(QWidget())
        self.page_changed.emit()  # While nothing is on view, so that the window need not grow to hold it.
        self._slot.fill(page)
        if self.isVisible():
            page.setFocus()

    def _restyle(self) -> None:
        if self._colours is not theme.colours():
            self._colours = theme.colours()
            template = Template((ASSETS / "editor.qss").read_text("utf-8"))
            self.setStyleSheet(template.substitute(asdict(self._colours), icons=(ASSETS / "icons").as_posix()))


def _dragged(data: QMimeData) -> tuple[Path, ...]:
    return tuple(Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
