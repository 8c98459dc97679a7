"""Builds a lexicon from a folder of clips, or from an Anki deck."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tutor.errors import FileError, TutorError, writing
from tutor.files import scratch_in
from tutor.lexicon.folder import FolderContents, Take, counting_order, find_takes, is_deck, readable
from tutor.lexicon.intake import Recipe, TrackedClip, take_in
from tutor.lexicon.layout import Clues, Layout, Reading, read_layout
from tutor.lexicon.manifest import NewerFormatError
from tutor.lexicon.merging import with_signs
from tutor.lexicon.models import needs_faces, ready_to_open
from tutor.lexicon.pack import SUFFIX, read_whole_lexicon, refuse_starter, write_lexicon
from tutor.lexicon.pictures import pictures_beside, read_pictures, with_pictures
from tutor.lexicon.word_list import WordList, find_word_list, read_word_list, with_word_list
from tutor.model.lexicon import MOST_SIGNS, Example, Lexicon, Sign
from tutor.progress import Progress, Stages, no_progress
from tutor.signing.extract import signing_of
from tutor.text import mark, tr
from tutor.tracking.trackers import DEFAULT_TRACKER

WELL_SEEN = 0.8
"""The share of a sign's frames in which a good take shows the hands."""
_FORCED = {None: None, "words": Reading.WORD, "lessons": Reading.LESSON}


@dataclass(frozen=True)
class Built:
    lexicon: Lexicon
    unused: tuple[FileError, ...]
    """Each clip or folder that could not be used, and why."""
    remarks: tuple[FileError, ...] = ()
    """Rows, tables and signs that were passed over, and folders that may have been misread."""
    unread: tuple[FileError, ...] = ()
    """Each folder that could not be looked into, and why. These are among `unused` too."""
    skipped: tuple[Path, ...] = ()
    """The files that are no clips."""


def build_lexicon(
    folder: Path | str,
    output: Path | str,
    tracker: str = DEFAULT_TRACKER,
    stages: Stages = lambda stage: no_progress,
    *,
    words: Path | str | None = None,
    overwrite: bool = False,
    folders: str | None = None,
) -> Built:
    """Track every clip, fit the engines and save. A bad clip is reported and the rest are used.

    `folders` is "words" or "lessons", to say what every folder of clips is.
    """
    folder, output = Path(folder), Path(output)
    if folders not in _FORCED:
        raise TutorError(tr("Folders are 'words' or 'lessons', not '{folders}'.", folders=folders))
    with writing(output):
        previous = _previous_lexicon(output, overwrite)
    face = previous is not None and needs_faces(previous)
    familiar = [sign.gloss for sign in previous.signs] if previous else []
    if is_deck(folder):
        built, folder = _lexicon_of_deck(folder, output.parent, tracker, stages, words, face), Path()
    else:
        built = lexicon_of_folder(folder, tracker, stages, words, face=face, forced=_FORCED[folders], familiar=familiar)
    if previous and not overwrite and (losses := _lost_takes(previous, built, folder)):
        cause = tr("was left as it is, because takes in it could not be read again. Mend these, or pass --overwrite")
        raise FileError(output, "\n".join([cause, *map(str, losses)]))
    lexicon = _carried_over(previous, built.lexicon) if previous else built.lexicon
    lexicon = ready_to_open(lexicon, stages(tr("Fitting")))
    write_lexicon(lexicon, output)
    return replace(built, lexicon=lexicon)


def lexicon_of_folder(
    folder: Path,
    tracker: str,
    stages: Stages,
    words: Path | str | WordList | None = None,
    *,
    face: bool = False,
    forced: Reading | None = None,
    familiar: Sequence[str] = (),
) -> Built:
    """The folder's lexicon, neither fitted nor saved."""
    contents = find_takes(folder)
    _refuse_too_many(folder, contents.takes)
    words = read_word_list(Path(words)) if words and isinstance(words, Path | str) else words
    word_list, remarks = (words, []) if isinstance(words, WordList) else find_word_list(folder)
    # An ambiguous row stops the build before it is long.
    rows = word_list.rows_by_clip(take.name for take in contents) if word_list else {}
    given = {take: rows[take.name].word for take in contents if take.name in rows}
    clues = Clues(given, word_list.by_word if word_list else (), familiar, forced=forced)
    clips, unused, layout = _read_clips(contents, Recipe(tracker, face=face), stages(tr("Tracking")), clues)
    problems = (*contents.unread, *unused.values())
    if not clips:
        raise FileError(folder, "\n".join([tr("none of its clips could be used"), *map(str, problems)]))
    if unclear := [doubt for path, doubt in layout.doubts.items() if layout.readings[path] == Reading.UNCLEAR]:
        raise TutorError("\n".join(map(str, unclear)))
    _refuse_too_many(folder, layout.takes.values())
    signs, pictures = [], {}
    beside = pictures_beside((layout.takes[take] for take in clips), contents.others)
    read, unreadable = read_pictures(beside.values())
    for found in sorted(clips, key=lambda take: counting_order(layout.takes[take].lesson, layout.takes[take].gloss)):
        take = layout.takes[found]
        signs.append(Sign(take.gloss, tuple(clips[found].examples_as(take.gloss)), take.lesson))
        remarks += clips[found].remarks(take.path)
        if take in beside and beside[take] in read:
            pictures[signs[-1].examples[0].source] = read[beside[take]]
    remarks += [*layout.doubts.values(), *unreadable]
    lexicon = with_signs(Lexicon(readable(folder.resolve().name), ()), best_first(signs))
    if word_list:
        lexicon, unmatched = with_word_list(lexicon, word_list)
        remarks += unmatched
    named = {remark.path for remark in remarks} | {word_list and word_list.path, *read}
    skipped = [path for path in contents.others if path not in named]
    return Built(with_pictures(lexicon, pictures), problems, tuple(remarks), tuple(contents.unread), tuple(skipped))


