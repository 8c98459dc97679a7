"""Each camera's glove colours, kept with the computer's other settings."""

from contextlib import suppress

from tutor.errors import TutorError
from tutor.learning.store import Store
from tutor.tracking.gloves.palette import GLOVES, Palette


def saved_palette(store: Store, camera: str) -> Palette:
    with suppress(TutorError):
        return Palette.named(store.setting(_key(camera)))
    return Palette()


def save_palette(store: Store, camera: str, palette: Palette) -> None:
    store.save_setting(_key(camera), palette.tracker_name)


def tracker_for(store: Store, name: str, camera: str) -> str:
    """The tracker's name with this camera's colours, unless it needs none or has its own."""
    return saved_palette(store, camera).tracker_name if name == GLOVES else name


def _key(camera: str) -> str:
    return f"{GLOVES} {camera}"
