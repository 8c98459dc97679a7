"""A pupil's assignments, reviews and lessons. It shows no verdicts, because anyone can pick any name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tutor.learning.assignment_session import Duty
from tutor.learning.assignments import Assignment
from tutor.learning.lessons import Lesson
from tutor.learning.records import Profile
from tutor.learning.spelling import OWN_NAME
from tutor.text import tr, trn
from ui.screens.shared.camera_view import CameraView
from ui.screens.shared.duties import duty_in_words
from ui.services.live import Live
from ui.widgets.basics import Icon, first_few, set_kind
from ui.widgets.controls import Button, Tick, Tile
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import PAGE_MARGIN, STRETCH, GrowingGrid, Scrolled, column, row
from ui.widgets.limits import LimitTicks
from ui.widgets.prompt import Prompt

_PREVIEWED = 5


class Waiting(NamedTuple):
    today: date
    duties: Sequence[Duty] = ()
    due: int = 0
    """How many reviews."""


class LessonsScreen(QWidget):
    picked = Signal(object, Profile)
    """With a Lesson, an Assignment, or None for the review."""
    left = Signal()

    def __init__(self, live: Live, profile: Profile, lessons: Sequence[Lesson], guest: bool, waiting: Waiting) -> None:
        super().__init__()
        self._profile = profile
        tiles = GrowingGrid(chain(self._first_tiles(waiting), map(self._tile, lessons)), 1, gap=10)
        listing = Scrolled(column(tiles, STRETCH))
        self._left_handed = Tick(tr("I am left-handed"), checked=profile.left_handed)
        # What a named pupil can move is the teacher's to set, and is not for classmates to read.
        self._limits = LimitTicks(profile, gap=0) if guest else None
        boxes = filter(None, (self._left_handed, self._limits))
        greeting = tr("Hello") if guest else tr("Hello, {name}", name=profile.name)
        leave = Button(
            tr("Back to the start") if guest else tr("Not you? Back to the start"), self.left.emit, icon="back"
        )
        how = tr("Pick a lesson, then sit back. It goes on by itself: just sign, and lower your hands.")
        choices = column(Text(how, "lead"), (listing, 1), column(*boxes, gap=0))
        body = row((choices, 4), (CameraView(live), 5), gap=32)
        self.setLayout(column(row((Line(greeting, "title"), 1), leave), (body, 1), gap=16, margin=PAGE_MARGIN))
        self.setFocusProxy(tiles.findChild(Tile) or leave)

    def _first_tiles(self, waiting: Waiting) -> Iterator[Tile]:
        ways: list[tuple[str, str, Assignment | None]] = [
            (duty.assignment.title, duty_in_words(duty, waiting.today), duty.assignment) for duty in waiting.duties
        ]
        ways += [(tr("Today's review"), trn("{count} sign", "{count} signs", waiting.due), None)] * bool(waiting.due)
        for title, about, choice in ways:
            content = row(
                (column(Line(title, "heading"), Text(about), gap=2), 1), Icon("play", "accent", 28), margin=14
            )
            set_kind(tile := Tile(title, partial(self._pick, choice), content), "tile-chosen")
            yield tile

    def _tile(self, lesson: Lesson) -> Tile:
        words = first_few([sign.spelt or sign.gloss for sign in lesson.signs if sign is not OWN_NAME], _PREVIEWED)
        text = column(Line(lesson.name, "heading"), Text(words, "muted"), gap=2)
        prompt = Prompt(next((sign for sign in lesson.signs if sign.picture), None), 64)
        return Tile(
            lesson.name, partial(self._pick, lesson), row(prompt, (text, 1), Icon("play", "accent", 28), margin=14)
        )

    def _pick(self, choice: Lesson | Assignment | None) -> None:
        profile = replace(self._profile, left_handed=self._left_handed.isChecked())
        self.picked.emit(choice, self._limits.applied_to(profile) if self._limits else profile)
