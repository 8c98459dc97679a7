"""How long a verdict takes, and how lexicons of 250 and 2,000 real signs compare."""

import itertools
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.table import Row
from research.datasets import Clip, by_sign, read_wlasl
from tutor.assessment.judge import Judge
from tutor.engines.fitting import with_fitted
from tutor.engines.mhi.engine import MhiEngine
from tutor.engines.weights import shipped_model
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.signing.extract import extract_signing
from tutor.tracking.trackers import create_tracker
from tutor.video.reader import read_frames

_SMALL, _LARGE = 250, 2000
_ATTEMPTS = 200


@dataclass(frozen=True)
class Timing:
    fit: float
    opening: float
    verdict: float
    """At the 95th percentile. All are seconds."""


def measure(data: Path) -> list[Row]:
    signs = [takes for takes in by_sign(read_wlasl(data).values()).values() if len(takes) > 1]
    usable = list(itertools.islice((takes for takes in signs if takes[0].signing), _LARGE))
    _timed(usable[:2])  # Loads the libraries.
    small, large = _timed(usable[:_SMALL]), _timed(usable)
    frame = _holistic_frame_time(data)
    return [
        Row(
            f"Verdict with hints, {_SMALL} signs, all engines, 95th percentile",
            "at most 2 Holistic frame times",
            f"{small.verdict / frame:.1f} frame times: {small.verdict * 1000:.0f} ms against {frame * 1000:.0f} ms",
        ),
        Row(
            f"Verdict, {len(usable):,} signs",
            f"within 2x the time for {_SMALL}",
            f"{large.verdict / small.verdict:.1f}x: {large.verdict * 1000:.0f} ms",
        ),
        Row(
            "Verdict, the starter, each word for the first time",
            "at most 2 Holistic frame times",
            f"{(starter := _starter_time(data)) / frame:.1f} frame times: {starter * 1000:.0f} ms",
        ),
        Row(
            "`mhi`: drawing, motion images and four networks",
            "110 ms, a fifth of the paper's time",
            f"{(mhi := _mhi_time(usable)) / frame:.1f} frame times: {mhi * 1000:.0f} ms",
        ),
        Row(f"Opening {len(usable):,} signs, ready to judge", "about 2 s", f"{large.opening:.1f} s"),
        Row(
            f"Fitting {len(usable) / _SMALL:.0f}x the signs",
            "grows linearly",
            f"{large.fit / small.fit:.1f}x: {large.fit:.0f} s against {small.fit:.1f} s",
        ),
    ]


def _timed(signs: list[list[Clip]]) -> Timing:
    """One example for each sign. Every attempt is at a sign that was not judged before, so no cache helps."""
    lexicon = Lexicon(
        "benchmark",
        tuple(Sign(" ".join(takes[0].sign), (Example.of(takes[0].name, takes[0].landmarks),)) for takes in signs),
    )
    started = time.perf_counter()
    lexicon = with_fitted(lexicon)
    fit = time.perf_counter() - started
    with tempfile.TemporaryDirectory() as folder:
        write_lexicon(lexicon, Path(folder, "benchmark.signs"))
        started = time.perf_counter()
        judge = Judge(read_lexicon(Path(folder, "benchmark.signs")))
        opening = time.perf_counter() - started
        verdicts = []
        for takes, sign in zip(signs[:_ATTEMPTS], lexicon.signs, strict=False):
            attempt = takes[1].landmarks
            started = time.perf_counter()
            judge.judge(attempt, sign.gloss)
            verdicts.append(time.perf_counter() - started)
    return Timing(fit, opening, float(np.percentile(verdicts, 95)))


def _starter_time(data: Path) -> float:
    """At the 95th percentile."""
    judge, verdicts = Judge(read_lexicon()), []
    clips = {clip.gloss: clip for clip in read_wlasl(data).values() if clip.split == "new-signer"}
    for word in [sign.gloss for sign in judge.words.lexicon.signs if sign.gloss in clips][:_ATTEMPTS]:
        attempt, started = clips[word].landmarks, time.perf_counter()
        judge.judge(attempt, word)
        verdicts.append(time.perf_counter() - started)
    return float(np.percentile(verdicts, 95))


def _mhi_time(signs: list[list[Clip]]) -> float:
    engine = MhiEngine(shipped_model("mhi"))
    signings = [extract_signing(takes[0].landmarks) for takes in signs[:_ATTEMPTS]]
    started = time.perf_counter()
    for signing in signings:
        engine.describe(signing)
    return (time.perf_counter() - started) / len(signings)


def _holistic_frame_time(data: Path) -> float:
    videos = sorted((data / "wlasl-videos").glob("*.mp4"))[::140]
    with closing(create_tracker("holistic")) as holistic:
        started, frames = time.perf_counter(), 0
        for video in videos:
            holistic.reset()
            frames += len([holistic.track(frame) for frame in read_frames(video)])
    return (time.perf_counter() - started) / frames
