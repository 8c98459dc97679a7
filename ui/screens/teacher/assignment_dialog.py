"""Setting an assignment: its signs, who it is for, when it is due and what counts as done."""

from collections.abc import Callable, Collection, Sequence
from datetime import date, timedelta

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from tutor.classroom.roster import Pupil
from tutor.errors import TutorError
from tutor.learning.assignments import LONGEST_TITLE, MOST_ASSIGNED, Assignment
from tutor.learning.lessons import lessons_of
from tutor.learning.search import search
from tutor.learning.spelling import OWN_NAME
from tutor.model.letters import SPELT
from tutor.model.lexicon import Lexicon, Sign, new_id, tidy_gloss
from tutor.text import isolated, tr, trn
from ui.widgets.basics import Listing, TextField, announce, first_few
from ui.widgets.controls import Button, DayField, Menu
from ui.widgets.dialogs import Dialog
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, row

_SOME_PUPILS, _MOST_FOUND, _WORDS_SHOWN = "\n", 100, 8
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class AssignmentDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        lexicon: Lexicon,
        pupils: Sequence[Pupil],
        today: date,
        old: Assignment | None,
        save: Callable[[Assignment], None],
    ) -> None:
        super().__init__(parent, tr("Assignment"))
        self._lexicon, self._pupils, self._today, self._old, self._save = lexicon, pupils, today, old, save
        self._lessons, self._listed = lessons_of(lexicon), list[Sign]()
        self._chosen = {sign.id: sign for sign in old.signs_in(lexicon).values()} if old else {}
        self.lesson = Menu(tr("Lesson"), {place: own.name for place, own in enumerate(self._lessons)})
        self.query, self.signs = TextField(tr("Search for a word")), Listing(tr("Signs"))
        self.spelling = TextField(tr("Words to spell, between commas"), 500)
        self.spelling.setText(", ".join(sign.spelt for sign in self._chosen.values() if sign.spelt))
        self._chosen = {id_: sign for id_, sign in self._chosen.items() if not sign.spelt}
        self._count, self._problem = Text(kind="muted", tallest=40), Text(kind="strong", tallest=60)
        self.lesson.currentIndexChanged.connect(self.query.clear)
        for changed in (self.lesson.currentIndexChanged, self.query.textChanged):
            changed.connect(self._list_signs)
        self.signs.itemChanged.connect(self._note_ticks)
        finder = row((self.lesson, 1), Button(tr("All"), self._tick_all, "quiet"), gap=4)
        left = column(finder, self.query, (self.signs, 1), self._count, self.spelling, gap=6)
        ending = row((self._problem, 1), Button(tr("Cancel"), self.reject), Button(tr("Save"), self._submit, "primary"))
        self.setLayout(column((row((left, 1), (self._terms(), 1), gap=20), 1), ending, margin=20))
        self.spelling.setVisible(bool(lexicon.letters))
        self.resize(parent.window().size() * 0.9)
        self._list_signs()
        self._follow_audience()
        self.open()
        self.lesson.setFocus()

    def _terms(self) -> QLayout:
        old, pupils = self._old, self._pupils
        self.title = TextField(tr("Title"), LONGEST_TITLE)
        self.title.setText(old.title if old else "")
        classes = {own: tr("Class {name}", name=own) for own in sorted({pupil.class_name for pupil in pupils} - {""})}
        audiences = {"": tr("Everyone on the class list"), **classes, _SOME_PUPILS: tr("Chosen pupils")}
        self.audience = Menu(tr("Who it is for"), audiences, old and (_SOME_PUPILS if old.pupils else old.class_name))
        self.audience.currentIndexChanged.connect(self._follow_audience)
        self.pupils = Listing(tr("Pupils"))
        chosen = {p.name for p in pupils if old and any(record.id in old.pupils for record in p.records)}
        _fill(self.pupils, [pupil.name for pupil in pupils], chosen)
        self.due = DayField(tr("Due"), old.due if old else self._today + timedelta(7))
        days = {n: trn("Right from memory on {count} day", "Right from memory on {count} days", n) for n in (1, 2, 3)}
        checks = {-n: trn("A check, with {count} try", "A check, with {count} tries", n) for n in (1, 2, 3)}
        self.rule = Menu(tr("What counts as done"), days | checks, old and (-old.tries or old.days))
        shares = {100: tr("Every sign")} | {n: tr("{percent}% of the signs", percent=n) for n in (80, 50)}
        self.share = Menu(tr("How many of the signs"), shares, old and old.share)
        self.rule.currentIndexChanged.connect(lambda: self.share.setVisible(self.rule.currentData() > 0))
        due = row(Text(tr("Due"), "strong"), (self.due, 1))
        done = column(Text(tr("What counts as done"), "strong"), self.rule, self.share, gap=6)
        return column(
            self.title,
            due,
            done,
            Text(tr("Who it is for"), "strong"),
            self.audience,
            (self.pupils, 100),
            STRETCH,
            gap=6,
        )

    def _follow_audience(self) -> None:
        self.pupils.setVisible(self.audience.currentData() == _SOME_PUPILS)
        self.share.setVisible(self.rule.currentData() > 0)

    def _list_signs(self) -> None:
        typed = self.query.text().strip()
        signs = (
            search(self._lexicon.signs, typed)[:_MOST_FOUND]
            if typed
            else self._lessons[self.lesson.currentIndex()].signs
        )
        self._listed = [sign for sign in signs if sign is not OWN_NAME]
        _fill(self.signs, [sign.gloss for sign in self._listed], {sign.gloss for sign in self._chosen.values()})
        self._note_ticks()

    def _tick_all(self) -> None:
        is_new = any(sign.id not in self._chosen for sign in self._listed)
        words = [sign.gloss for sign in self._listed]
        _fill(self.signs, words, set(words) if is_new else ())
        self._note_ticks()

    def _note_ticks(self) -> None:
        for place, sign in enumerate(self._listed):
            if self.signs.item(place).checkState() == _TICKED:
                self._chosen[sign.id] = sign
            else:
                self._chosen.pop(sign.id, None)
        words = first_few([sign.gloss for sign in self._chosen.values()], _WORDS_SHOWN)
        self._count.setText(trn("{count} sign", "{count} signs", len(self._chosen)) + f": {words}" * bool(words))

    def _submit(self) -> None:
        try:
            self._save(self._assignment())
            self.accept()
        except TutorError as error:
            self._problem.setText(str(error))
            announce(self, str(error))

    def _assignment(self) -> Assignment:
        lexicon, old, audience, rule = self._lexicon, self._old, self.audience.currentData(), self.rule.currentData()
        typed = filter(None, map(str.strip, self.spelling.text().replace(";", ",").split(",")))
        signs = [*self._chosen.values(), *(lexicon.meant(SPELT + word) for word in typed)]
        chosen = [p for place, p in enumerate(self._pupils) if self.pupils.item(place).checkState() == _TICKED]
        set_on = old.set_on if old else self._today
        if not 0 < len(signs) <= MOST_ASSIGNED:
            raise TutorError(tr("Tick from 1 to {most} signs.", most=MOST_ASSIGNED))
        if audience == _SOME_PUPILS and not chosen:
            raise TutorError(tr("Tick at least one pupil."))
        if self.due.day < set_on:
            raise TutorError(tr("It cannot be due before the day on which it is set."))
        return Assignment(
            title=tidy_gloss(self.title.text()) or (signs[0].lesson or signs[0].gloss)[:LONGEST_TITLE],
            lexicon_id=lexicon.id,
            lexicon_name=lexicon.name,
            signs={sign.id: sign.gloss for sign in signs},
            set_on=set_on,
            due=self.due.day,
            class_name=audience * (audience != _SOME_PUPILS),
            pupils=tuple(record.id for pupil in chosen for record in pupil.records if audience == _SOME_PUPILS),
            days=max(rule, 1),
            share=self.share.currentData() if rule > 0 else 100,
            tries=max(-rule, 0),
            id=old.id if old else new_id(),
        )


def _fill(listing: Listing, names: Sequence[str], ticked: Collection[str]) -> None:
    listing.blockSignals(True)
    listing.clear()
    listing.addItems(list(map(isolated, names)))
    for place, name in enumerate(names):
        listing.item(place).setCheckState(_TICKED if name in ticked else _UNTICKED)
    listing.blockSignals(False)
