"""One sign's takes: watch them, choose the instruction, and add or remove some."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tutor.editing import edits
from tutor.editing.importing import Request
from tutor.model.lexicon import Example, Sign, tidy_gloss
from tutor.text import tr
from ui.screens.editor.controls import Field, TakePlayer, choose_files
from ui.screens.editor.description import DescriptionView
from ui.screens.editor.draft_session import DraftSession
from ui.screens.editor.phrase import part_name
from ui.widgets.controls import Button, Menu, MenuButton
from ui.widgets.labels import Text
from ui.widgets.layouts import column, holding, row
from ui.widgets.playback.controls import PlayButton
from ui.widgets.playback.footage import prepare_phrase


class TakesView(QWidget):
    recording_wanted = Signal(str)
    trim_wanted = Signal(str, object)
    phrase_wanted = Signal(Sign)

    def __init__(self, session: DraftSession) -> None:
        super().__init__()
        self._session = session
        self._sign: Sign | None = None
        self.player = TakePlayer(in_full=True)
        session.imported.connect(self._show_repaired)
        self.menu = Menu(tr("Take"))
        self.menu.activated.connect(self._show_take)
        choices = {
            tr("Record it with the camera"): lambda: self.recording_wanted.emit(self.sign.gloss),
            tr("Choose a video…"): self._add_video,
        }
        add = MenuButton(tr("Add a take"), "", choices)
        self._instruct = Button(tr("Teach with this take"), self._make_instruction)
        self._trim = Button(tr("Trim"), lambda: self.trim_wanted.emit(self.sign.id, self.take), icon="trim")
        others = {
            tr("Delete this take"): self._remove,
            tr("This is a phrase of several signs…"): lambda: self.phrase_wanted.emit(self.sign),
            tr("This take is another word"): self._separate,
            tr("Every take is a word, and this is their lesson"): self._make_lesson,
        }
        self.variant = Field(
            tr("Variant"), lambda text: self._describe(variant=tidy_gloss(text)), tr("Variant or region")
        )
        self.credit = Field(tr("Credit"), lambda text: self._describe(credit=text.strip()), tr("Credit"))
        self.description = DescriptionView(session)
        self._parts = Text(kind="strong")
        self._phrase = holding(
            row((self._parts, 1), Button(tr("Change its signs…"), lambda: self.phrase_wanted.emit(self.sign)), gap=8)
        )
        using = row((self._instruct, 1), self._trim, MenuButton(tr("More"), "", others), gap=8)
        self._of_take = holding(column(using, row(self.variant, self.credit, gap=8), gap=8))
        playing = row(PlayButton(self.player), (self.menu, 1), add, gap=8)
        self.setLayout(column((self.player, 1), self.description, self._phrase, playing, self._of_take, gap=8))

    @property
    def sign(self) -> Sign:
        assert self._sign, "the view is disabled while it has no sign"
        return self._sign

    @property
    def take(self) -> Example:
        return self.sign.examples[self.menu.currentIndex()]

    def show_sign(self, sign: Sign | None, take: Example | None = None) -> None:
        """Show a sign at `take`. Without one, a take that was just added is shown, or else the one on view stays."""
        same = bool(sign and self._sign and sign.id == self._sign.id)
        place = self.menu.currentIndex() if same else 0
        if sign and same and len(sign.examples) > len(self.sign.examples):
            take = take or next((new for new in sign.examples if new not in self.sign.examples), None)
        take = take or (self.take if same and self.sign.examples else None)
        self._sign = sign
        self.setEnabled(sign is not None)
        self.menu.clear()
        if sign is None:
            return self.player.show_take(None)
        self._parts.setText(" · ".join(part_name(part, self._session.lexicon) for part in sign.parts))
        self._phrase.setVisible(bool(sign.parts))
        self.description.setVisible(not sign.parts)
        self._of_take.setVisible(bool(sign.examples))
        if not sign.examples:
            self.menu.addItem(tr("The figure signs it. You can add a film."))
            lexicon = self._session.lexicon
            return self._session.readings.run(lambda _: prepare_phrase(sign, lexicon), partial(self._show_picked, sign))
        self.menu.addItems([_label(sign, index) for index in range(len(sign.examples))])
        place = sign.examples.index(take) if take in sign.examples else min(place, len(sign.examples) - 1)
        self.menu.setCurrentIndex(place)
        return self._show_take()

    def _show_picked(self, phrase: Sign, _: None) -> None:
        if self._sign is phrase:
            self.player.show_picked(phrase, self._session.lexicon)

    def _show_take(self) -> None:
        if not self.sign.examples:
            return
        take, first = self.take, self.menu.currentIndex() == 0
        self.player.show_take(take)
        if not self.sign.parts:
            self.description.show_take(self.sign, take)
        self.variant.show_text(take.variant)
        self.credit.show_text(take.credit)
        self._instruct.setEnabled(not first)
        self._instruct.set_label(tr("Pupils see this take") if first else tr("Teach with this take"))
        self._trim.setEnabled(take.video is not None)

    def _show_repaired(self) -> None:
        if self._sign and self.player.error:
            self.player.show_take(None)
            self._show_take()

    def _add_video(self) -> None:
        self._session.bring_in(Request(paths=choose_files(self, only_clips=True), word=self.sign.gloss))

    def _make_instruction(self) -> None:
        self._session.edit(edits.show_take(self._session.lexicon, self.sign.id, self.take))

    def _describe(self, **fields: Any) -> None:
        self._session.edit(
            edits.replace_take(self._session.lexicon, self.sign.id, self.take, [replace(self.take, **fields)])
        )

    def _separate(self) -> None:
        message = tr("The take is now a sign of its own. Name it under “To review”.")
        self._session.edit(edits.separate_take(self._session.lexicon, self.sign.id, self.take), message)

    def _make_lesson(self) -> None:
        self._session.edit(edits.make_lesson_of(self._session.lexicon, self.sign.id))

    def _remove(self) -> None:
        message = tr("Take deleted. Undo brings it back.")
        self._session.edit(edits.replace_take(self._session.lexicon, self.sign.id, self.take, []), message)


def take_name(take: Example) -> str:
    return tr("computed guide") if take.is_computed else take.name


def _label(sign: Sign, index: int) -> str:
    take = sign.examples[index]
    name = take.variant or take_name(take)
    return tr("Take {number} of {count}: {name}", number=index + 1, count=len(sign.examples), name=name)
