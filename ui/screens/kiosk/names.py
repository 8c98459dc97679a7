"""The kiosk's welcome: pick your name."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tutor.learning.records import Profile
from tutor.learning.search import fold
from tutor.text import tr
from ui.widgets.basics import Card, Icon, TextField
from ui.widgets.controls import Button, Tile
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import PAGE_MARGIN, STRETCH, GrowingGrid, Scrolled, column, row

_COLUMNS = 5
_FIT_AT_ONCE = 30


class NamesScreen(QWidget):
    picked = Signal(Profile)
    guest_wanted = Signal()
    teacher_wanted = Signal()

    def __init__(self, pupils: Sequence[Profile]) -> None:
        super().__init__()
        self._pupils, self._names = pupils, Scrolled()
        prompt = tr("Pick your name to start.") if pupils else tr("Watch a sign, try it, and see what to change.")
        words = column(Line(tr("Welcome"), "word"), Line(prompt, "lead"), gap=0)
        guest = Button(tr("Practise as a guest"), self.guest_wanted.emit, "" if pupils else "primary")
        hero = Card(row(Icon("hand", "accent", 84), (words, 1), guest, gap=24, margin=22), "hero")
        page = column(hero, gap=16, margin=PAGE_MARGIN)
        self.setFocusProxy(guest)
        if len(pupils) > _FIT_AT_ONCE:
            search = TextField(tr("Find your name"))
            search.textChanged.connect(self._list)
            page.addWidget(search)
            self.setFocusProxy(search)
        page.addWidget(self._names, 1)
        promise = Text(tr("Your picture is never stored or sent."), "muted")
        page.addLayout(row((promise, 1), Button(tr("Teacher"), self.teacher_wanted.emit, "quiet", "lock")))
        self.setLayout(page)
        self._list("")

    def _list(self, typed: str) -> None:
        found = [pupil for pupil in self._pupils if fold(typed) in fold(pupil.name)]
        missing = Text(tr("No name matches.") if typed and not found else "", "muted")
        self._names.fill(column(GrowingGrid(map(self._tile, found), _COLUMNS, gap=10), missing, STRETCH, gap=0))

    def _tile(self, pupil: Profile) -> Tile:
        name = Text(pupil.name, "heading", centred=True)
        return Tile(pupil.name, partial(self.picked.emit, pupil), row(name, margin=20))
