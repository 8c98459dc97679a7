"""Asks for the teacher's PIN."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from tutor.classroom.pin import Pin
from tutor.errors import FileError
from tutor.text import tr
from ui.services.jobs import Jobs
from ui.widgets.basics import Card, Icon, TextField, announce
from ui.widgets.controls import Button
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, grid, row


class PinField(TextField):
    def __init__(self, name: str) -> None:
        super().__init__(name, 100)
        self.setEchoMode(QLineEdit.EchoMode.Password)


class PinScreen(QWidget):
    unlocked = Signal()
    cancelled = Signal()

    def __init__(self, pin: Pin, jobs: Jobs) -> None:
        super().__init__()
        self._pin, self._jobs = pin, jobs
        self.field, self._message = PinField(tr("PIN")), Text(kind="strong", centred=True)
        self._message.setMinimumHeight(44)
        self.field.returnPressed.connect(self._try)
        self._tick = QTimer(self, singleShot=True, interval=1000)
        self._tick.timeout.connect(self._show_wait)
        heading = column(row(Icon("lock", "accent", 44)), Text(tr("Teacher's PIN"), "title", centred=True), gap=4)
        keys = [Button(digit, partial(self.field.insert, digit)) for digit in "1234567890"]
        keys.append(Button(tr("Clear"), self.field.clear, "quiet"))
        pad = grid(keys[:9], 3, gap=8)
        pad.addWidget(keys[9], 3, 1)
        pad.addWidget(keys[10], 3, 2)
        actions = row((Button(tr("Back"), self.cancelled.emit), 1), (Button(tr("Unlock"), self._try, "primary"), 1))
        card = Card(column(heading, self.field, pad, self._message, actions, margin=28))
        card.setFixedWidth(400)
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))
        self.setFocusProxy(self.field)
        QShortcut(Qt.Key.Key_Escape, self, self.cancelled.emit)
        self._show_wait()

    def _try(self) -> None:
        typed = self.field.text()
        self.field.clear()
        self.field.setFocus()
        if typed:
            self._jobs.run(lambda _: self._pin.accepts(typed), self._checked, self._refuse, tr("Checking the PIN…"))
        else:
            self._refuse("")

    def _checked(self, right: bool) -> None:
        if right:
            self.unlocked.emit()
        else:
            self._refuse(tr("That is not the PIN."))

    def _refuse(self, reason: str) -> None:
        self._show_wait(reason)
        announce(self, self._message.text())

    def _show_wait(self, otherwise: str = "") -> None:
        try:
            seconds = self._pin.seconds_to_wait()
        except FileError as error:
            seconds, otherwise = 0, str(error)
        self._message.setText(tr("Too many wrong PINs. Wait {seconds} s.", seconds=seconds) if seconds else otherwise)
        if seconds:
            self._tick.start()
