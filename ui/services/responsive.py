"""Keeps the interpreter itself from stalling the window."""

import gc
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_SWITCH_SECONDS = 0.0005
"""Qt enters Python hundreds of times for one screen, and each time waits this long for a busy thread to let go."""
_LONGEST_COLLECTION_SECONDS = 0.015
"""Longer than it takes to visit what a screen and a lesson leave behind, so only a large load gets past it."""


@contextmanager
def responsive_interpreter() -> Iterator[None]:
    """A full collection stops every thread while it visits every object: over 100 ms with a large lexicon.

    So large loads are set aside, and not visited again. Losing their last reference still frees them.
    """
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    gc.set_threshold(*thresholds[:2], 2)  # Full collections come sooner, and so find less.
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()
    gc.callbacks.append(callback := _FreezeAfterSlowCollection())
    try:
        yield
    finally:
        gc.callbacks.remove(callback)
        gc.unfreeze()
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)


class _FreezeAfterSlowCollection:
    """A collector's callback. It goes by time: `gc.get_objects` would hold on to other threads' unfinished tuples."""

    _started = 0.0

    def __call__(self, phase: str, collection: dict[str, int]) -> None:
        if phase == "start":
            self._started = time.thread_time()
        elif collection["generation"] == 2 and time.thread_time() - self._started > _LONGEST_COLLECTION_SECONDS:
            gc.freeze()
