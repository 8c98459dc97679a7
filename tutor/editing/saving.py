"""Turns a draft into a `.signs` file that opens at once."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tutor.errors import FileError, TutorError
from tutor.lexicon.damage import called
from tutor.lexicon.models import ready_to_open
from tutor.lexicon.pack import read_lexicon, refuse_starter, write_lexicon
from tutor.model.lexicon import Blob, Lexicon
from tutor.progress import Progress, no_progress
from tutor.text import tr


def save_lexicon(
    lexicon: Lexicon,
    path: Path | str,
    earlier: Path | str,
    fitting: Progress = no_progress,
    writing: Progress = no_progress,
) -> None:
    """Save with fitted engines, reusing those of the starter or the `earlier` file where the examples match."""
    refuse_starter(path)
    taught = lexicon.as_taught()
    if not taught.signs:
        raise TutorError(tr("There is no sign to teach yet. Add one, or name or show one that is there."))
    known: dict[str, Blob] = {}
    for source in (None, earlier):
        with suppress(FileError):
            other = read_lexicon(source)
            if other.examples_digest == taught.examples_digest:
                known |= {key: Blob.of(blob.read()) for key, blob in other.fitted.items()}
    with called(lexicon.name):
        write_lexicon(ready_to_open(replace(lexicon, fitted=known), fitting), path, writing)
