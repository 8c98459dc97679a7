"""A learner's own word lists: adding a word from the dictionary, and changing a list."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tutor.learning.belongings import LONGEST_LIST_NAME, OwnList
from tutor.model.lexicon import Sign, tidy_gloss
from tutor.text import isolated, tr
from ui.services.jobs import Action
from ui.services.state import State
from ui.widgets.basics import Listing, TextField
from ui.widgets.controls import Button, MenuButton
from ui.widgets.dialogs import Dialog, confirm_deleting
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, row


class AddToList(MenuButton):
    """Its menu ticks the lists that have the sign on view."""

    def __init__(self, state: State, sign: Callable[[], Sign], told: Callable[[str], None]) -> None:
        super().__init__(tr("Add to a list"), "list", {})
        self._state, self._sign, self._told = state, sign, told
        self.menu().aboutToShow.connect(self.list_choices)

    def list_choices(self) -> None:
        course, menu = self._state.course, self.menu()
        menu.clear()
        for own in course.lists:
            action = menu.addAction(own.name.replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(any(sign.id == self._sign().id for sign in course.signs_of(own).values()))
            action.toggled.connect(partial(self._put, own))
        menu.addAction(tr("A new list…")).triggered.connect(self._start)

    def _put(self, own: OwnList, wanted: bool) -> None:
        sign, course = self._sign(), self._state.course
        same = {id_ for id_, found in course.signs_of(own).items() if found.id == sign.id}
        signs = {id_: gloss for id_, gloss in own.signs.items() if id_ not in same}
        changed = own.model_copy(update={"signs": signs | ({sign.id: sign.gloss} if wanted else {})})
        _keep(self._state, changed, partial(self._tell, own.name, wanted))

    def _start(self) -> None:
        sign, lexicon = self._sign(), self._state.lexicon
        own = OwnList(name="", lexicon_id=lexicon.id, lexicon_name=lexicon.name, signs={sign.id: sign.gloss})
        ListDialog(self, self._state, own, lambda: self._tell(self._state.course.lists[-1].name, True))

    def _tell(self, name: str, added: bool) -> None:
        words = tr("Added to “{list}”. Find it under Practice.", list=name)
        self._told(words if added else tr("Taken out of “{list}”.", list=name))


class ListDialog(Dialog):
    def __init__(self, parent: QWidget, state: State, own: OwnList, changed: Action) -> None:
        super().__init__(parent, tr("Word list"))
        self._state, self._own, self._changed = state, own, changed
        self._signs = list(own.signs.items())
        found = state.course.signs_of(own)
        self.name, self.words = TextField(tr("The list's name"), LONGEST_LIST_NAME), Listing(tr("Words"))
        self.name.setText(own.name)
        self.words.addItems([isolated(found[id_].gloss if id_ in found else gloss) for id_, gloss in self._signs])
        self.words.setCurrentRow(0)
        save = Button(tr("Save"), self._save, "primary")
        save.setDefault(True)
        edits = row(Button(tr("Take out"), self._take_out), STRETCH)
        if own.id in state.course.own.lists:
            edits.addWidget(Button(tr("Delete this list"), self._confirm, "danger"))
        advice = Text(tr("Add words from the dictionary."), "muted")
        ending = row(STRETCH, Button(tr("Cancel"), self.reject), save)
        self.setLayout(column(self.name, (self.words, 1), edits, advice, ending, margin=20))
        self.resize(520, 480)
        self.open()

    def _take_out(self) -> None:
        if (place := self.words.currentRow()) >= 0:
            self.words.takeItem(place)
            del self._signs[place]

    def _save(self) -> None:
        name = tidy_gloss(self.name.text()) or tr("My list {number}", number=len(self._state.course.lists) + 1)
        _keep(self._state, self._own.model_copy(update={"name": name, "signs": dict(self._signs)}), self._changed)
        self.accept()

    def _confirm(self) -> None:
        question = tr("Delete the list “{name}”? What you have learnt stays.", name=self._own.name)
        confirm_deleting(self, tr("Delete this list"), question, self._delete)

    def _delete(self) -> None:
        delete, changed = partial(self._state.course.own.delete, self._own), self._changed
        self._state.jobs.run(lambda _: delete(), lambda _: changed(), label=tr("Deleting…"))
        self.accept()


def _keep(state: State, own: OwnList, then: Action) -> None:
    state.jobs.run(lambda _: state.course.own.keep_list(own), lambda _: then(), label=tr("Saving…"))
