"""Tells the folders that hold one word's takes from those that hold a lesson's words. See docs/teacher.md."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from tutor.errors import FileError
from tutor.lexicon.folder import Take, folders_of, word_of
from tutor.lexicon.likeness import ALIKE, SAME_FORM, UNLIKE, cosines_of, forms_of
from tutor.lexicon.names import is_container, is_series, is_take_label, mentions, without_number
from tutor.lexicon.pack import read_lexicon
from tutor.model.landmarks import Detail
from tutor.model.lexicon import Example
from tutor.signing.extract import signing_of
from tutor.text import mark, tr

_MOST_COMPARED = 24
_USUAL_VARIANTS, _MOST_VARIANTS = 2, 4
_MOST_LETTERED_TAKES = 6
_HOW_TO_SETTLE = mark(
    'For one word, put it in each clip\'s name, as in "{word} 1.mp4". For a lesson, give each word a folder of its '
    "own. `lexicon build` also takes --folders words, or --folders lessons"
)


class Reading(Enum):
    WORD = auto()
    LESSON = auto()
    LIKELY_WORD = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class Clues:
    """What is known beside the folder itself."""

    words: Mapping[Take, str] = field(default_factory=dict)
    """The word that a list or the teacher has given a clip."""
    listed: Collection[str] = ()
    """The words of a word list."""
    familiar: Collection[str] = ()
    """Other words that the teacher uses."""
    wrappers: Collection[Path] = ()
    """Folders that are all that a zip holds."""
    forced: Reading | None = None
    """How to read every folder that holds only clips."""


@dataclass(frozen=True)
class Layout:
    takes: dict[Take, Take]
    """Each take as it was found, and with its word and lesson."""
    readings: dict[Path, Reading]
    doubts: dict[Path, FileError]
    """For the folders that are `LIKELY_WORD` or `UNCLEAR`, why, and how to settle it. Both are laid out as words."""


def read_layout(takes: Sequence[Take], examples: Mapping[Take, Example], clues: Clues) -> Layout:
    """Each take's word and lesson. `examples` lacks the takes that could not be used, whose names still count."""
    grouped: dict[Path, list[Take]] = {}
    for take in takes:
        if folders_of(take.name):
            grouped.setdefault(take.path.parent, []).append(take)
    reader = _Reader(grouped, examples, clues)
    found = {path: reader.read(path) for path in grouped}
    beside: dict[Path, Counter[Reading]] = {}
    for path, (reading, _) in found.items():
        beside.setdefault(path.parent, Counter())[reading] += 1
    readings, doubts = {}, {}
    for path, (reading, cause) in found.items():
        readings[path] = reading = _beside(reading, cause, beside[path.parent])
        if reading in (Reading.LIKELY_WORD, Reading.UNCLEAR):
            opening = tr("could be one word or a lesson") if reading == Reading.UNCLEAR else tr("was read as one word")
            advice = tr(_HOW_TO_SETTLE, word=grouped[path][0].gloss)
            doubts[path] = FileError(path, f"{opening}: {tr(cause.value)}. {advice}")
    return Layout(_placed(takes, readings), readings, doubts)


class _Cause(Enum):
    NONE = ""
    LONE = mark("one clip cannot show whether the folder's name or the clip's is the word")
    MIDDLING = mark("its clips are neither clearly one sign nor clearly different signs")
    NAMED_AS_TAKES = mark("its clips are named like takes, but show different signs")
    NAMED_AS_WORDS = mark("its clips are named like words, but show one sign")
    NAMED_AS_WORD = mark("it is named like a word, but its clips show different signs")
    AMONG_WORDS = mark("the folders beside it are words, but its clips show different signs")


def _beside(reading: Reading, cause: _Cause, siblings: Counter[Reading]) -> Reading:
    """The reading, given the neighbours': a folder that says little is most likely filed as they are."""
    words, lessons = siblings[Reading.WORD], siblings[Reading.LESSON]
    if (cause == _Cause.LONE and lessons > words) or (cause == _Cause.AMONG_WORDS and words >= 2 * lessons):
        return Reading.UNCLEAR
    if cause in (_Cause.LONE, _Cause.MIDDLING) and reading != Reading.WORD:
        if words >= max(2, 4 * lessons):
            return Reading.WORD
        if lessons >= max(2, 4 * words):
            return Reading.LESSON
    return reading


