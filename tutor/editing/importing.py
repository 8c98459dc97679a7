"""Brings folders, zips, lexicons, clips and word lists into a draft."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from pydantic import BaseModel, ValidationError

from tutor.editing.draft import UNFINISHED, Draft
from tutor.editing.grouping import is_camera_name
from tutor.editing.unzip import unzip
from tutor.engines.engine import Stages
from tutor.errors import FileError
from tutor.files import scratch_in
from tutor.lexicon.build import best_first
from tutor.lexicon.cutting import LONG_SECONDS
from tutor.lexicon.folder import Take, find_takes, is_clip
from tutor.lexicon.intake import Recipe, take_in
from tutor.lexicon.lexicon import Example, Lexicon, Sign
from tutor.lexicon.merging import merged, with_signs
from tutor.lexicon.models import needs_faces
from tutor.lexicon.pack import SUFFIX, read_whole_lexicon
from tutor.lexicon.table import TABLE_SUFFIXES
from tutor.lexicon.word_list import WordList, find_word_list, read_word_list, with_word_list
from tutor.tracking.landmarks import Landmarks
from tutor.tracking.trackers import DEFAULT_TRACKER


class Stage(StrEnum):
    UNPACKING = "unpacking"
    COPYING = "copying"
    TRACKING = "tracking"


class Request(BaseModel, frozen=True):
    paths: tuple[Path, ...]
    word: str = ""
    """Every clip is a take of this word, whatever its name."""
    split: bool = False
    """Every clip is a recording of several signs, however short."""


@dataclass
class Haul:
    """What an import has gathered. Its large parts are in the draft's folder, but not yet in its lexicon."""

    request: Request
    signs: list[Sign] = field(default_factory=list)
    lexicons: list[Lexicon] = field(default_factory=list)
    lists: list[WordList] = field(default_factory=list)
    problems: list[FileError] = field(default_factory=list)
    sources: dict[Path, list[str]] = field(default_factory=dict)
    """The `Example.source` of what each clip gave."""
    finished: bool = False

    @property
    def messages(self) -> list[str]:
        """The problems, without the folders that a zip was unpacked into."""
        return [f"{p.path.name if isinstance(p.path, Path) else p.path}: {p.cause}" for p in self.problems]

    def scope_of(self, words: WordList) -> set[str] | None:
        """A list that came with clips is about those, since an earlier folder may have had the same file names."""
        beside = [path for path in self.sources if path.is_relative_to(words.path.parent)] or self.sources
        alone = all(path.suffix.lower() in (*TABLE_SUFFIXES, SUFFIX) for path in self.request.paths)
        return None if alone else {source for path in beside for source in self.sources[path]}


def unfinished(draft: Draft) -> list[Request]:
    """Imports that a cancel, a crash or closing the window cut short."""
    noted = draft.noted(UNFINISHED)
    with suppress(ValidationError):
        return [Request.model_validate(request) for request in noted] if isinstance(noted, list) else []
    return []


def set_unfinished(draft: Draft, request: Request, pending: bool) -> None:
    """A camera's recording is deleted once its import is no longer pending."""
    requests = [other for other in unfinished(draft) if other != request] + [request] * pending
    draft.note(UNFINISHED, [{**vars(r), "paths": list(map(str, r.paths))} for r in requests])
    for path in request.paths:
        if not pending and path.parent == draft.recordings:
            path.unlink(missing_ok=True)


def gather(draft: Draft, request: Request, stages: Stages, tracker: str = DEFAULT_TRACKER) -> Haul:
    """The slow half, for any thread. Progress that raises `CancelledError` ends it with what it has so far."""
    haul = Haul(request)
    with suppress(CancelledError), scratch_in(draft.folder) as scratch:
        takes = []
        for place, path in enumerate(request.paths):
            with _noting(haul):
                takes += _look_into(path, scratch / str(place), draft, haul, stages)
        takes = [replace(take, gloss=request.word or take.gloss) for take in takes]
        named = {name for words in haul.lists for name in _listed(words, takes)}

        def loose(take: Take) -> bool:
            return not (request.word or "/" in take.name or take.name in named)

        def splits(take: Take, clip: Landmarks) -> bool:
            return request.split or (loose(take) and clip.times[-1] - clip.times[0] > LONG_SECONDS)

        cached = all(take.path.parent != draft.recordings for take in takes)
        recipe = Recipe(tracker, splits, cached=cached, face=any(map(needs_faces, (draft.lexicon, *haul.lexicons))))
        with closing(take_in(takes, recipe, stages(Stage.TRACKING))) as outcomes:
            for take, outcome in outcomes:
                if isinstance(outcome, FileError):
                    haul.problems.append(FileError(take.name, outcome.cause))
                else:
                    haul.sources[take.path] = [example.source for example in outcome]
                    haul.signs += draft.keep(_signs_of(take, outcome, request, loose(take)))
        haul.finished = True
    haul.signs = best_first(haul.signs)
    return haul


def land(draft: Draft, haul: Haul) -> int:
    """Add the haul as one step, and tell how many takes were new. Rows that fit nothing join its problems."""
    before = lexicon = draft.lexicon
    for other in haul.lexicons:
        lexicon = merged(lexicon, other)
    lexicon = with_signs(lexicon, haul.signs)
    for words in haul.lists:
        with _noting(haul):
            lexicon, unmatched = with_word_list(lexicon, words, haul.scope_of(words))
            haul.problems += unmatched if haul.finished else []
    draft.change(lexicon)
    set_unfinished(draft, haul.request, not haul.finished)
    return sum(len(sign.examples) for sign in lexicon.signs) - sum(len(sign.examples) for sign in before.signs)


def _look_into(path: Path, scratch: Path, draft: Draft, haul: Haul, stages: Stages) -> list[Take]:
    """The clips at a path. Whatever else it holds goes straight into the haul."""
    suffix = path.suffix.lower()
    if suffix == ".zip" and not path.is_dir():
        path, problems = unzip(path, scratch, stages(Stage.UNPACKING))
        haul.problems += problems
    if path.is_dir():
        takes = find_takes(path)
        with _noting(haul):
            words, others = find_word_list(path)
            haul.lists += [words] if words else []
            haul.problems += others
        return takes
    if is_clip((path.name,)):
        return [Take.at(path, path.parent)]
    if suffix == SUFFIX:
        haul.lexicons.append(draft.keep_lexicon(read_whole_lexicon(path), stages(Stage.COPYING)))
    elif suffix in TABLE_SUFFIXES:
        haul.lists.append(read_word_list(path))
    else:
        raise FileError(path, "is not a video, a folder, a zip, a word list (CSV or XLSX) or a .signs file")
    return []


def _listed(words: WordList, takes: list[Take]) -> list[str]:
    with suppress(FileError):  # Landing reports it.
        return list(words.rows_by_clip(take.name for take in takes))
    return []


def _signs_of(take: Take, examples: list[Example], request: Request, loose: bool) -> list[Sign]:
    if request.split or len(examples) > 1:
        return [
            Sign(f"{take.gloss} #{number}", (replace(e, name=f"{take.name} #{number}"),), take.lesson, unnamed=True)
            for number, e in enumerate(examples, 1)
        ]
    return [Sign(take.gloss, tuple(examples), take.lesson, unnamed=loose and is_camera_name(take.gloss))]


@contextmanager
def _noting(haul: Haul) -> Iterator[None]:
    """One bad file does not stop the rest."""
    try:
        yield
    except FileError as error:
        haul.problems.append(error)
