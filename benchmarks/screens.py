"""The longest stall of the window's thread on every screen: `python -m benchmarks.screens [DATA] [--inputs FOLDER]`.

The inputs are synthetic, and landmarks are replayed in place of the camera. The large ones take minutes to make, so
`--inputs` keeps them for the next run. Wall time needs a quiet machine; the thread's own CPU time does not.
"""

import ui.launch  # noqa: F401  # isort: skip  # First, as in the real program: it sets the environment up.

import multiprocessing
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

import pytest
import typer
from PySide6.QtCore import Qt, QTimer

from benchmarks.table import Row, as_markdown
from tests.live.replay import Signer, moments_of
from tests.ui.driving import User, spin
from tests.ui.teaching import PIN, answer_with_file
from tutor.data_folder import data_folder
from tutor.learning.records import Profile

T = TypeVar("T")

_AFTERWARDS_MILLISECONDS = 120
_EXPORTS = (
    ("Pupils", "Save a page for", "html"),
    ("Signs", "Export CSV", "csv"),
    ("Signs", "Save a page", "html"),
    ("Gradebook", "Export XLSX", "xlsx"),
    ("Gradebook", "Save results", "results"),
    ("Gradebook", "Merge other", "results"),
)


class Size(NamedTuple):
    signs: int
    pupils: int
    attempts: int
    learners_attempts: int


SMALL, LARGE = Size(40, 30, 2_000, 200), Size(2_500, 300, 1_000_000, 30_000)
Steps = Iterator[tuple[str, Callable[[], object]]]
"""A screen's name and an action on it. Finding the control comes before the yield, and so is not timed."""


class Stall(NamedTuple):
    wall: float = 0.0
    cpu: float = 0.0


def measure(data: Path, inputs: Path | None = None) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        small = _apart(stalls, _apart(_made, Path(scratch, "small"), data, SMALL))
        large = _apart(stalls, _apart(_made, inputs or Path(scratch, "large"), data, LARGE))
    for found in (small, large):
        found["Any screen"] = Stall(*map(max, *found.values()))
    return [
        Row(f"Longest stall: {screen}", "100 ms", f"small {_text(small[screen])}; large {_text(large[screen])}")
        for screen in small
    ]


def stalls(lexicon: Path) -> dict[str, Stall]:
    """By screen, on a copy of the data folder that is beside the lexicon."""
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch, closing(User()) as user:
        patch.setenv("SIGN_TUTOR_DATA", str(shutil.copytree(lexicon.with_name("data"), Path(scratch, "data"))))
        signer = Signer(patch)
        user.launch(lexicon)
        meter = _Meter(user)
        for part in (
            _learner(user, signer),
            _teacher(user, patch, lexicon),
            _editor(user, lexicon),
            _kiosk(user, signer),
        ):
            for screen, action in part:
                meter.time(screen, action)
        return meter.worst


class _Meter:
    """A stall is the gap between two beats of a timer that would beat all the time."""

    def __init__(self, user: User) -> None:
        self._user = user
        self.worst: dict[str, Stall] = {}
        self._screen, self._last = "", Stall()
        self._timer = QTimer(interval=4, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)

    def time(self, screen: str, action: Callable[[], object]) -> None:
        self._screen, self._last = screen, Stall(time.perf_counter(), time.thread_time())
        self._timer.start()
        self._user.do(action)
        spin(_AFTERWARDS_MILLISECONDS)
        self._beat()
        self._timer.stop()

    def _beat(self) -> None:
        now, worst = Stall(time.perf_counter(), time.thread_time()), self.worst.get(self._screen, Stall())
        gap = Stall(now.wall - self._last.wall, now.cpu - self._last.cpu)
        self.worst[self._screen], self._last = Stall(*map(max, gap, worst)), now


def _learner(user: User, signer: Signer) -> Steps:
    window, state = user.window, user.window.state
    yield "Home", window.go
    yield "Home", partial(_await_judge, user)
    yield "Lesson", window.activities.lesson
    yield from _attempts("Lesson", user, signer)
    yield "Lesson", user.button("Details").click
    user.screen.session.position = len(user.screen.session.steps) - 1
    yield "Lesson", user.screen.advance
    yield "Home", user.button("Done").click
    yield "Review and quiz", window.activities.review
    yield "Review and quiz", partial(window.activities.quiz, False)
    yield "Review and quiz", partial(user.wait, lambda: user.screen.view.tiles)
    yield "Review and quiz", next(iter(user.screen.view.tiles.values())).click
    yield "Practice and the game", partial(window.go, "practice")
    yield "Practice and the game", user.button("Play the game").click
    signer.to_come += moments_of(user.screen.game.balloons[0].sign.examples[0].landmarks)
    yield "Practice and the game", _linger
    yield "Practice and the game", user.screen.leave
    yield "Dictionary", partial(window.go, "dictionary")
    for text in ("a", "ab", ""):
        yield "Dictionary", partial(user.screen.query.setText, text)
    yield "Dictionary", user.button("Sign to look up").click
    signer.to_come += moments_of(state.lexicon.signs[0].examples[0].landmarks)
    yield "Dictionary", partial(user.sees, "Match 1")
    yield "Progress", partial(window.go, "progress")
    yield "Progress", _linger
    yield "Settings", partial(window.go, "settings")
    yield "Settings", user.button("Left-handed").click
    for theme in ("dark", "light"):
        yield "Settings", partial(state.choose_theme, theme)
    yield "Settings", partial(state.choose_tracker, "holistic")
    learner = state.course.profile
    yield "Changing learner", window.welcome
    for profile in (Profile("New"), learner):
        yield "Changing learner", partial(window.sidebar.learner_picked.emit, profile)
    yield "Home", _linger


