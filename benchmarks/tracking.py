"""The default tracker against stock Holistic, on clips that it was not tuned on.

Run `python -m benchmarks.tracking [DATA]` on a quiet machine.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from benchmarks import tracking_scenes as scenes
from benchmarks.ending import ending_row
from benchmarks.table import Row, as_markdown
from benchmarks.tracking_agreement import agreement, data_set_hands, mistakes
from research.datasets import read_rows
from research.evaluation.protocols import track_frames
from tutor.model.landmarks import Landmarks
from tutor.tracking.holistic import HolisticTracker
from tutor.tracking.scheduled import ScheduledTracker
from tutor.tracking.trackers import Tracker
from tutor.video.frame import Frame
from tutor.video.reader import read_frames

_AS_FILMED = "up to 480p"
_ENLARGED = {"720p": 720, "1080p": 1080}
_CAMERA_RATE = 30


@dataclass
class Cost:
    wall: float = 0.0
    cpu: float = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        self.wall += time.perf_counter() - wall
        self.cpu += time.process_time() - cpu


class Run:
    """One tracker's pass over a folder, a clip at a time, as if each were a camera's stream."""

    def __init__(self, tracker: Tracker, folder: dict[Path, str]) -> None:
        self.total = Cost()
        self.streams: dict[str, Cost] = defaultdict(Cost)
        self.frames: Counter[str] = Counter()
        self.clips = []
        for path, size in folder.items():
            with self.total.running():
                tracker.reset()
                with self.streams[size].running():
                    self.clips.append(Landmarks.from_observations(list(map(tracker.track, _captured(path)))))
            self.frames[size] += len(self.clips[-1])

    def ms_per_frame(self, size: str) -> float:
        return 1000 * self.streams[size].wall / self.frames[size]


def measure(data: Path, *, clips: int = 30, enlarged: int = 4, scene_clips: int = 3) -> list[Row]:
    """`enlarged` of the clips are scaled up to 720p, and as many to 1080p. The rest stay as they are."""
    names = _held_out(data, clips)
    originals = [data / "wlasl-videos" / f"{name}.mp4" for name in names]
    sizes = [size for size in _ENLARGED for _ in range(enlarged)]
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(HolisticTracker(face=True)) as holistic,
        closing(ScheduledTracker(face=True)) as ours,
    ):
        folder = {Path(shutil.copy(path, scratch)): _AS_FILMED for path in originals[: clips - len(sizes)]}
        for path, size in zip(originals[len(folder) :], sizes, strict=True):
            frames = scenes.resized(read_frames(path), _ENLARGED[size])
            folder[scenes.write_video(Path(scratch) / path.name, frames)] = size
        stock = Run(holistic, folder)
        with _timing_networks() as in_networks:
            scheduled = Run(ours, folder)
        return [
            *_folder_rows(Path(scratch), stock),
            *(_live_row(size, scheduled, stock) for size in scheduled.frames),
            _floor_row(sum(in_networks), scheduled),
            *_hand_rows(scheduled.clips, stock.clips, data_set_hands(data, names)),
            ending_row(scheduled.clips),
            *_scene_rows(ours, holistic, originals[: scene_clips + 1], stock.clips),
            _empty_room_row(ours),
        ]


def _held_out(data: Path, count: int) -> list[str]:
    names = [row["clip"] for row in read_rows(data / "wlasl-videos" / "clips.csv") if row["split"] != "train"]
    return random.Random(0).sample(names, count)


def _captured(path: Path) -> Iterator[Frame]:
    """Frames decoded one ahead on a thread of their own, as a camera's are."""
    frames = read_frames(path)
    with ThreadPoolExecutor(1) as capture:
        coming = capture.submit(next, frames, None)
        while frame := coming.result():
            coming = capture.submit(next, frames, None)
            yield frame


def _command_cost(*arguments: str | Path) -> Cost:
    """The whole program, from its start-up to its last file."""
    before = os.times()
    with tempfile.TemporaryDirectory() as empty_cache:
        environment = os.environ | {"SIGN_TUTOR_CACHE": empty_cache}
        subprocess.run([sys.executable, "-m", "ui", *arguments], check=True, capture_output=True, env=environment)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(after.elapsed - before.elapsed, cpu)


