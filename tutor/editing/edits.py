"""What a teacher can change. Each function gives a new lexicon, so any of them can be undone."""

import io
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tutor.errors import TutorError
from tutor.lexicon.cutting import cut
from tutor.lexicon.folder import folders_of, word_of
from tutor.lexicon.merging import in_lessons, joined, with_examples, with_signs
from tutor.lexicon.names import is_camera_name
from tutor.model.description import FREE, Parts
from tutor.model.lexicon import (
    LONGEST_NAME,
    LONGEST_PHRASE,
    MOST_OTHER_WORDS,
    Blob,
    Example,
    Lexicon,
    Mark,
    Sign,
    Strictness,
    tidy_gloss,
)
from tutor.signing.extract import signing_of
from tutor.signing.unseen import NotSeenError
from tutor.text import tr
from tutor.video.encode import encode_spans


def sign_with(lexicon: Lexicon, sign_id: str) -> Sign | None:
    return next((sign for sign in lexicon.signs if sign.id == sign_id), None)


def sign_called(lexicon: Lexicon, word: str) -> Sign | None:
    word = tidy_gloss(word)
    return next((sign for sign in lexicon.signs if sign.gloss == word), None)


def update(lexicon: Lexicon, ids: Collection[str], **fields: Any) -> Lexicon:
    return replace(lexicon, signs=tuple(replace(s, **fields) if s.id in ids else s for s in lexicon.signs))


def set_mark(lexicon: Lexicon, ids: Collection[str], mark: Mark, needed: bool) -> Lexicon:
    """Add or remove one mark. Each sign keeps its others."""
    change = frozenset.union if needed else frozenset.difference
    signs = (replace(sign, marks=change(sign.marks, {mark})) if sign.id in ids else sign for sign in lexicon.signs)
    return replace(lexicon, signs=tuple(signs))


def remove(lexicon: Lexicon, ids: Collection[str]) -> Lexicon:
    return replace(lexicon, signs=tuple(sign for sign in lexicon.signs if sign.id not in ids))


def accept(lexicon: Lexicon, key: str) -> Lexicon:
    return replace(lexicon, accepted=lexicon.accepted | {key})


def rename(lexicon: Lexicon, sign_id: str, word: str) -> Lexicon:
    """Give a sign a new word. Given the word of another sign, it becomes further takes of that one."""
    sign, other = sign_with(lexicon, sign_id), sign_called(lexicon, word)
    if sign is None or not tidy_gloss(word):
        return lexicon
    if other is None or other is sign:
        return update(lexicon, {sign_id}, gloss=tidy_gloss(word), unnamed=False)
    both = replace(joined(other, sign), unnamed=False, former_ids=(*other.former_ids, sign.id, *sign.former_ids))
    return in_lessons(_put(remove(lexicon, {sign_id}), both))


def move_signs(lexicon: Lexicon, ids: Collection[str], step: int) -> Lexicon:
    """Move signs one place up (-1) or down (1) within their lessons."""
    signs = list(lexicon.signs)[::-step]
    for place in range(1, len(signs)):
        before, sign = signs[place - 1 : place + 1]
        if sign.id in ids and before.id not in ids and before.lesson == sign.lesson:
            signs[place - 1 : place + 1] = sign, before
    return replace(lexicon, signs=tuple(signs[::-step]))


def put_in_lesson(lexicon: Lexicon, ids: Collection[str], lesson: str) -> Lexicon:
    """Move signs to a lesson's end. A new lesson comes after the others, and before the signs that are in none."""
    lesson = tidy_gloss(lesson)
    lessons = {name: [s for s in signs if s.id not in ids or name == lesson] for name, signs in lexicon.lessons.items()}
    if lesson not in lessons:
        loose = lessons.pop("", [])
        lessons |= {lesson: [], "": loose}
    lessons[lesson] += [replace(s, lesson=lesson) for s in lexicon.signs if s.id in ids and s.lesson != lesson]
    return replace(lexicon, signs=tuple(sign for signs in lessons.values() for sign in signs))


def rename_lesson(lexicon: Lexicon, old: str, new: str) -> Lexicon:
    new = tidy_gloss(new)

    def moved(by_lesson: Mapping[str, Any]) -> dict[str, Any]:
        return {new if name == old and new not in lexicon.lessons else name: own for name, own in by_lesson.items()}

    renamed = update(lexicon, {sign.id for sign in lexicon.lessons.get(old, [])}, lesson=new)
    return in_lessons(replace(renamed, strictness=moved(lexicon.strictness), alphabets=moved(lexicon.alphabets)))


def move_lesson(lexicon: Lexicon, lesson: str, step: int) -> Lexicon:
    names = list(lexicon.lessons)
    place = names.index(lesson)
    names.insert(max(0, place + step), names.pop(place))
    return replace(lexicon, signs=tuple(sign for name in names for sign in lexicon.lessons[name]))


def set_strictness(lexicon: Lexicon, lesson: str, strictness: Strictness) -> Lexicon:
    chosen = {**lexicon.strictness, lesson: strictness}
    return replace(lexicon, strictness={name: s for name, s in chosen.items() if s != Strictness.STANDARD})


def set_alphabet(lexicon: Lexicon, lesson: str, is_alphabet: bool) -> Lexicon:
    return replace(lexicon, alphabets={**lexicon.alphabets, lesson: is_alphabet})


