"""Kills, a full disk, a read-only folder, two copies and a wrong clock, while saving, importing and exporting.

Run `python -m benchmarks.faults [COUNT [WORD]]` on Linux. It ends with status 1 where anything was lost.
Where TMPDIR is a disk of 220 to 256 MB, that disk is really filled. Elsewhere a limit on files' size stands in.
"""

import itertools
import os
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from random import Random

from benchmarks.fault_chores import CHORES, Chore
from benchmarks.table import Row, as_markdown
from tutor.errors import FileError

_NOBODY = 65534
_SMALL_DISK = 256 << 20
_REFUSED = 3


class Child:
    """A forked copy of this warm process, which does some steps and tells of each one that it finishes."""

    def __init__(self, chore: Chore, steps: Sequence[int], first: Callable[[], object] = lambda: None) -> None:
        reading, writing = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            status = 0
            try:
                first()
                for step in steps:
                    chore.do(step)
                    os.write(writing, b"%d\n" % step)
            except FileError:
                status = _REFUSED
            except BaseException:
                status = 1
                traceback.print_exc()
            os._exit(status)
        os.close(writing)
        self.told = os.fdopen(reading)


class Trials:
    """One chore's folder, which every trial leaves to the next."""

    def __init__(self, chore: Chore, random: Random) -> None:
        self.chore, self.random = chore, random
        self.finished: list[int] = []
        self.counts: Counter[str] = Counter()
        self._numbers = itertools.count()
        for step in self.steps(1):  # In this process, so that whatever is imported late is loaded.
            chore.do(step)
            self.finished.append(step)

    def steps(self, count: int) -> list[int]:
        steps = list(itertools.islice(self._numbers, count))
        for step in steps:
            self.chore.prepare(step)
        return steps

    def wait_for(self, child: Child) -> str:
        with child.told:
            self.finished += map(int, child.told)
        status = os.waitstatus_to_exitcode(os.waitpid(child.pid, 0)[1])
        ending = {0: "done", _REFUSED: "refused", -signal.SIGKILL: "killed"}.get(status, "crashed")
        self.counts[ending] += 1
        return ending

    def check(self) -> None:
        self.counts["lost"] += self.chore.lost(self.finished)

    def litter(self) -> int:
        """After one undisturbed run, and opening each folder as the product would."""
        self.wait_for(Child(self.chore, self.steps(1)))
        self.counts["done"] -= 1
        self.check()
        return sum(path.name.endswith((".partial", "-journal")) for path in self.chore.folder.rglob("*"))


def kill(trials: Trials) -> None:
    """The first step's length tells how long the second will take, on a machine of any speed."""
    started, child = time.perf_counter(), Child(trials.chore, trials.steps(4))
    trials.finished.append(int(child.told.readline()))
    time.sleep(trials.random.uniform(0, 0.7) * (time.perf_counter() - started))
    os.kill(child.pid, signal.SIGKILL)
    if trials.wait_for(child) == "done":  # It was too quick, so this trial does not count.
        trials.counts["done"] -= 1
        kill(trials)


def fill_disk(trials: Trials) -> None:
    room, steps, folder = int(2 ** trials.random.uniform(8, 17)), trials.steps(2), trials.chore.folder
    if shutil.disk_usage(folder).total > _SMALL_DISK:
        trials.wait_for(Child(trials.chore, steps, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))))
        return
    with tempfile.TemporaryFile() as ballast:
        os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(folder).free - room)
        trials.wait_for(Child(trials.chore, steps))


def protect(trials: Trials) -> None:
    def as_a_reader() -> None:
        if os.getuid() == 0:  # Root may write anywhere.
            os.setuid(_NOBODY)
        try:
            assert not trials.chore.lost(trials.finished)
        except FileError as error:
            raise AssertionError("a read-only folder must still open") from error

    steps = trials.steps(1)
    with _read_only(trials.chore.folder):
        trials.wait_for(Child(trials.chore, steps, as_a_reader))


def run_twice(trials: Trials) -> None:
    """Both do the same steps, so they write the same rows and files."""
    steps = trials.steps(1)
    for child in [Child(trials.chore, steps), Child(trials.chore, steps)]:
        trials.wait_for(child)


def jump_clock(trials: Trials) -> None:
    """Attempts get the wrong date, and files look as if they came from before or after the jump."""
    jump = timedelta(days=trials.random.choice([-1, 1]) * 10 ** trials.random.uniform(-2, 4))
    for path in trials.chore.folder.rglob("*"):
        os.utime(path, (time.time() - jump.total_seconds(),) * 2)
    trials.chore.now += jump
    trials.wait_for(Child(trials.chore, trials.steps(1)))
    trials.chore.now -= jump


FAULTS = {
    "Killed at a random moment": (kill, ["killed"]),
    "The disk fills": (fill_disk, ["refused", "done"]),
    "The folder is read-only": (protect, ["refused"]),
    "Two copies at once": (run_twice, ["done"]),
    "The clock jumps either way": (jump_clock, ["done"]),
}
"""Each with the endings that it may have. The first shows that the fault took place."""


def measure(count: int, word: str = "") -> tuple[list[Row], bool]:
    """So many trials of each fault with that word in its name, shared among the chores, and whether all went well."""
    rows, sound = [], True
    for name, (fault, allowed) in FAULTS.items():
        if word not in name:
            continue
        counts: Counter[str] = Counter()
        for kind in CHORES:
            with tempfile.TemporaryDirectory() as scratch:
                Path(scratch).chmod(0o755)
                Path(scratch, "inputs").mkdir()
                trials = Trials(kind(Path(scratch, "data"), Path(scratch, "inputs")), Random(f"{name} {kind.__name__}"))
                for _ in range(count // len(CHORES)):
                    fault(trials)
                    trials.check()
                trials.counts["litter"] = trials.litter()
                counts += trials.counts
        sound &= allowed[0] in counts and set(counts) <= set(allowed)  # Adding counters drops their zeros.
        endings = ", ".join(f"{counts[end]} {end}" for end in ("killed", "refused", "done", "crashed") if counts[end])
        measured = f"{endings}; {counts['lost']} lost, {counts['litter']} files of litter"
        rows.append(Row(f"{name}, {count} times", "nothing lost, all opens, no litter", measured))
    return rows, sound


@contextmanager
def _read_only(folder: Path) -> Iterator[None]:
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path in modes:
        path.chmod(0o555 if path.is_dir() else 0o444)
    yield
    for path, mode in modes.items():
        path.chmod(mode)


if __name__ == "__main__":
    table, passed = measure(int(sys.argv[1]) if len(sys.argv) > 1 else 200, *sys.argv[2:3])
    print(as_markdown(table))
    sys.exit(not passed)
