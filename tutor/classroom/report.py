"""How a class is doing: by pupil and sign, the hardest signs and the most common hints."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date

from tutor.classroom.class_list import name_key
from tutor.classroom.store import ClassStore
from tutor.learning.search import fold
from tutor.lexicon.lexicon import Lexicon

NOT_GRADES = "Verdicts are practice aids, not grades. The tutor can be wrong, and it judges only the hands."
BANDS = (0, 40, 75)
"""The least percentage right of each shade of the heat map."""
_LISTED = 10
_TRIES_TO_RANK = 3


@dataclass(slots=True)
class Score:
    right: int = 0
    tries: int = 0
    """Without those that were not seen."""
    overridden: int = 0
    """Of the right ones, those that are so because the pupil said "I signed it right"."""
    unseen: int = 0

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means every try."""
        return 100 * self.right // self.tries

    @property
    def band(self) -> int:
        return sum(self.percent >= least for least in BANDS) - 1

    def add(self, right: int, tries: int, overridden: int, unseen: int) -> None:
        self.right += right
        self.tries += tries
        self.overridden += overridden
        self.unseen += unseen


@dataclass(frozen=True)
class CommonHint:
    text: str
    times: int
    sign: str
    """The one that it was given for most."""


@dataclass(frozen=True)
class Report:
    since: date | None
    pupils: dict[str, Score]
    """By name. Everyone on the class list, and anyone else with an attempt."""
    signs: dict[str, Score]
    """By gloss. Those with a try that counts."""
    cells: dict[tuple[str, str], Score]
    """By pupil and sign, where there is a try that counts."""
    total: Score
    hints: list[CommonHint]

    @property
    def hardest(self) -> list[tuple[str, Score]]:
        """Missed signs, the least often right first. One that was hardly tried comes after the rest."""
        missed = [(sign, score) for sign, score in self.signs.items() if score.right < score.tries]
        missed.sort(key=lambda pair: (pair[1].tries < _TRIES_TO_RANK, pair[1].right / pair[1].tries, -pair[1].tries))
        return missed[:_LISTED]


def class_report(store: ClassStore, lexicon: Lexicon | None = None, since: date | None = None) -> Report:
    """Signs that are in `lexicon` come first, in its order and under the glosses that it now gives them."""
    listed = store.class_list()
    spelling = {name_key(pupil.name): pupil.name for pupil in (*store.pupils(), *listed)}
    pupil_of = {pupil.id: spelling[name_key(pupil.name)] for pupil in store.pupils()}
    sign_of = _sign_labels(store, lexicon)
    pupils: defaultdict[str, Score] = defaultdict(Score, {pupil_of[pupil.id]: Score() for pupil in listed})
    signs: defaultdict[str, Score] = defaultdict(Score)
    cells: defaultdict[tuple[str, str], Score] = defaultdict(Score)
    total = Score()
    for pupil_id, sign_id, *counts in store.tallies(since or date.min):
        pupil, sign = pupil_of[pupil_id], sign_of[sign_id]
        for score in (pupils[pupil], signs[sign], cells[pupil, sign], total):
            score.add(*counts)
    hints: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, sign_id, times in store.hint_counts(since or date.min):
        hints[text][sign_of[sign_id]] += times
    common = [CommonHint(text, by.total(), max(sorted(by), key=by.__getitem__)) for text, by in hints.items()]
    return Report(
        since,
        {name: pupils[name] for name in sorted(pupils, key=lambda name: (fold(name), name))},
        {sign: signs[sign] for sign in sign_of.values() if signs[sign].tries},
        {key: score for key, score in cells.items() if score.tries},
        total,
        sorted(common, key=lambda hint: (-hint.times, hint.text))[:_LISTED],
    )


def _sign_labels(store: ClassStore, lexicon: Lexicon | None) -> dict[str, str]:
    """By id, in the report's order. The same word in two lexicons is two signs, so there the lexicon is named."""
    names = {sign_id: (source, gloss) for sign_id, source, gloss in store.sign_names()}
    current = {sign.id: (lexicon.name, sign.gloss) for sign in lexicon.signs} if lexicon else {}
    places = {name: place for place, name in enumerate(current.values())}
    names = {sign_id: current.get(sign_id, name) for sign_id, name in names.items()}
    lexicons = Counter(gloss for _, gloss in set(names.values()))
    ordered = sorted(names.items(), key=lambda item: (places.get(item[1], len(places)), fold(item[1][1]), item[1]))
    return {id_: gloss if lexicons[gloss] == 1 else f"{gloss} ({source})" for id_, (source, gloss) in ordered}
