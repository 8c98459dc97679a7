"""A pupil's side of a home copy: opening it, and sending the work back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tutor.progress import Stages
from tutor.text import tr
from ui.services.jobs import Action
from ui.services.notices import Topic
from ui.services.state import State
from ui.widgets.controls import Button
from ui.widgets.dialogs import ask_to_open, ask_to_save


class OpenHomeCopy(Button):
    def __init__(self, state: State, then: Action, kind: str = "") -> None:
        super().__init__(tr("Open my teacher's file"), self._ask, kind)
        self._state, self._then = state, then

    def _ask(self) -> None:
        self._state.notices.clear(Topic.OTHER)
        state, then = self._state, self._then
        for path in ask_to_open(self, tr("Open my teacher's file"), tr("Home copies") + " (*.signclass)")[:1]:
            state.jobs.run(partial(_take_up, state, path), lambda _: state.sign_in_last(then), label=tr("Opening…"))


class SendWork(Button):
    def __init__(self, state: State, told: Callable[[str], None]) -> None:
        super().__init__(tr("Save my work for my teacher"), self._ask)
        self._state, self._told = state, told

    def _ask(self) -> None:
        state, profile = self._state, self._state.course.profile

        def write(path: Path, _: Stages) -> None:
            from tutor.classroom.results_file import write_home_results

            write_home_results(state.store, profile, path)

        if path := ask_to_save(self, self.label, f"home-{state.now():%Y-%m-%d}-{profile.id[:6]}.results"):
            tell = partial(self._told, tr("Give {file} to your teacher.", file=path.name))
            state.jobs.run(partial(write, path), lambda _: tell(), label=tr("Saving…"))


def _take_up(state: State, path: Path, stages: Stages) -> None:
    from tutor.classroom.class_file import read_class_file, take_up_at_home  # Most learners never need a class's code.

    document, _ = read_class_file(path, stages(""))
    state.store.save_setting("profile", take_up_at_home(state.store, document, path).id)
