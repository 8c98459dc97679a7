"""The editor's way in: the start page, or one draft's draft_editor. Files can be dropped on either."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from string import Template

from PySide6.QtCore import QEvent, QLockFile, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tutor.editing.draft import Draft
from tutor.editing.importing import Request, Stage
from tutor.files import ASSETS
from tutor.lexicon.folder import readable
from tutor.lexicon.pack import SUFFIX, read_whole_lexicon
from tutor.model.lexicon import Lexicon
from tutor.progress import Stages
from ui.screens.editor.draft_editor import DraftEditor
from ui.screens.editor.start import StartPage
from ui.services.jobs import Jobs
from ui.services.lexicon_check import drafts_folder, editor_lock
from ui.services.state import State
from ui.text import tr
from ui.widgets import theme
from ui.widgets.basics import Icon, Text
from ui.widgets.layouts import STRETCH, Slot, column, holding, row


class EditorScreen(QWidget):
    """`close` ends its threads. Every edit is already on disk."""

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
        self._leave_desk()
        self.start = start = StartPage(self._state, self._drafts, self.jobs)
        start.drop.chosen.connect(self.bring_in)
        start.drop.recording_wanted.connect(lambda: self._begin_empty(tr("My signs")).record())
        start.opened.connect(self._open)
        start.copy_wanted.connect(self._copy)
        self.jobs.failed.connect(start.status.say)
        self._show(start)

    def bring_in(self, paths: tuple[Path, ...]) -> None:
        """Into the open draft, or as a new one."""
        first, *others = paths
        if self.draft_editor:
            self.draft_editor.session.bring_in(Request(paths=paths))
        elif first.suffix.lower() == SUFFIX:
            self._copy(first, lambda draft_editor: draft_editor.session.bring_in(Request(paths=tuple(others))))
        else:
            named = not others and (first.is_dir() or first.suffix.lower() == ".zip")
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
        self._leave_desk()
        self._lock.unlock()

    def _take_over(self) -> None:
        """Two windows on one draft would overwrite each other's edits."""
        if self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError:
            self._waiting.stop()
            self.setAcceptDrops(True)
            self.show_start()
        elif not self._waiting.isActive():
            self._waiting.start()
            message = tr("The editor is open in another Sign Tutor window. It opens here once you close that one.")
            icon = row(STRETCH, Icon("lock", "accent", 56), STRETCH)
            self._show(holding(column(STRETCH, icon, Text(message, "lead", centred=True), STRETCH, margin=40)))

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
        self._leave_desk()
        self.draft_editor = DraftEditor(self._state, draft)
        self.draft_editor.left.connect(self.show_start)
        self._show(self.draft_editor)
        return self.draft_editor

    def _leave_desk(self) -> None:
        if self.draft_editor:
            self.draft_editor.finish()
            self.draft_editor = None
            self._state.follow_lexicon()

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