def _folder_rows(folder: Path, stock: Run) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as output:
        costs = {
            "track": _command_cost("track", folder, "-o", output),
            "lexicon build": _command_cost("lexicon", "build", folder, "-o", Path(output, "all.signs")),
        }
        side_by_side = _command_cost("track", folder, "-o", output, "--tracker", "holistic")
    for command, ours in costs.items():
        yield Row(
            f"`sign-tutor {command}`: {len(stock.clips)} clips up to 1080p, {stock.frames.total():,} frames",
            "4x less wall time, 3x less CPU time",
            f"{stock.total.wall / ours.wall:.1f}x wall, {stock.total.cpu / ours.cpu:.1f}x CPU "
            f"({ours.wall:.1f} s wall, {ours.cpu:.1f} s CPU); against Holistic on two clips at once, "
            f"{side_by_side.wall / ours.wall:.1f}x wall, {side_by_side.cpu / ours.cpu:.1f}x CPU",
        )


def _live_row(size: str, scheduled: Run, stock: Run) -> Row:
    ours, holistic = scheduled.ms_per_frame(size), stock.ms_per_frame(size)
    return Row(
        f"One stream with body, hands and face, {size}{'' if size == _AS_FILMED else ' (scaled up)'}",
        "3x less time per frame",
        f"{holistic / ours:.1f}x: {ours:.1f} ms against {holistic:.1f} ms",
    )


@contextmanager
def _timing_networks() -> Iterator[list[float]]:
    """The CPU time of each run inside a network itself: the floor for any schedule that makes the same runs."""
    seconds, invoke = [], Interpreter.invoke

    def timed(interpreter: Interpreter) -> None:
        started = time.thread_time()
        invoke(interpreter)
        seconds.append(time.thread_time() - started)

    with patch.object(Interpreter, "invoke", timed):
        yield seconds


def _floor_row(seconds_inside: float, run: Run) -> Row:
    frames = run.frames.total()
    inside = 1000 * seconds_inside / frames
    total = 1000 * run.total.cpu / frames
    return Row(
        "Distance from the networks' own time",
        "as small as can be",
        f"{inside:.1f} ms a frame in the networks, of {total:.1f} ms of CPU with decoding ({inside / total:.0%})",
    )


def _found(pairs: Iterable[tuple[Landmarks, Landmarks]]) -> str:
    hands = sum((agreement(ours, holistic) for ours, holistic in pairs), Counter[str]())
    count = max(1, hands["holistic"])
    return f"{hands['both'] / count:.1%} of Holistic's {count:,}; {hands['ours'] / count:.0%} as many in all"


def _hand_rows(ours: list[Landmarks], holistic: list[Landmarks], truth: Sequence[np.ndarray]) -> Iterator[Row]:
    yield Row("Hands found", "at least 98% of Holistic's", _found(zip(ours, holistic, strict=True)))
    our_errors, its_errors = Counter[str](), Counter[str]()
    for our_clip, its_clip, hands in zip(ours, holistic, truth, strict=True):
        our_errors += mistakes(our_clip.hands, hands, its_clip.body)
        its_errors += mistakes(its_clip.hands, hands, its_clip.body)
    yield Row(
        "Wrong hands, judged by the data set's own landmarks",
        "no more than Holistic",
        ", ".join(f"{our_errors[k]} {k} against {its_errors[k]}" for k in ("swaps", "phantoms", "doubles")),
    )


def _scene_rows(ours: Tracker, holistic: Tracker, paths: list[Path], clips: list[Landmarks]) -> Iterator[Row]:
    walker = list(read_frames(paths[0])), clips[0]
    makers: dict[str, Callable[[list[Frame], Landmarks], list[Frame]]] = {
        "distant signer": lambda frames, clip: scenes.distant(clip).film(frames),
        "tight close-up": lambda frames, clip: scenes.close_up(clip).film(frames),
        "someone walking behind": lambda frames, clip: scenes.with_passer_by(frames, clip, *walker),
        "dim, grainy camera": lambda frames, _: scenes.grainy(frames),
    }
    for name, make in makers.items():
        pairs = []
        for path, clip in zip(paths[1:], clips[1:], strict=False):
            frames = make(list(read_frames(path)), clip)
            pairs.append((track_frames(ours, frames), track_frames(holistic, frames)))
        yield Row(f"Hands found: {name} (synthetic)", "at least 98% of Holistic's", _found(pairs))


def _empty_room_row(tracker: Tracker, seconds: int = 20) -> Row:
    (room,) = scenes.grainy([Frame(0, np.full((720, 1280, 3), 180, np.uint8))])
    cost = Cost()
    with cost.running():
        track_frames(tracker, (Frame(index / _CAMERA_RATE, room.rgb) for index in range(seconds * _CAMERA_RATE)))
    return Row(
        "Nobody in view, 720p at 30 fps (synthetic; tracking alone)",
        "under 10% of a core",
        f"{cost.cpu / seconds:.1%}",
    )


if __name__ == "__main__":
    print(as_markdown(measure(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data"))))
