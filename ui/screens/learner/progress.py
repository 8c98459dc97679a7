"""How the learner is doing: over time, by lesson, and what they mix up."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tutor.learning import statistics
from tutor.learning.course import Course
from tutor.learning.lessons import Lesson
from tutor.text import tr
from ui.screens.learner.activities import Activities
from ui.screens.learner.home import figure_card, lesson_progress
from ui.services.state import State
from ui.widgets.basics import Card
from ui.widgets.charts import DayChart
from ui.widgets.controls import Tile
from ui.widgets.labels import Line, Tag, Text
from ui.widgets.layouts import PAGE_MARGIN, STRETCH, GrowingGrid, Scrolled, column, holding, row

_DAYS = 14
_CONFUSIONS = 6


class ProgressSummary:
    def __init__(self, course: Course) -> None:
        attempts = course.attempts
        self.learnt = sum(map(course.is_learnt, course.lexicon.signs))
        self.tries, self.right = len(attempts), sum(attempt.right for attempt in attempts)
        self.streak = statistics.streak(course)
        self.days = statistics.daily_tallies(course, _DAYS)
        self.confusions = statistics.confusions(course, _CONFUSIONS)


class ProgressScreen(Scrolled):
    def __init__(self, state: State, activities: Activities, summary: ProgressSummary) -> None:
        super().__init__()
        course = state.course
        figures = [
            figure_card("book", "accent", summary.learnt, tr("Signs learnt")),
            figure_card("hand", "accent", summary.tries, tr("Tries")),
            figure_card("correct", "correct", summary.right, tr("Right")),
            figure_card("streak", "close", summary.streak, tr("Day streak")),
        ]
        legend = Tag(tr("Outline: tries. Filled: right."), "muted")
        chart = DayChart(summary.days)
        days = Card(column(row((Line(tr("The last two weeks"), "heading"), 1), legend), chart, margin=18))

        bars = GrowingGrid((_lesson_bar(course, lesson) for lesson in course.lessons), 1, gap=10)
        lessons = column(Line(tr("By lesson"), "heading"), bars, STRETCH, gap=10, margin=18)

        mixed: list[QWidget] = [_confusion_tile(confusion, activities) for confusion in summary.confusions]
        mixed = mixed or [Text(tr("None so far."), "muted")]
        confusions = column(Line(tr("Signs you mix up"), "heading"), *mixed, STRETCH, gap=8, margin=18)
        self.fill(
            column(
                Line(tr("Progress"), "title"),
                row(*((figure, 1) for figure in figures), gap=14),
                days,
                (row((Card(lessons), 3), (Card(confusions), 2), gap=14), 1),
                gap=14,
                margin=PAGE_MARGIN,
            )
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # So that the arrow keys scroll it.
        self.setAccessibleName(tr("Progress"))


def _lesson_bar(course: Course, lesson: Lesson) -> QWidget:
    bar, words = lesson_progress(course, lesson)
    return holding(column(row((Line(lesson.name), 1), Line(words, "muted")), bar, gap=2))


def _confusion_tile(confusion: statistics.Confusion, activities: Activities) -> Tile:
    words = tr("“{given}” for “{asked}”", given=confusion.given.gloss, asked=confusion.asked.gloss)
    times = tr("{count} \N{MULTIPLICATION SIGN}", count=confusion.times)
    content = row((Line(words), 1), Tag(times, "muted"), margin=12)
    return Tile(f"{words}, {times}", partial(activities.tell_apart, confusion), content)
