"""Find a sign by its word, its handshape or its place, or a word by making its sign."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShortcut
from PySide6.QtWidgets import QWidget

from tutor.guide.finding import Features, features_of, sharing_a_form
from tutor.learning.search import search
from tutor.model.description import WORDS, Part, in_words
from tutor.model.feedback import Feedback, Verdict
from tutor.model.lexicon import Sign
from tutor.text import isolated, tr
from ui.screens.learner.activities import Activities
from ui.screens.learner.lists import AddToList
from ui.screens.practice.feedback_view import advice_for
from ui.screens.shared.camera_view import CameraView
from ui.services.jobs import Jobs
from ui.services.state import State
from ui.widgets.basics import Listing, TextField, announce
from ui.widgets.candidates import CandidateCards
from ui.widgets.controls import Button, Menu, Toggle
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import PAGE_MARGIN, STRETCH, Slot, column, holding, row, stacked
from ui.widgets.playback.footage import prepare_phrase
from ui.widgets.playback.guide import Footnote, Guide, Instructions, origin_of
from ui.widgets.prompt import Prompt


class DictionaryScreen(QWidget):
    def __init__(self, state: State, activities: Activities) -> None:
        super().__init__()
        self._state = state
        self._found: list[Sign] = []
        self.query, self.words = TextField(tr("Search for a word")), Listing(tr("Words"))
        self.query.textChanged.connect(self._search)
        self.words.currentRowChanged.connect(self._show_entry)
        self.query.returnPressed.connect(self.words.setFocus)
        QShortcut(Qt.Key.Key_Down, self.query, self.words.setFocus).setContext(Qt.ShortcutContext.WidgetShortcut)
        self._features: dict[str, Features] | None = None
        self._reading, self._preparing = Jobs(self), Jobs(self)
        for jobs in (self._reading, self._preparing):
            self.destroyed.connect(jobs.close)
        self.handshape = _filter(tr("Handshape"), tr("Any handshape"), Part.HANDSHAPE)
        self.place = _filter(tr("Place"), tr("Any place"), Part.PLACE)
        for menu in (self.handshape, self.place):
            menu.currentIndexChanged.connect(self._search)
        self.by_sign = Toggle(tr("Sign to look up"), self._look_up, "", "camera")

        self.word, self.guide, self._footnote = Line(kind="title", tallest=76), Guide(), Footnote()
        practise = Button(tr("Practise this sign"), lambda: activities.practise([self._selected]), "primary")
        self.also, self.instructions = Line(kind="muted"), Instructions(self.guide)
        self.lists, self._prompt = AddToList(state, lambda: self._selected, self._tell), Prompt(side=64)
        title = column(
            row(self._prompt, (column(self.word, self.also, gap=0), 1)), row(practise, self.lists, STRETCH), gap=6
        )
        self._entry = holding(column(title, (self.guide, 1), self.instructions, self._footnote, gap=6))
        self._sharing = sharing_a_form(state.lexicon)
        self._nothing = Text(kind="lead", centred=True)
        self._result = stacked(self._entry, self._nothing)
        finder = holding(column(self.query, self.handshape, self.place, (self.words, 1), gap=8), width=236)

        self._camera = CameraView(state.live)
        self.matches = Slot()
        typing, signing = row(finder, (self._result, 1), gap=16), row((self._camera, 5), (self.matches, 3), gap=24)
        self._modes = stacked(holding(typing), holding(signing))
        heading = row((Line(tr("Dictionary"), "title"), 1), self.by_sign)
        self.setLayout(column(heading, (self._modes, 1), gap=16, margin=PAGE_MARGIN))
        self._search()
        self.setFocusProxy(self.query)

    def hideEvent(self, event: QHideEvent) -> None:
        self.by_sign.setChecked(False)

    @property
    def _selected(self) -> Sign:
        return self._found[self.words.currentRow()]

    def _search(self) -> None:
        self.words.clear()
        self._found = search(self._state.lexicon.signs, self.query.text())
        self._nothing.setText(tr("No word matches. Try fewer letters."))
        if any(wanted := (self.handshape.currentData(), self.place.currentData())):
            features = self._features or {}
            self._found = [sign for sign in self._found if sign.id in features and features[sign.id].has(*wanted)]
            self._nothing.setText(tr("No sign has all of that.") if features else tr("Reading the signs…"))
            if self._features is None and not self._reading.busy:
                lexicon = self._state.lexicon
                self._reading.run(lambda stages: features_of(lexicon, stages("")), self._keep, self._nothing.setText)
        self.words.addItems([isolated(sign.gloss) for sign in self._found])
        self.words.setCurrentRow(0)
        self._result.setCurrentWidget(self._entry if self._found else self._nothing)

    def _keep(self, features: dict[str, Features]) -> None:
        self._features = features
        self._search()

    def _show_entry(self, index: int) -> None:
        if index >= 0:
            sign, course = self._found[index], self._state.course
            words = ", ".join(map(isolated, dict.fromkeys([*sign.also, *self._sharing.get(sign.id, ())])))
            self.word.setText(sign.gloss)
            self._prompt.show_sign(sign)
            self.also.setText(words and tr("Also the sign for: {words}", words=words))
            if sign.parts:
                self.guide.player.show_footage(None)
                self.also.setText(" ".join(own.gloss.upper() for own in course.lexicon.signs_in(course.as_asked(sign))))
                self._preparing.run(
                    lambda _: prepare_phrase(course.as_asked(sign), course.lexicon), partial(self._show_guide, sign)
                )
            else:
                self.guide.show_sign(sign, course)
            self.instructions.show_note(sign)
            self._footnote.setText(origin_of(sign, course))

    def _tell(self, words: str) -> None:
        self.also.setText(words)
        announce(self, words)

    def _show_guide(self, phrase: Sign, _: None) -> None:
        if self._found and self._selected is phrase:
            self.guide.show_sign(phrase, self._state.course)

    def _look_up(self, by_sign: bool) -> None:
        self._modes.setCurrentIndex(int(by_sign))
        self.by_sign.set_label(tr("Back to typing") if by_sign else tr("Sign to look up"))
        self.matches.fill(Text(tr("The closest words will appear here."), "muted", centred=True))
        if by_sign:
            self._camera.invitation = tr("Make the sign, then lower your hands.")
            self._state.live.watch(None, self._show_matches)
        else:
            self._state.live.stop_watching()
            self._state.live.release_if_unused()

    def _show_matches(self, feedback: Feedback) -> None:
        if feedback.top:
            # Reaching for the mouse can look like a sign, so results stay until another is asked for.
            self._state.live.stop_watching()
            self._camera.invitation = tr("Pick a word, or look up another.")
            again = Button(tr("Look up another"), lambda: self._look_up(True), "primary")
            cards = CandidateCards(feedback.top, None, self._state.course, self._open)
            said = [] if feedback.verdict in (Verdict.CORRECT, Verdict.CLOSE) else advice_for(feedback)[:1]
            self.matches.fill(holding(column(*(Text(words, "lead") for words in said), (cards, 1), again)))
            again.setFocus()
            announce(self, " ".join([*said, ", ".join(candidate.gloss for candidate in feedback.top)]))
        else:
            self.matches.fill(Text(advice_for(feedback)[0], "lead", centred=True))

    def _open(self, sign: Sign) -> None:
        self.by_sign.setChecked(False)
        for menu in (self.handshape, self.place):
            menu.setCurrentIndex(0)
        self.query.setText(sign.gloss)
        self.words.setCurrentRow(self._found.index(sign))
        self.words.setFocus()


def _filter(name: str, anything: str, part: Part) -> Menu:
    words = {value: in_words(part, value) for value in WORDS[part]}
    return Menu(name, {"": anything} | {value: text[:1].upper() + text[1:] for value, text in words.items()})
