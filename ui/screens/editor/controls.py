"""The editor's own small widgets."""

from collections.abc import Callable, Collection
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QFileDialog, QLayout, QPlainTextEdit, QSizePolicy, QWidget

from tutor.lexicon.folder import DECK_SUFFIXES
from tutor.lexicon.pack import SUFFIX
from tutor.lexicon.pictures import PICTURE_SUFFIXES
from tutor.lexicon.table import TABLE_SUFFIXES
from tutor.model.lexicon import LONGEST_NAME, Example, Lexicon, Sign
from tutor.text import tr
from tutor.tracking.clips import CLIP_SUFFIXES
from ui.screens.editor.draft_session import DraftSession
from ui.widgets.basics import TextField
from ui.widgets.dialogs import ask_to_open
from ui.widgets.labels import Text
from ui.widgets.layouts import column
from ui.widgets.playback.player import Player

_OTHER_SUFFIXES = {*TABLE_SUFFIXES, *PICTURE_SUFFIXES, *DECK_SUFFIXES, ".zip", SUFFIX}


class Field(TextField):
    """A text field that reports its text when the teacher has changed it and moved on."""

    def __init__(self, name: str, commit: Callable[[str], object] | None = None, hint: str = "") -> None:
        super().__init__(name, LONGEST_NAME)
        self.setPlaceholderText(hint)
        self.setAcceptDrops(False)  # So that a dropped file is imported, and not typed in.
        self._commit, self._settled = commit, ""
        self.editingFinished.connect(self.commit)

    def commit(self) -> None:
        if self._commit and self.text() != self._settled:
            self._settled = self.text()
            self._commit(self.text())

    def show_text(self, text: str) -> None:
        """Set the text, but never over what is being typed."""
        if self.text() == self._settled != text:
            self.setText(text)
            self.setCursorPosition(0)
            self._settled = self.text()


class Notes(QPlainTextEdit):
    committed = Signal(str)

    def __init__(self, name: str, hint: str) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setMinimumHeight(44)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setAcceptDrops(False)
        self.setAccessibleName(name)

    def commit(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self.committed.emit(self.toPlainText().strip())

    def show_text(self, text: str) -> None:
        if not self.document().isModified() and text != self.toPlainText():
            self.setPlainText(text)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()


class TakePlayer(Player):
    def __init__(self, in_full: bool = False) -> None:
        super().__init__(tr("The sign"))
        self._in_full = in_full
        self._shown: object = None

    def show_take(self, take: Example | None) -> None:
        """Play this take. Footage that is on view already plays on undisturbed."""
        footage = take and (take.stored, take.video or (take.notation, take.described))
        if footage != self._shown:
            self._shown = footage
            if take:
                self.show_sign(Sign("", (take,)), left_handed=False, in_full=self._in_full)
            else:
                self.show_footage(None)

    def show_picked(self, phrase: Sign, lexicon: Lexicon) -> None:
        """Play a phrase that has no film."""
        if (phrase.parts, phrase.question) != self._shown:
            self._shown = phrase.parts, phrase.question
            self.show_phrase(phrase, lexicon, left_handed=False)


class Page(QWidget):
    """One of the editor's pages. It follows the draft while it is on view."""

    def __init__(self, session: DraftSession) -> None:
        super().__init__()
        self.session = session
        session.changed.connect(self._follow)

    def refresh(self) -> None:
        raise NotImplementedError

    def apply(self, edit: Callable[..., Lexicon], *arguments: object) -> None:
        """Change the draft by a function of its lexicon, such as those in `edits`."""
        self.session.edit(edit(self.session.lexicon, *arguments))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()


def is_typing(widget: QWidget) -> bool:
    """Whether the focus is in a text field of this widget's window, and so must not be taken away."""
    focused = widget.window().focusWidget()
    return isinstance(focused, Field | Notes) and focused.isVisible()


def labelled(label: str, widget: QWidget) -> QLayout:
    return column(Text(label, "strong"), widget, gap=4)


def choose_folder(parent: QWidget) -> tuple[Path, ...]:
    name = QFileDialog.getExistingDirectory(parent, tr("Choose a folder of videos"), str(Path.home()))
    return (Path(name),) if name else ()


def choose_files(parent: QWidget, only_clips: bool = False) -> tuple[Path, ...]:
    suffixes = CLIP_SUFFIXES if only_clips else CLIP_SUFFIXES | _OTHER_SUFFIXES
    kinds = tr("Videos") if only_clips else tr("Videos, pictures, zips, decks, word lists and lexicons")
    return _choose(parent, kinds, suffixes)


def choose_picture(parent: QWidget) -> tuple[Path, ...]:
    return _choose(parent, tr("Pictures"), PICTURE_SUFFIXES)


def _choose(parent: QWidget, kinds: str, suffixes: Collection[str]) -> tuple[Path, ...]:
    patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in sorted(suffixes))
    return ask_to_open(parent, tr("Choose files"), f"{kinds} ({patterns})")
