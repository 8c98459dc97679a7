"""Which records are one pupil's. A pupil has a record for each kiosk, and joining only points one at another."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from tutor.classroom.class_list import classes_in, name_key
from tutor.learning.records import Profile
from tutor.learning.search import fold
from tutor.model.lexicon import new_id, tidy_gloss

ADDED, RELISTED = "added", "relisted"
FROM_A_CLASS_FILE = ".signclass"
"""The `source` of a record that one brought."""


@dataclass(slots=True)
class Record:
    """A row of `profiles`. Attempts stay with the record that made them, so that any joining can be undone."""

    id: str
    name: str
    renamings: int = 0
    list_name: str = ""
    """The name that it was enrolled under."""
    joined_to: str = ""
    """Another record's id, or its own. Empty in older files, where records of one name are one pupil's."""
    source: str = ""
    """The name of the results file that brought it."""
    listed: bool = False
    last_import: str = ""
    """ADDED or RELISTED, where the last import of a class list did so."""
    left_handed: bool = False
    two_hands: bool = True
    fingers: bool = True
    head: bool = True


@dataclass
class Pupil:
    name: str
    """Their name, with a number where another pupil has the same."""
    records: list[Record]
    """The first gives the name, and the others are joined to it."""
    class_name: str = ""
    """The "4B" of "Sam Lee (4B)"."""

    @property
    def listed(self) -> bool:
        return any(record.listed for record in self.records)

    @property
    def local(self) -> Record:
        """The record that this kiosk adds attempts to."""
        return min(self.records, key=lambda record: (not record.listed, bool(record.source)))

    @property
    def profile(self) -> Profile:
        r = self.local
        return Profile(self.name, bool(r.left_handed), bool(r.two_hands), bool(r.fingers), r.id, bool(r.head))


@dataclass(frozen=True)
class Join:
    record: Record
    """The record to separate, to undo the joining."""
    name: str
    """The newcomer's name."""
    pupil: str


@dataclass
class Arrivals:
    joined: list[Join] = field(default_factory=list)
    added: list[str] = field(default_factory=list)


def digest_of_id(record_id: str) -> str:
    """All that is kept of a deleted record."""
    return hashlib.sha256(record_id.encode()).hexdigest()


