"""Sign Tutor without its window. Each name of the public API (docs/python.md) is loaded when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Editors, mypy and the layers' contract read these imports.
    from tutor.assessment.judge import Judge
    from tutor.errors import FileError, TutorError
    from tutor.lexicon.build import build_lexicon
    from tutor.lexicon.pack import read_lexicon
    from tutor.model.description import Description
    from tutor.model.feedback import Feedback
    from tutor.model.landmarks import Landmarks
    from tutor.spotting.spotter import find_spots
    from tutor.tracking.clips import load_clip, load_clips
    from tutor.tracking.pose_file import write_pose
    from tutor.tracking.trackers import create_tracker
    from tutor.video.frame import Frame
else:
    _HOMES = {
        "assessment.judge": ["Judge"],
        "errors": ["FileError", "TutorError"],
        "lexicon.build": ["build_lexicon"],
        "lexicon.pack": ["read_lexicon"],
        "model.description": ["Description"],
        "model.feedback": ["Feedback"],
        "model.landmarks": ["Landmarks"],
        "spotting.spotter": ["find_spots"],
        "tracking.clips": ["load_clip", "load_clips"],
        "tracking.pose_file": ["write_pose"],
        "tracking.trackers": ["create_tracker"],
        "video.frame": ["Frame"],
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"tutor.{home}"), name)
        raise AttributeError(f"module 'tutor' has no attribute '{name}'")


__all__ = [
    "Description", "Feedback", "FileError", "Frame", "Judge", "Landmarks", "TutorError", "build_lexicon",
    "create_tracker", "find_spots", "load_clip", "load_clips", "read_lexicon", "write_pose",
]  # fmt: skip
