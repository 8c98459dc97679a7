"""A new learner's first screen. Every question has a default, so Enter alone starts the first lesson."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tutor.learning.records import Profile
from tutor.text import tr
from ui.screens.shared.home_copy import OpenHomeCopy
from ui.screens.shared.setup import CameraChooser, ImportButton, ProfileForm
from ui.services.state import State
from ui.widgets.controls import Button
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, holding, row


class WelcomeScreen(QWidget):
    def __init__(
        self, state: State, start: Callable[[], None], go_home: Callable[[], None], teach: Callable[[], None]
    ) -> None:
        super().__init__()
        self._state, self._start = state, start
        self.form = ProfileForm(Profile(""))
        self.form.name.returnPressed.connect(self._submit)
        self.camera = CameraChooser(state, with_trackers=False)
        buttons = row((Button(tr("Start learning"), self._submit, "primary"), 1))
        if state.signed_in:
            buttons.addWidget(Button(tr("Cancel"), go_home))
        promise = tr("Watch a sign, try it, and see what to change. Your picture is never stored or sent.")
        heading = column(Text(tr("Welcome to Sign Tutor"), "title"), Text(promise, "muted"), gap=4)
        teachers = Button(tr("For teachers"), teach, "quiet", "teacher")
        others = row(teachers, OpenHomeCopy(state, go_home, "quiet"), ImportButton(state, go_home, "quiet"), STRETCH)
        questions = holding(column(STRETCH, heading, self.form, buttons, STRETCH, gap=16), width=440)
        self.setLayout(column((row(questions, (self.camera, 1), gap=40), 1), others, gap=4, margin=24))
        self.setFocusProxy(self.form.name)

    def _submit(self) -> None:
        # Someone who starts beside the words "no camera" wants a lesson that needs none.
        if self._state.live.problem:
            self._state.live.use(None)
        self._state.sign_in(self.form.profile(), self._start)
