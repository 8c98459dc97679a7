"""The lexicon that this computer teaches, from one launch to the next."""

from pathlib import Path

from tutor.errors import FileError
from tutor.learning.store import Store
from tutor.lexicon.pack import read_lexicon
from tutor.model.lexicon import Lexicon


def remember_lexicon(store: Store, path: Path | str | None) -> None:
    store.save_setting("lexicon", str(Path(path).absolute()) if path else "")


def remembered_lexicon(store: Store) -> tuple[Lexicon, FileError | None]:
    """The lexicon, or the starter and why it cannot be opened. It stays remembered, as its stick may come back."""
    name = store.setting("lexicon")
    try:
        return read_lexicon(name), None
    except FileError as error:
        return read_lexicon(), error
