"""Adds signs to a lexicon, one sign for each word."""

from collections.abc import Iterable
from dataclasses import replace

from tutor.model.lexicon import MOST_OTHER_WORDS, Example, Lexicon, Sign, new_id


def merged(lexicon: Lexicon, other: Lexicon) -> Lexicon:
    """Both lexicons as one. Where both have a lesson's strictness or an engine's model, the first one's stays."""
    strictness = {lesson: level for lesson, level in other.strictness.items() if lesson not in lexicon.lessons}
    alphabets = {lesson: marked for lesson, marked in other.alphabets.items() if lesson not in lexicon.lessons}
    return replace(
        _with_phrases(with_signs(lexicon, [sign for sign in other.signs if not sign.parts]), other),
        credit=lexicon.credit if other.credit in lexicon.credit else f"{lexicon.credit} {other.credit}".strip(),
        strictness={**strictness, **lexicon.strictness},
        alphabets={**alphabets, **lexicon.alphabets},
        models={**other.models, **lexicon.models},
        imported={**other.imported, **lexicon.imported},
    )


def _with_phrases(lexicon: Lexicon, other: Lexicon) -> Lexicon:
    """The other's phrases, made of the signs that their own have become."""
    ids = {sign.gloss: sign.id for sign in lexicon.signs}
    new_ids = {id_: ids[sign.gloss] for id_, sign in other.by_id.items() if sign.gloss in ids}
    phrases = (replace(sign, parts=tuple(new_ids.get(part, part) for part in sign.parts)) for sign in other.signs)
    return with_signs(lexicon, [phrase for phrase in phrases if phrase.parts])


def with_signs(lexicon: Lexicon, signs: Iterable[Sign]) -> Lexicon:
    """The lexicon with more signs. A word that is there gains the new takes, and no take is added twice."""
    by_word = {sign.gloss: sign for sign in lexicon.signs}
    ids = {sign.id for sign in lexicon.signs}
    sources = {example.source for sign in lexicon.signs for example in sign.examples} - {""}
    for sign in signs:
        fresh = tuple(example for example in sign.examples if example.source not in sources)
        if not (fresh or sign.parts):
            continue
        sign = replace(sign, examples=fresh, id=new_id() if sign.id in ids else sign.id)
        if sign.unnamed:
            gloss, number = sign.gloss, 1
            while sign.gloss in by_word:
                number += 1
                sign = replace(sign, gloss=f"{gloss} ({number})")
        by_word[sign.gloss] = joined(by_word[sign.gloss], sign) if sign.gloss in by_word else sign
        ids.add(sign.id)
        sources |= {example.source for example in fresh} - {""}
    return in_lessons(replace(lexicon, signs=tuple(by_word.values())))


def joined(sign: Sign, other: Sign) -> Sign:
    """`sign` with the other's takes, notes, marks and words too. A video replaces a drawn figure as the instruction."""
    own = {example.stored.digest for example in sign.examples}
    examples = [*sign.examples, *(example for example in other.examples if example.stored.digest not in own)]
    if not sign.video:
        examples.sort(key=lambda example: example.video is None)
    notes = sign.notes if other.notes in sign.notes else f"{sign.notes}\n{other.notes}".strip()
    lesson, marks = sign.lesson or other.lesson, sign.marks | other.marks
    also = tuple(dict.fromkeys([*sign.also, *other.also]))[:MOST_OTHER_WORDS]
    both = replace(
        with_examples(sign, examples),
        lesson=lesson,
        notes=notes,
        marks=marks,
        also=also,
        picture=sign.picture or other.picture,
    )
    is_own_part = sign.id in other.parts or other.id in sign.parts
    return replace(
        both, parts=() if is_own_part else sign.parts or other.parts, question=sign.question or other.question
    )


def with_examples(sign: Sign, examples: Iterable[Example]) -> Sign:
    """The sign with these examples. An approval is of one guide, and ends when another is shown."""
    examples = tuple(examples)
    same_guide = [example.stored for example in examples[:1]] == [example.stored for example in sign.examples[:1]]
    return replace(sign, examples=examples, approved=sign.approved and same_guide)


def in_lessons(lexicon: Lexicon) -> Lexicon:
    """The lexicon with each lesson's signs side by side."""
    return replace(lexicon, signs=tuple(sign for signs in lexicon.lessons.values() for sign in signs))
