"""Each lesson's name, place and strictness, and the lexicon's credit."""

from dataclasses import replace

from tutor.editing import edits
from tutor.model.lexicon import Strictness, tidy_gloss
from tutor.text import tr
from ui.screens.editor.controls import Field, Notes, Page, labelled
from ui.screens.editor.draft_session import DraftSession
from ui.widgets.basics import Card, Listing, first_few
from ui.widgets.controls import IconButton, Radio, Tick
from ui.widgets.labels import Text
from ui.widgets.layouts import column, holding, row

_WORDS_SHOWN = 24


class LessonsPage(Page):
    def __init__(self, session: DraftSession) -> None:
        super().__init__(session)
        self._lesson = ""
        self.listing = Listing(tr("Lessons"))
        self.listing.currentRowChanged.connect(self._show_lesson)
        up = IconButton(tr("Move up"), lambda: self._move(-1), "move-up")
        down = IconButton(tr("Move down"), lambda: self._move(1), "move-down")
        tip = Text(tr("To make a lesson, select signs and type its name."), "small")
        finder = holding(column((self.listing, 1), row(up, down, (tip, 1), gap=2), gap=8), width=330)

        self.name = Field(tr("The lesson's name"), self._rename, tr("Type a name to make these signs a lesson"))
        self._words = Text(kind="muted")
        self._words.setMaximumHeight(44)
        wording = {
            Strictness.GENTLE: tr("Gentle: a rougher attempt counts as correct"),
            Strictness.STANDARD: tr("Standard: right for most classes"),
            Strictness.STRICT: tr("Strict: only a near match counts as correct"),
        }
        self.strictness = {strictness: Radio(text) for strictness, text in wording.items()}
        for strictness, button in self.strictness.items():
            button.clicked.connect(
                lambda _=False, level=strictness: self.apply(edits.set_strictness, self._lesson, level)
            )
        levels = column(Text(tr("How closely must pupils match?"), "strong"), *self.strictness.values(), gap=2)
        self.alphabet = Tick(tr("This lesson is the alphabet, or a part of it"), checked=False)
        self.alphabet.clicked.connect(lambda marked: self.apply(edits.set_alphabet, self._lesson, marked))
        letters = column(
            self.alphabet,
            Text(tr("Letters are judged while they are held, and pupils spell with them."), "small"),
            gap=0,
        )
        self._card = Card(
            column(labelled(tr("The lesson's name"), self.name), self._words, letters, levels, gap=12, margin=20)
        )
        self.credit = Notes(tr("Credit for the whole lexicon"), tr("Who made it, and how it may be used"))
        self.credit.committed.connect(lambda credit: session.edit(replace(session.lexicon, credit=credit)))
        right = column(self._card, (labelled(tr("Credit for the whole lexicon"), self.credit), 1), gap=16)
        self.setLayout(row(finder, (right, 1), gap=20))

    def refresh(self) -> None:
        lessons = self.session.lexicon.lessons
        place = list(lessons).index(self._lesson) if self._lesson in lessons else 0
        self.listing.clear()
        for name, signs in lessons.items():
            self.listing.addItem(tr("{lesson} ({count})", lesson=name or tr("In no lesson"), count=len(signs)))
        self.listing.setCurrentRow(place)
        self._card.setEnabled(bool(lessons))
        self.credit.show_text(self.session.lexicon.credit)

    def _show_lesson(self, place: int) -> None:
        if place >= 0:
            lexicon = self.session.lexicon
            self._lesson, signs = list(lexicon.lessons.items())[place]
            self.name.show_text(self._lesson)
            self._words.setText(first_few([sign.gloss for sign in signs], _WORDS_SHOWN))
            self.alphabet.setChecked(any(sign.gloss in lexicon.letters for sign in signs))
            self.strictness[lexicon.strictness_of(signs[0])].setChecked(True)

    def _rename(self, name: str) -> None:
        old, self._lesson = self._lesson, tidy_gloss(name)
        self.apply(edits.rename_lesson, old, name)

    def _move(self, step: int) -> None:
        if self._lesson in self.session.lexicon.lessons:
            self.apply(edits.move_lesson, self._lesson, step)
