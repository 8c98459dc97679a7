"""All that a learner can do beside the next step: the game, quizzes on any lesson or list, drills and spelling."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from tutor.learning import statistics
from tutor.learning.course import Course
from tutor.learning.drills import Weakness, weaknesses
from tutor.learning.game import friends_met
from tutor.model.description import LABELS, in_words
from tutor.model.lexicon import Sign
from tutor.text import tr, trn
from ui.screens.game.friends import Collection
from ui.screens.learner.activities import Activities
from ui.screens.learner.lists import ListDialog
from ui.screens.learner.spelling import SpellingCard
from ui.services.jobs import Action
from ui.services.state import State
from ui.widgets.basics import Card
from ui.widgets.controls import Button, Menu, Tile
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import PAGE_MARGIN, STRETCH, Scrolled, column, grid, row

_COLUMNS = 3


class Drills(NamedTuple):
    pairs: list[statistics.Confusion]
    weaknesses: list[Weakness]
    weakest: list[tuple[Sign, statistics.Tally]]


def drills_of(course: Course) -> Drills:
    finders = statistics.confusions, weaknesses, statistics.weakest_signs
    return Drills._make(find(course, _COLUMNS) for find in finders)


class PracticePage(Scrolled):
    def __init__(self, state: State, activities: Activities, refresh: Action, drills: Drills) -> None:
        super().__init__()
        self._state, self._activities, self._refresh = state, activities, refresh
        course = state.course
        lists = {own.id: tr("Your list: {name}", name=own.name) for own in course.lists}
        lessons = {f"lesson {place}": lesson.name for place, lesson in enumerate(course.lessons)}
        choices = {"": tr("Signs that you have met"), **lists, **lessons}
        self.words = Menu(tr("Which words"), choices, activities.chosen_words)
        self.words.currentIndexChanged.connect(self._follow_choice)
        self._edit = Button(tr("Change this list"), self._edit_list, "quiet", "edit")
        self._starts = [
            Button(tr("Quiz: sign the word"), self._on_chosen(activities.quiz, True), icon="hand"),
            Button(tr("Quiz: pick the word"), self._on_chosen(activities.quiz, False), icon="book"),
            Button(tr("Play the game"), self._on_chosen(activities.play, True), "primary", "balloon"),
            Button(tr("With no clock"), self._on_chosen(activities.play, False)),
        ]
        choice = row(Line(self.words.accessibleName(), "strong"), (self.words, 1), self._edit)
        page = column(Line(tr("Practice"), "title"), choice, self._ways(course), gap=14, margin=PAGE_MARGIN)
        page.addLayout(self._drills(drills))
        if course.lexicon.letters:
            page.addLayout(column(Line(tr("Fingerspelling"), "heading"), SpellingCard(state, activities), gap=8))
        page.addStretch(1)
        self.fill(page)
        self._follow_choice()
        self.setFocusProxy(self.words)

    def _ways(self, course: Course) -> QLayout:
        sign, pick, *play = self._starts
        about = tr("Sign the words to bring the friends down.")
        about = about if self._state.has_camera else tr("It needs a camera. Choose one in Settings.")
        met = Collection(friends_met(course.own.preferences.rescued))
        game = column(Line(tr("Balloon rescue"), "heading"), Text(about), met, row(*play), gap=6, margin=16)
        quizzes = column(Line(tr("Quiz"), "heading"), STRETCH, sign, pick, gap=8, margin=16)
        return row((Card(game, "hero"), 2), (Card(quizzes), 1), gap=14)

    def _drills(self, drills: Drills) -> QLayout:
        course, activities, tiles = self._state.course, self._activities, []
        for pair in drills.pairs:
            title = tr("“{first}” or “{second}”?", first=pair.asked.gloss, second=pair.given.gloss)
            times = trn("Mixed up {count} time", "Mixed up {count} times", pair.times)
            tiles.append(_tile(title, times, partial(activities.tell_apart, pair)))
        for weak in drills.weaknesses:
            times = trn("Missed {count} time lately", "Missed {count} times lately", weak.misses)
            title = f"{tr(LABELS[weak.part])}: {in_words(weak.part, weak.value)}"
            tiles.append(_tile(title, times, partial(activities.strengthen, weak)))
        for sign, tally in drills.weakest:
            record = tr("{right} of the last {count} right", right=tally.right, count=tally.tries)
            tiles.append(_tile(course.title_of(sign), record, partial(activities.practise, [sign])))
        none = Text(tr("Signs that you miss or mix up will get drills here."), "muted")
        return column(Line(tr("Drills for you"), "heading"), grid(tiles, _COLUMNS) if tiles else none, gap=8)

    @property
    def _chosen(self) -> list[Sign]:
        course, key = self._state.course, self.words.currentData()
        if own := course.own.lists.get(key):
            return list({sign.id: sign for sign in course.signs_of(own).values()}.values())
        return course.asked_in(course.lessons[int(key.split()[1])]) if key else []

    def _on_chosen(self, start: Callable[[bool, list[Sign]], None], how: bool) -> Action:
        return lambda: start(how, self._chosen)

    def _follow_choice(self) -> None:
        self._activities.chosen_words = key = self.words.currentData()
        state, has_words = self._state, bool(self._chosen or not key)
        self._edit.setVisible(key in state.course.own.lists)
        for place, button in enumerate(self._starts):
            button.setEnabled(has_words and (len(state.lexicon.signs) > 1 if place == 1 else state.has_camera))

    def _edit_list(self) -> None:
        ListDialog(self, self._state, self._state.course.own.lists[self.words.currentData()], self._refresh)


def _tile(title: str, about: str, action: Action) -> Tile:
    return Tile(
        f"{title}. {about}", action, column(Line(title, "strong"), Line(about, "muted"), STRETCH, gap=2, margin=14)
    )