class _Reader:
    def __init__(self, folders: Mapping[Path, list[Take]], examples: Mapping[Take, Example], clues: Clues) -> None:
        self._folders, self._clues = folders, clues
        # The encoder's cosines were measured on joints.
        self._examples = {take: example for take, example in examples.items() if example.detail == Detail.JOINTS}
        self._parents = {parent for folder in folders for parent in folder.parents}
        self._listed = {word.casefold() for word in clues.listed}
        self._by_name: dict[str, dict[Path, Take]] = {}
        for folder, takes in folders.items():
            for take in takes:
                self._by_name.setdefault(_base(take), {})[folder] = take
        self._likeness_across = cache(lambda name: self._compared(self._by_name[name].values())[2])

    def read(self, folder: Path) -> tuple[Reading, _Cause]:
        takes = self._folders[folder]
        if settled := self._by_names(folder, takes):
            return settled, _Cause.NONE
        word = takes[0].gloss.casefold()
        free = {_base(take): take for take in takes if not self._is_label(take, takes)}
        words = sum(map(self._is_word, free))
        if 2 * sum(_base(take) not in free for take in takes) >= len(takes):
            return self._of_labelled(folder, takes, words)
        if folder in self._parents:
            return Reading.LESSON, _Cause.NONE
        if len(free) == 1:
            if folder in self._clues.wrappers and not self._is_word(word):
                return Reading.LESSON, _Cause.NONE
            if words:
                return (Reading.UNCLEAR, _Cause.LONE) if self._is_word(word) else (Reading.LESSON, _Cause.NONE)
            return Reading.WORD if self._is_word(word) else Reading.LIKELY_WORD, _Cause.LONE
        count, forms, likeness = self._compared(free.values())
        if 2 * words > len(free):
            return (Reading.UNCLEAR, _Cause.NAMED_AS_WORDS) if likeness >= SAME_FORM else (Reading.LESSON, _Cause.NONE)
        if count > 1 and 2 * forms <= count and likeness >= UNLIKE:
            return Reading.WORD, _Cause.NONE
        if 3 * forms > 2 * count and likeness < UNLIKE:
            if words or forms > _MOST_VARIANTS:
                return Reading.LESSON, _Cause.NONE
            if self._is_word(word):
                return Reading.UNCLEAR, _Cause.NAMED_AS_WORD
            return Reading.LESSON, _Cause.AMONG_WORDS
        return Reading.LIKELY_WORD if self._is_word(word) and not words else Reading.UNCLEAR, _Cause.MIDDLING

    def _by_names(self, folder: Path, takes: list[Take]) -> Reading | None:
        """The reading where names leave no doubt, whatever the clips show."""
        word, names = takes[0].gloss.casefold(), [word_of(take.name).casefold() for take in takes]
        if self._clues.forced and folder not in self._parents:
            return self._clues.forced
        given = [
            (self._clues.words[t].casefold(), n) for t, n in zip(takes, names, strict=True) if t in self._clues.words
        ]
        distinct = {chosen for chosen, _ in given}
        if distinct == {word} or (len(distinct) == 1 < len(given)) or (word in distinct and word not in names):
            return Reading.WORD
        if len(distinct) > 1 or any(chosen == name for chosen, name in given):
            return Reading.LESSON
        listed = sum(name in self._listed and name != word for name in names)
        if 2 * listed > len(names) or is_container(word):
            return Reading.LESSON
        if (word in self._listed and not listed) or 2 * sum(mentions(name, word) for name in names) > len(names):
            return Reading.WORD
        return None

    def _of_labelled(self, folder: Path, takes: list[Take], words: int) -> tuple[Reading, _Cause]:
        """The reading of clips named like takes. They may differ as a word's variants do, but variants are few."""
        count, forms, likeness = self._compared(takes)
        if forms > 1 and is_series(takes[0].gloss) and likeness < ALIKE:
            return Reading.LESSON, _Cause.NONE
        if 2 * forms > count > 1 and likeness < UNLIKE:
            is_wrapper = folder in self._clues.wrappers and not self._is_word(takes[0].gloss.casefold())
            if forms > _MOST_VARIANTS or words or is_wrapper:
                return Reading.UNCLEAR, _Cause.NAMED_AS_TAKES
            if self._compared(takes, UNLIKE)[1] > _USUAL_VARIANTS:
                return Reading.LIKELY_WORD, _Cause.NAMED_AS_TAKES
        return Reading.WORD, _Cause.NONE

    def _is_label(self, take: Take, beside: list[Take]) -> bool:
        """Whether its name tells it from other takes. So does a signer's, which many folders have for other signs."""
        name, base = word_of(take.name), _base(take)
        if is_take_label(name) or mentions(name, take.gloss):
            return True
        if len(base) == 1 and base.isascii():
            return len(beside) <= _MOST_LETTERED_TAKES
        is_numbered = base != name.casefold() and all(_base(other) == base for other in beside)
        return not self._is_word(base) and (is_numbered or self._likeness_across(base) < UNLIKE)

    def _is_word(self, name: str) -> bool:
        """Whether it is a word that the tutor or the teacher has, or names one sign in several folders."""
        return name in self._vocabulary or (name in self._by_name and self._likeness_across(name) >= ALIKE)

    @cached_property
    def _vocabulary(self) -> set[str]:
        starter = (sign.gloss for sign in read_lexicon().signs)
        return {word.casefold() for word in (*starter, *self._clues.familiar, *self._listed)}

    def _compared(self, takes: Iterable[Take], least: float = ALIKE) -> tuple[int, int, float]:
        """How many were compared, how many forms they show, and their mean cosine, which is NaN without a pair."""
        examples = [self._examples[take] for take in takes if take in self._examples]
        examples = examples[:: -(-len(examples) // _MOST_COMPARED) or 1]
        if len(examples) < 2:
            return len(examples), len(examples), np.nan
        cosines = cosines_of([signing_of(example) for example in examples])
        return len(examples), len(forms_of(cosines, least)), float(cosines[np.triu_indices(len(examples), 1)].mean())


def _base(take: Take) -> str:
    return without_number(word_of(take.name)).casefold()


def _placed(takes: Sequence[Take], readings: Mapping[Path, Reading]) -> dict[Take, Take]:
    """The takes with words and lessons. A lesson is named by its folder and, to tell two apart, by those above."""
    words, lessons = {}, {}
    for take in takes:
        folders = folders_of(take.name)
        is_take = folders and readings[take.path.parent] != Reading.LESSON
        words[take] = folders.pop() if is_take else word_of(take.name)
        lessons[take] = tuple(folder for folder in folders if not is_container(folder))
    paths = set(lessons.values())
    tails = Counter(path[start:] for path in paths for start in range(len(path)))
    names = {
        path: " / ".join(next((path[-n:] for n in range(1, len(path)) if tails[path[-n:]] == 1), path))
        for path in paths
    }
    return {take: replace(take, gloss=words[take], lesson=names[lessons[take]]) for take in takes}
