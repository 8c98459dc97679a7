"""The `gloves` tracker."""

from tutor.tracking.gloves.eight import EightColourTracker
from tutor.tracking.gloves.palette import Palette
from tutor.tracking.gloves.plain import PlainGloveTracker
from tutor.tracking.trackers import Tracker


def create(face: bool, palette: Palette) -> Tracker:
    return EightColourTracker(palette, face=face) if palette.is_eight else PlainGloveTracker(palette, face=face)
