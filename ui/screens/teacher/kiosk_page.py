"""The kiosk's set-up, in the order that a teacher needs it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout

from tutor.classroom.pin import SHORTEST_PIN, Pin
from tutor.classroom.settings import IDLE_CHOICES, read_settings, save_settings
from tutor.classroom.store import ClassStore
from tutor.learning.lessons import lessons_of
from tutor.lexicon.pack import SUFFIX
from tutor.text import tr, trn
from ui.screens.kiosk.pin_screen import PinField
from ui.screens.shared.setup import CameraChooser
from ui.screens.teacher.page import TeacherPage
from ui.services.jobs import Action
from ui.services.state import State
from ui.widgets.basics import Card
from ui.widgets.controls import Button, Menu, Tick
from ui.widgets.dialogs import ask_to_open
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, Scrolled, column, row


class KioskPage(TeacherPage):
    ready = Signal()

    def __init__(self, state: State, store: ClassStore, pin: Pin, go: Callable[[str], None]) -> None:
        super().__init__(state.jobs)
        self._state, self._store, self._pin = state, store, pin
        self._settings = read_settings(store)
        start = Button(tr("Start the kiosk"), self._start, "primary", "play")
        left = column(self._pin_card(), (self._lessons_card(), 1))
        count = len(store.class_list())
        pupils = trn("{count} pupil on the class list", "{count} pupils on the class list", count)
        about = Text(pupils if count else tr("No class list, so only guests."), "muted")
        names = row((about, 1), Button(tr("Edit the class list"), partial(go, "class")))
        waits = {seconds: tr("{seconds} s", seconds=seconds) for seconds in IDLE_CHOICES}
        self.idle = Menu(tr("With nobody there, start over after"), waits, self._settings.idle_seconds)
        self.idle.activated.connect(self._save_idle)
        self.camera = CameraChooser(state)
        waiting = row((Text(self.idle.accessibleName()), 1), self.idle)
        right = column(_step(tr("3. Pupils"), names), (_step("", column(self.camera, waiting)), 1))
        self.lay_out(tr("Kiosk"), row(start), row((left, 1), (right, 1)))
        self.setFocusProxy(start if pin.is_set else self.pin_field)
        self._list_lessons()

    def _pin_card(self) -> Card:
        self.pin_field, self._again = PinField(tr("New PIN")), PinField(tr("The same again"))
        self.pin_field.returnPressed.connect(self._again.setFocus)
        self._again.returnPressed.connect(lambda: self._set_pin())
        self._about_pin = Text(kind="muted")
        self._describe_pin()
        fields = row(self.pin_field, self._again, gap=8)
        return _step(
            tr("1. Your PIN"),
            column(self._about_pin, fields, row(STRETCH, Button(tr("Set PIN"), self._set_pin)), gap=8),
        )

    def _lessons_card(self) -> Card:
        self._lexicon_name, self._lessons = Line(kind="strong"), Scrolled()
        self._boxes: dict[str, Tick] = {}
        self._starter = Button(tr("Use the starter"), partial(self._use, None), "quiet")
        source = row((self._lexicon_name, 1), self._starter, Button(tr("Open a lexicon"), self._open), gap=4)
        every, none = partial(self._tick_all, True), partial(self._tick_all, False)
        ticks = Button(tr("All"), every, "quiet"), Button(tr("None"), none, "quiet")
        return _step(tr("2. Lessons"), column(source, (self._lessons, 1), row(*ticks, STRETCH, gap=4), gap=6))

    def _describe_pin(self) -> None:
        unset = tr("At least {count} digits or letters. It guards leaving, settings and records.", count=SHORTEST_PIN)
        self._about_pin.setText(tr("A PIN is set. To change it, type a new one.") if self._pin.is_set else unset)

    def _set_pin(self, then: Action = lambda: None) -> None:
        def saved(_: None) -> None:
            self._describe_pin()
            self.say(tr("Your PIN is set. Keep it somewhere safe."))
            then()

        typed, again = self.pin_field.text(), self._again.text()
        self.pin_field.clear()
        self._again.clear()
        self.pin_field.setFocus()
        if typed != again:
            self.fail(tr("The two PINs differ. Type them again."))
        elif len(typed) < SHORTEST_PIN:
            self.fail(tr("First choose a PIN of at least {count} digits or letters.", count=SHORTEST_PIN))
        else:
            self._jobs.run(lambda _: self._pin.choose(typed), saved, self.fail, tr("Saving…"))

    def _list_lessons(self) -> None:
        lexicon = self._state.lexicon
        offered = {lesson.name for lesson in self._settings.offered(lexicon)}
        self._lexicon_name.setText(lexicon.name)
        self._starter.setHidden(not self._state.store.setting("lexicon"))
        self._boxes = {}
        for lesson in lessons_of(lexicon):
            label = tr("{lesson} ({count})", lesson=lesson.name, count=len(lesson.signs))
            self._boxes[lesson.name] = box = Tick(label, checked=lesson.name in offered)
            box.clicked.connect(self._save_lessons)
        self._lessons.fill(column(*self._boxes.values(), STRETCH, gap=0))

    def _tick_all(self, ticked: bool) -> None:
        for box in self._boxes.values():
            box.setChecked(ticked)
        self._save_lessons()

    def _save_lessons(self) -> None:
        self._settings.tick(self._state.lexicon, {name for name, box in self._boxes.items() if box.isChecked()})
        save_settings(self._store, self._settings)

    def _save_idle(self) -> None:
        self._settings.idle_seconds = self.idle.currentData()
        save_settings(self._store, self._settings)

    def _open(self) -> None:
        if paths := ask_to_open(self, tr("Open a lexicon"), tr("Lexicons") + f" (*{SUFFIX})"):
            self._use(paths[0])

    def _use(self, path: Path | None) -> None:
        def used() -> None:
            self._list_lessons()
            self.say(tr("Lessons and the kiosk now use “{name}”.", name=self._state.lexicon.name))

        self._state.use_lexicon(path, used, self.fail)

    def _start(self) -> None:
        if not self._pin.is_set or self.pin_field.text():
            self._set_pin(then=self._start)
        elif not self._settings.offered(self._state.lexicon):
            self.fail(tr("Tick at least one lesson."))
        elif not self._state.has_camera:
            self.fail(tr("Choose a camera. The kiosk needs one."))
        else:
            self.ready.emit()


def _step(title: str, content: QLayout) -> Card:
    return Card(column(*([Line(title, "heading")] if title else []), (content, 1), gap=6, margin=16))
