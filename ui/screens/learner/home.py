"""Today's one next step, then quizzes, weak signs and every lesson."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from tutor.learning import statistics
from tutor.learning.course import Course
from tutor.learning.lessons import Lesson
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.screens.learner.activities import Activities
from ui.screens.learner.spelling import SpellingCard
from ui.services.state import State
from ui.widgets.basics import Button, Card, Icon, Line, ProgressBar, Tag, Text, Tile
from ui.widgets.layouts import PAGE_MARGIN, STRETCH, GrowingGrid, Scrolled, column, grid, row

_COLUMNS = 4


def figure_card(icon: str, colour: str, value: object, caption: str) -> Card:
    number = row(Icon(icon, colour, 30), Tag(str(value), "title"), STRETCH, gap=8)
    card = Card(column(STRETCH, number, Text(caption, "muted"), STRETCH, gap=0, margin=18))
    card.setAccessibleName(f"{caption}: {value}")
    return card


def lesson_progress(course: Course, lesson: Lesson) -> tuple[ProgressBar, str]:
    learnt, count = course.learnt_in(lesson), len(course.asked_in(lesson))
    words = tr("{learnt} of {count} learnt", learnt=learnt, count=count)
    return ProgressBar(f"{lesson.name}: {words}", learnt, count), words


class Today(NamedTuple):
    due: int
    lesson: Lesson
    streak: int
    weakest: list[tuple[Sign, statistics.Tally]]


def today_of(course: Course) -> Today:
    weakest = statistics.weakest_signs(course, _COLUMNS)
    return Today(len(course.due_signs()), course.next_lesson(), statistics.streak(course), weakest)


class HomeScreen(Scrolled):
    def __init__(self, state: State, activities: Activities, today: Today) -> None:
        super().__init__()
        self._course = course = state.course
        self._activities = activities
        due, lesson, streak, weakest = today
        cards = row(
            (self._next_step(due if state.has_camera else 0, lesson), 4),
            (figure_card("again", "accent", due, tr("To review today")), 1),
            (figure_card("streak", "close", streak, tr("Day streak")), 1),
            gap=14,
        )
        greeting = row((Line(tr("Hello, {name}", name=course.profile.name), "title"), 1))
        if state.has_camera:
            greeting.addWidget(Button(tr("Quiz: sign the word"), partial(activities.quiz, True), icon="hand"))
        if len(course.lexicon.signs) > 1:
            greeting.addWidget(Button(tr("Quiz: pick the word"), partial(activities.quiz, False), icon="book"))
        page = column(greeting, cards, gap=16, margin=PAGE_MARGIN)
        if not state.has_camera:
            page.addWidget(Text(tr("No camera is in use. Choose one in Settings to have your signs judged."), "muted"))
        if course.lexicon.letters:
            page.addWidget(SpellingCard(state, activities))
        if weakest:
            tiles = []
            for sign, tally in weakest:
                record = tr("{right} of the last {count} right", right=tally.right, count=tally.tries)
                content = column(Line(course.title_of(sign), "strong"), Line(record, "muted"), gap=2, margin=14)
                tiles.append(Tile(f"{course.title_of(sign)}. {record}", partial(activities.practise, [sign]), content))
            page.addLayout(column(Text(tr("Your weakest signs"), "heading"), grid(tiles, _COLUMNS), gap=8))
        lessons = GrowingGrid(map(self._lesson_tile, course.lessons), _COLUMNS)
        page.addLayout(column(Text(tr("Lessons"), "heading"), lessons, STRETCH, gap=8), 1)
        self.fill(page)
        self.setFocusProxy(self.primary)

    def _next_step(self, due: int, lesson: Lesson) -> Card:
        if due:
            caption, title = tr("First, keep what you have learnt"), tr("Today's review")
            self.primary = Button(tr("Start review"), self._activities.review, "primary")
        else:
            begun, _ = self._course.bookmark_in(lesson)
            caption, title = tr("Where you stopped") if begun else tr("Up next"), lesson.name
            label = tr("Continue lesson") if begun else tr("Start lesson")
            self.primary = Button(label, partial(self._activities.lesson, lesson), "primary")
        words = column(STRETCH, Line(caption, "muted"), Line(title, "title"), STRETCH, gap=0)
        return Card(row((words, 1), self.primary, margin=26), "hero")

    def _lesson_tile(self, lesson: Lesson) -> QWidget:
        bar, words = lesson_progress(self._course, lesson)
        done = Icon("correct" if bar.value() == bar.maximum() else "", "correct", 20)
        content = column(row((Line(lesson.name, "strong"), 1), done), Line(words, "muted"), bar, gap=6, margin=16)
        return Tile(bar.accessibleName(), partial(self._activities.lesson, lesson), content)
