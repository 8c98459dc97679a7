"""Where each signer holds their head. The landmark set has no face, so it is measured on their videos.

Signers lean and turn, and their necks differ. Without this, a thumb on the chin averages to one on the cheek.
"""

from collections import defaultdict
from contextlib import closing
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from research.datasets import Clip, read_rows
from research.starter.tables import HEADS, source_clips, write_table
from tutor.model.body_frame import BodyFrame
from tutor.model.landmarks import EYES, MOUTH, NOSE, Array
from tutor.model.signing import USUAL_FACE
from tutor.progress import Progress, counted, no_progress
from tutor.tracking.trackers import Tracker, create_tracker
from tutor.video.reader import read_frames

_VIDEOS_EACH = 16
_DOUBT = 1
"""Offsets are shrunk towards zero, as if this many more videos showed the head in its usual place."""


def measure_heads(data: Path, output: Path, progress: Progress = no_progress) -> None:
    """Write each signer's median offset from `USUAL_FACE`, in shoulder widths."""
    clips = {clip.name: clip for clip in source_clips(data)}
    videos = defaultdict(list)
    for video in sorted((data / "wlasl-videos").glob("*.mp4")):
        if video.stem in clips:
            videos[clips[video.stem].signer].append(video)
    rows = []
    with closing(create_tracker("holistic")) as tracker:
        for signer in counted(sorted(videos, key=int), progress):
            spread = videos[signer][:: max(1, len(videos[signer]) // _VIDEOS_EACH)][:_VIDEOS_EACH]
            offsets = np.array([_offset(tracker, video, clips[video.stem]) for video in spread])
            offsets = offsets[np.isfinite(offsets).all(axis=1)]
            if len(offsets):
                x, y = np.median(offsets, axis=0) * len(offsets) / (len(offsets) + _DOUBT)
                rows.append([signer, f"{x:.3f}", f"{y:.3f}", str(len(offsets))])
    write_table(output, ["signer", "x", "y", "videos"], rows)


@cache
def head_offset(signer: str) -> Array:
    """(2,) as the camera saw it, or zero for a signer with no video."""
    offsets = {row["signer"]: (float(row["x"]), float(row["y"])) for row in read_rows(HEADS)}
    return np.array(offsets.get(signer, (0.0, 0.0)))


def _offset(tracker: Tracker, video: Path, clip: Clip) -> Array:
    """(2,) in the middle of the clip, in the same body frame as its hands. NaN where nobody is found."""
    landmarks = clip.landmarks
    body_frame = BodyFrame.of(landmarks.body)
    with closing(read_frames(video)) as frames:
        frame = next(islice(frames, len(landmarks) // 2, None), None)
    if frame is None or body_frame is None:
        return np.full(2, np.nan)
    tracker.reset()
    # The landmark set took every video's pixels to be square, and some are not.
    body = body_frame.to_body(tracker.track(frame).body * (landmarks.aspect / frame.aspect, 1, 1))
    return np.mean([body[points, :2].mean(axis=0) for points in (EYES, [NOSE], MOUTH)] - USUAL_FACE, axis=0)
