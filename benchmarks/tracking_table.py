"""Every tracker on the same attempts of `videos-new-signers`: hands found, and time per frame without decoding.

Run `python -m benchmarks.tracking_table [DATA [CLIPS]]` on a quiet machine. Gloves are painted on, so their rows are
synthetic.
"""

import sys
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from research.datasets import read_rows, read_wlasl
from research.evaluation.fairness import hands_found, pooled
from research.evaluation.gloves import PLAIN_COLOURS
from research.evaluation.painting import painted
from research.evaluation.protocols import FROM_PIXELS
from tutor.evaluation.markdown import table
from tutor.model.landmarks import Landmarks
from tutor.tracking.gloves.palette import EIGHT_COLOURS, GLOVES, Palette
from tutor.tracking.skin.tracker import SkinTracker
from tutor.tracking.trackers import DEFAULT_TRACKER, create_tracker
from tutor.video.reader import read_frames

_EIGHT = f"{GLOVES}=eight"


def measure(data: Path, clips: int = 12) -> str:
    names = [row["clip"] for row in read_rows(data / "protocols" / f"{FROM_PIXELS}.csv") if row["role"] == "attempt"]
    trackers = {name: create_tracker(name) for name in (DEFAULT_TRACKER, "holistic", GLOVES, _EIGHT, "skin")}
    trackers["skin, every frame"] = SkinTracker(skip_redundant=False)
    seconds, hands, count = Counter[str](), defaultdict(list), 0
    with ExitStack() as stack:
        for tracker in trackers.values():
            stack.enter_context(closing(tracker))
        for place, clip in enumerate(names[:: max(1, len(names) // clips)][:clips]):
            bare, seen = list(read_frames(data / "wlasl-videos" / f"{clip}.mp4")), {}
            palettes = {GLOVES: Palette((PLAIN_COLOURS[place % len(PLAIN_COLOURS)],) * 2), _EIGHT: EIGHT_COLOURS}
            for name, tracker in trackers.items():
                frames = bare
                if name in palettes:
                    frames = list(painted(bare, seen[DEFAULT_TRACKER], palettes[name], np.random.default_rng(place)))
                tracker.reset()
                start = time.perf_counter()
                seen[name] = Landmarks.from_observations([tracker.track(frame) for frame in frames])
                seconds[name] += time.perf_counter() - start
                hands[name].append(hands_found(seen[name], read_wlasl(data)[clip].landmarks))
            count += len(bare)
    rows = (
        [name, f"{pooled(hands[name]).percent:.1f}", f"{1000 * own / count:.1f}", f"{own / seconds['holistic']:.2f}"]
        for name, own in seconds.items()
    )
    return table(("Tracker", "Hands found", "Milliseconds a frame", "Of Holistic's time"), rows)


if __name__ == "__main__":
    print(measure(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data"), *map(int, sys.argv[2:])))
