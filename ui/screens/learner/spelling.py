"""The ways into spelling."""

from functools import partial

from tutor.errors import TutorError
from tutor.model.letters import LONGEST_SPELLING, spell
from tutor.text import tr
from ui.screens.learner.activities import Activities
from ui.services.state import State
from ui.widgets.basics import Card, TextField, announce
from ui.widgets.controls import Button
from ui.widgets.labels import Text
from ui.widgets.layouts import column, row


class SpellingCard(Card):
    def __init__(self, state: State, activities: Activities) -> None:
        self._state, self._activities = state, activities
        self.name, self._problem = TextField(tr("A name to spell"), LONGEST_SPELLING), Text(kind="strong")
        self.name.setText(state.course.own_name)
        self.name.returnPressed.connect(self._spell)
        own, ways = row((self.name, 1), Button(tr("Spell your name"), self._spell), gap=8), row(gap=8)
        if len(state.lexicon.letters) < len(state.lexicon.signs):
            if state.has_camera and state.course.can_spell:
                ways.addWidget(Button(tr("Spell words"), partial(activities.spell_words, True), icon="hand"))
            ways.addWidget(Button(tr("Read spelling"), partial(activities.spell_words, False), icon="eye"))
        super().__init__(column(own, self._problem, ways, gap=8, margin=12))
        self._problem.hide()

    def _spell(self) -> None:
        name = self.name.text().strip()
        try:
            spell(name, self._state.lexicon.letters)
        except TutorError as error:
            self._problem.setText(str(error) if name else tr("Type your name first."))
            self._problem.show()
            self.name.setFocus()
            announce(self, self._problem.text())
        else:
            self._activities.spell_name(name)
