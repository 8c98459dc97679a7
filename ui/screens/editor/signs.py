"""The list of signs, and the form for those that are selected."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QStringListModel, Qt
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QListWidgetItem

from tutor.editing import edits
from tutor.editing.importing import Request
from tutor.learning.search import search
from tutor.lexicon.pictures import read_picture
from tutor.model.lexicon import Example, Lexicon, Mark, Sign
from tutor.text import isolated, tr, trn
from ui.screens.editor.controls import Field, Notes, Page, choose_picture, labelled
from ui.screens.editor.draft_session import DraftSession
from ui.screens.editor.start import DropZone
from ui.screens.editor.takes import TakesView
from ui.widgets.basics import Icon, Listing
from ui.widgets.controls import Button, IconButton, MenuButton, Tick
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, Scrolled, column, holding, placeholder, row, stacked
from ui.widgets.prompt import Prompt

_ID = Qt.ItemDataRole.UserRole


class SignsPage(Page):
    def __init__(self, session: DraftSession) -> None:
        super().__init__(session)
        self.selected: list[Sign] = []
        self._wanted: list[str] = []
        self._rows: list[tuple[str, str]] = []
        self.query = Field(tr("Search for a word"), hint=tr("Search for a word"))
        self.query.textChanged.connect(lambda: self.refresh())
        self.words = Listing(tr("Signs"))
        self.words.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.words.itemSelectionChanged.connect(self._show_selected)
        self._up = IconButton(tr("Move up"), lambda: self._edit_selected(edits.move_signs, -1), "move-up")
        self._down = IconButton(tr("Move down"), lambda: self._edit_selected(edits.move_signs, 1), "move-down")
        self._up.setShortcut("Alt+Up")
        self._down.setShortcut("Alt+Down")
        tip = Text(tr("Shift or Ctrl selects several"), "small")
        finder = holding(
            column(self.query, (self.words, 1), row(self._up, self._down, (tip, 1), gap=2), gap=8), width=250
        )
        self.takes = TakesView(session)

        self.word = Field(tr("Word, letter or phrase"), self._rename)
        self.lesson = Field(tr("Lesson"), lambda lesson: self._edit_selected(edits.put_in_lesson, lesson))
        set_words = partial(self._edit_selected, edits.set_other_words)
        self.also = Field(tr("Other words for it"), set_words, tr("Between commas"))
        self._lesson_names = QStringListModel(self)
        self.lesson.setCompleter(
            QCompleter(self._lesson_names, self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
        )
        self.notes = Notes(tr("Notes for pupils"), tr("Shown beside the sign"))
        self.notes.committed.connect(lambda notes: self._edit_selected(edits.update, notes=notes))
        self.marks = {
            Mark.SHAKE: Tick(tr("Head shake")),
            Mark.NOD: Tick(tr("Nod")),
            Mark.BROWS: Tick(tr("Raised eyebrows")),
        }
        for mark, box in self.marks.items():
            box.clicked.connect(lambda needed, mark=mark: self._edit_selected(edits.set_mark, mark, needed))
        shake, nod, brows = self.marks.values()
        self.approved = Tick(tr("I approve this guide"))
        self.approved.clicked.connect(lambda approved: self._edit_selected(edits.update, approved=approved))
        self.hidden = Tick(tr("Hide from pupils"))
        self.hidden.clicked.connect(lambda hidden: self._edit_selected(edits.update, hidden=hidden))
        self._delete = Button("", self._remove, "danger")
        self.prompt = Prompt(side=44)
        pictures = {
            tr("Choose a picture…"): self._choose_picture,
            tr("No picture"): lambda: self._edit_selected(edits.update, picture=None),
        }
        self._picture = MenuButton(tr("Picture"), "", pictures)
        form = column(
            labelled(tr("Word, letter or phrase"), self.word),
            labelled(tr("Other words for it"), self.also),
            labelled(tr("Lesson"), self.lesson),
            (labelled(tr("Notes for pupils"), self.notes), 1),
            row(self.prompt, (self._picture, 1), gap=8),
            column(self.approved, self.hidden, gap=0),
            column(Text(tr("This sign needs"), "strong"), row(shake, nod, STRETCH, gap=8), brows, gap=0),
            self._delete,
            gap=8,
        )
        self._form = Scrolled(form)
        self._form.setFixedWidth(262)
        form.setContentsMargins(0, 0, 4, 0)
        self.drop = DropZone()
        self.drop.chosen.connect(lambda paths: session.bring_in(Request(paths=paths)))
        waiting = placeholder(
            Icon("wait", "accent", 56),
            Text(tr("Your signs will appear here when the import is done."), "lead", centred=True),
            Text(tr("You can cancel or close the window, and resume later."), "muted", centred=True),
        )
        self._views = stacked(holding(row(finder, (self.takes, 1), self._form, gap=20)), self.drop, holding(waiting))
        self.setLayout(column(self._views))
        self.setFocusProxy(self.words)
        session.jobs.changed.connect(self._choose_view)

    def select(self, sign_id: str, take: Example | None = None) -> None:
        self.query.clear()
        self._wanted = [sign_id]
        self.refresh()
        self.takes.show_sign(next(iter(self.selected), None), take)
        self.words.setFocus()

    def refresh(self) -> None:
        self._choose_view()
        if (names := [name for name in self.session.lexicon.lessons if name]) != self._lesson_names.stringList():
            self._lesson_names.setStringList(names)
        rows = self._listed()
        place = self.words.currentRow()
        self.words.blockSignals(True)
        if [sign_id for sign_id, _ in rows] != [sign_id for sign_id, _ in self._rows]:
            scrolled = self.words.verticalScrollBar().value()
            self.words.clear()
            for sign_id, text in rows:
                self._add_row(sign_id, text)
            self.words.doItemsLayout()
            self.words.verticalScrollBar().setValue(scrolled)
        else:
            for index, (new, old) in enumerate(zip(rows, self._rows, strict=True)):
                if new != old:
                    self.words.item(index).setText(new[1])
        self._rows = rows
        self._restore_selection(0 if self.query.text() else place)
        self.words.blockSignals(False)
        self._show_selected()

    def _listed(self) -> list[tuple[str, str]]:
        """Each row's sign and text. A lesson's heading has no sign."""
        lexicon = self.session.lexicon
        if self.query.text().strip():
            return [(sign.id, _label(sign, lexicon)) for sign in search(lexicon.signs, self.query.text())]
        rows = []
        for lesson, signs in lexicon.lessons.items():
            if lesson or len(lexicon.lessons) > 1:
                rows.append(("", isolated(lesson) if lesson else tr("In no lesson")))
            rows += [(sign.id, _label(sign, lexicon)) for sign in signs]
        return rows

    def _add_row(self, sign_id: str, text: str) -> None:
        item = QListWidgetItem(text, self.words)
        item.setData(_ID, sign_id)
        if not sign_id:
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            font = self.words.font()
            font.setBold(True)
            item.setFont(font)

    def _restore_selection(self, near: int) -> None:
        wanted = set(self._wanted)
        signs = [index for index, (sign_id, _) in enumerate(self._rows) if sign_id]
        chosen = [index for index in signs if self._rows[index][0] in wanted]
        chosen = chosen or [index for index in signs if index >= near][:1] or signs[-1:]
        selection = QItemSelection()
        for index in chosen:
            cell = self.words.model().index(index, 0)
            selection.select(cell, cell)
        if chosen and self.words.currentRow() not in chosen:
            self.words.setCurrentRow(chosen[0])
        self.words.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _choose_view(self) -> None:
        self._views.setCurrentIndex(0 if self.session.lexicon.signs else 2 if self.session.jobs.busy else 1)

    def _show_selected(self) -> None:
        self._wanted = [item.data(_ID) for item in self.words.selectedItems()]
        wanted = set(self._wanted)
        self.selected = signs = [sign for sign in self.session.lexicon.signs if sign.id in wanted]
        one = signs[0] if len(signs) == 1 else None
        lessons = {sign.lesson for sign in signs}
        self._form.setEnabled(bool(signs))
        self.word.setEnabled(one is not None)
        self.notes.setEnabled(one is not None)
        self._picture.setEnabled(one is not None)
        self.prompt.show_sign(one)
        self.word.show_text(one.gloss if one else "")
        self.word.setPlaceholderText("" if one else trn("{count} sign selected", "{count} signs selected", len(signs)))
        self.also.setEnabled(one is not None)
        self.also.show_text(", ".join(one.also) if one else "")
        self.notes.show_text(one.notes if one else "")
        self.lesson.setPlaceholderText(tr("Several") if len(lessons) > 1 else tr("Type a lesson's name"))
        self.lesson.show_text(lessons.pop() if len(lessons) == 1 else "")
        for mark, box in self.marks.items():
            box.setChecked(bool(signs) and all(mark in sign.marks for sign in signs))
        drawn = [sign for sign in signs if not sign.video]
        self.approved.setVisible(bool(drawn))
        self.approved.setChecked(all(sign.approved for sign in drawn))
        self.hidden.setChecked(bool(signs) and all(sign.hidden for sign in signs))
        self._delete.set_label(tr("Delete these signs") if len(signs) > 1 else tr("Delete this sign"))
        for button in (self._up, self._down):
            button.setEnabled(not self.query.text())
        self.takes.show_sign(next(iter(signs), None))

    def _edit_selected(self, edit: Callable[..., Lexicon], *arguments: object, **fields: object) -> None:
        self.session.edit(edit(self.session.lexicon, set(self._wanted), *arguments, **fields))

    def _rename(self, word: str) -> None:
        sign, other = self.selected[0], edits.sign_called(self.session.lexicon, word)
        message = ""
        if other and other.id != sign.id:
            self._wanted = [other.id]
            message = tr("“{word}” was there already, so its takes were joined. Undo parts them.", word=other.gloss)
        self.session.edit(edits.rename(self.session.lexicon, sign.id, word), message)
        self.refresh()

    def _choose_picture(self) -> None:
        session, chosen = self.session, set(self._wanted)
        for path in choose_picture(self)[:1]:
            session.chores.run(
                partial(lambda path, _: session.draft.keep_picture(read_picture(path)), path),
                lambda picture: session.edit(edits.update(session.lexicon, chosen, picture=picture)),
            )

    def _remove(self) -> None:
        count = len(self._wanted)
        message = trn(
            "{count} sign deleted. Undo brings it back.", "{count} signs deleted. Undo brings them back.", count
        )
        self.session.edit(edits.remove(self.session.lexicon, set(self._wanted)), message)


def _label(sign: Sign, lexicon: Lexicon) -> str:
    if sign.parts and not (lexicon.has_parts_of(sign) and all(own.taught for own in lexicon.signs_in(sign))):
        return tr("{word} · lacks a sign", word=sign.gloss)
    if sign.unnamed:
        return tr("{word} · unnamed", word=sign.gloss)
    if sign.hidden:
        return tr("{word} · hidden", word=sign.gloss)
    return tr("{word} · approved", word=sign.gloss) if sign.approved and not sign.video else isolated(sign.gloss)