def put_phrase(lexicon: Lexicon, phrase: Sign) -> Lexicon:
    """Add a phrase, or change the sign that has its id. Raises TutorError."""
    phrase = replace(phrase, gloss=tidy_gloss(phrase.gloss), unnamed=False)
    if not phrase.gloss:
        raise TutorError(tr("Type what the phrase means."))
    if (other := sign_called(lexicon, phrase.gloss)) and other.id != phrase.id:
        raise TutorError(tr("“{word}” is there already. Give the phrase another name.", word=other.gloss))
    if not (phrase.examples and not phrase.parts) and not 2 <= len(phrase.parts) <= LONGEST_PHRASE:
        raise TutorError(tr("A phrase has from 2 to {most} signs.", most=LONGEST_PHRASE))
    if phrase.parts and (user := next((sign for sign in lexicon.signs if phrase.id in sign.parts), None)):
        raise TutorError(tr("It is itself a sign of “{phrase}”, so it cannot be a phrase.", phrase=user.gloss))
    changed = _put(lexicon, phrase) if sign_with(lexicon, phrase.id) else with_signs(lexicon, [phrase])
    changed.signs_in(phrase)
    return changed


def show_take(lexicon: Lexicon, sign_id: str, take: Example) -> Lexicon:
    """Make a take its sign's instruction."""
    sign = sign_with(lexicon, sign_id)
    return _put(lexicon, with_examples(sign, sorted(sign.examples, key=lambda e: e != take))) if sign else lexicon


def replace_take(lexicon: Lexicon, sign_id: str, take: Example, others: Sequence[Example]) -> Lexicon:
    """Put other takes in a take's place. With none it is removed, and any sign but a phrase goes with its last take."""
    sign = sign_with(lexicon, sign_id)
    if sign is None or take not in sign.examples:
        return lexicon
    place = sign.examples.index(take)
    examples = (*sign.examples[:place], *others, *sign.examples[place + 1 :])
    return _put(lexicon, with_examples(sign, examples)) if examples or sign.parts else remove(lexicon, {sign_id})


def describe(lexicon: Lexicon, sign_id: str, takes: Sequence[Example], parts: Parts) -> Lexicon:
    """Give these parts to the takes of one form, in place of any that they were given before.

    A notation that says otherwise ends, and the figure then follows the take and the new parts.
    """
    for take in takes:
        is_kept = all(value == FREE or (part, value) in take.described for part, value in parts)
        described = replace(take, described=parts, notation=take.notation * is_kept)
        lexicon = replace_take(lexicon, sign_id, take, [described])
    return lexicon


def set_other_words(lexicon: Lexicon, ids: Collection[str], text: str) -> Lexicon:
    """`text` has the words between commas or semicolons."""
    words = (tidy_gloss(word)[:LONGEST_NAME] for word in re.split("[,;\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}]", text))
    return update(lexicon, ids, also=tuple(dict.fromkeys(filter(None, words)))[:MOST_OTHER_WORDS])


def separate_take(lexicon: Lexicon, sign_id: str, take: Example) -> Lexicon:
    """Make a take a sign of its own, to be named. Its file's name is the placeholder."""
    sign = sign_with(lexicon, sign_id)
    if sign is None:
        return lexicon
    alone = Sign(_file_word(take) or sign.gloss, (take,), sign.lesson, unnamed=True)
    return with_signs(replace_take(lexicon, sign_id, take, []), [alone])


def make_lesson_of(lexicon: Lexicon, sign_id: str) -> Lexicon:
    """For a folder that was a lesson and not a word: each take becomes the word that its file is named after."""
    sign = sign_with(lexicon, sign_id)
    if sign is None:
        return lexicon
    named = [(_file_word(take) or sign.gloss, take) for take in sign.examples]
    lesson = folder_in_doubt(sign) or sign.gloss
    words = [Sign(word, (take,), lesson, unnamed=is_camera_name(word)) for word, take in named]
    return with_signs(remove(lexicon, {sign_id}), words)


def folder_in_doubt(sign: Sign) -> str:
    """The folder's name, where an import could not tell whether it holds one word or a lesson. Otherwise empty.

    Such a sign is unnamed, and has that name as its placeholder.
    """
    folder = next(reversed(folders_of(sign.examples[0].name)), "") if sign.unnamed else ""
    is_one_file = [folder] == list(map(_file_word, sign.examples))
    return folder if re.fullmatch(rf"{re.escape(folder)}( \(\d+\))?", sign.gloss) and not is_one_file else ""


def trimmed(take: Example, first: int, last: int) -> Example:
    """The take with only these frames of its video and landmarks. Slow, since the video is encoded again."""
    clip = take.landmarks
    first, last = sorted(min(frame, len(clip) - 1) for frame in (first, last))
    span = float(clip.times[first]), float(clip.times[last])
    shorter = replace(take, stored=Example.of(take.name, cut(clip, span), face=True).stored)
    try:
        _ = signing_of(shorter)
    except NotSeenError as error:
        raise TutorError(tr("No sign would be left. Keep the part in which the hands are raised.")) from error
    video = Blob.of(encode_spans(io.BytesIO(take.video.read()), [span])[0]) if take.video else None
    return replace(shorter, video=video)


def _file_word(take: Example) -> str:
    return word_of(take.name) if take.name else ""


def _put(lexicon: Lexicon, sign: Sign) -> Lexicon:
    return replace(lexicon, signs=tuple(sign if other.id == sign.id else other for other in lexicon.signs))
