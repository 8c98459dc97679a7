"""The tracker interface, and trackers by name. Their libraries load only when one is made."""

from collections.abc import Callable
from typing import Protocol

from tutor.errors import TutorError
from tutor.tracking.landmarks import Observation
from tutor.video.frame import Frame


class Tracker(Protocol):
    """Follows one signer through frames given in order, from one thread at a time."""

    def track(self, frame: Frame) -> Observation: ...

    def reset(self) -> None:
        """Forget every frame so far."""

    def close(self) -> None: ...


def _scheduled(face: bool) -> Tracker:
    from tutor.tracking.scheduled import ScheduledTracker

    return ScheduledTracker(face=face)


def _holistic(face: bool) -> Tracker:
    from tutor.tracking.holistic import HolisticTracker

    return HolisticTracker(face=face)


def _gloves(face: bool) -> Tracker:
    from tutor.tracking.gloves.tracker import create

    return create(face)


def _skin(face: bool) -> Tracker:
    from tutor.tracking.skin.tracker import create

    return create(face)


_FACTORIES: dict[str, Callable[[bool], Tracker]] = {
    "mediapipe": _scheduled,
    "holistic": _holistic,
    "gloves": _gloves,
    "skin": _skin,
}

TRACKER_NAMES = tuple(_FACTORIES)
DEFAULT_TRACKER = "mediapipe"


def check_tracker_name(name: str) -> None:
    if name not in _FACTORIES:
        raise TutorError(f"There is no tracker called '{name}'. Choose from: {', '.join(TRACKER_NAMES)}.")


def create_tracker(name: str, *, face: bool = False) -> Tracker:
    check_tracker_name(name)
    return _FACTORIES[name](face)
