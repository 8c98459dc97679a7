"""Applies a folder's word list, but for what it has said before: the teacher may have changed that since."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from tutor.editing.import_log import ImportLog
from tutor.errors import FileError
from tutor.lexicon.folder import folders_of, word_of
from tutor.lexicon.merging import in_lessons
from tutor.lexicon.word_list import Entry, WordList, with_word_list
from tutor.model.lexicon import Example, Lexicon, Sign


def was_applied(words: WordList, lexicon: Lexicon) -> bool:
    """Whether an earlier import had a list of just these rows."""
    return ImportLog(lexicon).noted(_key_of(words)) is not None


def with_list_changes(
    lexicon: Lexicon, words: WordList, clips: Mapping[str, Example | None], unlogged: Collection[str]
) -> tuple[Lexicon, list[FileError]]:
    """The lexicon, and the rows that fit nothing.

    `clips` has the folder's takes by their files' names, with None for one that was deleted. `unlogged` has the
    sources of those that came before there was a log: of their signs, only what is empty is filled in.
    """
    log = ImportLog(lexicon)
    log.note(_key_of(words))
    takes = {entry.row: clips[name] for name, entry in words.rows_by_clip(clips).items()}
    listed_as = {take.source: entry.word for entry in words.entries if (take := takes.get(entry.row))}
    by_gloss = {sign.gloss.casefold(): sign for sign in lexicon.signs} | {sign.gloss: sign for sign in lexicon.signs}
    rows, places, has_unlogged = {}, [], False
    for place, (word, entries) in enumerate(words.by_word.items()):
        key, own = ("word", word), [take for entry in entries if (take := takes.get(entry.row))]
        old = log.holding(take.source for take in own if take.source in unlogged)
        held = log.takes(key) or [(sign, take) for sign, take in old if _is_named(sign, take)]
        home = next((sign for sign, take in held if listed_as.get(take.source, word) == word), None)
        sign = home or by_gloss.get(word) or (None if own else by_gloss.get(word.casefold()))
        if log.noted(key) and not (sign or own):
            continue
        log.note_takes(key, [*own, *(sign.examples if sign else ())])
        edited = sign if sign and not log.noted(key) and any(e.source in unlogged for e in sign.examples) else None
        has_unlogged |= bool(edited)
        said: dict[str, Any] = {}
        for name, empty in (("lesson", ""), ("notes", ""), ("marks", None)):
            cells = [cell for entry in entries if (cell := getattr(entry, name)) != empty]
            changed = log.changed((*key, name), sorted({str(sorted(c)) if name == "marks" else c for c in cells}))
            if (home and not changed) or (edited and getattr(edited, name)):
                said[name] = empty
        if home and (earlier := log.noted((*key, "place"))):
            places.append(earlier)
        log.note((*key, "place"), f"{place:06}")
        for entry in entries:
            if takes.get(entry.row, True) is not None:
                row = replace(entry, word=home.gloss if home else word, **said)
                rows[entry.row] = _of_take(row, word, takes.get(entry.row), home, log)
    changes = replace(words, entries=tuple(rows[entry.row] for entry in words.entries if entry.row in rows))
    sources = {take.source for take in clips.values() if take}
    listed, unmatched = with_word_list(replace(lexicon, imported=log.entries), changes, sources)
    if (places or has_unlogged) and places == sorted(places):
        order = {sign.id: place for place, sign in enumerate(lexicon.signs)}
        listed = replace(listed, signs=tuple(sorted(listed.signs, key=lambda sign: order.get(sign.id, len(order)))))
    return in_lessons(listed), unmatched


def _of_take(row: Entry, word: str, take: Example | None, home: Sign | None, log: ImportLog) -> Entry:
    """The row without what it has said before about its take, or about every take of its word."""
    key = ("row", take.source if take else word)
    said: dict[str, Any] = {n: "" for n in ("variant", "credit") if not log.changed((*key, n), getattr(row, n))}
    if take is None:
        return replace(row, **said) if home else row
    ((holder, _),) = log.holding([take.source])
    if log.changed(key, word) or not (home or _is_named(holder, take)):
        return replace(row, file=take.name)
    return replace(row, file=take.name, word=holder.gloss, **said)


def _is_named(sign: Sign, take: Example) -> bool:
    """Whether a list or the teacher gave the sign its word, and not the take's file."""
    return not sign.unnamed and sign.gloss not in (word_of(take.name), *folders_of(take.name)[-1:])


def _key_of(words: WordList) -> tuple[str, ...]:
    """The list's key in the log. It leaves out the rows' places, which are worded in the user's language."""
    rows = ({**vars(entry), "row": "", "marks": entry.marks and sorted(entry.marks)} for entry in words.entries)
    return "list", *map(str, rows)
