"""How soon a letter lights, and how long a verdict on a letter, a spelt word or a phrase takes.

python -m benchmarks.spelling ../shared/data

The clips are synthetic joins. The shipped network has seen their hands, so this measures time and not accuracy.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from research.datasets import read_wlasl
from research.evaluation.phrase_joins import joined
from research.letters.protocols import spelt_from, still_words
from research.letters.stills import TEST_SOURCE, read_stills
from tests.takes import observations
from tutor.assessment.judge import Judge
from tutor.evaluation.markdown import table
from tutor.lexicon.pack import read_lexicon
from tutor.live.letters import follower_for
from tutor.model.lexicon import Sign
from tutor.tracking.trackers import create_tracker
from tutor.video.reader import read_frames

_WORDS, _VIDEO = 120, "69546.mp4"


def main(data: Path) -> None:
    judge, rng, stills = Judge(read_lexicon()), np.random.default_rng(0), read_stills(data).of([TEST_SOURCE])
    holistic, tracking = (_frame_seconds(name, data / "wlasl-videos" / _VIDEO) for name in ("holistic", "mediapipe"))
    delays, pushes = [], []
    for turn, word in enumerate(rng.choice(still_words(), _WORDS).tolist()):
        clip, formed = spelt_from(stills, word, 1 + turn % 4, rng)
        follower, lit = follower_for(Sign.spelling(word), judge), np.zeros(len(word), dtype=bool)
        for seen in observations(clip):
            started = time.perf_counter()
            spelt = follower.push(seen)
            pushes.append(time.perf_counter() - started)
            for place in np.flatnonzero(np.array(spelt.lit) & ~lit) if spelt else ():
                lit[place] = True
                delays.append(seen.time - formed[place] + tracking + pushes[-1])
    rows = [
        ["From a letter formed to lit, with tracking: median", np.median(delays)],
        ["The same, 95th percentile", np.percentile(delays, 95)],
        ["Following one frame", np.mean(pushes)],
    ]
    for word in ("A", "SAM", "SUPERCALIFRAGILISTICEXPIALIDOCIOUS"):
        clip = spelt_from(stills, word, 2, rng).clip
        rows.append(
            [f"A verdict on {len(word)} letters", _seconds(judge.judge, clip, word if len(word) == 1 else f"fs-{word}")]
        )
    takes = {clip.gloss: clip for clip in read_wlasl(data).values()}
    for text in ("good morning", "nice to meet you", "I want to go home now"):
        clip = joined([takes[part].signing for part in judge.lexicon.meant(text).parts], rng)
        rows.append([f'A verdict on "{text}"', _seconds(judge.judge, clip, text)])
    print(table(("", "ms", "Holistic frames"), [[name, f"{1000 * s:.0f}", f"{s / holistic:.1f}"] for name, s in rows]))


def _seconds(action: Callable[..., object], *arguments: object) -> float:
    action(*arguments)
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def _frame_seconds(tracker_name: str, video: Path) -> float:
    tracker, frames = create_tracker(tracker_name), list(read_frames(video))
    return _seconds(lambda: [tracker.reset(), *map(tracker.track, frames)]) / len(frames)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
