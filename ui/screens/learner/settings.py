"""The learner's profile and pace, the language, the look and the camera."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tutor.learning.belongings import GOALS
from tutor.learning.chosen_lexicon import forget_unused_lexicons
from tutor.learning.profile_file import export_profile
from tutor.progress import Stages
from tutor.text import tr, trn
from ui.screens.learner.own_forms import OwnFormsDialog
from ui.screens.shared.home_copy import OpenHomeCopy
from ui.screens.shared.language import LanguageChooser
from ui.screens.shared.setup import CameraChooser, ImportButton, ProfileForm
from ui.services.notices import Topic
from ui.services.state import State
from ui.widgets.controls import Button, Menu, Tick
from ui.widgets.dialogs import ask_to_save, confirm_deleting_profile
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import PAGE_MARGIN, STRETCH, Scrolled, column, row
from ui.widgets.theme import SKIN_TONES, skin


class SettingsScreen(QWidget):
    def __init__(self, state: State, go_home: Callable[[], None]) -> None:
        super().__init__()
        self._state, self._go_home = state, go_home
        self.form = ProfileForm(state.course.profile)
        self.form.limits.setEnabled(not state.course.work)  # How a pupil is judged is their teacher's to set.
        self.form.edited.connect(self._save)
        themes = {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
        self.theme = Menu(tr("Theme"), themes, state.store.setting("theme"))
        self.theme.activated.connect(lambda: state.choose_theme(self.theme.currentData()))
        self.skin = Menu(tr("The figure"), dict(enumerate(map(tr, SKIN_TONES))), skin())
        self.skin.activated.connect(lambda tone: state.choose_skin(str(tone)))
        self._outcome = Text(tr("Progress stays on this computer. Video is never stored."), "muted")
        moving = row(Button(tr("Export profile"), self._export), ImportButton(state, go_home), gap=8)
        forms = Button(tr("Your own forms"), lambda: OwnFormsDialog(self, state))
        data = column(
            OpenHomeCopy(state, go_home),
            moving,
            row(forms, Button(tr("Delete profile"), self._confirm, "danger"), gap=8),
            gap=8,
        )
        preferences = state.course.own.preferences
        goals = {count: trn("{count} sign a day", "{count} signs a day", count) for count in GOALS}
        self.goal = Menu(tr("Daily goal"), goals, preferences.goal)
        self.goal.activated.connect(lambda: state.prefer(goal=self.goal.currentData()))
        hands_free = Tick(tr("Lessons go on by themselves"), preferences.hands_free)
        hands_free.clicked.connect(lambda ticked: state.prefer(hands_free=ticked))
        pace = column(Text(tr("Daily goal"), "strong"), self.goal, hands_free, gap=6)
        self.language = LanguageChooser(state)
        look = row(*((column(Text(m.accessibleName(), "strong"), m, gap=6), 1) for m in (self.theme, self.skin)))
        keeping = column(Text(tr("Your data"), "strong"), data, self._outcome, gap=6)
        sections = column(self.form, pace, self.language, look, keeping, STRETCH, gap=18)
        sections.setContentsMargins(0, 0, 12, 0)
        choices = Scrolled(sections)
        choices.setFixedWidth(400)
        self.camera = CameraChooser(state)
        body = row(choices, (self.camera, 1), gap=16)
        self.setLayout(column(Line(tr("Settings"), "title"), (body, 1), gap=16, margin=PAGE_MARGIN))

    def _save(self) -> None:
        state, profile = self._state, self.form.profile()
        # The name field also reports when it loses the focus, which can be after the learner has changed.
        if state.signed_in and state.course.profile.id == profile.id and state.course.profile != profile:
            state.sign_in(profile)

    def _export(self) -> None:
        state, profile = self._state, self._state.course.profile
        if path := ask_to_save(self, tr("Export profile"), "sign-tutor-profile.json"):
            state.notices.clear(Topic.OTHER)
            tell = partial(self._outcome.setText, tr("Exported to {file}.", file=path.name))
            state.jobs.run(lambda _: export_profile(state.store, profile, path), lambda _: tell(), label=tr("Saving…"))

    def _confirm(self) -> None:
        confirm_deleting_profile(self, self._state.course.profile.name, self._delete)

    def _delete(self) -> None:
        state, profile, go_home = self._state, self._state.course.profile, self._go_home

        def delete(_: Stages) -> None:
            state.store.delete_profile(profile)
            forget_unused_lexicons(state.store)

        state.jobs.run(delete, lambda _: state.sign_in_last(go_home), label=tr("Deleting…"))
