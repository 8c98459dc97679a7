"""A deck as a folder of clips and pictures, with the word list that describes them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from tutor.errors import FileError
from tutor.files import system_name
from tutor.lexicon.anki.fields import Field, read_field, word_field
from tutor.lexicon.anki.package import Note, Package
from tutor.lexicon.archive import LARGEST_CLIP, DamagedPartError
from tutor.lexicon.folder import counting_order, readable
from tutor.lexicon.pictures import LARGEST_PICTURE, is_picture
from tutor.lexicon.word_list import Entry, WordList
from tutor.model.lexicon import LONGEST_NAME, MOST_SIGNS, tidy_gloss, without_controls
from tutor.progress import Progress, counted
from tutor.text import tr

_UNFIT_FOR_A_NAME = re.compile(r'[\\/:*?"<>|.~]')
_LONGEST_STEM, _LONGEST_NOTES, _MOST_LISTED = 28, 1000, 20


@dataclass(frozen=True)
class Deck:
    name: str
    words: WordList
    left_out: list[FileError]
    """Each note or video that gives no clip, and why."""


def unpack_deck(path: Path, into: Path, progress: Progress) -> Deck:
    """Raises FileError. Each clip is named by its word and its own name, with its note's picture beside it."""
    package = Package(path, into)
    notes = sorted(package.notes(), key=lambda note: counting_order(*note.deck))
    media = {tidy_gloss(name): part for name, part in package.media().items()}
    tops = {note.deck[:1] for note in notes}
    read = list(_with_words(notes))
    if len({word for _, word, fields in read if any(field.videos for field in fields)}) > MOST_SIGNS:
        raise FileError(path, tr("holds more than {most:,} signs", most=MOST_SIGNS))
    entries: dict[tuple[str, str], Entry] = {}
    lessons: dict[str, str] = {}
    stems: set[str] = set()
    left_out = []

    def unpack(name: str, stem: str, limit: int) -> str:
        if not (part := media.get(tidy_gloss(name)) or media.get(tidy_gloss(unquote(name)))):
            raise DamagedPartError(path, tr("“{name}” is not in the deck. Export it with its media", name=name))
        target = into / system_name(file := stem + PurePosixPath(name).suffix.lower())
        try:
            package.unpack(part, target, limit)
        except FileError:
            target.unlink(missing_ok=True)
            raise
        return file

    for number, (note, word, fields) in enumerate(counted(read, progress), 1):
        videos = list(dict.fromkeys(video for field in fields for video in field.videos))
        called = word[:LONGEST_NAME] or without_controls(next(iter(videos), "")) or tr("Note {number}", number=number)
        if cause := _why_unusable(word, videos):
            left_out.append(FileError(called, cause))
            continue
        lesson = lessons.setdefault(word, without_controls(" / ".join(note.deck[len(tops) == 1 :])))
        # A picture beside the video may be a drawing of the sign, which would give the answer away.
        pictures = [name for field in fields if not field.videos for name in field.files if is_picture(name)]
        for video in (video for video in videos if (word, video) not in entries):
            stem = _free_stem(word, video, stems)
            try:
                file = unpack(video, stem, LARGEST_CLIP)
                entries[word, video] = Entry(str(number), file, word, lesson, _remarks(word, fields), "", "", None)
                if pictures:
                    unpack(pictures.pop(0), stem, LARGEST_PICTURE)
                    pictures.clear()
            except DamagedPartError as error:
                left_out.append(FileError(called, without_controls(error.cause)))
    if not entries:
        cause = tr("holds no note with a word and a video")
        raise FileError(path, "\n".join([cause, *map(str, left_out[:_MOST_LISTED])]))
    name = without_controls("".join(tops.pop())) if len(tops) == 1 else ""
    return Deck(name or readable(path.stem), WordList(into / path.name, tuple(entries.values())), left_out)


def _with_words(notes: Sequence[Note]) -> Iterator[tuple[Note, str, list[Field]]]:
    read = [[read_field(*field) for field in note.fields] for note in notes]
    by_kind = defaultdict(list)
    for note, fields in zip(notes, read, strict=True):
        by_kind[note.kind, len(fields), tuple(bool(field.videos) for field in fields)].append(fields)
    places = {id(fields): place for own in by_kind.values() for place in [word_field(own)] for fields in own}
    for note, fields in zip(notes, read, strict=True):
        yield note, "".join(fields[places[id(fields)]].lines[:1]), fields


def _why_unusable(word: str, videos: Sequence[str]) -> str:
    if not videos:
        return tr("this note has no video or GIF")
    if len(word) > LONGEST_NAME:
        return tr("this note's word has over {most} letters", most=LONGEST_NAME)
    return "" if word else tr("this note has no word")


def _remarks(word: str, fields: Sequence[Field]) -> str:
    lines = (line for field in fields if not field.is_for_filing for line in field.lines if line != word)
    return "\n".join(dict.fromkeys(lines))[:_LONGEST_NOTES]


def _free_stem(word: str, video: str, taken: set[str]) -> str:
    """A name that any system takes, and that no file has there, whatever its case."""
    parts = (
        _UNFIT_FOR_A_NAME.sub("_", without_controls(text))[:_LONGEST_STEM] for text in (word, video.rpartition(".")[0])
    )
    plain = "{} ({})".format(*parts)
    stem = next(own for n in count(1) if (own := f"{plain} {n}" if n > 1 else plain).casefold() not in taken)
    taken.add(stem.casefold())
    return stem
