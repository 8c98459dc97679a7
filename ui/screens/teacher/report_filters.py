"""Which pupils, signs and days a report is about."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tutor.classroom.coursework import is_set_for
from tutor.classroom.roster import Pupil
from tutor.learning.assignments import Assignment
from tutor.learning.lessons import lessons_of
from tutor.model.lexicon import Lexicon, Sign
from tutor.text import tr
from ui.widgets.controls import DayField, Menu
from ui.widgets.labels import Tag
from ui.widgets.layouts import STRETCH, column, holding, row

_CHOSEN_DAYS = -1


class Scope(NamedTuple):
    since: date | None
    until: date | None
    pupils: list[Pupil] | None
    """None for all, as with `signs`."""
    signs: list[Sign] | None
    assignments: Sequence[Assignment]


class ReportFilters(QWidget):
    changed = Signal()

    def __init__(self, lexicon: Lexicon, today: date) -> None:
        super().__init__()
        self._lexicon, self._today, self._lessons = lexicon, today, lessons_of(lexicon)
        self.classes, self.assignment = (
            Menu(tr("Class"), {"": tr("All classes")}),
            Menu(tr("Assignment"), {"": tr("All assignments")}),
        )
        self.lesson = Menu(tr("Lesson"), {-1: tr("All lessons")} | {n: own.name for n, own in enumerate(self._lessons)})
        periods = {0: tr("All time"), 1: tr("Today"), 7: tr("Last 7 days"), 30: tr("Last 30 days")}
        self.period = Menu(tr("Period"), periods | {_CHOSEN_DAYS: tr("Choose days")})
        self.since, self.until = DayField(tr("First day"), today - timedelta(30)), DayField(tr("Last day"), today)
        self._days = holding(row(STRETCH, Tag(tr("First day")), self.since, Tag(tr("Last day")), self.until, gap=8))
        menus = self.classes, self.lesson, self.assignment, self.period
        self.setLayout(column(row(*((menu, 1) for menu in menus), gap=8), self._days, gap=6))
        self._days.hide()
        for signal in (*(menu.activated for menu in menus), self.since.dateChanged, self.until.dateChanged):
            signal.connect(self._follow)

    def offer(self, pupils: Sequence[Pupil], assignments: Sequence[Assignment]) -> None:
        self._pupils, self._assignments = pupils, assignments
        classes = {name: name for name in sorted({pupil.class_name for pupil in pupils} - {""})}
        for menu, entries in ((self.classes, classes), (self.assignment, {own.id: own.title for own in assignments})):
            for value, label in entries.items():
                if menu.findData(value) < 0:
                    menu.addItem(label, value)

    @property
    def scope(self) -> Scope:
        days, class_name, lesson = self.period.currentData(), self.classes.currentData(), self.lesson.currentData()
        since, until = (self._today - timedelta(days - 1), self._today) if days > 0 else (None, None)
        if days == _CHOSEN_DAYS:
            since, until = sorted((self.since.day, self.until.day))
        pupils = [pupil for pupil in self._pupils if pupil.class_name == class_name] if class_name else None
        signs = list(self._lessons[lesson].signs) if lesson >= 0 else None
        assignments = [
            own for own in self._assignments if (since or date.min) <= own.due and own.set_on <= (until or date.max)
        ]
        for own in (own for own in self._assignments if own.id == self.assignment.currentData()):
            assignments, since = [own], max(since or date.min, own.set_on)
            pupils = [pupil for pupil in (self._pupils if pupils is None else pupils) if is_set_for(own, pupil)]
            signs = [sign for sign in own.signs_in(self._lexicon).values() if signs is None or sign in signs]
        if lesson >= 0:
            ids = {sign.id for sign in self._lessons[lesson].signs}
            assignments = [own for own in assignments if any(s.id in ids for s in own.signs_in(self._lexicon).values())]
        if pupils is not None:
            assignments = [own for own in assignments if any(is_set_for(own, pupil) for pupil in pupils)]
        return Scope(since, until, pupils, signs, assignments)

    def _follow(self) -> None:
        self._days.setVisible(self.period.currentData() == _CHOSEN_DAYS)
        self.changed.emit()
