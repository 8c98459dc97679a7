"""The glove trackers' time per frame at 800x600, against stock Holistic on the same signers bare-handed.

Run `python -m benchmarks.gloves [DATA]` on a quiet machine. The gloves are painted on, so the pictures are synthetic.
"""

import sys
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

import cv2
import numpy as np

from benchmarks.table import Row, as_markdown
from research.datasets import read_rows
from research.evaluation.gloves import PLAIN_COLOURS
from research.evaluation.painting import painted
from research.evaluation.protocols import FROM_PIXELS
from tutor.model.landmarks import Landmarks, Observation
from tutor.tracking.gloves.palette import EIGHT_COLOURS, GLOVES, Palette
from tutor.tracking.trackers import create_tracker
from tutor.video.frame import Frame
from tutor.video.reader import read_frames

_WIDTH, _HEIGHT = 800, 600
_EIGHT = EIGHT_COLOURS.tracker_name


def measure(data: Path, *, clips: int = 10) -> list[Row]:
    names = [row["clip"] for row in read_rows(data / "protocols" / f"{FROM_PIXELS}.csv") if row["role"] == "attempt"]
    seconds: Counter[str] = Counter()
    count = 0
    with ExitStack() as stack:
        trackers = {name: stack.enter_context(closing(create_tracker(name))) for name in ("holistic", _EIGHT, GLOVES)}

        def timed(name: str, frames: list[Frame]) -> list[Observation]:
            trackers[name].reset()
            start = time.perf_counter()
            seen = [trackers[name].track(frame) for frame in frames]
            seconds[name] += time.perf_counter() - start
            return seen

        for place, name in enumerate(names[:: len(names) // clips][:clips]):
            bare = [_at_size(frame) for frame in read_frames(data / "wlasl-videos" / f"{name}.mp4")]
            clip = Landmarks.from_observations(timed("holistic", bare))
            plain = Palette((PLAIN_COLOURS[place % len(PLAIN_COLOURS)],) * 2)
            for tracker, palette in (_EIGHT, EIGHT_COLOURS), (GLOVES, plain):
                timed(tracker, list(painted(bare, clip, palette, np.random.default_rng(place))))
            count += len(bare)

    def against_holistic(name: str) -> str:
        own, holistic = (1000 * seconds[tracker] / count for tracker in (name, "holistic"))
        return f"{own / holistic:.3f}: {own:.1f} ms against {holistic:.1f} ms"

    return [
        Row("Eight-colour gloves at 800x600 (synthetic)", "at most 0.1 of Holistic's time", against_holistic(_EIGHT)),
        Row("Plain gloves at 800x600 (synthetic)", "", against_holistic(GLOVES)),
    ]


def _at_size(frame: Frame) -> Frame:
    """The middle of the picture, with its edges drawn out where it is too narrow."""
    scale = _HEIGHT / len(frame.rgb)
    placing = np.array([[scale, 0, (_WIDTH - scale * frame.wh[0]) / 2], [0, scale, 0]])
    return Frame(frame.time, cv2.warpAffine(frame.rgb, placing, (_WIDTH, _HEIGHT), borderMode=cv2.BORDER_REPLICATE))


if __name__ == "__main__":
    print(as_markdown(measure(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data"))))
