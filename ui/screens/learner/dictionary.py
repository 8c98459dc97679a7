"""Find a sign by typing its word, or a word by making its sign."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShortcut
from PySide6.QtWidgets import QWidget

from tutor.learning.search import search
from tutor.model.feedback import Feedback, Verdict
from tutor.model.lexicon import Sign
from tutor.text import isolated, tr
from ui.screens.learner.activities import Activities
from ui.screens.practice.feedback_view import advice_for
from ui.screens.shared.camera_view import CameraView
from ui.services.state import State
from ui.widgets.basics import Button, Line, Listing, Text, TextField, Toggle, announce
from ui.widgets.candidates import CandidateCards
from ui.widgets.layouts import PAGE_MARGIN, Slot, column, holding, row, stacked
from ui.widgets.playback.guide import Footnote, Guide, notes_of, origin_of


class DictionaryScreen(QWidget):
    def __init__(self, state: State, activities: Activities) -> None:
        super().__init__()
        self._state = state
        self._found: list[Sign] = []
        self.query, self.words = TextField(tr("Search for a word")), Listing(tr("Words"))
        self.query.textChanged.connect(self._search)
        self.words.currentRowChanged.connect(self._show_entry)
        self.query.returnPressed.connect(self.words.setFocus)
        QShortcut(Qt.Key.Key_Down, self.query, self.words.setFocus, context=Qt.ShortcutContext.WidgetShortcut)
        self.by_sign = Toggle(tr("Sign to look up"), self._look_up, "", "camera")

        self.word, self.guide, self._footnote = Line(kind="title"), Guide(), Footnote()
        practise = Button(tr("Practise this sign"), lambda: activities.practise([self._selected]), "primary")
        self._entry = holding(column(row((self.word, 1), practise), (self.guide, 1), self._footnote))
        self._nothing = Text(tr("No word matches. Try fewer letters."), "lead", centred=True)
        self._result = stacked(self._entry, self._nothing)
        finder = holding(column(self.query, (self.words, 1)), width=270)

        self._camera = CameraView(state.live)
        self.matches = Slot()
        typing, signing = row(finder, (self._result, 1), gap=24), row((self._camera, 5), (self.matches, 3), gap=24)
        self._modes = stacked(holding(typing), holding(signing))
        heading = row((Line(tr("Dictionary"), "title"), 1), self.by_sign)
        self.setLayout(column(heading, (self._modes, 1), gap=16, margin=PAGE_MARGIN))
        self._search("")
        self.setFocusProxy(self.query)

    def hideEvent(self, event: QHideEvent) -> None:
        self.by_sign.setChecked(False)

    @property
    def _selected(self) -> Sign:
        return self._found[self.words.currentRow()]

    def _search(self, query: str) -> None:
        self.words.clear()
        self._found = search(self._state.lexicon.signs, query)
        self.words.addItems([isolated(sign.gloss) for sign in self._found])
        self.words.setCurrentRow(0)
        self._result.setCurrentWidget(self._entry if self._found else self._nothing)

    def _show_entry(self, index: int) -> None:
        if index >= 0:
            sign, course = self._found[index], self._state.course
            self.word.setText(sign.gloss)
            self.guide.show_sign(sign, course)
            self._footnote.setText(f"{notes_of(sign)}\n{origin_of(sign, course)}".strip())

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
        self.query.setText(sign.gloss)
        self.words.setCurrentRow(self._found.index(sign))
        self.words.setFocus()
