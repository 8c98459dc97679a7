"""Brings folders, zips, decks, lexicons, clips, pictures and word lists into a draft."""

from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from pydantic import BaseModel, ValidationError

from tutor.editing.draft import UNFINISHED, Draft
from tutor.editing.import_log import ImportLog
from tutor.editing.landing import ImportedClip, takes_from, was_imported, with_clips, with_new_pictures
from tutor.editing.list_changes import was_applied, with_list_changes
from tutor.editing.unzip import NO_VIDEO, unzip
from tutor.errors import FileError, reading
from tutor.files import digest_of, scratch_in
from tutor.lexicon.anki.deck import unpack_deck
from tutor.lexicon.cutting import LONG_SECONDS
from tutor.lexicon.folder import Take, counting_order, find_takes, is_clip, is_deck, readable
from tutor.lexicon.intake import Keep, Recipe, TrackedClip, take_in
from tutor.lexicon.layout import Clues, read_layout
from tutor.lexicon.merging import merged
from tutor.lexicon.models import needs_faces
from tutor.lexicon.names import is_camera_name
from tutor.lexicon.pack import SUFFIX, read_whole_lexicon
from tutor.lexicon.pictures import is_picture, pictures_beside, read_pictures
from tutor.lexicon.table import TABLE_SUFFIXES, Table
from tutor.lexicon.word_list import WordList, find_word_list, read_word_list, read_word_table, with_word_list, words_in
from tutor.model.landmarks import Landmarks
from tutor.model.lexicon import Blob, Lexicon, Sign
from tutor.progress import Stages
from tutor.text import mark, tr
from tutor.tracking.trackers import DEFAULT_TRACKER

Answers = Mapping[str, WordList | None]
"""What the teacher made of each table, by its file's digest. None leaves it out."""


class Stage(StrEnum):
    UNPACKING = mark("Unpacking the zip…")
    COPYING = mark("Copying the signs…")
    TRACKING = mark("Finding the signs in your videos…")


class Request(BaseModel, frozen=True):
    paths: tuple[Path, ...]
    word: str = ""
    """Every clip is a take of this word, whatever its name."""
    split: bool = False
    """Every clip is a recording of several signs, however short."""


@dataclass
class ImportResult:
    """What an import has gathered. Its large parts are in the draft's folder, but not yet in its lexicon."""

    request: Request
    origins: dict[Take, str] = field(default_factory=dict)
    """Every clip that was found, with its `ImportedClip.origin`."""
    wrappers: set[Path] = field(default_factory=set)
    clips: list[ImportedClip] = field(default_factory=list)
    lexicons: list[Lexicon] = field(default_factory=list)
    pictures: dict[Path, Blob] = field(default_factory=dict)
    loose_pictures: list[Path] = field(default_factory=list)
    """Those that were chosen by themselves, which may also be for a word that the draft has."""
    lists: list[WordList] = field(default_factory=list)
    questions: dict[str, Table] = field(default_factory=dict)
    """The tables that the teacher must look at first. With any, no clip was tracked and there is nothing to land."""
    problems: list[FileError] = field(default_factory=list)
    deleted: int = 0
    """How many clips landing left out, because the teacher had deleted their takes."""
    finished: bool = False

    @property
    def messages(self) -> list[str]:
        """The problems, without the folders that a zip was unpacked into."""
        return [readable(f"{p.path.name if isinstance(p.path, Path) else p.path}: {p.cause}") for p in self.problems]

    def scope_of(self, words: WordList) -> set[Path]:
        """The clips that a list is about: those that came with it, as an earlier folder may have had their names."""
        paths = {take.path for take in self.origins}
        return {path for path in paths if path.is_relative_to(words.path.parent)} or paths


def unfinished(draft: Draft) -> list[Request]:
    """Imports that a cancel, a crash or closing the window cut short."""
    noted = draft.noted(UNFINISHED)
    with suppress(ValidationError):
        return [Request.model_validate(request) for request in noted] if isinstance(noted, list) else []
    return []


def set_unfinished(draft: Draft, request: Request, pending: bool) -> None:
    """Note whether an import is pending. A camera's recording is deleted once it no longer is."""
    requests = [other for other in unfinished(draft) if other != request] + [request] * pending
    draft.note(UNFINISHED, [{**vars(r), "paths": list(map(str, r.paths))} for r in requests])
    for path in request.paths:
        if not pending and path.parent == draft.recordings:
            path.unlink(missing_ok=True)


