"""Today's one next step and the daily goal, then every lesson."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QLayout, QWidget

from tutor.learning import statistics
from tutor.learning.assignment_session import Duty, open_duties
from tutor.learning.course import Course
from tutor.learning.lessons import Lesson
from tutor.text import tr, trn
from ui.screens.learner.activities import Activities
from ui.screens.shared.duties import duty_in_words
from ui.screens.shared.home_copy import OpenHomeCopy, SendWork
from ui.services.jobs import Action
from ui.services.state import State
from ui.widgets.basics import Card, Icon, ProgressBar
from ui.widgets.controls import Button, Tile
from ui.widgets.labels import Line, Tag, Text
from ui.widgets.layouts import PAGE_MARGIN, STRETCH, GrowingGrid, Scrolled, column, grid, row

_COLUMNS = 3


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
    right: int
    """How many signs were made right today."""
    duties: list[Duty]


def today_of(course: Course) -> Today:
    due, right = len(course.due_signs()), statistics.signs_right_today(course)
    return Today(due, course.next_lesson(), statistics.streak(course), right, open_duties(course))


class HomeScreen(Scrolled):
    def __init__(self, state: State, activities: Activities, refresh: Action, today: Today) -> None:
        super().__init__()
        self._course = course = state.course
        self._activities = activities
        due, lesson, streak, right, duties = today
        duties = duties * state.has_camera
        figures = row(
            (_goal_card(right, course.own.preferences.goal), 2),
            (figure_card("again", "accent", due, tr("To review today")), 1),
            (figure_card("streak", "close", streak, tr("Day streak")), 1),
            gap=14,
        )
        greeting = Line(tr("Hello, {name}", name=course.profile.name), "title")
        page = column(greeting, self._next_step(due * state.has_camera, lesson, duties), gap=14, margin=PAGE_MARGIN)
        if course.work:
            page.addLayout(self._class_work(state, refresh, duties, due))
        page.addLayout(figures)
        if not state.has_camera:
            page.addWidget(Text(tr("No camera is in use. Choose one in Settings to have your signs judged."), "muted"))
        lessons = GrowingGrid(map(self._lesson_tile, course.lessons), _COLUMNS)
        page.addLayout(column(Text(tr("Lessons"), "heading"), lessons, STRETCH, gap=8), 1)
        self.fill(page)
        self.setFocusProxy(self.primary)

    def _class_work(self, state: State, refresh: Action, duties: list[Duty], due: int) -> QLayout:
        """What waits after the next step, and the way to and from the teacher."""
        start, today = self._activities, self._course.today
        ways = [
            (d.assignment.title, duty_in_words(d, today), partial(start.assignment, d.assignment)) for d in duties[1:]
        ]
        ways += [(tr("Today's review"), trn("{count} sign", "{count} signs", due), partial(start.review))] * bool(
            due and duties
        )
        tiles = [
            Tile(title, go, column(Line(title, "strong"), Text(about, "muted"), gap=2, margin=14))
            for title, about, go in ways
        ]
        told = Text(kind="strong")
        files = row(SendWork(state, told.setText), OpenHomeCopy(state, refresh, "quiet"), (told, 1), gap=8)
        return column(grid(tiles, 2), files, gap=8)

    def _next_step(self, due: int, lesson: Lesson, duties: list[Duty]) -> Card:
        if duties:
            caption, title = duty_in_words(duties[0], self._course.today), duties[0].assignment.title
            self.primary = Button(tr("Start it"), partial(self._activities.assignment, duties[0].assignment), "primary")
        elif due:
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
        content = column(
            row((Line(lesson.name, "strong"), 1), done), STRETCH, Line(words, "muted"), bar, gap=6, margin=16
        )
        return Tile(bar.accessibleName(), partial(self._activities.lesson, lesson), content)


def _goal_card(right: int, goal: int) -> Card:
    words = trn("{right} of {count} sign right today", "{right} of {count} signs right today", goal, right=right)
    if right >= goal:
        words = trn("Reached, with {count} sign right today", "Reached, with {count} signs right today", right)
    title = row(Icon("correct" if right >= goal else "hand", "correct", 30), (Line(tr("Daily goal"), "heading"), 1))
    return Card(column(title, ProgressBar(words, min(right, goal), goal), Text(words, "muted"), gap=6, margin=18))