class Roster:
    def __init__(self, records: Iterable[Record]) -> None:
        self.records = {record.id: record for record in records}
        older = sorted((r for r in self.records.values() if not r.joined_to), key=lambda r: (r.listed, r.name, r.id))
        # Not `name_key`: these records were stored when O'Neil with another apostrophe was another pupil.
        spelling = {tidy_gloss(record.name).casefold(): record.id for record in older}
        for record in self.records.values():
            record.list_name = record.list_name or record.name
            record.joined_to = record.joined_to or spelling[tidy_gloss(record.name).casefold()]
            if record.joined_to not in self.records:
                record.joined_to = record.id

    def pupils(self) -> list[Pupil]:
        """The pupils by name. Of namesakes, one on the class list keeps the plain name, or else the longest known."""
        pupils = [Pupil(records[0].name, records) for records in self._groups()]
        for pupil, class_name in zip(pupils, classes_in([pupil.name for pupil in pupils]), strict=True):
            pupil.class_name = class_name
        plain, numbers = {name_key(pupil.name) for pupil in pupils}, defaultdict[str, int](int)
        for pupil in sorted(pupils, key=lambda pupil: not pupil.listed):
            key = name_key(name := pupil.name)
            numbers[key] += 1
            while numbers[key] > 1 and name_key(pupil.name) in plain:
                pupil.name = f"{name} ({numbers[key]})"
                numbers[key] += name_key(pupil.name) in plain
        return sorted(pupils, key=lambda pupil: (fold(pupil.name), pupil.name))

    def pupil_with(self, record_id: str) -> Pupil | None:
        return next((pupil for pupil in self.pupils() if any(r.id == record_id for r in pupil.records)), None)

    def pupil_called(self, name: str) -> Pupil | None:
        return next((pupil for pupil in self.pupils() if name_key(pupil.name) == name_key(name)), None)

    def enrol(self, name: str, known: Pupil | None) -> tuple[Record, str]:
        """List a pupil, as ADDED or RELISTED. Another kiosk's pupil gets a record here too, in case they are two."""
        if known and not known.local.source:
            known.local.listed = True
            return known.local, RELISTED
        record = Record(id_ := new_id(), name, 0, name, known.records[0].id if known else id_, listed=True)
        self.records[id_] = record
        return record, ADDED

    def import_list(self, names: Iterable[str]) -> int:
        """List these pupils, and count those who were not listed. A renamed one is still known by the list's name."""
        rows = [Record("", name, 0, name) for name in {name_key(n): tidy_gloss(n) for n in names if n.strip()}.values()]
        pupils = sorted(self.pupils(), key=lambda pupil: not pupil.listed)
        by_name = {name_key(pupil.name): pupil for pupil in pupils}
        changes = {}
        for row, match in zip(rows, _matches(rows, pupils, first_of_several=True), strict=True):
            known = match or by_name.get(name_key(row.name))
            if not (known and known.listed):
                record, change = self.enrol(row.name, known)
                changes[record.id] = change
        for record in self.records.values() if changes else ():
            record.last_import = changes.get(record.id, "")
        return len(changes)

    def receive(self, theirs: Sequence[Pupil], source: str) -> Arrivals:
        """Add another computer's pupils. Records that are known stay joined or apart, as the teacher left them."""
        ours = self.pupils()
        owner = {record.id: pupil for pupil in ours for record in pupil.records}
        arrivals, taken, strangers = Arrivals(), set[str](), list[Record]()
        for pupil in theirs:
            first, known = pupil.records[0], [record for record in pupil.records if record.id in owner]
            taken |= {owner[record.id].name for record in known}
            for record in pupil.records:
                if record.id not in owner:
                    self.records[record.id] = new = replace(record, source=source)
                    if known:
                        new.joined_to = known[0].id
                        arrivals.joined.append(Join(new, new.name, owner[known[0].id].name))
                    elif record is first:
                        strangers.append(new)
                elif self._take_later_name(record, owner[record.id]):
                    # Only the new name is matched: the teacher may have separated it from those with the old.
                    strangers.append(replace(record, list_name=record.name))
        free = [pupil for pupil in ours if pupil.name not in taken]
        for stranger, match in zip(strangers, _matches(strangers, free), strict=True):
            if match:
                arrivals.joined.append(_join_by_name(self.records[stranger.id], match))
            elif stranger.id not in owner:
                arrivals.added.append(stranger.name)
        return arrivals

    def follow(self, theirs: Sequence[Pupil]) -> None:
        """List a class file's pupils as it describes them, and no longer list those whom only an earlier one had."""
        for record in self.records.values():
            record.listed = record.listed and record.source != FROM_A_CLASS_FILE
        described = [(pupil.local.id, replace(pupil.local), pupil.records[0]) for pupil in theirs]
        self.receive(
            [Pupil(own.name, [replace(r, listed=False) for r in own.records]) for own in theirs], FROM_A_CLASS_FILE
        )
        owners = {record.id: pupil for pupil in self.pupils() for record in pupil.records}
        for id_, given, first in described:
            pupil = owners[id_]
            local = pupil.local if pupil.listed else self.records[id_]
            local.source = local.source and (local.source if local.listed else FROM_A_CLASS_FILE)
            local.listed, local.left_handed, local.two_hands = True, given.left_handed, given.two_hands
            local.fingers, local.head = given.fingers, given.head
            named = pupil.records[0]
            named.name, named.renamings = first.name, max(named.renamings, first.renamings)

    def _take_later_name(self, theirs: Record, pupil: Pupil) -> bool:
        """Take a record's later name, and say whether that renames the pupil. Only this kiosk renames listed pupils."""
        record = self.records[theirs.id]
        if pupil.listed or (theirs.renamings, theirs.name) <= (record.renamings, record.name):
            return False
        renamed = record is pupil.records[0] and name_key(record.name) != name_key(theirs.name)
        record.name, record.renamings = theirs.name, theirs.renamings
        return renamed

    def _groups(self) -> Iterable[list[Record]]:
        roots: dict[str, str] = {}
        for record in self.records.values():
            path: dict[str, None] = {}
            while record.id not in roots and record.id not in path:
                path[record.id] = None
                record = self.records[record.joined_to]
            if record.id not in roots:
                record.joined_to = record.id  # It is so already, unless an altered file joined them in a ring.
            roots |= dict.fromkeys(path, roots.get(record.id, record.id))
        groups = {root: [self.records[root]] for root in roots.values()}
        for record in self.records.values():
            if roots[record.id] != record.id:
                groups[roots[record.id]].append(record)
        return groups.values()


def _join_by_name(new: Record, pupil: Pupil) -> Join:
    """Join a record to a pupil. Off the class list, the name that is kept does not depend on the order of merging."""
    old = pupil.records[0]
    respelt = name_key(new.name) == name_key(old.name) and new.name > old.name
    renamed = name_key(new.name) != name_key(old.name) and new.renamings > old.renamings
    joined, kept = (old, new) if not pupil.listed and old.joined_to == old.id and (respelt or renamed) else (new, old)
    joined.joined_to = kept.id
    return Join(joined, new.name, pupil.name)


def _matches(new: Sequence[Record], pupils: Sequence[Pupil], first_of_several: bool = False) -> list[Pupil | None]:
    """Each newcomer's pupil by name, the surest matches first. Where two would fit, neither is guessed at."""
    list_names = {name_key(record.list_name) for pupil in pupils for record in pupil.records}
    rules: list[Callable[[str, str], Iterable[Hashable]]] = [
        lambda listed_as, name: [(listed_as, name)],
        lambda listed_as, name: {name} - list_names,
        lambda listed_as, name: [listed_as],
        lambda listed_as, name: {listed_as, name},
    ]
    found: list[Pupil | None] = [None] * len(new)
    taken: set[tuple[int, str]] = set()
    for rule in rules:
        waiting, fitting = defaultdict(list), defaultdict[Hashable, dict[int, str]](dict)
        for index, record in enumerate(new):
            for key in () if found[index] else rule(name_key(record.list_name), name_key(record.name)):
                waiting[key].append(index)
        for place, pupil in enumerate(pupils):
            for record in pupil.records:
                if (place, listed_as := name_key(record.list_name)) not in taken:
                    for key in rule(listed_as, name_key(record.name)):
                        fitting[key][place] = listed_as
        for key, (index, *rivals) in sorted(waiting.items(), key=str):
            fits = [fit for fit in fitting[key].items() if fit not in taken]
            if fits and not (found[index] or rivals) and (first_of_several or len(fits) == 1):
                found[index] = pupils[fits[0][0]]
                taken.add(fits[0])
    return found
