"""The starter's tables: its words by lesson, the clips that make each form, and its signers' heads."""

import csv
import io
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from research.datasets import Clip, read_rows, read_wlasl
from tutor.errors import FileError
from tutor.files import STARTER_LEXICON, write_file

WORDS = STARTER_LEXICON.with_name("words.csv")
FORMS = STARTER_LEXICON.with_name("forms.csv")
HEADS = STARTER_LEXICON.with_name("heads.csv")
FEWEST_SIGNERS = 3

Form = Sequence[Clip]
"""One clip from each signer who makes a word the same way. The first sets the timing."""


def held_out_signers(clips: Mapping[str, Clip]) -> set[str]:
    """The signers who test the starter. Their clips also occur in the `new-sign` split."""
    return {clip.signer for clip in clips.values() if clip.split == "new-signer"}


def source_clips(data: Path) -> list[Clip]:
    """The clips that the starter may be made from."""
    clips = read_wlasl(data)
    held_out = held_out_signers(clips)
    return [clip for clip in clips.values() if clip.signer not in held_out]


def read_words(path: Path = WORDS) -> dict[str, str]:
    """Each gloss's lesson, in teaching order."""
    return {row["gloss"]: row["lesson"] for row in read_rows(path)}


def read_forms(clips: Mapping[str, Clip], path: Path = FORMS) -> dict[str, list[Form]]:
    """Each gloss's forms, the taught one first. Refuses a form that may not ship."""
    held_out = held_out_signers(clips)
    forms: dict[str, list[Form]] = defaultdict(list)
    for row in read_rows(path):
        gloss, names = row["gloss"], row["clips"].split()
        for name in names:
            if name not in clips or gloss not in (clips[name].gloss, *clips[name].also_glossed):
                raise FileError(path, f'names {name}, which is not a clip of "{gloss}"')
            if clips[name].signer in held_out:
                raise FileError(path, f"names {name}, whose signer is held out for testing")
        if len({clips[name].signer for name in names}) < max(len(names), FEWEST_SIGNERS):
            raise FileError(path, f'needs one clip each from at least three signers for a form of "{gloss}"')
        forms[gloss].append([clips[name] for name in names])
    return dict(forms)


def write_forms(forms: Mapping[str, Sequence[Form]], path: Path) -> None:
    rows = [[gloss, " ".join(clip.name for clip in form)] for gloss in forms for form in forms[gloss]]
    write_table(path, ["gloss", "clips"], rows)


def write_table(path: Path, columns: list[str], rows: list[list[str]]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([columns, *rows])
    write_file(path, text.getvalue().encode())
