"""Runs `sign-tutor` and plays a learner in it, for benchmarks/window.py. Prints its figures as JSON."""

import ui.launch  # isort: skip  # First, as in the real program: it sets the environment up.

import json
import sys
import time
from collections.abc import Callable, Generator
from statistics import mean

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

from ui.screens.learner.welcome import WelcomeScreen
from ui.screens.practice.screen import PracticeScreen
from ui.widgets.application import application
from ui.widgets.playback.guide import Guide
from ui.window import MainWindow

Script = Generator[Callable[[], object], None, None]
"""Yields conditions, and goes on once each is true."""

_VERDICTS, _GUIDES = 3, 8


class _Paints(QObject):
    count = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Paint
        return False


def _after(seconds: float) -> Callable[[], bool]:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= end


def _cost(window: MainWindow, seconds: float, figures: dict[str, float]) -> Script:
    tracked = []
    connection = window.state.live.tracked.connect(lambda: tracked.append(True))
    wall, cpu = time.perf_counter(), time.process_time()
    yield _after(seconds)
    wall = time.perf_counter() - wall
    figures.update(fps=len(tracked) / wall, cpu=(time.process_time() - cpu) / wall)
    window.state.live.disconnect(connection)


def _script(scenario: str, seconds: float) -> Script:
    window = next(widget for widget in QApplication.topLevelWidgets() if isinstance(widget, MainWindow))
    yield window.windowHandle().isExposed
    window.repaint()
    figures = {"painted": time.time()}
    if scenario != "launch":
        yield from _lesson(window, scenario, seconds, figures)
    print(json.dumps(figures))
    window.close()


def _lesson(window: MainWindow, scenario: str, seconds: float, figures: dict[str, float]) -> Script:
    live, answers = window.state.live, list[object]()
    assert isinstance(window.current, WelcomeScreen)
    window.current.form.name.returnPressed.emit()
    yield lambda: not window.state.jobs.busy
    screen = window.current
    assert isinstance(screen, PracticeScreen)
    gloss = screen.session.step.sign.gloss
    live.find_lookalikes(gloss, 1, answers.append)
    yield lambda: answers and live.tracked_frame and screen.session.position
    if scenario == "empty":
        screen.signing.guide.player.set_playing(True)
        yield _after(3)
        yield from _cost(window, min(seconds, 5), figures)
        figures["cpu_playing"] = figures["cpu"]
        yield lambda: screen.signing.paused_for_nobody
        yield from _cost(window, seconds, figures)
        return
    for _ in range(_VERDICTS):
        yield lambda: screen.view
        yield _after(3)
        screen.show_step()
    # Every sign is still judged, but no verdict takes the camera's place on the screen.
    live.watch(window.state.lexicon.meant(gloss), answers.append)
    yield _after(1)
    yield from _cost(window, seconds, figures)
    yield from _new_guides(window, screen.signing.guide, figures)


def _new_guides(window: MainWindow, guide: Guide, figures: dict[str, float]) -> Script:
    """Each sign's first showing, in which every frame must be drawn."""
    paints, signs, rates = _Paints(), window.state.lexicon.words.signs, []
    guide.player.installEventFilter(paints)
    for sign in signs[:: len(signs) // _GUIDES][1:]:
        guide.show_sign(sign, window.state.course)
        assert guide.player.footage
        paints.count, started, cost = 0, time.perf_counter(), dict[str, float]()
        yield from _cost(window, guide.player.footage.times[-1], cost)
        rates.append((paints.count / (time.perf_counter() - started), cost["fps"], cost["cpu"]))
    figures.update(zip(("guide_fps", "guide_tracked", "guide_cpu"), map(mean, zip(*rates, strict=True)), strict=True))


def _play(script: Script, condition: Callable[[], object] | None) -> None:
    while condition and condition():
        condition = next(script, None)
    if condition:
        QTimer.singleShot(50, application(), lambda: _play(script, condition))


if __name__ == "__main__":
    scenario, video, seconds = sys.argv[1:]
    sys.argv[1:] = ["--camera", video]
    QTimer.singleShot(0, application(), lambda: _play(_script(scenario, float(seconds)), lambda: True))
    ui.launch.main()
