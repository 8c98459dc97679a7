"""A take's description in plain words, and the dialog in which the teacher corrects or frees its parts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFormLayout, QWidget

from tutor.editing import edits
from tutor.model.description import FREE, LABELS, WORDS, Description, Part, Parts, in_words
from tutor.model.lexicon import Example, Sign
from tutor.progress import Stages
from tutor.text import tr
from ui.screens.editor.draft_session import DraftSession
from ui.widgets.controls import Button, Menu
from ui.widgets.dialogs import Dialog
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, row


class DescriptionView(QWidget):
    def __init__(self, session: DraftSession) -> None:
        super().__init__()
        self._session, self._jobs = session, session.readings
        self._shown: tuple[Sign, Example] | None = None
        self._form: tuple[Description, list[Example]] | None = None
        self.words = Text(kind="small")
        self._change = Button(tr("Correct…"), self._ask)
        self.setLayout(row((self.words, 1), self._change, gap=8))

    def show_take(self, sign: Sign, take: Example) -> None:
        earlier, self._shown = self._shown, (sign, take)
        if earlier and (earlier[0].examples, earlier[1]) == (sign.examples, take):
            return
        self._form = None
        self._change.setEnabled(False)
        self.words.setText(tr("Reading the sign…"))
        self._jobs.cancel()
        self._jobs.run(partial(_read, sign, take), partial(self._show, take), self.words.setText)

    def _show(self, take: Example, form: tuple[Description, list[Example]]) -> None:
        if self._shown and self._shown[1] == take:
            self._form, words = form, form[0].in_words()
            self.words.setText(words[:1].upper() + words[1:] or tr("No part of this sign is checked by itself."))
            self._change.setEnabled(True)

    def _ask(self) -> None:
        if self._shown and self._form:
            sign, (description, takes) = self._shown[0], self._form
            DescriptionDialog(self, sign, description, partial(self._save, sign.id, takes))

    def _save(self, sign_id: str, takes: list[Example], parts: Parts) -> None:
        self._session.edit(edits.describe(self._session.lexicon, sign_id, takes, parts))


def _read(sign: Sign, take: Example, stages: Stages) -> tuple[Description, list[Example]]:
    from tutor.assessment.take_description import describe_take  # Its libraries would slow the editor's opening.

    stages("reading")  # Stops here if another take has been chosen since.
    return describe_take(sign, take)


class DescriptionDialog(Dialog):
    def __init__(self, parent: QWidget, sign: Sign, description: Description, save: Callable[[Parts], None]) -> None:
        super().__init__(parent, tr("What the sign is"))
        self.menus = {
            part: Menu(tr(LABELS[part]), _choices(part, description), description.given.get(part, "")) for part in Part
        }
        form = QFormLayout()
        for part, menu in self.menus.items():
            form.addRow(Text(tr(LABELS[part]), "strong"), menu)
        title = Text(tr("What “{word}” is", word=sign.gloss), "heading")
        advice = Text(tr("Pupils are checked on each part that has a value. Free a part that may vary."), "muted")
        buttons = row(STRETCH, Button(tr("Cancel"), self.reject), Button(tr("Save"), self.accept, "primary"), gap=8)
        self.setLayout(column(title, advice, form, buttons, gap=12, margin=24))
        self.accepted.connect(
            lambda: save(tuple((p, m.currentData()) for p, m in self.menus.items() if m.currentData()))
        )
        self.setMinimumWidth(620)
        self.open()


def _choices(part: Part, description: Description) -> dict[str, str]:
    read = description.read.get(part)
    as_read = tr("As read: {value}", value=in_words(part, read)) if read else tr("As read: unsure, so not checked")
    return {"": as_read, FREE: tr("Free: it may vary")} | {value: in_words(part, value) for value in WORDS[part]}