def _teacher(user: User, patch: pytest.MonkeyPatch, lexicon: Path) -> Steps:
    yield "Lexicons", user.button("For teachers").click
    yield "Class list", user.button("Class list").click
    user.screen.page.new_name.setText("Newcomer")
    yield "Class list", user.button("Add").click
    yield "Class list", user.button("Left-handed").click
    yield "Assignments", user.button("Assignments").click
    for _ in range(2):
        yield "Assignments", user.button("Set work").click
        yield "Assignments", user.button("All").click
        yield "Assignments", user.button("Save").click
    yield "Reports", user.button("Reports").click
    page = user.screen.page
    for menu, place in ((page.filters.period, 3), (page.filters.assignment, 1), (page.filters.assignment, 0)):
        menu.setCurrentIndex(place)
        yield "Reports", partial(menu.activated.emit, place)
    for story, name in ((page.open_pupil, page.found.pupils[0]), (page.open_sign, next(iter(page.found.report.signs)))):
        yield "Reports", partial(story, name)
        yield "Reports", _linger
        yield "Reports", user.button("Done").click
    for tab, button, suffix in _EXPORTS:
        yield "Reports", user.button(tab).click
        answer_with_file(patch, data_folder() / f"exported.{suffix}")
        yield "Exports and merging", user.button(button).click
    yield "Queries", user.button("Queries").click
    for button in ("1 Right", "2 Wrong", "Undo"):
        yield "Queries", user.button(button).click
    yield "Computers", user.button("Computers").click
    answer_with_file(patch, data_folder() / "exported.signclass")
    for button in ("Save a class file", "Open a class file"):
        yield "Computers", user.button(button).click
    yield "Computers", partial(user.screen.page._name, data_folder())
    while user.window.classroom.sharing.busy:
        yield "Computers", _linger
    yield "Kiosk set-up", user.button("Kiosk").click
    answer_with_file(patch, lexicon)
    yield "Kiosk set-up", user.button("Open a lexicon").click
    yield "Kiosk set-up", user.button("All").click


def _editor(user: User, lexicon: Path) -> Steps:
    from tests.ui import editing  # It loads the editor, which the window must do for itself.

    yield "Lexicons", user.button("Lexicons").click
    yield "Editor", partial(editing.drop, user, lexicon)
    draft_editor = editing.editor(user).draft_editor
    yield "Editor", partial(draft_editor.signs.words.setCurrentRow, 5)
    for field, text in ((draft_editor.signs.word, "renamed"), (draft_editor.signs.lesson, "Another lesson")):
        field.setText(text)
        yield "Editor", field.commit
    for button in ("Hide from pupils", "Move up", "Delete this sign", "Undo", "Lessons", "Move down", "Record", "Done"):
        yield "Editor", user.button(button).click
    for text in ("a", ""):
        yield "Editor", partial(draft_editor.signs.query.setText, text)
    yield "Health check", user.button("Health check").click
    while draft_editor.session.chores.busy:
        yield "Health check", _linger
    yield "Lexicons", user.button("All lexicons").click


def _kiosk(user: User, signer: Signer) -> Steps:
    yield "Kiosk set-up", user.button("Kiosk").click
    for _ in range(2):
        user.type(PIN)
        yield "Kiosk set-up", user.key
    yield "Kiosk", user.button("Start the kiosk").click
    yield "Kiosk", _linger
    yield "Kiosk", user.button("Pupil 1").click
    yield "Kiosk", _linger
    yield "Kiosk", user.key
    yield from _attempts("Kiosk", user, signer)
    yield "Kiosk", user.window.classroom.idle.timeout.emit
    yield "Kiosk", user.button("Teacher").click
    user.type(PIN)
    yield "Reports", user.key
    yield "Home", user.button("Back to learning").click


def _attempts(screen: str, user: User, signer: Signer) -> Steps:
    """A right one and a wrong one."""
    practice = user.screen
    practice.timer.stop()
    yield screen, partial(_await_judge, user)
    if practice.session.step.task == "watch":
        yield screen, practice.advance
    for sign in (practice.session.step.sign, user.window.state.lexicon.signs[-1]):
        yield screen, practice.show_step
        signer.to_come += moments_of(sign.examples[0].landmarks)
        yield screen, partial(user.wait, lambda: practice.view and not signer.to_come)


def _await_judge(user: User) -> None:
    answers: list[object] = []
    user.window.state.live.find_lookalikes(user.window.state.lexicon.signs[0].gloss, 1, answers.append)
    user.wait(lambda: answers)


def _linger() -> None:
    """Long lists go on filling."""
    spin(1000)


def _made(folder: Path, data: Path, size: Size) -> Path:
    from benchmarks import large_inputs

    path = folder / f"{size.signs}.signs"
    if not (folder / "data").exists():
        lexicon = large_inputs.lexicon(path, data, size.signs)
        large_inputs.school(folder / "data", lexicon, size.pupils, size.attempts)
        large_inputs.learner(folder / "data", lexicon, size.learners_attempts)
    return path


def _apart(function: Callable[..., T], *arguments: object) -> T:
    """In a new process, so that nothing is loaded beforehand."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def _text(stall: Stall) -> str:
    return f"{stall.wall * 1000:.0f} ms ({stall.cpu * 1000:.0f} CPU)"


def main(data: Annotated[Path, typer.Argument()] = Path("../shared/data"), inputs: Path | None = None) -> None:
    print(as_markdown(measure(data, inputs)))


if __name__ == "__main__":
    typer.run(main)
