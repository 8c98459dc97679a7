"""The lexicon that this computer teaches, from one launch to the next, and those that teachers' files brought."""

import shutil
from contextlib import suppress
from pathlib import Path

from tutor.data_folder import data_folder
from tutor.errors import FileError
from tutor.learning.belongings import Belongings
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


def brought_lexicon(digest: str) -> Path | None:
    """Where that of a class file or a home copy is kept. With no digest, it is the starter."""
    return _brought() / digest[:16] / "class.signs" if digest else None


def forget_unused_lexicons(store: Store) -> None:
    """Delete the brought ones that nobody has any more, with any videos that the teacher has since deleted."""
    works = (Belongings(store, profile).work for profile in store.profiles())
    in_use = {Path(store.setting("lexicon")), *(brought_lexicon(work.lexicon) for work in works if work)}
    with suppress(OSError):
        for path in set(_brought().glob("*/class.signs")) - in_use:
            shutil.rmtree(path.parent)


def _brought() -> Path:
    return data_folder().absolute() / "brought"
