"""How long live capture waits before it decides that a sign has ended, in the stream's own time."""

from collections.abc import Sequence

import numpy as np

from benchmarks.table import Row
from tutor.model.body_frame import BodyFrame
from tutor.model.landmarks import Landmarks, Observation
from tutor.signing.rest import raised_hands
from tutor.signing.watcher import SignWatcher

_AFTERWARDS = np.arange(1, 90) / 30


def ending_row(clips: Sequence[Landmarks]) -> Row:
    """Clips that end at rest are played, and their last frame is then held."""
    waits, whole = [], 0
    for clip in clips:
        frame = BodyFrame.of(clip.body)
        raised = raised_hands(clip.times, frame.to_body(clip.hands)).any(axis=1) if frame else np.array([False])
        if raised[-1] or not raised.any():
            continue
        watcher = SignWatcher()
        times = np.append(clip.times, clip.times[-1] + _AFTERWARDS)
        frames = np.minimum(np.arange(len(times)), len(clip) - 1)
        seen = (
            Observation(t, clip.hands[i], clip.body[i], None, clip.frame_wh, 0.5)
            for t, i in zip(times, frames, strict=True)
        )
        ends = [sign.times[-1] for observation in seen if (sign := watcher.push(observation))]
        last_raised = clip.times[raised][-1]
        whole += len(ends) == 1 and ends[0] >= last_raised
        waits.append(ends[-1] - last_raised if ends else np.inf)
    median, longest = np.median(waits) * 1000, max(waits) * 1000
    return Row(
        "Wait to decide that a sign has ended",
        "at most 400 ms, without cutting signs",
        f"median {median:.0f} ms, longest {longest:.0f} ms; {whole} of {len(waits)} signs in one piece",
    )
