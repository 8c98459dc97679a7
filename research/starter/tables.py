"""The starter's tables: its words by lesson, each form's notation and clips, and its signers' heads."""

import csv
import io
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from research.datasets import Clip, read_rows, read_wlasl
from tutor.errors import FileError
from tutor.files import STARTER_LEXICON, write_file

WORDS = STARTER_LEXICON.with_name("words.csv")
FORMS = STARTER_LEXICON.with_name("forms.csv")
PHRASES = STARTER_LEXICON.with_name("phrases.csv")
HEADS = STARTER_LEXICON.with_name("heads.csv")
FEWEST_SIGNERS = 3

Form = Sequence[Clip]
"""One clip from each signer who makes a word the same way. The first sets the timing."""


class Word(NamedTuple):
    lesson: str
    also: tuple[str, ...] = ()


class Entry(NamedTuple):
    """One form of a word."""

    gloss: str
    notation: str
    clips: Form
    """Empty where too few signers agree. The form is then built from its notation."""
    source: str = ""
    """The ASL-LEX entry that codes it, or else one of `sources.OTHER_SOURCES`."""


def held_out_signers(clips: Mapping[str, Clip]) -> set[str]:
    """The signers who test the starter. Their clips also occur in the `new-sign` split."""
    return {clip.signer for clip in clips.values() if clip.split == "new-signer"}


def source_clips(data: Path) -> list[Clip]:
    """The clips that the starter may be made from."""
    clips = read_wlasl(data)
    held_out = held_out_signers(clips)
    return [clip for clip in clips.values() if clip.signer not in held_out]


def read_words(path: Path = WORDS) -> dict[str, Word]:
    """By gloss, in teaching order."""
    rows = read_rows(path)
    return {row["gloss"]: Word(row["lesson"], listed(row.get("also", ""))) for row in rows}


def listed(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split("; ")))


def read_entries(clips: Mapping[str, Clip], path: Path = FORMS) -> list[Entry]:
    """A word's taught form comes first. Refuses a form that may not ship."""
    held_out, words, entries = held_out_signers(clips), read_words(), []
    for row in read_rows(path):
        gloss, names = row["gloss"], row["clips"].split()
        for name in names:
            if name not in clips or not is_clip_of(clips[name], gloss, words.get(gloss, Word(""))):
                raise FileError(path, f'names {name}, which is not a clip of "{gloss}"')
            if clips[name].signer in held_out:
                raise FileError(path, f"names {name}, whose signer is held out for testing")
        if names and len({clips[name].signer for name in names}) < max(len(names), FEWEST_SIGNERS):
            raise FileError(path, f'needs one clip each from at least three signers for a form of "{gloss}"')
        if not (names or (row["notation"] and row["source"])):
            raise FileError(path, f'needs clips, or else a notation and its source, for a form of "{gloss}"')
        entries.append(Entry(gloss, row["notation"], [clips[name] for name in names], row["source"]))
    return entries


def read_forms(clips: Mapping[str, Clip], path: Path = FORMS) -> dict[str, list[Form]]:
    """The clips of each gloss's forms, for those that have some."""
    forms: dict[str, list[Form]] = defaultdict(list)
    for entry in read_entries(clips, path):
        if entry.clips:
            forms[entry.gloss].append(entry.clips)
    return dict(forms)


def is_clip_of(clip: Clip, gloss: str, word: Word) -> bool:
    return not {clip.gloss, *clip.also_glossed}.isdisjoint([gloss, *word.also])


def write_entries(entries: Sequence[Entry], path: Path) -> None:
    rows = [[e.gloss, e.notation, " ".join(clip.name for clip in e.clips), e.source] for e in entries]
    write_table(path, list(Entry._fields), rows)


def write_table(path: Path, columns: list[str], rows: list[list[str]]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([columns, *rows])
    write_file(path, text.getvalue().encode())
