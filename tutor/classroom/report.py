"""How a class is doing: by pupil and sign, the hardest signs and the most common hints."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from tutor.classroom.sign_names import SignName, current_names, noted_names
from tutor.classroom.store import ClassStore, Totals
from tutor.learning.search import fold
from tutor.model.landmarks import Array
from tutor.model.lexicon import Lexicon
from tutor.model.message import Message
from tutor.text import mark

NOT_GRADES = mark("Verdicts are practice aids, not grades. The tutor can be wrong, and it judges only the hands.")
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
        """The share of right tries, rounded down so that 100 means every try."""
        return 100 * self.right // self.tries

    @property
    def band(self) -> int:
        return sum(self.percent >= least for least in BANDS) - 1


class Cells(Mapping[tuple[str, str], Score]):
    """Scores by pupil and sign, where a try counts. They are arrays, as a school has too many for objects."""

    def __init__(self, pupils: Sequence[str], signs: Sequence[str], keys: Array, counts: Array) -> None:
        """`keys` rise, and number the cells row by row. `counts` has a `Score`'s fields for each."""
        self._rows = {pupil: row for row, pupil in enumerate(pupils)}
        self._columns = {sign: column for column, sign in enumerate(signs)}
        self._signs, self._keys, self._counts = signs, keys, counts

    def of(self, pupil: str) -> dict[str, Score]:
        """One pupil's scores, by sign."""
        first = self._rows[pupil] * len(self._signs)
        own = slice(*self._keys.searchsorted([first, first + len(self._signs)]))
        cells = zip((self._keys[own] - first).tolist(), self._counts[own].tolist(), strict=True)
        return {self._signs[column]: Score(*counts) for column, counts in cells}

    def __getitem__(self, cell: tuple[str, str]) -> Score:
        key = self._rows[cell[0]] * len(self._signs) + self._columns[cell[1]]
        place = self._keys.searchsorted(key)
        if place == len(self._keys) or self._keys[place] != key:
            raise KeyError(cell)
        return Score(*self._counts[place].tolist())

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return ((pupil, sign) for pupil in self._rows for sign in self.of(pupil))

    def __len__(self) -> int:
        return len(self._keys)


@dataclass(frozen=True)
class CommonHint:
    message: Message
    times: int
    sign: str
    """The sign that it was given for most."""

    @property
    def text(self) -> str:
        return str(self.message)


@dataclass(frozen=True)
class Report:
    since: date | None
    pupils: dict[str, Score]
    """By name. Everyone on the class list, and anyone else with an attempt."""
    signs: dict[str, Score]
    """By gloss. Those with a try that counts."""
    cells: Cells
    total: Score
    hints: list[CommonHint]

    @property
    def hardest(self) -> list[tuple[str, Score]]:
        """Missed signs, the least often right first. One that was hardly tried comes after the rest."""
        missed = [(sign, score) for sign, score in self.signs.items() if score.right < score.tries]
        missed.sort(key=lambda pair: (pair[1].tries < _TRIES_TO_RANK, pair[1].right / pair[1].tries, -pair[1].tries))
        return missed[:_LISTED]


def class_report(
    store: ClassStore, lexicon: Lexicon | None = None, since: date | None = None, until: date | None = None
) -> Report:
    """The report. Signs that are in `lexicon` come first, in its order and under its present glosses."""
    noted = noted_names(store)

    def summarise(totals: Totals) -> Report:
        return _report(totals, _sign_labels(current_names(totals.sign_names, noted, lexicon), lexicon), since)

    return store.summed(summarise, since, until)


def _report(totals: Totals, sign_of: dict[str, str], since: date | None) -> Report:
    pupil_of = {record.id: pupil.name for pupil in totals.pupils for record in pupil.records}
    pupils = [pupil.name for pupil in totals.pupils]
    signs = list(dict.fromkeys(sign_of.values()))
    rows, columns = _places(pupil_of, pupils), _places(sign_of, signs)
    parts = [
        np.column_stack([np.full(len(ids), rows[pupil]), [columns[id_] for id_ in ids], own])
        for pupil, ids, own in totals.tallies
    ]
    table = np.concatenate([np.empty((0, 6), np.int64), *parts])
    row, column, counts = table[:, 0], table[:, 1], table[:, 2:]
    keys, cell = np.unique(row * len(signs) + column, return_inverse=True)
    cells = _sums(cell, counts, len(keys))
    listed = {pupil.name for pupil in totals.pupils if pupil.listed}
    by_pupil = zip(pupils, _sums(row, counts, len(pupils)).tolist(), strict=True)
    by_sign = zip(signs, _sums(column, counts, len(signs)).tolist(), strict=True)
    return Report(
        since,
        {name: Score(*sums) for name, sums in by_pupil if any(sums) or name in listed},
        {sign: score for sign, sums in by_sign if (score := Score(*sums)).tries},
        Cells(pupils, signs, keys[tried := cells[:, 1] > 0], cells[tried]),
        Score(*counts.sum(axis=0).tolist()),
        _common_hints(totals.hints, sign_of),
    )


def _places(labels: dict[str, str], order: Sequence[str]) -> dict[str, int]:
    places = {label: place for place, label in enumerate(order)}
    return {id_: places[label] for id_, label in labels.items()}


def _sums(groups: Array, counts: Array, size: int) -> Array:
    return np.stack([np.bincount(groups, column, size) for column in counts.T], axis=1).astype(np.int64)


def _common_hints(counts: Iterable[tuple[str, str, int]], sign_of: dict[str, str]) -> list[CommonHint]:
    hints: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for stored, sign_id, times in counts:
        hints[stored][sign_of[sign_id]] += times
    common = [
        CommonHint(Message.from_stored(stored), by.total(), max(sorted(by), key=by.__getitem__))
        for stored, by in hints.items()
    ]
    return sorted(common, key=lambda hint: (-hint.times, hint.text))[:_LISTED]


def _sign_labels(names: dict[str, SignName], lexicon: Lexicon | None) -> dict[str, str]:
    """Labels by id, in the report's order. The same word in two lexicons is two signs, so the lexicon is named."""
    places = {(lexicon.name, sign.gloss): place for place, sign in enumerate(lexicon.signs)} if lexicon else {}
    lexicons = Counter(gloss for _, gloss in set(names.values()))
    ordered = sorted(names.items(), key=lambda item: (places.get(item[1], len(places)), fold(item[1][1]), item[1]))
    return {id_: gloss if lexicons[gloss] == 1 else f"{gloss} ({source})" for id_, (source, gloss) in ordered}