def gather(
    draft: Draft, request: Request, stages: Stages, tracker: str = DEFAULT_TRACKER, answers: Answers | None = None
) -> ImportResult:
    """An import's slow half, for any thread. Progress that raises `CancelledError` ends it with what it has.

    Without `answers`, lists are used as their headers say. With them, any other table becomes a question.
    """
    result = ImportResult(request)
    with suppress(CancelledError), scratch_in(draft.folder) as scratch:
        for place, path in enumerate(request.paths):
            with _noting_problems(result), reading(path):
                _look_into(path, scratch / str(place), draft, result, stages, answers)
        if not result.questions:
            _track(draft, result, stages, tracker)
    return result


def land(draft: Draft, result: ImportResult) -> int:
    """Add an import's result as one step, and return how many takes were new. Unmatched rows join its problems."""
    before = lexicon = draft.lexicon
    for other in result.lexicons:
        lexicon = merged(lexicon, other)
    log = ImportLog(lexicon)
    unlogged = {
        example.source
        for clip in result.clips
        if not was_imported(clip.take, clip.tracked, log)
        for _, example in takes_from(clip.take, clip.tracked, log)
    }
    lexicon, deleted = with_clips(lexicon, result.clips)
    for words in result.lists:
        with _noting_problems(result):
            if all(path.suffix.lower() in (*TABLE_SUFFIXES, SUFFIX) for path in result.request.paths):
                lexicon, unmatched = with_word_list(lexicon, words)
            else:
                scope, log = result.scope_of(words), ImportLog(lexicon)
                clips = {
                    clip.take.name: next((example for _, example in takes_from(clip.take, clip.tracked, log)), None)
                    for clip in result.clips
                    if clip.take.path in scope
                }
                lexicon, unmatched = with_list_changes(lexicon, words, clips, unlogged)
            result.problems += unmatched if result.finished else []
    lexicon, unplaced = with_new_pictures(lexicon, result.clips, result.pictures, result.loose_pictures)
    result.problems += unplaced if result.finished else []
    draft.change(lexicon)
    set_unfinished(draft, result.request, not result.finished)
    result.deleted = len(deleted)
    had, has = (Counter(e.source or e.stored.digest for s in x.signs for e in s.examples) for x in (before, lexicon))
    return (has - had).total()


def _look_into(
    path: Path, scratch: Path, draft: Draft, result: ImportResult, stages: Stages, answers: Answers | None
) -> None:
    suffix, folder = path.suffix.lower(), path
    if suffix == ".zip" and not path.is_dir():
        folder, problems = unzip(path, scratch, stages(Stage.UNPACKING))
        result.problems += problems
        if len(inside := list(folder.iterdir())) == 1:
            result.wrappers.update(inside)
    if is_deck(path):
        deck = unpack_deck(path, folder := scratch, stages(Stage.UNPACKING))
        result.lists.append(deck.words)
        result.problems += deck.left_out
    if folder.is_dir():
        contents = find_takes(folder)
        beside = set(pictures_beside(contents, contents.others).values())
        _keep_pictures(sorted(beside), draft, result)
        result.origins |= {replace(t, gloss=result.request.word or t.gloss): str(path) for t in contents}
        tables = [file for file in contents.others if file.parent == folder and file.suffix.lower() in TABLE_SUFFIXES]
        used = {*tables, *beside}
        skipped = [FileError(other, tr(NO_VIDEO)) for other in contents.others if other not in used]
        for problem in (*contents.unread, *skipped):
            result.problems.append(FileError(Path(problem.path).relative_to(folder).as_posix(), problem.cause))
        if answers is not None:
            _ask_about(tables, answers, result, draft.lexicon)
        else:
            words, others = find_word_list(folder)
            result.lists += [words] if words else []
            result.problems += others
    elif is_clip((path.name,)):
        take = Take.at(path, path.parent)
        result.origins[replace(take, gloss=result.request.word or take.gloss)] = ""
    elif is_picture(path.name):
        _keep_pictures([path], draft, result)
        result.loose_pictures.append(path)
    elif suffix == SUFFIX:
        result.lexicons.append(draft.keep_lexicon(read_whole_lexicon(path), stages(Stage.COPYING)))
    elif suffix not in TABLE_SUFFIXES:
        raise FileError(
            path, tr("is not a video, a picture, a folder, a zip, an Anki deck, a word list or a .signs file")
        )
    elif answers is None:
        result.lists.append(read_word_list(path))
    else:
        _ask_about([path], answers, result, None)


def _keep_pictures(paths: list[Path], draft: Draft, result: ImportResult) -> None:
    pictures, problems = read_pictures(paths)
    result.pictures |= {path: draft.keep_picture(picture) for path, picture in pictures.items()}
    result.problems += problems


