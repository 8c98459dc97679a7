"""What a learner cannot move, and so is not judged on."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tutor.learning.records import Profile
from tutor.text import tr
from ui.widgets.controls import Tick
from ui.widgets.layouts import column


class LimitTicks(QWidget):
    edited = Signal()

    def __init__(self, profile: Profile, for_teacher: bool = False, gap: int = 2) -> None:
        super().__init__()
        labels = (
            (tr("Signs with one hand"), tr("Has limited finger movement"), tr("Has limited head or face movement"))
            if for_teacher
            else (
                tr("I sign with one hand"),
                tr("I have limited finger movement"),
                tr("I have limited head or face movement"),
            )
        )
        self._ticks = [Tick(label, checked=False) for label in labels]
        for tick in self._ticks:
            tick.clicked.connect(self.edited)
        self.setLayout(column(*self._ticks, gap=gap))
        self.show_profile(profile)

    def show_profile(self, profile: Profile) -> None:
        for tick, able in zip(self._ticks, (profile.two_hands, profile.fingers, profile.head), strict=True):
            tick.setChecked(not able)

    def applied_to(self, profile: Profile) -> Profile:
        two_hands, fingers, head = (not tick.isChecked() for tick in self._ticks)
        return replace(profile, two_hands=two_hands, fingers=fingers, head=head)
