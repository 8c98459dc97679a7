"""The dialog in which a teacher picks the signs of a phrase."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget
from shiboken6 import isValid

from tutor.editing import edits
from tutor.errors import TutorError
from tutor.learning.search import search
from tutor.model.letters import SPELT
from tutor.model.lexicon import LONGEST_NAME, Lexicon, Question, Sign, tidy_gloss
from tutor.progress import Stages
from tutor.text import isolated, tr
from ui.screens.editor.controls import labelled
from ui.screens.editor.draft_session import DraftSession
from ui.widgets.basics import Listing, TextField
from ui.widgets.controls import Button, IconButton, Menu
from ui.widgets.dialogs import Dialog
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, row

_PART, _MOST_FOUND = Qt.ItemDataRole.UserRole, 50


class PhraseDialog(Dialog):
    """For a new phrase, or for a sign whose film shows one. The signs in a film are looked for, to start from."""

    def __init__(self, parent: QWidget, session: DraftSession, sign: Sign | None, saved: Callable[[str], None]) -> None:
        super().__init__(parent, tr("A phrase"))
        self._session, self._phrase, self._saved = session, sign or Sign("", ()), saved
        self.text = TextField(tr("What it means"), LONGEST_NAME)
        self.text.setText(self._phrase.gloss)
        self.query, self.found = TextField(tr("Search for a word"), LONGEST_NAME), Listing(tr("Signs to add"))
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._add)
        self.found.itemActivated.connect(self._add)
        self.chosen = Listing(tr("Its signs, in order"))
        questions = {
            Question.NONE: tr("No question"),
            Question.YES_OR_NO: tr("A question for yes or no: eyebrows raised"),
            Question.OPEN: tr("Another question: eyebrows lowered"),
        }
        self.question = Menu(
            tr("Eyebrows"), {kind.value: words for kind, words in questions.items()}, self._phrase.question.value
        )
        self.note = Text(kind="muted")
        order = row(
            IconButton(tr("Move up"), partial(self._move, -1), "move-up"),
            IconButton(tr("Move down"), partial(self._move, 1), "move-down"),
            STRETCH,
            Button(tr("Take out"), lambda: self.chosen.takeItem(self.chosen.currentRow())),
            gap=2,
        )
        finder = column(labelled(tr("Signs to add"), self.query), (self.found, 1), Button(tr("Add"), self._add), gap=6)
        listed = column((labelled(tr("Its signs, in order"), self.chosen), 1), order, gap=6)
        buttons = row(
            (self.note, 1), Button(tr("Cancel"), self.reject), Button(tr("Save"), self._save, "primary"), gap=8
        )
        top = row((labelled(tr("What it means"), self.text), 1), (labelled(tr("Eyebrows"), self.question), 1), gap=20)
        self.setLayout(column(top, (row((finder, 1), (listed, 1), gap=20), 1), buttons, gap=14, margin=24))
        for button in self.findChildren(Button):
            button.setAutoDefault(False)  # Enter in the search field adds a sign.
        self._list(self._phrase.parts)
        self._search()
        if self._phrase.examples and not self._phrase.parts:
            self.note.setText(tr("Looking for your signs in the film…"))
            session.readings.run(
                partial(_signs_in_film, self._phrase, session.lexicon), self._propose, lambda _: self._propose([])
            )
            self.finished.connect(session.readings.cancel)
        self.resize(820, 560)
        self.open()

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(self.chosen.item(place).data(_PART) for place in range(self.chosen.count()))

    def _propose(self, parts: list[str]) -> None:
        if isValid(self):
            self._list(() if self.parts else tuple(parts))
            self.note.setText(tr("Check the signs and their order. With none, the film is judged as one sign."))

    def _search(self) -> None:
        lexicon, typed = self._session.lexicon, tidy_gloss(self.query.text())
        signs = [sign for sign in lexicon.signs if sign.taught and not sign.parts and sign.id != self._phrase.id]
        parts = [sign.id for sign in search(signs, typed)[:_MOST_FOUND]]
        self.found.clear()
        for part in (
            parts + [SPELT + typed.upper()] * bool(lexicon.letters)
            if typed
            else [SPELT] * bool(lexicon.letters) + parts
        ):
            self._item(part, self.found)
        self.found.setCurrentRow(0)

    def _add(self) -> None:
        if item := self.found.currentItem():
            self._list((item.data(_PART),))
            self.query.clear()

    def _list(self, parts: tuple[str, ...]) -> None:
        for part in parts:
            self.chosen.setCurrentItem(self._item(part, self.chosen))

    def _item(self, part: str, listing: Listing) -> QListWidgetItem:
        item = QListWidgetItem(part_name(part, self._session.lexicon), listing)
        item.setData(_PART, part)
        return item

    def _move(self, step: int) -> None:
        if 0 <= (place := self.chosen.currentRow() + step) < self.chosen.count():
            self.chosen.insertItem(place, self.chosen.takeItem(place - step))
            self.chosen.setCurrentRow(place)

    def _save(self) -> None:
        lexicon, question = self._session.lexicon, Question(self.question.currentData())
        phrase = edits.sign_with(lexicon, self._phrase.id) or self._phrase
        try:
            self._session.edit(
                edits.put_phrase(lexicon, replace(phrase, gloss=self.text.text(), parts=self.parts, question=question))
            )
        except TutorError as error:
            self.note.setText(str(error))
        else:
            self._saved(phrase.id)
            self.accept()


def part_name(part: str, lexicon: Lexicon) -> str:
    if sign := lexicon.by_id.get(part):
        return isolated(sign.gloss)
    if not part.startswith(SPELT):
        return tr("(a deleted sign)")
    return tr("Spelt: {word}", word=word) if (word := part.removeprefix(SPELT)) else tr("Spelt: the pupil's own name")


def _signs_in_film(film: Sign, lexicon: Lexicon, stages: Stages) -> list[str]:
    from tutor.assessment.phrases import signs_in_film  # Its libraries would slow the editor's opening.

    parts = signs_in_film(film, lexicon)
    stages("finding")  # Stops here if the dialog has been closed since.
    return parts
