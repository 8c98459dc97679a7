"""Every command on a small input and on a large one, to show that none grows faster than its input.

Run `python -m benchmarks.commands [ROW...]`. Inputs are synthetic, and `--inputs` keeps them for the next run.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks import large_inputs
from benchmarks.table import Row, as_markdown
from tutor.files import replacing_by_name
from tutor.lexicon.pack import read_lexicon
from tutor.tracking.pose_file import write_pose

_SIGNS, _ATTEMPTS, _SECONDS = 2500, 1_000_000, 600
_ATTEMPTS_A_PUPIL = _ATTEMPTS / 300
_SMALLER = 10
_VERBS = {
    "lexicon",
    "show",
    "build",
    "check",
    "doctor",
    "bundle",
    "report",
    "track",
    "spot",
    "train",
    "attach",
    "evaluate",
}


@dataclass(frozen=True)
class Inputs:
    """Each is made when it is first asked for."""

    folder: Path
    data: Path

    def pack(self, signs: int) -> Path:
        return self._made(f"{signs}.signs", lambda path: large_inputs.lexicon(path, self.data, signs))

    def poses(self, signs: int) -> Path:
        return self._made(f"{signs} poses", lambda path: large_inputs.pose_folder(path, self.data, signs))

    def paired_poses(self, clips: int) -> Path:
        return self._made(f"{clips} paired poses", lambda path: large_inputs.paired_poses(path, self.data, clips))

    def copy_of_pack(self, signs: int) -> Path:
        return Path(shutil.copyfile(self.pack(signs), self.folder / "copy.signs"))

    def model(self) -> Path:
        def make(path: Path) -> None:
            lexicon = self.pack(_SIGNS // _SMALLER)
            _run(["train", "--engine", "graph", "--lexicon", lexicon, "--without", "head", "--steps", "1", "-o", path])

        return self._made("tuned", make) / "graph.safetensors"

    def clip(self) -> Path:
        return self._made("clip.pose", partial(write_pose, read_lexicon().signs[0].examples[0].landmarks))

    def school(self, attempts: int) -> Path:
        def make(path: Path) -> None:
            lexicon = read_lexicon(self.pack(_SIGNS))
            large_inputs.school(path, lexicon, round(attempts / _ATTEMPTS_A_PUPIL), attempts)
            _run(["report"], path)  # It leaves the backup that a kiosk would have.

        return self._made(f"school of {attempts}", make)

    def results(self, attempts: int) -> Path:
        return self._made(f"{attempts}.results", lambda path: _run(["report", "--export", path], self.school(attempts)))

    def recording(self, seconds: int) -> Path:
        clip = self.data / "wlasl-videos" / "17709.mp4"
        return self._made(f"{seconds} s", lambda path: large_inputs.recording(path / "sign.mp4", clip, seconds))

    def _made(self, name: str, make: Callable[[Path], object]) -> Path:
        if not (self.folder / name).exists():
            with replacing_by_name(self.folder / name) as path:
                make(path)
        return self.folder / name


class Command(NamedTuple):
    size: int
    unit: str
    arguments: Callable[[Inputs, int], list[str | Path]]
    """Given the inputs and a size. What it writes goes into a scratch folder."""
    on_school: bool = False


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


COMMANDS = {
    "show": Command(_SIGNS, "signs", lambda i, n: ["lexicon", "show", i.pack(n), "--json"]),
    "check": Command(_SIGNS, "signs", lambda i, n: ["check", i.clip(), "--lexicon", i.pack(n)]),
    "doctor": Command(
        _SIGNS, "signs", lambda i, n: ["doctor", "--lexicon", i.pack(n), "--camera", i.recording(6) / "sign.mp4"]
    ),
    "bundle": Command(_SIGNS, "signs", lambda i, n: ["bundle", "stick", "--lexicon", i.pack(n)]),
    "build": Command(_SIGNS, "signs", lambda i, n: ["lexicon", "build", i.poses(n), "-o", "a.signs"]),
    "check-clips": Command(_SIGNS, "clips", lambda i, n: ["check", *sorted(i.poses(n).iterdir())]),
    "train": Command(_SIGNS, "signs", lambda i, n: ["train", "--engine", "graph", "--lexicon", i.pack(n)]),
    "attach": Command(_SIGNS, "signs", lambda i, n: ["lexicon", "attach", i.copy_of_pack(n), i.model()]),
    "evaluate": Command(_SIGNS, "clips", lambda i, n: ["evaluate", i.paired_poses(n)]),
    "report": Command(_ATTEMPTS, "attempts", lambda i, n: ["report"], True),
    "report-files": Command(_ATTEMPTS, "attempts", lambda i, n: ["report", "--csv", "a.csv", "--html", "a.html"], True),
    "export": Command(_ATTEMPTS, "attempts", lambda i, n: ["report", "--export", "a.results"], True),
    "merge": Command(_ATTEMPTS, "attempts", lambda i, n: ["report", "--merge", i.results(n)]),
    "track": Command(_SECONDS, "s of 1080p", lambda i, n: ["track", i.recording(n), "-o", "poses"]),
    "check-video": Command(_SECONDS, "s of 1080p", lambda i, n: ["check", i.recording(n) / "sign.mp4"]),
    "build-video": Command(_SECONDS, "s of 1080p", lambda i, n: ["lexicon", "build", i.recording(n), "-o", "a.signs"]),
    "spot": Command(_SECONDS, "s of 1080p", lambda i, n: ["spot", i.recording(n) / "sign.mp4"]),
}


def measure(inputs: Inputs, name: str, share: float = 1.0) -> Row:
    """`share` scales both sizes. Growth is in CPU time, which other work on the machine disturbs least."""
    command = COMMANDS[name]
    large = round(command.size * share)
    sizes, costs = (large // _SMALLER, large), []
    for size in sizes:
        arguments = command.arguments(inputs, size)
        costs.append(_run(arguments, inputs.school(size) if command.on_school else None))
    words = [word for word in arguments if isinstance(word, str) and (word.startswith("--") or word in _VERBS)]
    return Row(
        f"{name}: `{' '.join(words)}`, {sizes[0]:,} and {sizes[1]:,} {command.unit}",
        f"at most {_SMALLER}x",
        f"{costs[1].cpu / costs[0].cpu:.1f}x: "
        + " and ".join(f"{cost.cpu:.1f} s CPU ({cost.wall:.1f} s wall, {cost.megabytes:,.0f} MB)" for cost in costs),
    )


def _run(arguments: list[str | Path], data_folder: Path | None = None) -> Cost:
    """The whole program, with an empty cache."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as said:
        places = {"SIGN_TUTOR_CACHE": f"{scratch}/cache", "SIGN_TUTOR_DATA": str(data_folder or f"{scratch}/data")}
        started = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-m", "ui", *arguments], cwd=scratch, env=os.environ | places, stdout=said, stderr=said
        ) as process:
            # The system's own peak would start at this process's size.
            watched, peak = psutil.Process(process.pid), 0
            while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
                peak = max(peak, watched.memory_info().rss)
                time.sleep(0.02)
        _, status, used = ended
        if status:
            said.seek(0)
            raise RuntimeError(said.read()[-2000:])
        return Cost(time.perf_counter() - started, used.ru_utime + used.ru_stime, peak / 2**20)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"Of: {', '.join(COMMANDS)}. All, if none is named.")
    parser.add_argument("--data", type=Path, default="../shared/data")
    parser.add_argument("--inputs", type=Path, help="A folder in which to keep the inputs.")
    parser.add_argument("--share", type=float, default=1.0, help="Of the full sizes.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        made = Inputs((options.inputs or Path(temporary)).absolute(), options.data.absolute())
        print(as_markdown(measure(made, row, options.share) for row in options.rows or COMMANDS))
