"""Keeps the interpreter itself from stalling the window."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SWITCH_SECONDS = 0.0005
"""Qt enters Python hundreds of times for one screen, and each time waits this long for a busy thread to let go."""
_MOST_OBJECTS = 40_000
"""More than a screen and a lesson leave behind, so only loading something large gets past it."""


@contextmanager
def responsive_interpreter() -> Iterator[None]:
    """A full collection stops every thread while it visits every object: over 100 ms with a large lexicon.

    So large loads are set aside, and not visited again. Losing their last reference still frees them.
    """
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    gc.set_threshold(*thresholds[:2], 2)  # Full collections come sooner, and so find less.
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()
    gc.callbacks.append(_set_survivors_aside)
    try:
        yield
    finally:
        gc.callbacks.remove(_set_survivors_aside)
        gc.unfreeze()
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)


def _set_survivors_aside(phase: str, collection: dict[str, int]) -> None:
    if phase == "stop" and collection["generation"] == 2 and len(gc.get_objects()) > _MOST_OBJECTS:
        gc.freeze()
