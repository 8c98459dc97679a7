"""What has gone wrong and is still so, for the bar at the top of the window."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

from tutor.errors import FileError
from tutor.learning.store import Store


class Topic(Enum):
    """A notice replaces the last of its topic, and no other."""

    LEXICON = auto()
    HOME_COPY = auto()
    DAMAGE = auto()
    RECORDS = auto()
    CLASS = auto()
    RESTORES = auto()
    TRIES = auto()
    SETTINGS = auto()
    TRACKER = auto()
    JUDGE = auto()
    OTHER = auto()


class Notices(QObject):
    changed = Signal(str)
    """The standing notices, one to a line."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._standing: dict[Topic, tuple[str, Sequence[Callable[[], None]]]] = {}

    @property
    def text(self) -> str:
        return "\n".join(message for message, _ in self._standing.values() if message)

    def post(self, message: str, topic: Topic = Topic.OTHER, on_dismiss: Sequence[Callable[[], None]] = ()) -> None:
        before = self.text
        self._standing[topic] = message, on_dismiss
        if self.text != before:
            self.changed.emit(self.text)

    def clear(self, topic: Topic) -> None:
        self.post("", topic)

    def tell_restores(self, *stores: Store) -> None:
        """Tell which of these stores were restored from a backup, at every launch until someone dismisses it."""
        message = "\n".join(filter(None, (store.notice() for store in stores)))
        self.post(message, Topic.RESTORES, [store.dismiss_notice for store in stores] if message else ())

    @contextmanager
    def catching(self, topic: Topic, lead: str = "") -> Iterator[None]:
        """Post a FileError from the block. It stands until the same kind of thing has worked."""
        try:
            yield
        except FileError as error:
            self.post(f"{lead} {error}".strip(), topic)
        else:
            self.clear(topic)

    def dismiss(self) -> None:
        for topic, (_, actions) in list(self._standing.items()):
            self.clear(topic)
            for action in actions:
                action()
