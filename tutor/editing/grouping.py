"""Finds signs that may be takes of one word, such as "water" and "water 2". Only the teacher can say."""

from dataclasses import dataclass

from tutor.editing.edits import rename
from tutor.lexicon.names import without_number
from tutor.model.lexicon import Lexicon, Sign


@dataclass(frozen=True)
class Group:
    word: str
    signs: tuple[Sign, ...]

    @property
    def key(self) -> str:
        return " ".join(["group", *sorted(sign.id for sign in self.signs)])


def find_groups(lexicon: Lexicon) -> list[Group]:
    """Signs whose words differ only by a final number or by case, but for groups that the teacher has declined."""
    alike: dict[str, list[tuple[str, Sign]]] = {}
    for sign in lexicon.signs:
        if not sign.unnamed:
            word = without_number(sign.gloss)
            alike.setdefault(word.casefold(), []).append((word, sign))
    groups = []
    for members in alike.values():
        if len(members) > 1:
            members.sort(key=lambda member: member[0] != member[1].gloss)
            groups.append(Group(members[0][0], tuple(sign for _, sign in members)))
    return [group for group in groups if group.key not in lexicon.accepted]


def join_group(lexicon: Lexicon, group: Group) -> Lexicon:
    for sign in group.signs:
        lexicon = rename(lexicon, sign.id, group.word)
    return lexicon