def _lexicon_of_deck(
    path: Path, room: Path, tracker: str, stages: Stages, words: Path | str | None, face: bool
) -> Built:
    """Its clips are unpacked into `room` for a while. Problems name them without that."""
    from tutor.lexicon.anki.deck import unpack_deck

    with scratch_in(room) as folder:
        deck = unpack_deck(path, folder, stages(tr("Unpacking")))
        try:
            built = lexicon_of_folder(folder, tracker, stages, deck.words, face=face)
        except FileError as error:
            raise FileError(path, error.cause.replace(f"{folder}{os.sep}", "")) from error
    lexicon, unmatched = with_word_list(built.lexicon, read_word_list(Path(words))) if words else (built.lexicon, [])
    unused, remarks = (
        [FileError(Path(error.path).name, error.cause) for error in errors if error.path != deck.words.path]
        for errors in (built.unused, built.remarks)
    )
    return Built(replace(lexicon, name=deck.name), tuple(unused), (*deck.left_out, *remarks, *unmatched))


def track_takes(
    contents: FolderContents, tracker: str, progress: Progress = no_progress, face: bool = False
) -> Iterator[tuple[Take, Example | FileError]]:
    """Each take under its word, as an example that shows a sign, or why it or a whole folder gives none."""
    clips, unused, layout = _read_clips(contents, Recipe(tracker, videos=False, face=face), progress, Clues())
    yield from ((Take(Path(error.path), "", ""), error) for error in contents.unread)
    yield from unused.items()
    for take, clip in clips.items():
        if layout.readings.get(take.path.parent) == Reading.UNCLEAR:
            yield take, FileError(take.path, tr("its folder {cause}", cause=layout.doubts[take.path.parent].cause))
        else:
            yield layout.takes[take], clip.first


def _read_clips(
    contents: FolderContents, recipe: Recipe, progress: Progress, clues: Clues
) -> tuple[dict[Take, TrackedClip], dict[Take, FileError], Layout]:
    outcomes = dict(take_in(contents.takes, recipe, progress))
    clips = {take: outcome for take, outcome in outcomes.items() if isinstance(outcome, TrackedClip)}
    unused = {take: outcome for take, outcome in outcomes.items() if isinstance(outcome, FileError)}
    return clips, unused, read_layout(contents.takes, {take: clip.first for take, clip in clips.items()}, clues)


def _refuse_too_many(folder: Path, takes: Iterable[Take]) -> None:
    if len({take.gloss for take in takes}) > MOST_SIGNS:
        raise FileError(folder, tr("holds more than {most:,} signs", most=MOST_SIGNS))


def _lost_takes(previous: Lexicon, built: Built, folder: Path) -> list[FileError]:
    """What could not be read and may hold takes of the previous lexicon that the new one lacks."""
    before, after = ({e.name for sign in lexicon.signs for e in sign.examples} for lexicon in (previous, built.lexicon))
    lost = {Path(readable(str(folder)), name) for name in before - after}
    return [e for e in built.unused if lost and (e in built.unread or Path(readable(str(e.path))) in lost)]


def best_first(signs: Sequence[Sign]) -> list[Sign]:
    """Signs of one take each, so ordered that a word's instruction will be its first well-seen take."""
    words: dict[str, list[Sign]] = {}
    for sign in signs:
        words.setdefault(sign.gloss, []).append(sign)
    return [
        sign
        for takes in words.values()
        for sign in sorted(takes, key=lambda s: len(takes) > 1 and signing_of(s.examples[0]).seen_share < WELL_SEEN)
    ]


def _previous_lexicon(output: Path, overwrite: bool) -> Lexicon | None:
    """The lexicon that is about to be replaced, where it may be."""
    refuse_starter(output)
    if output.is_dir():
        raise FileError(output, tr("is a folder. Name the file to write, such as words.signs"))
    try:
        previous = read_whole_lexicon(output)
    except FileError as error:
        if isinstance(error, NewerFormatError) and not overwrite:
            raise
        if output.exists() and output.suffix.lower() != SUFFIX:
            cause = tr("exists and is not a lexicon, so it was left alone. Name another file")
            raise FileError(output, cause) from error
        return None
    if previous.edited and not overwrite:
        cause = mark(
            "holds work done in the editor, which a build would discard. Add the folder to it in the "
            "editor, name another file, or pass --overwrite"
        )
        raise FileError(output, tr(cause))
    return previous


def _carried_over(previous: Lexicon, lexicon: Lexicon) -> Lexicon:
    """Keep what no clip brings: the models, and signs' marks and ids, which learners' history follows.

    A sign is known by its gloss or, after a renaming, by its clip.
    """
    glosses = {sign.gloss for sign in lexicon.signs}
    by_gloss = {sign.gloss: sign for sign in previous.signs}
    renamed = {sign.examples[0].stored.digest: sign for sign in previous.signs if sign.gloss not in glosses}
    signs = []
    for sign in lexicon.signs:
        earlier = by_gloss.get(sign.gloss) or renamed.pop(sign.examples[0].stored.digest, sign)
        signs.append(replace(sign, id=earlier.id, former_ids=earlier.former_ids, marks=sign.marks or earlier.marks))
    related = {sign.id for sign in signs} & {sign.id for sign in previous.signs}
    id_ = previous.id if related else lexicon.id
    return replace(lexicon, signs=tuple(signs), id=id_, models=previous.models)