def _ask_about(paths: list[Path], answers: Answers, result: ImportResult, lexicon: Lexicon | None) -> None:
    """Turn tables into questions. In a folder, `lexicon` is given, and notes and lists that it has had are not."""
    for path in paths:
        with _noting_problems(result):
            if (digest := digest_of(path)) in answers:
                if words := answers[digest]:
                    result.lists.append(replace(words, path=path))
                elif lexicon:
                    raise FileError(path, tr("was not used as a word list, as you chose"))
                continue
            table = read_word_table(path)
            if lexicon:
                with suppress(FileError):  # The teacher is shown what is wrong with it.
                    if was_applied(words := words_in(table), lexicon):
                        result.lists.append(words)
                        continue
                if table.is_note:
                    raise FileError(path, tr(NO_VIDEO))
            result.questions[digest] = table


def _track(draft: Draft, result: ImportResult, stages: Stages, tracker: str) -> None:
    request, takes = result.request, list(result.origins)
    listed: dict[Take, str] = {}
    for words in result.lists:
        with suppress(FileError):  # Landing reports it.
            scope = result.scope_of(words)
            rows = words.rows_by_clip(take.name for take in takes if take.path in scope)
            listed |= {take: rows[take.name].word for take in takes if take.path in scope and take.name in rows}

    def keeps(take: Take, clip: Landmarks) -> Keep:
        if request.split:
            return Keep.EVERY
        if request.word or take in listed:
            return Keep.FULLEST
        return Keep.EVERY if "/" not in take.name and clip.times[-1] - clip.times[0] > LONG_SECONDS else Keep.DIFFERENT

    cached = all(take.path.parent != draft.recordings for take in takes)
    recipe = Recipe(tracker, keeps, cached=cached, face=any(map(needs_faces, (draft.lexicon, *result.lexicons))))
    tracked: dict[Take, TrackedClip] = {}
    waiting = set(takes)
    with suppress(CancelledError), closing(take_in(takes, recipe, stages(Stage.TRACKING))) as outcomes:
        for take, outcome in outcomes:
            waiting.remove(take)
            if isinstance(outcome, FileError):
                result.problems.append(FileError(take.name, outcome.cause))
            else:
                # Its videos leave memory now, though its word is known only once its folder is done.
                kept = map(draft.keep_take, outcome.examples_as(take.gloss))
                tracked[take] = replace(outcome, examples=dict(zip(outcome.examples, kept, strict=True)))
                result.problems += outcome.remarks(take.name) if cached else []
        result.finished = True
    result.clips = _laid_out(draft, result, tracked, listed, {take.path.parent for take in waiting})


def _laid_out(
    draft: Draft, result: ImportResult, tracked: dict[Take, TrackedClip], listed: dict[Take, str], undone: set[Path]
) -> list[ImportedClip]:
    """The clips under their words. Those of a folder in doubt wait until all of it is done."""
    request, lexicon = result.request, draft.lexicon
    log = ImportLog(lexicon)
    held = {take: takes_from(take, clip, log) for take, clip in tracked.items()}
    given = {take: signs[0][0].gloss for take, signs in held.items() if len(signs) == 1 and not signs[0][0].unnamed}
    clues = Clues(
        given | listed,
        [word for words in result.lists for word in words.by_word],
        [sign.gloss for sign in lexicon.signs if not sign.unnamed],
        result.wrappers,
    )
    takes = [] if request.word else list(result.origins)
    layout = read_layout(takes, {take: clip.first for take, clip in tracked.items()}, clues)
    clips = []
    for found, clip in tracked.items():
        take, in_doubt = layout.takes.get(found, found), found.path.parent in layout.doubts
        if not (in_doubt and found.path.parent in undone):
            signs = draft.keep(_signs_of(take, clip, request))
            clips.append(ImportedClip(take, clip, signs, result.origins[found], listed.get(found, ""), in_doubt))
    if len(request.paths) == 1:
        clips.sort(key=lambda clip: counting_order(clip.take.lesson, clip.take.gloss))
    return clips


def _signs_of(take: Take, clip: TrackedClip, request: Request) -> list[Sign]:
    examples = clip.examples_as(take.gloss)
    if request.split or len(examples) > 1:
        return [
            Sign(f"{take.gloss} #{number}", (replace(e, name=f"{take.name} #{number}"),), take.lesson, unnamed=True)
            for number, e in enumerate(examples, 1)
        ]
    return [Sign(take.gloss, tuple(examples), take.lesson, unnamed=not request.word and is_camera_name(take.gloss))]


@contextmanager
def _noting_problems(result: ImportResult) -> Iterator[None]:
    """Add a FileError to the result's problems, so that one bad file does not stop the rest."""
    try:
        yield
    except FileError as error:
        result.problems.append(error)
