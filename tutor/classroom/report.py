"""How a class is doing: by pupil and sign, the hardest signs and the most common hints."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np

from tutor.classroom.roster import Pupil
from tutor.classroom.sign_names import SignName, current_names, noted_names
from tutor.classroom.store import ClassStore, Totals
from tutor.learning.search import fold
from tutor.model.landmarks import Array
from tutor.model.lexicon import Lexicon, Sign
from tutor.model.message import Message
from tutor.text import mark

NOT_GRADES = mark("Verdicts are practice aids, not grades. The tutor can be wrong, and it judges only the hands.")
BANDS = (0, 40, 75)
"""The least percentage right of each shade of the heat map."""
_LISTED = 10
_TRIES_TO_RANK = 3
_SHOWN = [1, 2, 5]
"""Among a `Score`'s fields: tries, claims and copies."""


@dataclass(slots=True)
class Score:
    right: int = 0
    """From memory, by the judge or the teacher. A pupil's own word never makes a try right."""
    tries: int = 0
    """From memory, without those that were not seen."""
    claims: int = 0
    """Of any kind, that the teacher has yet to settle."""
    unseen: int = 0
    copied: int = 0
    copies: int = 0
    """The tries with help, of which `copied` were right: copies, picked words and letters within a word."""

    @property
    def percent(self) -> int:
        """The share of right tries, rounded down so that 100 means every try."""
        return 100 * self.right // max(self.tries, 1)

    @property
    def band(self) -> int:
        return sum(self.percent >= least for least in BANDS) - 1


class Cells(Mapping[tuple[str, str], Score]):
    """Scores by pupil and sign, where there is a try or a claim. A school has too many for objects."""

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
    """By gloss. Those with a try or a claim."""
    cells: Cells
    total: Score
    hints: list[CommonHint]
    until: date | None = field(default=None, compare=False)
    untried: Sequence[str] = ()
    """The glosses of the lexicon, or of the chosen signs, that none of these pupils has tried."""
    last_practised: Mapping[str, date] = field(default_factory=dict)
    records: Mapping[str, list[str]] = field(default_factory=dict)
    """The ids of each pupil's."""
    labels: dict[str, str] = field(default_factory=dict)
    """Each sign's column, by the ids that attempts have."""

    @property
    def hardest(self) -> list[tuple[str, Score]]:
        """Missed signs, the least often right first. One that was hardly tried comes after the rest."""
        missed = [(sign, score) for sign, score in self.signs.items() if score.right < score.tries]
        missed.sort(key=lambda pair: (pair[1].tries < _TRIES_TO_RANK, pair[1].right / pair[1].tries, -pair[1].tries))
        return missed[:_LISTED]


def class_report(
    store: ClassStore,
    lexicon: Lexicon | None = None,
    since: date | None = None,
    until: date | None = None,
    pupils: Sequence[Pupil] | None = None,
    signs: Sequence[Sign] | None = None,
) -> Report:
    """The report, on all pupils and signs unless some are given. Those of `lexicon` come first, under its glosses."""
    noted, asked = noted_names(store), (lexicon.signs if signs is None else signs) if lexicon else ()
    records = None if pupils is None else [record.id for pupil in pupils for record in pupil.records]

    def summarise(totals: Totals) -> Report:
        names = current_names(totals.sign_names, noted, lexicon)
        labels, wanted = _sign_labels(names, lexicon), {(lexicon.name, sign.gloss) for sign in asked if lexicon}
        labels = {id_: label for id_, label in labels.items() if signs is None or names[id_] in wanted}
        report = _report(totals, totals.pupils if pupils is None else pupils, labels)
        tried = {names[id_] for id_, label in labels.items() if label in report.signs}
        untried = [sign.gloss for sign in asked if lexicon and (lexicon.name, sign.gloss) not in tried]
        return replace(report, since=since, until=until, untried=untried)

    return store.summed(summarise, since, until, records)


def _report(totals: Totals, chosen: Sequence[Pupil], sign_of: dict[str, str]) -> Report:
    records = {pupil.name: [record.id for record in pupil.records] for pupil in chosen}
    pupils, signs = list(records), list(dict.fromkeys(sign_of.values()))
    rows = _places({id_: name for name, ids in records.items() for id_ in ids}, pupils)
    columns = _places(sign_of, signs)
    parts = [
        np.column_stack([np.full(len(ids), rows[pupil]), [columns.get(id_, -1) for id_ in ids], own])
        for pupil, ids, own in totals.tallies
    ]
    table = np.concatenate([np.empty((0, 8), np.int64), *parts])
    table = table[table[:, 1] >= 0]
    row, column, counts = table[:, 0], table[:, 1], table[:, 2:]
    keys, cell = np.unique(row * len(signs) + column, return_inverse=True)
    cells = _sums(cell, counts, len(keys))
    listed = {pupil.name for pupil in chosen if pupil.listed}
    by_pupil = zip(pupils, _sums(row, counts, len(pupils)).tolist(), strict=True)
    by_sign = _sums(column, counts, len(signs))
    days = {name: [totals.last_days[id_] for id_ in ids if id_ in totals.last_days] for name, ids in records.items()}
    return Report(
        None,
        {name: Score(*sums) for name, sums in by_pupil if any(sums) or name in listed},
        {sign: Score(*sums.tolist()) for sign, sums in zip(signs, by_sign, strict=True) if sums[_SHOWN].any()},
        Cells(pupils, signs, keys[tried := cells[:, _SHOWN].any(axis=1)], cells[tried]),
        Score(*counts.sum(axis=0).tolist()),
        _common_hints((hint for hint in totals.hints if hint[1] in sign_of), sign_of),
        last_practised={name: max(own) for name, own in days.items() if own},
        records=records,
        labels=sign_of,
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
