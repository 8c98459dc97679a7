"""The starter's phrases, each in a lesson that follows those of its signs."""

from collections.abc import Sequence

from research.datasets import read_rows
from research.starter.tables import PHRASES, listed
from tutor.errors import FileError
from tutor.model.letters import SPELT
from tutor.model.lexicon import Question, Sign


def with_phrases(signs: Sequence[Sign]) -> tuple[Sign, ...]:
    lessons = list(dict.fromkeys(sign.lesson for sign in signs))
    places = {sign.gloss: lessons.index(sign.lesson) for sign in signs} | {SPELT: 0}
    phrases, after = list(map(_phrase, read_rows(PHRASES))), {name: float(n) for n, name in enumerate(lessons)}
    for phrase in phrases:
        if unknown := set(phrase.parts) - set(places):
            raise FileError(PHRASES, f'needs "{unknown.pop()}" for "{phrase.gloss}", which is no word of the starter')
        after[phrase.lesson] = max(after.get(phrase.lesson, 0), *(places[part] + 0.5 for part in phrase.parts))
    return tuple(sorted([*signs, *phrases], key=lambda sign: after[sign.lesson]))


def _phrase(row: dict[str, str]) -> Sign:
    text, parts, question = row["phrase"], listed(row["signs"]), Question(row["question"])
    return Sign(text, (), row["lesson"], id=text, also=listed(row["also"]), parts=parts, question=question)
