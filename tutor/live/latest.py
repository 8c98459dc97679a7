"""A mailbox for things that go stale."""

import threading
from typing import Generic, TypeVar

T = TypeVar("T")


class Latest(Generic[T]):
    """Holds one item. A newer one replaces it, so a slow reader skips ahead and nothing queues."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._item: T | None = None
        self._closed = False

    def put(self, item: T) -> bool:
        """True where the box was empty, so that a reader who does not wait must be told."""
        with self._changed:
            was_empty, self._item = self._item is None, item
            self._changed.notify()
            return was_empty

    def take(self, *, wait: bool = False) -> T | None:
        """The newest item. None where there is none, which for a reader who waits means closed."""
        with self._changed:
            self._changed.wait_for(lambda: not wait or self._item is not None or self._closed)
            item, self._item = self._item, None
            return None if self._closed else item

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
