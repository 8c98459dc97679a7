"""A school year's attempts through the kiosk, in accelerated time: `python -m benchmarks.kiosk_year [ATTEMPTS]`.

The window, its threads, the judge and the database are real. The signs are the starter's templates, replayed as
landmarks in place of a camera and a tracker, and countdowns are not waited for. It needs no quiet machine.
"""

import ui.launch  # noqa: F401  # isort: skip  # First, as in the real program: it sets the environment up.

import gc
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from random import Random
from typing import NamedTuple

import psutil
import pytest
from PySide6.QtCore import QObject

from benchmarks.table import Row, as_markdown
from tests.live.replay import Signer, moments_of
from tests.takes import at_fps
from tests.ui.driving import User, spin
from tutor.classroom.pin import Pin
from tutor.classroom.store import ClassStore
from tutor.data_folder import data_folder
from tutor.learning.records import Task
from tutor.model.feedback import Verdict
from ui.screens.practice.hands_free import HandsFreeScreen
from ui.widgets.controls import Tile

_PUPILS = [f"Pupil {number:02}" for number in range(30)]
_SHARE_RIGHT = 0.7
_GUEST_EVERY = 5


class Sample(NamedTuple):
    """Taken on the welcome screen."""

    attempts: int
    right: int
    megabytes: float
    threads: int
    files: int
    qt_objects: int


def measure(attempts: int = 2000) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch, closing(User()) as user:
        patch.setenv("SIGN_TUTOR_DATA", folder)
        samples = sit_through(user, patch, attempts, samples=10)
    counts = ", ".join(f"{sample.attempts:,}" for sample in samples)
    kinds = {"megabytes": "Resident MB", "threads": "Threads", "files": "Open files", "qt_objects": "Qt objects"}
    return [
        Row("Attempts so far", f"{attempts:,}", f"{counts} ({samples[-1].right:,} right)"),
        *(Row(name, "flat", ", ".join(f"{getattr(s, kind):.0f}" for s in samples)) for kind, name in kinds.items()),
    ]


def sit_through(user: User, patch: pytest.MonkeyPatch, attempts: int, samples: int) -> list[Sample]:
    """Pupils and guests take turns. Fails unless every pupil's attempt is then in the database."""
    with closing(ClassStore(data_folder())) as store:
        store.enrol(_PUPILS)
    Pin(data_folder()).choose("246810")
    signer = Signer(patch)
    user.launch(kiosk=True)
    random, verdicts, to_keep, taken = Random(0), Counter[Verdict](), 0, list[Sample]()
    turn, of_words = 0, user.window.state.lexicon.words.lessons
    while len(taken) < samples:
        turn += 1
        guest = not turn % _GUEST_EVERY
        user.click("Practise as a guest" if guest else random.choice(_PUPILS))
        user.do(random.choice([tile for tile in user.visible(Tile) if tile.accessibleName() in of_words]).click)
        lesson = list(_lesson(user, signer, random))
        verdicts.update(lesson)
        to_keep += 0 if guest else len(lesson)
        if verdicts.total() >= attempts * (len(taken) + 1) / samples:
            taken.append(_sample(user, verdicts))
    store = user.window.classroom.store
    kept = sum(len(store.attempts(pupil.profile)) for pupil in store.roster().pupils())
    if kept != to_keep:
        raise RuntimeError(f"{kept} attempts were kept, of {to_keep}.")
    return taken


def _lesson(user: User, signer: Signer, random: Random) -> Iterator[Verdict]:
    screen, verdicts = user.screen, list[Verdict]()
    assert isinstance(screen, HandsFreeScreen)
    screen.timer.stop()
    screen.judged.connect(lambda feedback: verdicts.append(feedback.verdict))
    while user.screen is screen:
        if screen.view:
            user.do(screen.timer.timeout.emit)
        elif screen.session.step.task is Task.WATCH:
            screen.signing.guide.player.looped.emit()
        else:
            screen.signing.guide.player.set_playing(False)  # It runs on real time.
            right = random.random() < _SHARE_RIGHT
            sign = screen.session.step.sign if right else random.choice(user.window.state.lexicon.words.signs)
            signer.to_come += moments_of(at_fps(sign.examples[0].landmarks, 15))
            user.wait(lambda: verdicts and not signer.to_come)
            yield verdicts.pop()


def _sample(user: User, verdicts: Counter[Verdict]) -> Sample:
    user.wait(lambda: not any(thread.name in ("camera", "backup") for thread in threading.enumerate()))
    spin(50)
    gc.collect()
    process = psutil.Process()
    return Sample(
        verdicts.total(),
        verdicts[Verdict.CORRECT],
        process.memory_info().rss / 1e6,
        threading.active_count(),
        process.num_handles() if sys.platform == "win32" else process.num_fds(),
        len(user.window.findChildren(QObject)),
    )


if __name__ == "__main__":
    print(as_markdown(measure(*map(int, sys.argv[1:]))))
