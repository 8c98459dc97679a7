"""Finds signs that may be takes of one word, such as "water" and "water 2". Only the teacher can say."""

import re
from dataclasses import dataclass

from tutor.editing.edits import rename
from tutor.lexicon.lexicon import Lexicon, Sign

_NUMBERED = re.compile(r"(?P<word>.*?[^\d\s_.#(-])[\s_.#-]*(?:take[\s_-]*)?(?:\d+|\(\d+\))", re.IGNORECASE)
_CAMERA_NAME = re.compile(
    r"(img|vid|mvi|mov|pxl|dsc|dji|win|gopr|video|whatsapp video|screen recording)[\s_-]*\d{4}.*|\d{8}[_-]\d{6}.*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Group:
    word: str
    signs: tuple[Sign, ...]

    @property
    def key(self) -> str:
        return " ".join(["group", *sorted(sign.id for sign in self.signs)])


def is_camera_name(gloss: str) -> bool:
    """Whether a phone or camera chose it, so that it is no word."""
    return bool(_CAMERA_NAME.fullmatch(gloss))


def find_groups(lexicon: Lexicon) -> list[Group]:
    """Signs whose words differ only by a final number or by case, but for groups that the teacher has declined."""
    alike: dict[str, list[tuple[str, Sign]]] = {}
    for sign in lexicon.signs:
        if not sign.unnamed:
            numbered = _NUMBERED.fullmatch(sign.gloss)
            word = numbered["word"] if numbered else sign.gloss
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
