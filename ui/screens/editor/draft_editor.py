"""One draft: its name, its pages, and the ways to add to it and to hand it out."""

import re
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from tutor.editing.draft import Draft
from tutor.editing.importing import Request, unfinished
from tutor.lexicon.pack import SUFFIX
from tutor.model.lexicon import Example, Sign, tidy_gloss
from tutor.text import tr
from tutor.tracking.trackers import DEFAULT_TRACKER
from ui.screens.editor.controls import Field, Notes, choose_files, choose_folder, is_typing
from ui.screens.editor.draft_session import DraftSession
from ui.screens.editor.health import HealthPage
from ui.screens.editor.lessons import LessonsPage
from ui.screens.editor.phrase import PhraseDialog
from ui.screens.editor.record import RecordPage
from ui.screens.editor.review import ReviewPage
from ui.screens.editor.signs import SignsPage
from ui.screens.editor.status import Status
from ui.screens.editor.trim import TrimPage
from ui.screens.shared.tracker_chooser import tracker_label
from ui.services.state import State
from ui.widgets.controls import Button, IconButton, MenuButton
from ui.widgets.dialogs import ask_to_save
from ui.widgets.layouts import STRETCH, column, holding, row

P = TypeVar("P", bound=QWidget)


class DraftEditor(QWidget):
    left = Signal()

    def __init__(self, state: State, draft: Draft) -> None:
        super().__init__()
        self.session = session = DraftSession(state, draft, self)
        self.pages = QStackedWidget()
        self.signs, self.review = self._added(SignsPage(session)), self._added(ReviewPage(session))
        self._resume = Button(tr("Resume the import"), session.resume)
        self._give_up = Button(tr("Leave the rest out"), session.give_up, "quiet")
        self.status = Status(session.jobs, self._status_at_rest, self._resume, self._give_up)
        layout = column(self._header(), self._toolbar(), (self.pages, 1), self.status, gap=10)
        layout.setContentsMargins(24, 18, 24, 8)
        self.setLayout(layout)

        session.said.connect(self.status.say)
        session.changed.connect(self._refresh)
        session.jobs.changed.connect(self._refresh_buttons)
        session.imported.connect(self._offer_review)
        self.signs.drop.recording_wanted.connect(self.record)
        self.signs.takes.recording_wanted.connect(self.record)
        self.signs.takes.phrase_wanted.connect(self.edit_phrase)
        self.signs.takes.trim_wanted.connect(self._trim)
        for keys, button in ((QKeySequence.StandardKey.Undo, self._undo), (QKeySequence.StandardKey.Redo, self._redo)):
            QShortcut(keys, self, button.click).setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._refresh()
        self.go(self.signs)

    # These pages are made when they are first wanted, so that a draft opens sooner.

    @cached_property
    def lessons(self) -> LessonsPage:
        return self._added(LessonsPage(self.session))

    @cached_property
    def health(self) -> HealthPage:
        page = self._added(HealthPage(self.session))
        page.recording_wanted.connect(self.record)
        page.sign_wanted.connect(self._show_sign)
        return page

    @cached_property
    def trimmer(self) -> TrimPage:
        page = self._added(TrimPage(self.session))
        page.done.connect(partial(self.go, self.signs))
        return page

    @cached_property
    def recorder(self) -> RecordPage:
        page = self._added(RecordPage(self.session))
        page.phrase_filmed.connect(self.edit_phrase)
        page.done.connect(partial(self.go, self.signs))
        return page

    def go(self, page: QWidget) -> None:
        self.pages.setCurrentWidget(page)
        for kind, tab in self._tabs.items():
            tab.setChecked(isinstance(page, kind))

    def record(self, word: str = "") -> None:
        self._open_page(self.recorder)
        self.recorder.prepare(word)

    def edit_phrase(self, sign: Sign | None = None) -> None:
        PhraseDialog(self, self.session, sign, self._show_sign)

    def finish(self) -> None:
        """Keep what is being typed or recorded, and end the threads."""
        self._commit_typing()
        if self._recording:
            self.recorder.stop()
        self.session.close()

    @property
    def _recording(self) -> bool:
        return isinstance(self.pages.currentWidget(), RecordPage)

    def _added(self, page: P) -> P:
        self.pages.addWidget(page)
        return page

    def _open_page(self, page: QWidget) -> None:
        self.status.say("")
        self.go(page)

    def _header(self) -> QWidget:
        session = self.session
        self._back = IconButton(tr("All lexicons"), self.left.emit, "back")
        self.name = Field(tr("The lexicon's name"), self._rename)
        self.name.setProperty("kind", "name")
        self._undo = IconButton(tr("Undo"), session.undo, "undo")
        self._redo = IconButton(tr("Redo"), session.redo, "redo")
        self._export = Button(tr("Export…"), self._ask_where)
        self._use = Button(tr("Use for lessons"), self._put_to_use, "primary")
        return holding(row(self._back, (self.name, 1), self._undo, self._redo, self._export, self._use, gap=8))

    def _toolbar(self) -> QWidget:
        self._tabs = {
            SignsPage: Button("", lambda: self._open_page(self.signs), "quiet"),
            LessonsPage: Button(tr("Lessons"), lambda: self._open_page(self.lessons), "quiet"),
            HealthPage: Button(tr("Health check"), lambda: self._open_page(self.health), "quiet"),
            ReviewPage: Button("", lambda: self._open_page(self.review), "quiet"),
        }
        for tab in self._tabs.values():
            tab.setCheckable(True)
        bring_in = self.session.bring_in
        choices = {
            tr("A folder…"): lambda: bring_in(Request(paths=choose_folder(self))),
            tr("Videos, a zip, an Anki deck, a word list or a lexicon…"): lambda: bring_in(
                Request(paths=choose_files(self))
            ),
            tr("One video of several signs…"): lambda: bring_in(Request(paths=choose_files(self, True), split=True)),
            tr("A phrase, from signs that you have…"): self.edit_phrase,
        }
        add = MenuButton(tr("Add"), "add-videos", choices)
        record = Button(tr("Record"), self.record, icon="camera")
        return holding(row(*self._tabs.values(), STRETCH, add, record, gap=8))

    def _refresh(self) -> None:
        self.name.show_text(self.session.lexicon.name)
        self._tabs[SignsPage].set_label(tr("Signs ({count})", count=len(self.session.lexicon.signs)))
        waiting = self.review.count()
        self._tabs[ReviewPage].set_label(tr("To review ({count})", count=waiting))
        self._tabs[ReviewPage].set_icon("warning")
        if not waiting and self.pages.currentWidget() is self.review:
            self.go(self.signs)
            self.signs.setFocus()
        self._tabs[ReviewPage].setVisible(bool(waiting))
        self._refresh_buttons()
        self.status.refresh()

    def _refresh_buttons(self) -> None:
        session = self.session
        self._undo.setEnabled(session.draft.can_undo)
        self._redo.setEnabled(session.draft.can_redo)
        self._back.setEnabled(not session.jobs.busy)
        for button in (self._export, self._use):
            button.setEnabled(not session.jobs.busy and bool(session.lexicon.signs))
        self._resume.setVisible(self._has_unfinished_import)
        self._give_up.setVisible(self._has_unfinished_import)

    @property
    def _has_unfinished_import(self) -> bool:
        under_way = self.session.jobs.busy or self.session.asking or (self._recording and self.recorder.recorder)
        return not under_way and bool(unfinished(self.session.draft))

    def _status_at_rest(self) -> str:
        if self._has_unfinished_import:
            return tr("An import was not finished. Resuming skips the videos that are done.")
        if (tracker := self.session.state.tracker) != DEFAULT_TRACKER and not self.session.lexicon.signs:
            return tr("Videos will be tracked as chosen under Record: {tracker}.", tracker=tracker_label(tracker))
        if self.session.in_use:
            return tr("Lessons and the kiosk use this lexicon as it is now.")
        return tr("Your changes are kept as you go. Pupils get them when you press “Use for lessons”.")

    def _offer_review(self) -> None:
        if self.review.count() and self.pages.currentWidget() is self.signs and not is_typing(self):
            self.go(self.review)
            if self.isVisible():
                self.review.focus_first()

    def _rename(self, name: str) -> None:
        self.session.edit(replace(self.session.lexicon, name=tidy_gloss(name) or self.session.lexicon.name))
        self.name.show_text(self.session.lexicon.name)

    def _trim(self, sign_id: str, take: Example) -> None:
        self.go(self.trimmer)
        self.trimmer.prepare(sign_id, take)

    def _show_sign(self, sign_id: str, take: Example | None = None) -> None:
        self.go(self.signs)
        self.signs.select(sign_id, take)

    def _commit_typing(self) -> None:
        fields: list[Field | Notes] = [*self.findChildren(Field), *self.findChildren(Notes)]
        for field in fields:
            field.commit()

    def _put_to_use(self) -> None:
        self._commit_typing()
        self.session.use()

    def _ask_where(self) -> None:
        self._commit_typing()
        suggestion = re.sub(r'[\\/:*?"<>|]', " ", self.session.lexicon.name) + SUFFIX
        if path := ask_to_save(self, tr("Export the lexicon"), suggestion):
            self.session.export(path)
