"""Builds a lexicon from a folder of clips."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tutor.engines.engine import Progress, Stages, unwatched
from tutor.errors import FileError
from tutor.lexicon.folder import Take, find_takes, readable
from tutor.lexicon.intake import Recipe, take_in
from tutor.lexicon.lexicon import MOST_SIGNS, Example, Lexicon, Sign
from tutor.lexicon.manifest import NewerFormatError
from tutor.lexicon.merging import with_signs
from tutor.lexicon.models import needs_faces, ready_to_open
from tutor.lexicon.pack import SUFFIX, read_whole_lexicon, refuse_starter, write_lexicon
from tutor.lexicon.word_list import find_word_list, read_word_list, with_word_list
from tutor.tracking.trackers import DEFAULT_TRACKER

WELL_SEEN = 0.8
"""The share of a sign's frames in which a good take shows the hands."""


@dataclass(frozen=True)
class Built:
    lexicon: Lexicon
    unused: tuple[FileError, ...]
    """Each clip that could not be used, and why."""
    remarks: tuple[FileError, ...] = ()
    """Rows and tables that were passed over."""


class NoUsableClipsError(FileError):
    def __init__(self, folder: Path, unused: Sequence[FileError]) -> None:
        super().__init__(folder, "\n".join(["none of its clips could be used", *map(str, unused)]))


def build_lexicon(
    folder: Path,
    output: Path,
    tracker: str = DEFAULT_TRACKER,
    stages: Stages = lambda stage: unwatched,
    *,
    words: Path | None = None,
    overwrite: bool = False,
) -> Built:
    """Track every clip, fit the engines and save. A bad clip is reported and the rest are used."""
    previous = _previous_lexicon(output, overwrite)
    built = lexicon_of_folder(folder, tracker, stages, words, face=previous is not None and needs_faces(previous))
    lexicon = _succeeding(previous, built.lexicon) if previous else built.lexicon
    lexicon = ready_to_open(lexicon, stages("Fitting"))
    write_lexicon(lexicon, output)
    return replace(built, lexicon=lexicon)


def lexicon_of_folder(
    folder: Path, tracker: str, stages: Stages, words: Path | None = None, *, face: bool = False
) -> Built:
    """Neither fitted nor saved."""
    takes = find_takes(folder)
    if len({take.gloss for take in takes}) > MOST_SIGNS:
        raise FileError(folder, f"holds more than {MOST_SIGNS:,} signs")
    word_list, remarks = (read_word_list(words), []) if words else find_word_list(folder)
    if word_list:
        word_list.rows_by_clip(take.name for take in takes)  # An ambiguous row stops the build before it is long.
    signs, unused = [], []
    for take, outcome in take_in(takes, Recipe(tracker, face=face), stages("Tracking")):
        if isinstance(outcome, FileError):
            unused.append(outcome)
        else:
            signs.append(Sign(take.gloss, tuple(outcome), take.lesson))
    if not signs:
        raise NoUsableClipsError(folder, unused)
    lexicon = with_signs(Lexicon(readable(folder.resolve().name), ()), best_first(signs))
    if word_list:
        lexicon, unmatched = with_word_list(lexicon, word_list)
        remarks += unmatched
    return Built(lexicon, tuple(unused), tuple(remarks))


def track_takes(
    takes: Sequence[Take], tracker: str, progress: Progress = unwatched, face: bool = False
) -> Iterator[tuple[Take, Example | FileError]]:
    """Each take as an example that shows a sign, or why it does not."""
    for take, outcome in take_in(takes, Recipe(tracker, videos=False, face=face), progress):
        yield take, outcome if isinstance(outcome, FileError) else outcome[0]


def best_first(signs: Sequence[Sign]) -> list[Sign]:
    """Signs of one take each, so ordered that a word's instruction will be its first well-seen take."""
    words: dict[str, list[Sign]] = {}
    for sign in signs:
        words.setdefault(sign.gloss, []).append(sign)
    return [
        sign
        for takes in words.values()
        for sign in sorted(takes, key=lambda s: len(takes) > 1 and s.examples[0].signing.seen_share < WELL_SEEN)
    ]


def _previous_lexicon(output: Path, overwrite: bool) -> Lexicon | None:
    """The lexicon that is about to be replaced, where it may be."""
    refuse_starter(output)
    if output.is_dir():
        raise FileError(output, "is a folder. Name the file to write, such as words.signs")
    try:
        previous = read_whole_lexicon(output)
    except FileError as error:
        if isinstance(error, NewerFormatError) and not overwrite:
            raise
        if output.exists() and output.suffix.lower() != SUFFIX:
            raise FileError(output, "exists and is not a lexicon, so it was left alone. Name another file") from error
        return None
    if previous.edited and not overwrite:
        raise FileError(
            output,
            "holds work done in the editor, which a build would discard. "
            "Add the folder to it in the editor, name another file, or pass --overwrite",
        )
    return previous


def _succeeding(previous: Lexicon, lexicon: Lexicon) -> Lexicon:
    """Keep what no clip brings: the models, and signs' marks and ids, which learners' history follows.

    A sign is known by its gloss or, after a renaming, by its clip.
    """
    glosses = {sign.gloss for sign in lexicon.signs}
    by_gloss = {sign.gloss: sign for sign in previous.signs}
    renamed = {sign.examples[0].stored.digest: sign for sign in previous.signs if sign.gloss not in glosses}
    signs = []
    for sign in lexicon.signs:
        earlier = by_gloss.get(sign.gloss) or renamed.pop(sign.examples[0].stored.digest, sign)
        signs.append(replace(sign, id=earlier.id, marks=sign.marks or earlier.marks))
    related = {sign.id for sign in signs} & {sign.id for sign in previous.signs}
    id_ = previous.id if related else lexicon.id
    return replace(lexicon, signs=tuple(signs), id=id_, models=previous.models)
