"""Replaces a damaged take with one that was cut from the same clip again, but came out in other bytes."""

from dataclasses import replace

from tutor.lexicon.damage import find_damage
from tutor.lexicon.merging import with_examples
from tutor.model.lexicon import Example, Lexicon, Sign


class Repairs:
    def __init__(self) -> None:
        self._repaired: dict[Example, Example] = {}
        self._by_source: tuple[Lexicon | None, dict[str, list[Example]]] = None, {}

    def offer(self, take: Example, lexicon: Lexicon) -> None:
        """Remember a take that can stand in for a damaged one of the lexicon's. Any thread may call it."""
        for old in self._takes_from(take.source, lexicon):
            if (old.stored, old.video) != (take.stored, take.video) and _is_damaged(old) and not _is_damaged(take):
                self._repaired[old] = replace(old, stored=take.stored, video=take.video, detail=take.detail)

    def apply(self, lexicon: Lexicon) -> Lexicon:
        if not (repaired := self._repaired):
            return lexicon
        signs = (with_examples(sign, (repaired.get(take, take) for take in sign.examples)) for sign in lexicon.signs)
        return replace(lexicon, signs=tuple(signs))

    def _takes_from(self, source: str, lexicon: Lexicon) -> list[Example]:
        indexed, by_source = self._by_source
        if indexed is not lexicon:
            by_source = {}
            for take in (take for sign in lexicon.signs for take in sign.examples if take.source):
                by_source.setdefault(take.source, []).append(take)
            self._by_source = lexicon, by_source
        return by_source.get(source, [])


def _is_damaged(take: Example) -> bool:
    return bool(find_damage(Lexicon("", (Sign("", (take,)),))))
