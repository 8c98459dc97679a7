"""A teacher's spreadsheet of words: which file shows which, with lessons, notes, variants, credits and marks."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from tutor.errors import FileError
from tutor.lexicon.folder import is_litter
from tutor.lexicon.merging import in_lessons, joined, with_examples
from tutor.lexicon.table import TABLE_SUFFIXES, Columns, NoHeaderError, Table, folded, read_table
from tutor.model.lexicon import LONGEST_NAME, Example, Lexicon, Mark, Sign, new_id, tidy_gloss
from tutor.text import all_of, mark, one_of, tr

_SPELLINGS = {"word": "words gloss", "file": "filename", "lesson": "", "notes": "note"}
_COLUMNS = Columns(_SPELLINGS | {"variant": "", "credit": "", "marks": ""}, required=[["word"]])
_MARK_WORDS = {
    Mark.SHAKE: r"(head ?)?shake( head)?",
    Mark.NOD: r"(head ?)?nod( head)?",
    Mark.BROWS: r"(raised? )?(eye ?)?brows?( raised?| up)?",
}


@dataclass(frozen=True)
class Entry:
    row: str
    """Its number, and its sheet where there are several."""
    file: str
    word: str
    lesson: str
    notes: str
    variant: str
    credit: str
    marks: frozenset[Mark] | None
    """None for an empty cell."""


@dataclass(frozen=True)
class WordList:
    path: Path
    entries: tuple[Entry, ...]
    unread_sheets: tuple[FileError, ...] = ()

    @cached_property
    def by_word(self) -> dict[str, list[Entry]]:
        grouped: dict[str, list[Entry]] = {}
        for entry in self.entries:
            grouped.setdefault(entry.word, []).append(entry)
        return grouped

    def rows_by_clip(self, names: Iterable[str]) -> dict[str, Entry]:
        """The row that names each clip, with or without its folders and its ending. Raises FileError."""
        exact: dict[tuple[str, ...], set[str]] = {}
        by_tail: dict[tuple[str, ...], set[str]] = {}
        for name in names:
            *folders, file = _parts(name)
            for parts in ((*folders, file), (*folders, PurePosixPath(file).stem)):
                exact.setdefault(parts, set()).add(name)
                for tail in _tails(parts):
                    by_tail.setdefault(tail, set()).add(name)
        rows: dict[str, Entry] = {}
        for entry in self.entries:
            parts = _parts(entry.file)
            # A row may give folders above the one that was imported.
            found = exact.get(parts) or by_tail.get(parts) or next(filter(None, map(exact.get, _tails(parts))), set())
            found = found & {entry.file} or found
            if len(found) > 1:
                choices = one_of(sorted(found)[:3])
                cause = mark('row {row}: "{file}" could be {choices}. Write which')
                raise FileError(self.path, tr(cause, row=entry.row, file=entry.file, choices=choices))
            for name in found:
                if replace(rows.setdefault(name, entry), row=entry.row, file=entry.file) != entry:
                    cause = mark('rows {first} and {row} both describe "{name}". Keep one, or copy the video')
                    raise FileError(self.path, tr(cause, first=rows[name].row, row=entry.row, name=name))
        return rows


def read_word_list(path: Path) -> WordList:
    """The rows of every sheet. Raises NoHeaderError where somebody has to say which column is which."""
    table = read_word_table(path)
    return replace(words_in(table), unread_sheets=tuple(table.unread_sheets()))


def read_word_table(path: Path) -> Table:
    return read_table(path, _COLUMNS)


def words_in(table: Table) -> WordList:
    path, entries = table.path, []
    lessons: dict[str, Entry] = {}
    marked: dict[str, Entry] = {}
    spellings: dict[str, str] = {}
    for row in table.rows():
        cells = {name: cell if name == "notes" else tidy_gloss(cell) for name, cell in row.cells.items()}
        cells["lesson"] = spellings.setdefault(cells["lesson"].casefold(), cells["lesson"])
        marks = _marks(path, row.place, cells.pop("marks"))
        entry = Entry(row.place, marks=marks, **cells)
        if not entry.word:
            cause = tr("row {row} has no word. Fill it in, also where it repeats the row above", row=entry.row)
            raise FileError(path, cause)
        if len(entry.word) > LONGEST_NAME:
            raise FileError(path, tr("row {row} has a word of over {most} letters", row=entry.row, most=LONGEST_NAME))
        if entry.lesson and (first := lessons.setdefault(entry.word, entry)).lesson != entry.lesson:
            cause = mark('rows {first} and {row} put "{word}" in different lessons')
            raise FileError(path, tr(cause, first=first.row, row=entry.row, word=entry.word))
        if marks is not None and (first := marked.setdefault(entry.word, entry)).marks != marks:
            cause = mark('rows {first} and {row} give "{word}" different marks')
            raise FileError(path, tr(cause, first=first.row, row=entry.row, word=entry.word))
        entries.append(entry)
    if not entries:
        raise FileError(path, tr("lists no words under its header"))
    return WordList(path, tuple(entries))


def _marks(path: Path, row: str, cell: str) -> frozenset[Mark] | None:
    text = folded(cell).replace("-", " ").strip(" .")
    if text in ("", "none"):
        return frozenset() if text else None
    rest, marks = text, set()
    for meant, words in _MARK_WORDS.items():
        rest, count = re.subn(rf"\b{words}\b", ",", rest)
        if count:
            marks.add(meant)
    if not marks or re.sub(r"\band\b|[ ,;/+&]", "", rest):
        cause = tr('row {row} has the marks "{cell}". Write shake, nod, brows, or none', row=row, cell=cell)
        raise FileError(path, cause)
    return frozenset(marks)


def find_word_list(folder: Path) -> tuple[WordList | None, list[FileError]]:
    """The one list that lies in a folder, and why its other tables are not lists."""
    lists, others = [], []
    with suppress(OSError):  # Reading the clips names an unreadable folder.
        for path in sorted(folder.iterdir()):
            if path.suffix.lower() in TABLE_SUFFIXES and not is_litter((path.name,)) and not _is_a_note(path):
                try:
                    lists.append(read_word_list(path))
                except NoHeaderError as error:
                    others.append(NoHeaderError(path, tr("was not used as a word list. It {cause}", cause=error.cause)))
    if len({words.entries for words in lists}) > 1:
        cause = tr("holds the word lists {names}. Keep one there", names=all_of(w.path.name for w in lists))
        raise FileError(folder, cause)
    return next(iter(lists), None), list[FileError](others)


def _is_a_note(path: Path) -> bool:
    with suppress(FileError):  # A .txt file that cannot be read is no list either.
        return path.suffix.lower() == ".txt" and read_word_table(path).is_note
    return True


def with_word_list(
    lexicon: Lexicon, words: WordList, sources: Collection[str] | None = None
) -> tuple[Lexicon, list[FileError]]:
    """The lexicon as the list describes and orders it, and the rows that fit nothing. Empty cells change nothing.

    Its files are looked for among the takes from `sources`, or else among all.
    """
    takes = [e for sign in lexicon.signs for e in sign.examples if sources is None or e.source in sources]
    names = Counter(take.name for take in takes)
    rows = words.rows_by_clip(names)
    for name, entry in rows.items():
        if names[name] > 1:
            cause = mark('row {row}: several takes are called "{name}". Put the list in its folder')
            raise FileError(words.path, tr(cause, row=entry.row, name=name))
    signs = _regrouped(lexicon, {take: rows[take.name] for take in takes if take.name in rows})
    words = _spelt_as(words, signs)
    used = {(_parts(entry.file), entry.word) for entry in rows.values()}
    listed: dict[str, Sign] = {}
    unmatched = list(words.unread_sheets)
    for entry in words.entries:
        if entry.word not in signs or (entry.file and (_parts(entry.file), entry.word) not in used):
            cause = tr('row {row}: there is no video "{name}"', row=entry.row, name=entry.file or entry.word)
            unmatched.append(FileError(words.path, cause))
        if sign := listed.get(entry.word) or signs.get(entry.word):
            examples = sign.examples if entry.file else tuple(_described(e, entry) for e in sign.examples)
            notes = dict.fromkeys(e.notes for e in words.by_word[entry.word] if e.notes)
            listed[entry.word] = replace(
                sign,
                examples=examples,
                lesson=entry.lesson or sign.lesson,
                notes="\n".join(notes) or sign.notes,
                marks=sign.marks if entry.marks is None else entry.marks,
            )
    in_order = iter(listed.values())
    ordered = tuple(next(in_order) if gloss in listed else sign for gloss, sign in signs.items())
    return in_lessons(replace(lexicon, signs=ordered)), unmatched


def _spelt_as(words: WordList, glosses: Collection[str]) -> WordList:
    """The list with "Water" as "water", where only that sign fits."""
    alike: dict[str, list[str]] = {}
    for gloss in glosses:
        alike.setdefault(folded(gloss), []).append(gloss)
    described = {entry.word for entry in words.entries if not entry.file}
    entries = []
    for entry in words.entries:
        fits = alike.get(folded(entry.word), [])
        is_meant = not entry.file and len(fits) == 1 and fits[0] not in described
        entries.append(replace(entry, word=fits[0]) if is_meant else entry)
    return replace(words, entries=tuple(entries))


def _regrouped(lexicon: Lexicon, rows: dict[Example, Entry]) -> dict[str, Sign]:
    """Each take under the word that its row gives it. A sign whose takes all move keeps its id."""
    signs: dict[str, Sign] = {}
    moved = []
    for sign in lexicon.signs:
        groups: dict[str, list[Example]] = {}
        for example in sign.examples:
            entry = rows.get(example)
            groups.setdefault(entry.word if entry else sign.gloss, []).append(_described(example, entry))
        heir = sign.gloss if sign.gloss in groups else next(iter(groups))
        for word, examples in groups.items():
            part = replace(with_examples(sign, examples), gloss=word, id=sign.id if word == heir else new_id())
            if word == sign.gloss:
                signs[word] = part
            else:
                moved.append(replace(part, unnamed=False))
    for sign in moved:
        signs[sign.gloss] = joined(signs[sign.gloss], sign) if sign.gloss in signs else sign
    places = {sign.id: place for place, sign in enumerate(lexicon.signs)}
    return {sign.gloss: sign for sign in sorted(signs.values(), key=lambda sign: places.get(sign.id, len(places)))}


def _described(example: Example, entry: Entry | None) -> Example:
    if entry is None:
        return example
    return replace(example, variant=entry.variant or example.variant, credit=entry.credit or example.credit)


def _parts(file: str) -> tuple[str, ...]:
    return PurePosixPath(folded(tidy_gloss(file)).replace("\\", "/")).parts or ("",)


def _tails(parts: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [parts[start:] for start in range(len(parts))]
