"""The tracker interface, and trackers by name. Their libraries load only when one is made."""

from collections.abc import Callable
from typing import Protocol

from tutor.errors import TutorError
from tutor.model.landmarks import Observation
from tutor.tracking.gloves.palette import GLOVES, Palette
from tutor.video.frame import Frame


class Tracker(Protocol):
    """Follows one signer through frames given in order, from one thread at a time."""

    def track(self, frame: Frame) -> Observation: ...

    def reset(self) -> None:
        """Forget every frame so far."""

    def close(self) -> None: ...


def _scheduled(name: str, face: bool) -> Tracker:
    from tutor.tracking.scheduled import ScheduledTracker

    return ScheduledTracker(face=face)


def _holistic(name: str, face: bool) -> Tracker:
    from tutor.tracking.holistic import HolisticTracker

    return HolisticTracker(face=face)


def _gloves(name: str, face: bool) -> Tracker:
    from tutor.tracking.gloves.tracker import create

    return create(face, Palette.named(name))


def _skin(name: str, face: bool) -> Tracker:
    from tutor.tracking.skin.tracker import create

    return create(face)


_FACTORIES: dict[str, Callable[[str, bool], Tracker]] = {
    "mediapipe": _scheduled,
    "holistic": _holistic,
    GLOVES: _gloves,
    "skin": _skin,
}

TRACKER_NAMES = tuple(_FACTORIES)
DEFAULT_TRACKER = "mediapipe"


def kind_of(name: str) -> str:
    """A tracker's name without the colours that may follow `gloves=`."""
    return GLOVES if name.startswith(f"{GLOVES}=") else name


def check_tracker_name(name: str) -> None:
    if kind_of(name) not in _FACTORIES:
        raise TutorError(f"There is no tracker called '{name}'. Choose from: {', '.join(TRACKER_NAMES)}.")
    Palette.named(name)


def create_tracker(name: str, *, face: bool = False) -> Tracker:
    from tutor.tracking.flaws import FlawFinder

    check_tracker_name(name)
    return FlawFinder(_FACTORIES[kind_of(name)](name, face), bare_hands=name in ("mediapipe", "holistic"))
