"""Tracks a long recording, keeping no picture."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tutor.model.landmarks import Landmarks, Observation
from tutor.progress import Progress, no_progress
from tutor.tracking.clips import POSE_SUFFIX
from tutor.tracking.pose_file import read_pose
from tutor.tracking.trackers import create_tracker
from tutor.video.frame import Frame, thinning_step
from tutor.video.reader import LONGEST_RECORDING, open_video

_SHORT_SIDE = 720


def load_recording(
    path: Path | str, tracker_name: str, face: bool = False, progress: Progress = no_progress
) -> Landmarks:
    """Track a video, or read a `.pose` file. Progress counts seconds. Raises FileError."""
    path = Path(path)
    if path.suffix.lower() == POSE_SUFFIX:
        return read_pose(path)
    seen: list[Observation] = []
    before = 0.0
    with (
        open_video(path, longest=LONGEST_RECORDING) as video,
        closing(create_tracker(tracker_name, face=face)) as tracker,
    ):
        for time, picture in video.pictures():
            apart, before = time - before, time
            if not seen or round((time - seen[-1].time) / apart) >= thinning_step(apart):
                seen.append(tracker.track(Frame(time, video.upright_rgb(picture, _SHORT_SIDE))))
                progress(int(time), max(int(time) + 1, int(video.seconds)))
    return replace(Landmarks.from_observations(seen), video=path)
