"""The tracker interface, and trackers by name. Their libraries load only when one is made."""

from typing import Protocol

from tutor.errors import check_choice
from tutor.model.landmarks import Observation
from tutor.text import mark
from tutor.tracking.gloves.palette import GLOVES, Palette
from tutor.video.frame import Frame


class Tracker(Protocol):
    """Follows one signer through frames given in order, from one thread at a time."""

    def track(self, frame: Frame) -> Observation: ...

    def reset(self) -> None:
        """Forget every frame so far."""

    def close(self) -> None: ...


TRACKER_NAMES = ("mediapipe", "holistic", GLOVES, "skin")
DEFAULT_TRACKER = "mediapipe"
BARE_HANDED = ("mediapipe", "holistic")
"""Those that measure every joint of bare fingers."""


def kind_of(name: str) -> str:
    """A tracker's name without the colours that may follow `gloves=`."""
    return GLOVES if name.startswith(f"{GLOVES}=") else name


def check_tracker_name(name: str) -> None:
    check_choice(kind_of(name), TRACKER_NAMES, mark("There is no tracker called '{name}'. Choose from: {names}."))
    Palette.named(name)


def create_tracker(name: str, *, face: bool = False) -> Tracker:
    from tutor.tracking.flaws import FlawFinder

    check_tracker_name(name)
    return FlawFinder(_unwrapped_tracker(name, face), bare_hands=name in BARE_HANDED)


def _unwrapped_tracker(name: str, face: bool) -> Tracker:
    if name == "holistic":
        from tutor.tracking.holistic import HolisticTracker

        return HolisticTracker(face=face)
    if name == "skin":
        from tutor.tracking.skin.tracker import SkinTracker

        return SkinTracker(face=face)
    if kind_of(name) == GLOVES:
        from tutor.tracking.gloves.eight import EightColourTracker
        from tutor.tracking.gloves.plain import PlainGloveTracker

        palette = Palette.named(name)
        return (EightColourTracker if palette.is_eight else PlainGloveTracker)(palette, face=face)
    from tutor.tracking.scheduled import ScheduledTracker

    return ScheduledTracker(face=face)
